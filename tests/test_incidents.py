"""Incidents as a user meets them: real transcripts, the store and the command line."""

import json

import pytest

from benchmarks import alerts as benchmark
from logwatch.config.settings import load_settings
from logwatch.pipeline.catchup import Pipeline
from logwatch.report.incident import alert_row
from logwatch.rulebook.book import load_rulebook
from logwatch.store import incidents
from logwatch.store.connection import Store
from logwatch.times import DAY, HOUR, MINUTE
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY

UNAVAILABLE = "HTTP 503: Service Unavailable"


def rows(world, *arguments):
    result = world.run(*arguments, "--format", "jsonl")
    return [json.loads(line) for line in result.stdout.splitlines()]


def replayed(world):
    return [(row["event"], row["kind"]) for row in rows(world, "replay", "--since", "all")]


def listed(world, *arguments):
    world.run("report")
    return rows(world, "incidents", *arguments)


@pytest.fixture(autouse=True)
def a_daemon_has_run(world):
    with Store(world.store) as store:
        incidents.mark_routed(store, 0)


def raised(world):
    """What the daemon would find to route."""
    with Store(world.store) as store:
        return [alert_row(alert) for _, alert in incidents.unrouted_alerts(store)]


def turns(world, times, result, reply, gap=MINUTE, **more):
    for _ in range(times):
        world.now += gap
        world.turn(result, reply, ago=10, **more)


def pipeline_on(store):
    settings = load_settings()
    return Pipeline(store, settings.config, load_rulebook(), settings.sources())


@pytest.mark.parametrize(
    "job",
    [
        {"result": UNAVAILABLE, "flagged": True},
        {
            "result": "backup: no such volume\n\n(Command exited with code 2)",
            "tool": "exec",
            "arguments": {"command": "./backup.sh"},
        },
    ],
    ids=["service", "script"],
)
def test_a_job_that_fails_three_nights_running_is_an_incident(world, job):
    turns(world, 2, reply="NO_REPLY", gap=DAY, **job)
    assert listed(world) == []
    turns(world, 1, reply="NO_REPLY", gap=DAY, **job)
    (incident,) = listed(world)
    assert incident["figures"] == "3 of 3 calls failed in 2 d"
    assert incident["severity"] != "info"


@pytest.mark.parametrize("command", ["./backup.sh", "cd /srv && bash bin/backup.sh --all | tail"])
def test_a_nightly_script_is_not_hidden_by_other_commands_and_ends_when_it_works(world, command):
    def night(result):
        turns(world, 20, "ok", "Fine.", gap=HOUR, tool="exec", arguments={"command": "make"})
        world.now += 4 * HOUR
        session = world.session(ago=60)
        session.user("[cron:5e1f nightly] Back up the volumes.")
        session.call("exec", {"command": "df -h"}, "/dev/sda 40G")
        session.call("exec", {"command": command}, result)
        session.reply("NO_REPLY")
        world.save(session)

    night("3 volumes saved")
    for _ in range(2):
        assert listed(world) == []
        night("backup: no such volume\n\n(Command exited with code 2)")
    (incident,) = listed(world)
    assert incident["headline"].startswith("job nightly: backup.sh failing")
    assert (incident["severity"], incident["state"]) == ("warning", "open")
    night("3 volumes saved")
    assert [each["state"] for each in listed(world)] == ["resolved"]


@pytest.mark.parametrize("requests", [1, 3])
def test_failing_model_provider_is_an_incident_without_any_tool_call(world, requests):
    session = world.session(ago=HOUR)
    for attempt in range(3):
        if attempt < requests:
            session.user(f"Run job {attempt}.")
        session.assistant([], "error", errorMessage="529 overloaded_error")
    world.save(session)
    (incident,) = listed(world)
    assert incident["headline"].startswith("model requests to example failing")
    assert replayed(world) == [("opened", "spike")]


def test_searches_without_a_match_raise_nothing(world):
    details = {"status": "completed", "exitCode": 1}
    grep = {"tool": "exec", "arguments": {"command": "grep -r TODO src"}, "details": details}
    turns(world, 30, "", "Nothing is left to do.", **grep)
    assert listed(world) == []
    assert "No alerts in this period" in world.run("replay").stdout


