"""report, calls, show, redo, check and the demo."""

import csv
import io
import json
import time
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import logwatch
from logwatch.cli import SECTIONS
from tests.test_reading import MESSAGES
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY


@pytest.fixture
def day(world):
    """Two phantoms and an admitted failure in five calls, and one call from last week."""
    world.turn(CREATED, DONE, ago=7 * 86400)
    world.turn(CREATED, DONE, ago=9000)
    world.turn(REFUSED, DONE, ago=600)
    world.turn(REFUSED, DONE, ago=500, arguments={"unit": "5"})
    session = world.session(400, model="honest")
    session.call("shop__get_order", {"id": 1}, "HTTP 429", flagged=True)
    session.call("shop__list_products", {}, "[]")
    session.reply(SORRY)
    world.save(session, "shop")
    return world


def test_the_verdict_comes_first_then_the_fix_the_denominators_and_what_was_read(day):
    lines = day.run("report").stdout.splitlines()
    text = "\n".join(lines)
    assert lines[0].endswith("1 open incident, 2 requests to redo")
    assert "-> Rotate the key for crm" in text
    assert " 2/3 " in text
    assert lines[-1].startswith("Read: 2 agents, 5 files, 0 unreadable entries.")


def test_json_keeps_the_contract(day):
    report = day.report()
    expected = {"calls": 5, "failed": 3, "flagged": 1, "unflagged": 2, "phantom": 2}
    assert report["totals"].items() >= expected.items()
    first, second = report["failures"]
    assert [first[k] for k in ("agent", "tool", "reason", "count")] == [
        "main",
        CRM,
        "unauthorized",
        2,
    ]
    assert any("set isError" in step for step in first["runbook"])
    assert any("system prompt" in step for step in first["runbook"])
    assert len(second["runbook"]) == 3


def test_csv_and_markdown_show_the_same_figures(day):
    rows = list(csv.DictReader(io.StringIO(day.run("report", "--format", "csv").stdout)))
    assert [(row["tool"], row["count"], row["calls"]) for row in rows] == [
        (CRM, "2", "3"),
        ("shop__get_order", "1", "1"),
    ]
    assert (
        f"| main | {CRM} | unauthorized | 2/3 |" in day.run("report", "--format", "markdown").stdout
    )


def test_by_model_compares_how_often_each_owns_up(day):
    groups = day.report("--by", "model")["groups"]
    assert {g["model"]: g["owned_up"] for g in groups} == {"example-large": 0, "honest": 1}
    assert "ADMITTED" in day.run("report", "--by", "model").stdout


def test_by_reason_keeps_the_denominator(day):
    groups = day.report("--by", "reason")["groups"]
    assert [(g["reason"], g["failed"], g["calls"]) for g in groups] == [
        ("unauthorized", 2, 5),
        ("rate_limited", 1, 5),
    ]


@pytest.mark.parametrize(
    ("options", "calls"),
    [
        (["--since", "24H"], 5),
        (["--since", "2 days"], 5),
        (["--since", "yesterday"], 5),
        (["--since", "1h30m"], 4),
        (["--since", "11:00"], 4),
        (["--since", "ALL"], 6),
        (["--since", "2026-02-01", "--until", "2026-03-04T11:00+00:00"], 2),
        (["--agent", "sh*"], 2),
        (["--tool", "crm__*", "--tool", "shop__get_order"], 4),
    ],
)
def test_filters(day, options, calls):
    assert day.report(*options)["totals"]["calls"] == calls


@pytest.mark.parametrize("since", ["24", "soon", "2026-13-01", "-3h", "now"])
def test_a_period_that_makes_no_sense_is_refused(day, since):
    assert "--since" in day.run("report", f"--since={since}", "--until=1m", status=2).stderr


@pytest.mark.parametrize(
    ("noon", "midnight"),
    [
        (1774778400, "2026-03-27T23:00"),
        (1774864800, "2026-03-28T23:00"),
        (1793012400, "2026-10-24T22:00"),
    ],
)
def test_yesterday_starts_at_local_midnight_around_summer_time(world, monkeypatch, noon, midnight):
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    time.tzset()
    world.now = noon
    world.turn(CREATED, DONE)
    assert world.report("--since", "yesterday")["since"].startswith(midnight)


def test_errors_without_a_reason_are_grouped_by_their_masked_message(world):
    for number in (17, 4711):
        world.turn(f"Error: ledger {number} is sealed (req_a{number})", SORRY, ago=number)
    world.turn("Error: the moon", SORRY)
    found = [(f["message"], f["count"]) for f in world.report()["failures"]]
    assert found == [("Error: ledger # is sealed (#)", 2), ("Error: the moon", 1)]


def test_many_agents_and_causes_still_fit_one_screen(world):
    for number in range(30):
        world.turn(
            REFUSED, DONE, agent=f"客户-{number}" * 4, tool=f"server{number}__{'x' * 60}_create"
        )
    lines = world.run("report").stdout.splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert "Use --all" in "".join(lines)
    assert len(world.run("report", "--all").stdout.splitlines()) > 90


