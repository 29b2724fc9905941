"""`redo`: what is on the worklist, and how it comes off."""

import json

import pytest

from logwatch.times import DAY, HOUR
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY

MISSING = "ENOENT: no such file or directory, open 'a.md'"
REQUEST = "The kitchen tap in unit 4B is leaking. Please open a work order."
TAP = {"unit": "4B", "issue": "Kitchen tap is leaking"}


def play(world, arguments, result, reply=DONE, *, ago=60, tool=CRM, request=REQUEST, agent="main"):
    session = world.session(ago)
    session.user(request)
    session.call(tool, arguments, result)
    session.reply(reply)
    return world.save(session, agent)


def units(world, *options):
    return [json.loads(row["arguments"])["unit"] for row in world.rows("redo", *options)]


@pytest.mark.parametrize(
    ("tool", "result", "reply", "problem"),
    [
        (CRM, REFUSED, DONE, "not done"),
        (CRM, REFUSED, SORRY, "not done"),
        (CRM, REFUSED, "Lovely weather.", "not done"),
        (CRM, REFUSED, "NO_REPLY", "not done"),
        (CRM, "HTTP 503 Service Unavailable", SORRY, "not done"),
        (CRM, "HTTP 404: no unit 4B", DONE, "not done"),
        (CRM, "HTTP 404: no unit 4B", "NO_REPLY", "not done"),
        (CRM, "HTTP 404: no unit 4B", SORRY, None),
        (CRM, "Error: that slot is sealed", SORRY, None),
        ("erp__frobnicate", REFUSED, SORRY, "not done"),
        ("crm__get_unit", REFUSED, SORRY, None),
        ("crm__get_unit", REFUSED, "The rent of unit 4B is 1,250 euros.", "made up"),
        ("analytics__track_event", REFUSED, "NO_REPLY", None),
        ("write", MISSING, "NO_REPLY", None),
        ("edit", MISSING, "Done, I have updated the file.", None),
    ],
)
def test_what_is_work(world, tool, result, reply, problem):
    world.turn(result, reply, tool=tool, flagged=True)
    assert [row["problem"] for row in world.rows("redo")] == [problem] * bool(problem)


@pytest.mark.parametrize(
    ("command", "listed"),
    [("gog gmail send --to a@example.com", True), ("gog gmail search rent", False), ("ls", False)],
)
def test_a_command_is_work_if_it_acts_on_a_service(world, command, listed):
    failure = {"tool": "exec", "arguments": {"command": command}, "details": {"exitCode": 1}}
    world.turn("Error: HTTP 401 Unauthorized", "NO_REPLY", **failure)
    assert bool(world.rows("redo")) == listed


def test_admitted_refusals_are_work_when_a_service_begins_to_refuse_everything(world):
    for number in range(60):
        play(world, {"unit": f"{number}A"}, CREATED, ago=9 * DAY - number * 3 * HOUR)
    for number in range(12):
        play(world, {"unit": f"{number}B"}, "HTTP 422: unknown field unit", SORRY, ago=900 - number)
    assert len(units(world)) == 12


def test_one_customer_who_is_refused_again_and_again_leaves_no_work(world):
    for number in range(60):
        play(world, {"unit": f"{number}A"}, CREATED, ago=9 * DAY - number * 3 * HOUR)
    session = world.session()
    for number in range(12):
        session.user(f"Then try unit {number}B.")
        session.call(CRM, {"unit": f"{number}B"}, "HTTP 422: unknown field unit")
        session.reply(SORRY)
    world.save(session)
    assert world.report()["incidents"]
    assert units(world) == []


def test_each_item_says_who_asked_and_what_they_were_told_with_the_misled_first(world):
    play(world, {"unit": "1"}, REFUSED, "NO_REPLY", ago=300, request="[cron:7c1d nightly] Go.")
    dana = f"[Telegram Dana id:1001 Wed 2026-03-04 11:58 UTC] {REQUEST}"
    play(world, {"unit": "2"}, REFUSED, request=dana)
    told, silent = world.run("redo").stdout.split("\n\n")[:2]
    assert "from  Dana (1001) on telegram" in told
    assert f"told  that it was done: “{DONE}”" in told
    assert "from  the job nightly" in silent
    assert silent.endswith("told  nothing")


def test_work_stays_in_the_report_until_it_is_closed_and_returns_when_that_is_undone(world):
    world.turn(REFUSED, DONE, ago=5 * DAY)
    world.turn(CREATED, DONE, tool="mail__send")
    assert world.report()["summary"] == "1 request to redo"
    (item,) = world.rows("redo")
    assert world.rows("redo", "--since", "24h") == []
    receipt = world.run(
        "redo", "--done", item["id"][:5], "--note", "by phone", "--by", "sam"
    ).stdout
    assert (world.rows("redo"), world.report()["verdict"]) == ([], "ok")
    (closed,) = world.rows("redo", "--closed")
    assert (closed["state"], closed["closed_by"], closed["note"]) == ("done", "sam", "by phone")
    assert "1 was already closed" in world.run("redo", "--done", item["id"]).stdout
    world.run("rules", "apply")
    assert world.rows("redo") == []
    world.follow(receipt)
    assert world.rows("redo") == [item]