def test_back_end_that_records_no_tool_calls_is_told_once(world):
    for _ in range(2):
        session = world.session()
        for number in range(25):
            session.user(f"Request {number}")
            session.assistant([{"type": "text", "text": "Done."}], "stop", provider="claude-cli")
        world.save(session)
        world.run("report")
        world.now += DAY
    assert [(row["event"], row["severity"], row["headline"]) for row in raised(world)] == [
        ("opened", "info", "tool calls not visible for this agent")
    ]


def test_incident_stays_open_through_a_quiet_night_and_ends_with_a_success(world):
    turns(world, 10, REFUSED, SORRY)
    world.now += 14 * HOUR
    assert [row["state"] for row in listed(world)] == ["open"]
    turns(world, 1, CREATED, DONE)
    assert [row["state"] for row in listed(world)] == ["resolved"]
    assert listed(world, "--open") == []
    assert [row["event"] for row in raised(world)] == ["opened", "reminder", "resolved"]


def test_burst_every_twenty_minutes_is_one_incident(world):
    for _ in range(9):
        turns(world, 4, UNAVAILABLE, SORRY, flagged=True)
        turns(world, 16, CREATED, DONE)
    turns(world, 30, CREATED, DONE)
    assert replayed(world) == [("opened", "spike"), ("resolved", "spike")]


def test_polling_with_restarts_raises_the_alerts_that_replay_shows(world):
    script = [
        (30, CREATED, DONE, "desk"),
        (4, REFUSED, DONE, "desk"),
        (3, CREATED, DONE, "desk"),
        (12, UNAVAILABLE, SORRY, "shop"),
        (4, UNAVAILABLE, SORRY, "desk"),
        (8, CREATED, DONE, "shop"),
        (8, CREATED, DONE, "desk"),
    ]
    for times, result, reply, agent in script:
        for _ in range(times):
            world.now += 23 * MINUTE
            session = world.session(ago=5)
            session.user("Please open a work order for unit 4B.")
            session.call(CRM, {"unit": "4B"}, result, flagged=result == UNAVAILABLE)
            for _ in range(2):  # before the reply is written, and after
                world.save(session, agent)
                with Store(world.store) as store:
                    pipeline_on(store).catch_up(session.now)
                session.reply(reply)
    assert {row["event"] for row in raised(world)} == {"opened", "joined", "reminder", "resolved"}
    assert raised(world) == rows(world, "replay", "--since", "all")
    assert raised(world) == rows(world, "replay", world.state)


def test_replay_learns_from_before_since_filters_and_leaves_no_trace(world):
    turns(world, 40, CREATED, DONE)
    for agent in ("main", "other"):
        turns(world, 3, UNAVAILABLE, SORRY, flagged=True, agent=agent)
    (alert,) = rows(world, "replay", "--since", "5m", "--agent", "main")
    assert (alert["agents"], alert["tool"], alert["reason"]) == (["main"], CRM, "server_error")
    assert alert["figures"] == "3 of 3 calls failed in 2 min, usually 0%"
    assert rows(world, "replay", "--tool", "billing__*") == []
    assert raised(world) == []
    assert [row["agents"] for row in listed(world)] == [["main", "other"]]
    assert [row["agents"] for row in listed(world, "--agent", "other")] == [["other"]]


def test_show_gives_the_figures_the_work_to_redo_and_the_runbook(world):
    turns(world, 2, REFUSED, DONE)
    (incident,) = listed(world)
    shown = " ".join(world.run("show", incident["id"][:5]).stdout.split())
    assert "2 of 2 calls failed in 60 s; success was claimed over 2" in shown
    assert "2 requests to redo" in shown
    assert "1. Rotate the key for crm" in shown
    assert incident["id"] in world.run("report").stdout
    assert "1 open incident, 0 over" in world.run("incidents").stdout


def test_incidents_gives_no_all_clear_before_anything_was_read(world):
    assert "nothing has been judged yet" in world.run("incidents", status=3).stderr


