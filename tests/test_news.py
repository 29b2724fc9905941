"""What is news while an incident is open, and what is not."""

import os
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from logwatch.detect.explain import headline
from logwatch.times import DAY, HOUR, MINUTE
from tests.test_detect import CREATE, FIND, Fleet
from tests.world import CREATED, DONE, REFUSED, SORRY

EXPORT = "crm__export"


@pytest.fixture
def fleet():
    return Fleet()


@pytest.mark.parametrize("quiet", [0, HOUR, 2 * DAY, 16 * DAY])
@pytest.mark.parametrize(
    ("tool", "reason"), [(CREATE, "unauthorized"), (CREATE, "forbidden"), (EXPORT, "unauthorized")]
)
def test_a_new_tool_or_reason_is_told_by_its_second_failure(fleet, quiet, tool, reason):
    fleet.call(EXPORT, "forbidden", times=2)
    fleet.call(times=20, after=quiet / 20)
    before = len(fleet.alerts)
    fleet.call(tool, reason, times=2)
    assert [a.event in ("opened", "spread") for a in fleet.alerts[before:]] == [True]


def test_failures_that_return_after_quiet_are_told_at_once(fleet):
    fleet.call(EXPORT, "forbidden", times=2)
    fleet.wait(12 * HOUR)
    fleet.call(EXPORT, "forbidden")
    assert (fleet.alerts[-1].event, fleet.alerts[-1].at) == ("reminder", fleet.now)


def test_a_server_that_is_known_to_be_down_is_not_told_again_for_each_tool(fleet):
    for number in range(10):
        fleet.call(f"crm__tool_{number}", "unauthorized", times=2)
    assert fleet.told() == ["opened spike critical", "spread spike critical"]


def test_an_incident_with_no_news_reminds_once_and_then_closes_with_a_message(fleet):
    fleet.call(EXPORT, "forbidden", times=2)
    fleet.wait(10 * DAY)
    assert [alert.event for alert in fleet.alerts] == ["opened", "reminder", "lapsed"]


def test_a_lapse_resolves_the_page_and_claims_no_cure(watch, hook):
    watch.configure(hook)
    watch.phantom()
    watch.start()
    watch.step(DAY)
    watch.step(3 * DAY)
    closing = hook.posts[-1]
    assert closing["type"] == "success"
    assert "may still be broken" in closing["message"]
    assert "closed, no news" in closing["title"]


def test_a_garbled_name_on_a_working_server_is_never_critical(fleet):
    fleet.call(times=50)
    for _ in range(4):
        fleet.call("crm__creat_ticket", "unknown_tool", signature=1, outcome="claimed_success")
    fleet.call(times=50, after=30 * MINUTE)
    assert fleet.told() == ["opened phantom warning", "lapsed phantom warning"]


@pytest.mark.parametrize(
    ("hosts", "reason"), [(60, "network"), (60, "forbidden"), (300, "timeout")]
)
def test_one_cause_that_hits_many_hosts_is_one_incident(fleet, hosts, reason):
    for result in [reason] * 6 + [None] * 6:
        for number in range(hosts):
            fleet.call("exec", result, host=f"api.{number}.example", after=1)
        fleet.wait(10 * MINUTE)
    assert len(fleet.told("opened")) == 1
    assert len(fleet.told()) <= (2 if hosts == 60 else 4)
    assert fleet.alerts[-1].event == "resolved"
    assert "other hosts failing" in headline(fleet.alerts[0].incident.lead)


def test_past_fifty_incidents_of_an_agent_further_servers_share_one_and_are_still_told(fleet):
    for number in range(60):
        fleet.call(f"server{number}__create_order", "unauthorized", times=2, after=1)
    assert len(fleet.told("opened")) == len(fleet.told()) == 50
    fleet.wait(2 * HOUR)
    assert [each.event for each in fleet.alerts[50:]] == ["spread"]
    assert len(fleet.alerts[-1].incident.lead.toll.integrations) == 11


def test_one_host_that_is_back_does_not_resolve_the_others(fleet):
    for _ in range(6):
        for host in "abcdef":
            fleet.call("exec", "network" if host != "a" or not fleet.alerts else None, host=host)
        fleet.call("exec", "network" if not fleet.alerts else None, host="a", times=3)
        fleet.call("exec", host="a", times=40 * bool(fleet.alerts), after=3 * MINUTE)
    assert (len(fleet.told("opened")), fleet.told("resolved")) == (1, [])


def test_the_first_claim_over_a_server_that_is_known_to_be_down_is_news(fleet):
    for tool in (FIND, EXPORT):
        fleet.call(tool, "unauthorized")
    for _ in range(3):
        fleet.call(CREATE, "unauthorized", outcome="claimed_success")
    assert [alert.event for alert in fleet.alerts] == ["opened", "spread"]


def test_hosts_that_fail_for_their_own_reasons_are_told_apart(fleet):
    for reason, host in (("unauthorized", "a"), ("network", "b"), ("rate_limited", "c")) * 3:
        fleet.call("exec", reason, host=host)
    assert len(fleet.told("opened")) == 3


@pytest.mark.parametrize("start", [(2026, 2, 20), (2026, 9, 18)])
@pytest.mark.parametrize("calls", [1, 150])
def test_summer_time_is_no_silence(fleet, start, calls):
    """With one call a day it is a job at eight o'clock, and else an office."""
    dice, start = random.Random(1), datetime(*start, tzinfo=ZoneInfo("Europe/Berlin"))
    for day in (start + timedelta(days) for days in range(55)):
        hours = sorted(dice.uniform(8, 17) for _ in range(calls)) if calls > 1 else [8]
        for hour in hours if day.weekday() < 5 or calls == 1 else ():
            fleet.now = (day + timedelta(hours=hour)).timestamp()
            fleet.call(FIND, after=0)
    assert fleet.told() == []


@pytest.mark.parametrize(
    "rule",
    [
        "results: [{id: mine, tool: 'crm__*', reason: server_error, severity: warning}]",
        "runbooks: {server_error: {severity: warning}}",
    ],
)
def test_a_severity_of_the_users_stands_though_it_equals_the_bundled_one(world, rule):
    world.rules(rule)
    for ago in (300, 200, 100):
        world.turn("HTTP 503", SORRY, ago=ago)
    assert [each["severity"] for each in world.report()["incidents"]] == ["warning"]


def test_a_severity_of_the_users_for_phantoms_stands(world):
    world.rules("runbooks: {phantom: {severity: warning}}")
    world.turn(REFUSED, DONE)
    assert [each["severity"] for each in world.report()["incidents"]] == ["warning"]


@pytest.mark.parametrize(
    "name",
    [
        "s1.acp-stream.jsonl",
        "s1.jsonl.codex-app-server.json",
        "s1.jsonl.codex-app-server.json.migrated",
        "s1.trajectory.jsonl",
        "s1.jsonl.lock",
        "s1.some-new-sidecar.jsonl",
    ],
)
def test_a_sidecar_is_not_unreadable(world, name):
    world.turn(CREATED, DONE).with_name(name).write_text('{\n  "threadId": "t-1"\n}\n')
    assert world.report()["read"]["unreadable"] == []


def test_an_old_unreadable_file_hides_no_silence(world):
    world.configure("detection: {rules: [{every: 2h}]}")
    path = world.turn(CREATED, DONE, ago=5 * HOUR)
    damaged = world.turn(CREATED, DONE, ago=6 * HOUR)
    damaged.write_text("not JSON\n")
    os.utime(damaged, (path.stat().st_mtime,) * 2)
    assert [each["kind"] for each in world.report(status=3)["incidents"]] == ["silence"]