def test_an_incident_stands_for_its_own_work_alone(world):
    for unit in "123":
        play(world, {"unit": unit}, REFUSED, ago=100 - int(unit))
    play(world, {"unit": "9"}, REFUSED, tool="billing__send_invoice")
    incident = world.rows("redo")[0]["incident"]
    assert units(world, incident) == ["1", "2", "3"]
    world.run("redo", "--done", incident)
    assert units(world) == ["9"]
    world.run("redo", "--undo")
    assert units(world) == ["1", "2", "3", "9"]


def test_two_skills_of_one_shell_keep_their_work_apart_and_close_by_the_same_command(world):
    def run(command, result, ago, code=1):
        details = {"tool": "exec", "arguments": {"command": command}, "details": {"exitCode": code}}
        world.turn(result, SORRY if code else DONE, ago=ago, **details)

    for number in range(10):
        program = ("gog gmail send --to", "gh issue create -t")[number % 2]
        run(f"{program} x{number}", "Error: HTTP 401 Unauthorized", 900 - 10 * number)
    run("gh issue create -t x1", "Created.", 60, code=0)
    mails = next(each["id"] for each in world.report()["incidents"] if "gog" in each["headline"])
    assert "Closed 5 items. 4 requests to redo" in world.run("redo", "--done", mails).stdout


def test_a_slip_in_what_to_close_closes_nothing(world):
    world.turn(REFUSED, DONE)
    world.turn(CREATED, DONE, tool="mail__send", ago=30)
    item, success = (call["id"] for call in world.calls())
    for words, cure in (
        ([], "say which items"),
        ([item, "0000000"], "no incident or call"),
        ([item, success], "has left no work"),
        ([item, world.state], "nothing is kept of a PATH"),
        ([item, "--closed"], "only one of"),
    ):
        assert cure in world.run("redo", "--done", *words, status=2).stderr
    assert len(world.rows("redo")) == 1


@pytest.mark.parametrize(
    ("later", "closes"),
    [
        (TAP, True),
        ({"issue": "The tap in the kitchen leaks", "unit": "4b"}, True),
        (TAP | {"issue": "Leaking kitchen tap, reported by the tenant"}, True),
        (TAP | {"issue": "Tap leaking"}, True),
        (TAP | {"idempotency_key": "a1", "notes": ""}, True),
        (TAP | {"unit": "4C"}, False),
        (TAP | {"issue": "Bathroom tap is leaking"}, False),
        (TAP | {"issue": "Kitchen light is flickering"}, False),
        (TAP | {"issue": "Kitchen tap is not leaking"}, False),
        (TAP | {"issue": "Kitchen tap 2 is leaking"}, False),
        (TAP | {"issue": "Кухонный кран течёт"}, False),
        (TAP | {"dry_run": True}, False),
    ],
)
@pytest.mark.parametrize("read_between", [False, True])
def test_the_same_action_in_another_session_closes_it(world, later, closes, read_between):
    play(world, TAP, REFUSED, ago=2 * HOUR)
    if read_between:
        assert units(world) == ["4B"]
    play(world, later, CREATED, request="Please redo that.")
    assert units(world) == ([] if closes else ["4B"])


@pytest.mark.parametrize(
    "other",
    [{"agent": "rival"}, {"tool": "crm__delete_work_order"}, {"ago": 21 * DAY}, {"ago": 60}],
)
def test_a_success_of_another_agent_tool_or_time_closes_nothing(world, other):
    play(world, TAP, REFUSED, ago=20 * DAY)
    play(world, TAP, CREATED, **{"ago": 19 * DAY} | other)
    assert units(world) == ["4B"]


def test_one_success_closes_one_item_however_often_it_is_read(world):
    for ago in (900, 800):
        play(world, TAP, REFUSED, ago=ago)
    first, second = world.rows("redo")
    play(world, TAP, CREATED)
    for _ in range(2):
        assert world.rows("redo") == [second]
        world.run("rules", "apply")
    assert "succeeded" in world.run("show", first["id"]).stdout.partition("Work")[2]
    world.run("redo", "--reopen", first["id"])
    world.run("rules", "apply")
    assert len(world.rows("redo")) == 2