def test_incident_follows_its_agent_to_a_new_label(world):
    turns(world, 2, REFUSED, SORRY)
    (before,) = listed(world)
    world.configure(f"sources: [{{path: '{world.state}', label: acme}}]")
    turns(world, 1, REFUSED, SORRY)
    (after,) = listed(world)
    assert (after["id"], after["failed"]) == (before["id"], 3)
    assert after["agents"][0].startswith("acme")


def test_agents_that_are_no_longer_configured_are_neither_shown_nor_missed(world):
    turns(world, 60, CREATED, DONE, gap=HOUR)
    turns(world, 2, REFUSED, SORRY)
    assert len(listed(world)) == 1
    world.state = world.home / "elsewhere"
    world.configure(f"sources: ['{world.state}']")
    turns(world, 1, CREATED, DONE, gap=DAY)
    assert listed(world) == []
    assert [row["event"] for row in raised(world)] == ["opened"]


def test_lost_state_directory_is_blindness_and_hides_only_its_own_agents(world):
    states = [world.home / "a", world.home / "b"]
    world.configure(f"sources: [{', '.join(f'{{path: {s}, label: {s.name}}}' for s in states)}]")
    for _ in range(60):
        world.now += HOUR
        for world.state in states:
            world.turn(CREATED, DONE)
    world.run("report")
    states[0].rename(world.home / "moved")
    for _ in range(2):
        world.now += 6 * HOUR
        world.run("report", status=3)
    found = {row["kind"]: row["agents"] for row in rows(world, "incidents")}
    assert found.keys() == {"blind", "silence"}
    assert [agent[0] for agent in found["silence"]] == ["b"]


def test_plain_rules_come_from_the_config(world):
    world.configure("detection: {sensitivity: off, rules: [{failures: 3, within: 10m}]}")
    turns(world, 2, REFUSED, DONE)
    assert listed(world) == []
    turns(world, 1, REFUSED, DONE)
    assert listed(world)[0]["figures"].endswith("your rule is 3 failures in 10 min")


@pytest.mark.parametrize("rule", ["{failures: 3}", "{every: 2h, within: 1h}", "{agent: main}"])
def test_half_a_rule_is_refused_with_its_line(world, rule):
    world.configure(f"detection:\n  rules:\n    - {rule}\n")
    assert "config.yaml:3: a rule takes either" in world.run("replay", status=2).stderr


def test_long_lived_monitor_reloads_only_after_another_wrote_and_idles_without_writing(world):
    turns(world, 1, REFUSED, SORRY)
    with Store(world.store) as store:
        pipeline = pipeline_on(store)
        pipeline.catch_up(world.now)
        monitor, version = pipeline.detecting.monitor, incidents.version(store)
        pipeline.catch_up(world.now + 1)
        assert pipeline.detecting.monitor is monitor
        assert incidents.version(store) == version

        turns(world, 1, REFUSED, SORRY)
        world.run("report")
        turns(world, 1, REFUSED, SORRY)
        pipeline.catch_up(world.now)
        ((number, alert),) = incidents.unrouted_alerts(store)
        assert alert.incident.lead.toll.failed == 2
        incidents.mark_routed(store, number)
        assert incidents.unrouted_alerts(store) == []
    assert listed(world)[0]["failed"] == 3


def test_pass_that_cannot_be_saved_is_judged_again(world, monkeypatch):
    def full_disk(*_):
        raise OSError("no space left")

    turns(world, 2, REFUSED, SORRY)
    with Store(world.store) as store:
        pipeline = pipeline_on(store)
        with monkeypatch.context() as patch:
            patch.setattr(incidents, "add_alerts", full_disk)
            with pytest.raises(OSError, match="no space"):
                pipeline.catch_up(world.now)
        pipeline.catch_up(world.now)
    assert [(row["event"], row["failed"]) for row in raised(world)] == [("opened", 2)]


@pytest.mark.on_request
def test_simulated_fleet_is_judged_well():
    figures = benchmark.score([benchmark.run(seed=1)])
    assert len(figures["missed"]) <= 2
    assert figures["false_messages_per_agent_week"] <= 0.05