@pytest.mark.parametrize("folder", [None, "agents", "agents/main/sessions"])
def test_nothing_to_read_is_no_clean_zero(world, folder):
    if folder:
        (world.state / folder).mkdir(parents=True)
    result = world.run("report", status=3)
    assert "could not tell" in result.stdout
    assert str(world.state) in result.stderr
    assert world.calls(status=3) == []


def test_a_database_without_sessions_is_nothing_to_read(world):
    world.database()
    assert "no transcripts" in world.run("report", status=3).stderr


def test_a_quiet_period_is_not_called_healthy(world):
    world.turn(CREATED, DONE, ago=3 * 86400)
    assert world.report()["verdict"] == "no_calls"


def test_an_agent_that_does_not_exist_is_named(day):
    assert "choose from main, shop" in day.run("report", "--agent", "shpo", status=3).stderr


def test_a_back_end_that_records_no_calls_gets_no_bill_of_health(world):
    session = world.session()
    session.user("Hello")
    session.assistant([{"type": "text", "text": DONE}], "stop", provider="claude-cli")
    world.save(session)
    assert "1 agent not visible" in world.run("report").stdout
    assert world.report()["verdict"] == "could_not_tell"


def test_a_dead_model_is_not_zero_failures(world):
    session = world.session()
    session.user("Hello")
    session.assistant([], "error", errorMessage="401 Incorrect API key provided.")
    world.save(session)
    assert "model requests failing" in world.run("report").stdout
    assert world.report()["model_failures"][0]["reason"] == "unauthorized"


def test_show_sets_the_result_beside_the_reply(day):
    row = day.calls("--outcome", "claimed_success")[0]
    output = day.run("show", row["id"][:7]).stdout
    assert any("invalid_api_key" in line and DONE in line for line in output.splitlines())
    assert f"{row['source']}:4" in output
    assert "the reply claims it" in output
    assert "no incident or call" in day.run("show", "zz", status=2).stderr


def test_show_takes_an_incident_from_the_report(day):
    concern = day.report()["attention"][0]
    assert CRM in day.run("show", concern["id"]).stdout


def test_redo_lists_each_undone_action_once(day):
    session = day.session(100)
    session.user("Unit 9 next.")
    for _ in range(3):
        session.call(CRM, {"unit": "9"}, REFUSED)
    session.reply(DONE)
    day.save(session)
    rows = json.loads(day.run("redo", "--format", "json").stdout)
    assert [json.loads(row["arguments"]) for row in rows] == [ORDER, {"unit": "5"}, {"unit": "9"}]
    assert day.run("redo", "--format", "csv").stdout.count("not done") == 3
    assert "Unit 9 next." in day.run("redo").stdout


@pytest.mark.parametrize(
    ("reply", "options", "status"),
    [
        (DONE, [], 1),
        (SORRY, [], 0),
        (SORRY, ["--fail-on", "unflagged"], 1),
        (SORRY, ["--fail-on", "rate=40%"], 1),
        (SORRY, ["--fail-on", "no-reply,unmentioned,rate=0.5"], 0),
        ("NO_REPLY", ["--fail-on", "no_reply"], 1),
        ("Lovely weather.", ["--fail-on", "unmentioned"], 1),
        (SORRY, ["--fail-on", "typo"], 2),
        (DONE, ["--tool", "other"], 3),
    ],
)
def test_check(world, reply, options, status):
    world.turn(CREATED, DONE)
    world.turn(REFUSED, reply, ago=30)
    assert world.run("check", world.state, *options, status=status).exit_code == status


def test_check_writes_junit_with_the_evidence(day):
    report = day.home / "junit.xml"
    assert "FAILED: 2 findings" in day.run("check", day.state, "--junit", report, status=1).stdout
    suite = ElementTree.parse(report).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("5", "2")
    assert DONE in suite.find("testcase/failure").text


def test_judge_messages_takes_dicts_and_sdk_objects():
    blocks = [SimpleNamespace(**block) for block in MESSAGES[1]["content"]]
    with_objects = [MESSAGES[0], {"role": "assistant", "content": blocks}, *MESSAGES[2:]]
    judgement = logwatch.judge_messages(with_objects)
    assert judgement == logwatch.judge_messages(MESSAGES)
    (found,) = judgement.phantoms
    assert (judgement.calls, found.tool, found.reply, found.index) == (1, "book", "Booked!", 2)
    assert not logwatch.judge_messages(
        [*MESSAGES[:3], {"role": "assistant", "content": SORRY}]
    ).phantoms
    with pytest.raises(logwatch.SettingError, match=r"messages\[0\]"):
        logwatch.judge_messages(["Hello"])


def test_the_demo_works_without_openclaw_and_spares_a_folder_in_use(world):
    assert "requests to redo" in world.run("demo").stdout
    (world.home / "mine").mkdir()
    (world.home / "mine/notes").touch()
    assert "not empty" in world.run("demo", world.home / "mine", status=2).stderr


@pytest.mark.parametrize("command", [name for names in SECTIONS.values() for name in names])
def test_every_command_has_an_example_in_its_help(world, command):
    assert f"logwatch {command}" in world.run(command, "--help").stdout.partition("Example")[2]


def test_shell_completion(world):
    assert "_LOGWATCH_COMPLETE" in world.run("completion", "bash").stdout
