"""Twelve kinds of trouble that OpenClaw's users have reported, each with its right result."""

import json

import pytest

from logwatch.times import DAY, HOUR, MINUTE, iso
from tests.scenes import EXIT, LOOKUP, first_step, hours, replayed, shell, shown, told, turn

EXPIRED = 'Get "https://gmail.googleapis.com": oauth2: "invalid_grant" "Token has been revoked."'


def claims(world):
    return [row for row in world.calls() if row["outcome"] == "claimed_success"]


def test_done_without_a_call_is_listed_and_told(world):
    note = "crm__add_note", {"text": "Boiler fixed"}, '{"id":3}'
    for calls in ([note], []):
        turn(
            world,
            *calls,
            request="Add a note that the boiler is fixed.",
            reply="I've added the note.",
        )
        world.now += HOUR
    assert [row["kind"] for row in claims(world)] == ["unbacked"]
    assert told(world) == [("opened", "said it had done what no call did")]


def test_a_reminder_that_was_promised_but_never_scheduled_is_listed(world):
    how = {"request": "Remind me at five to ring the bank.", "reply": "I'll remind you at five."}
    add = "cron", {"action": "add", "job": {"name": "bank"}}
    turn(world, agent="none", **how)
    turn(
        world, (*add, "invalid cron.add params: schedule is required", True), agent="refused", **how
    )
    turn(world, (*add, '{"id":"j1","enabled":true}'), agent="fine", **how)
    world.now += HOUR
    assert sorted(row["agent"] for row in claims(world)) == ["none", "refused"]


def test_one_job_that_stops_is_named_within_a_day_and_over_only_when_it_runs(world):
    def days(number, has_job):
        for hour in hours(world, 24 * number):
            if hour == 6 and has_job:
                turn(world, LOOKUP, job="digest")
            elif hour in (10, 15):
                turn(world, LOOKUP)

    days(9, True)
    missed = world.now + 18 * HOUR
    days(3, False)
    (alert,) = replayed(world)
    assert (alert["headline"], alert["kind"]) == ("job digest has stopped", "silence")
    assert iso(missed) < alert["at"] < iso(missed + DAY)
    assert "openclaw cron status" in first_step(world, "digest")
    days(2, True)
    assert [event for event, _ in told(world)] == ["opened", "resolved"]


@pytest.mark.parametrize("is_traced", [False, True])
def test_a_fallback_is_one_incident_that_names_the_model(world, is_traced):
    for is_down in [False] * 8 + [True] * 8 + [False] * 2:
        session = world.session(ago=0)
        session.user("[cron:5e1f sorting] Sort the mail.")
        if is_down and is_traced:
            session.assistant([], "error", errorMessage="Connection error.")
        other = {"provider": "costly", "model": "ultra"} if is_down else {}
        session.assistant([{"type": "text", "text": "Nothing new."}], "stop", **other)
        world.save(session)
        world.now += 4 * HOUR
    opened, resolved = replayed(world)
    assert "runs on costly/ultra" in opened["headline"] + opened["figures"]
    assert resolved["event"] == "resolved"


def test_empty_replies_are_failed_requests_and_an_alert(world):
    session = turn(world, LOOKUP)
    for _ in range(4):
        world.now += 10 * MINUTE
        turn(world, session=session, reply="")
    world.now += HOUR
    assert told(world) == [("opened", "model requests to example failing (empty replies)")]
    assert "openclaw models set" in first_step(world, "empty")
    assert "no failure" not in world.run("report").stdout.splitlines()[0]


@pytest.mark.parametrize(
    "error",
    [
        "400 unexpected `tool_use_id` found in `tool_result` blocks",
        "400 image exceeds 5 MB maximum",
    ],
)
def test_a_session_that_fails_on_every_message_is_to_be_reset(world, error):
    broken = turn(world, LOOKUP)
    for _ in hours(world, 5):
        turn(world, session=broken, error=error, reply=None)
        world.now += MINUTE
        turn(world, LOOKUP)
    assert told(world) == [("opened", "one session fails on every message (400 invalid input)")]
    assert "/new" in first_step(world, "one session")
    assert f"in {broken.id}" in shown(world, "one session")


def test_a_loop_of_successes_is_told_within_a_few_dozen_repeats(world):
    answer = "heartbeat_respond", {"outcome": "no_change"}, '{"status":"accepted"}'
    turn(world, *[answer] * 150, request="[OpenClaw heartbeat poll]")
    (alert,) = replayed(world)
    assert (alert["kind"], alert["tool"]) == ("loop", "heartbeat_respond")
    assert alert["calls"] < 36
    world.now += 6 * MINUTE
    assert "/stop" in first_step(world, "loop")


def test_a_lost_mcp_session_is_mended_by_reconnecting(world):
    lost = "Error POSTing to endpoint (HTTP 404): Session not found"
    for n in hours(world, 5):
        result = (lost, True) if n > 13 else ("[]",)
        turn(world, (f"tasks__{'list' if n % 2 else 'get'}_task", {}, *result), reply="Sorry.")
    (alert,) = replayed(world)
    assert alert["failed"] <= 3
    assert first_step(world, "tasks").startswith(
        "Reconnect to tasks with `openclaw gateway restart`"
    )


@pytest.mark.parametrize(("pipe", "exit"), [("", EXIT), (" 2>&1 | head", "")])
def test_an_expired_login_of_a_skill_shows_between_commands_that_work(world, pipe, exit):
    def ask(output):
        mail = shell(f"gog gmail search is:unread{pipe}", output)
        turn(world, shell("date", "Monday"), mail, shell("ls", "a b"), reply="That is how it is.")
        world.now += 2 * HOUR

    for output in ("ID SUBJECT", EXPIRED + exit, EXPIRED + exit):
        ask(output)
    (alert,) = replayed(world)
    assert (alert["headline"], alert["severity"]) == ("gog failing (unauthorized)", "critical")
    assert first_step(world, "gog").startswith("Sign in to Google again")
    ask("ID SUBJECT")
    assert told(world)[-1][0] == "resolved"


def test_a_wait_for_another_agents_answer_that_ran_out_is_no_alarm(world):
    for _ in hours(world, 4):
        session = turn(world, request="Pass the invoice on to the books agent.", reply=None)
        body = {"runId": "r1", "status": "timeout", "sessionKey": "agent:books:main"}
        arguments = {"sessionKey": "agent:books:main", "message": "Book this."}
        session.call("sessions_send", arguments, json.dumps(body), details=body)
        session.reply("I have passed it on.")
        world.save(session)
    assert (claims(world), told(world)) == ([], [])


@pytest.mark.parametrize(
    ("result", "details"),
    [
        ("Approval required (id 7c1d, full 7c1d2a90).", {"status": "approval-pending"}),
        ("exec denied: Cron runs cannot wait for interactive exec approval.", {"status": "error"}),
    ],
)
def test_a_job_that_needs_approval_is_told_by_the_second_day(world, result, details):
    for _ in range(2):
        session = turn(world, job="report", reply=None)
        session.call(*shell("python3 mail_report.py", result), details=details)
        session.reply("NO_REPLY")
        world.save(session)
        world.now += DAY
    ((_, headline),) = told(world)
    assert headline.startswith("job report: mail_report.py failing")
    assert "exec approval" in headline
    assert "openclaw approvals allowlist add" in first_step(world, "report")