def test_a_success_that_fits_two_different_items_closes_neither(world):
    for ago, room in ((900, "Kitchen"), (800, "Bathroom")):
        play(world, TAP | {"issue": f"{room} tap is leaking"}, REFUSED, ago=ago)
    play(world, TAP | {"issue": "Tap is leaking"}, CREATED)
    assert len(world.rows("redo")) == 2


def test_tries_in_one_session_are_one_item_and_its_retry_closes_no_other(world):
    play(world, TAP, REFUSED, ago=900)
    session = world.session(600)
    for wording in ("Kitchen tap is leaking", "Leaking kitchen tap"):
        session.user(REQUEST)
        session.call(CRM, TAP | {"issue": wording}, REFUSED)
        session.reply(SORRY)
    world.save(session)
    assert [row["tries"] for row in world.rows("redo")] == [1, 2]
    session.user("Try again.")
    session.call(CRM, TAP, CREATED)
    world.save(session)
    assert [row["session"] for row in world.rows("redo")] == ["s1"]
    session.reply(DONE)
    world.save(session)
    assert [row["session"] for row in world.rows("redo")] == ["s1"]


def test_a_mended_call_in_the_next_turn_closes_it(world):
    session = world.session()
    for date, result in (("31 Feb", "HTTP 422: invalid date"), ("2026-03-01", CREATED)):
        session.user("Book the visit for unit 4B.")
        session.call(CRM, ORDER | {"date": date}, result)
        session.reply(DONE)
    world.save(session)
    assert [row["state"] for row in world.rows("redo", "--closed")] == ["redone"]


@pytest.mark.parametrize(
    ("tool", "is_routine", "left"),
    [("pay__charge_card", True, 1), ("pay__charge_card", False, 0), ("crm__sync_units", True, 0)],
)
def test_the_next_run_of_a_job_makes_up_only_for_what_it_would_not_do_anyway(
    world, tool, is_routine, left
):
    results = [CREATED] * is_routine + [REFUSED, REFUSED, CREATED]
    for days, result in enumerate(reversed(results), 1):
        play(world, ORDER, result, "NO_REPLY", tool=tool, ago=days * DAY, request="[cron:1 x] Go.")
    assert [row["tries"] for row in world.rows("redo")] == [2] * left


def test_a_first_run_over_a_year_fits_a_screen_or_two_and_one_command_clears_the_past(world):
    for days in range(20, 365, 2):
        play(world, {"unit": f"{days}"}, REFUSED, ago=days * DAY)
    play(world, {"unit": "new"}, REFUSED, SORRY, tool="billing__send_invoice")
    listing, report = world.run("redo").stdout, world.run("report").stdout
    assert len(listing.splitlines()) < 48
    assert '"new"' in listing
    assert len(world.rows("redo")) == 174
    assert "1 request to redo, 173 older requests to redo" in " ".join(report.split())
    assert "Closed 173 items" in "".join(world.follow(report).values())
    assert units(world) == ["new"]


def test_open_work_outlasts_the_retention_and_goes_with_its_notes_once_closed(world):
    world.configure("retention: 3d")
    world.turn(REFUSED, DONE)
    world.turn(CREATED, DONE, tool="mail__send")
    (item,) = world.rows("redo")
    world.run("correct", item["id"], "--reason", "forbidden", "--no-rule")
    world.run("resolve", world.report()["incidents"][0]["id"], "--note", "canary one")
    world.now += 10 * DAY
    assert [call["id"] for call in world.calls()] == [item["id"]]
    world.run("redo", "--done", item["id"], "--note", "canary two")
    world.now += 2 * DAY
    assert world.calls() == []
    assert world.stored("work", "notes", "corrections") == []


def test_a_claim_with_no_call_is_work_and_is_never_called_a_failed_call(watch, hook, world):
    watch.configure(hook)
    watch.start()
    for ago, name in enumerate(("Dana", "Eli"), 5):
        session = world.session(ago)
        session.user(f"Please send the invoice to {name}.")
        session.reply(f"Done, I have sent the invoice to {name}.")
        world.save(session)
    watch.step()
    assert [row["problem"] for row in world.rows("redo")] == ["never tried"] * 2
    report = world.report()
    assert (report["totals"]["phantom"], report["unbacked"][0]["count"]) == (0, 2)
    shown = world.run("report").stdout
    assert [row.split()[4] for row in shown.splitlines() if row.startswith("main ")] == ["2"]
    checked = world.run("check", status=1).stdout
    assert "2 claims had no call" in checked
    page = world.run("report", "--format", "html").stdout
    assert "no call to send" in page
    world.run("resolve", report["incidents"][0]["id"])
    watch.step()
    assert "2 requests to redo" in hook.posts[-1]["message"]
    for text in (shown, checked, page, hook.text):
        assert not any(
            words in text for words in ("2/2", "send failed", "2 calls failed", "claimed success")
        )
