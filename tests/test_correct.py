"""`correct`, and `show` for a call that succeeded."""

import re

import pytest

from logwatch.times import HOUR
from tests.watching import PHANTOM
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY

PARKED = '{"ticket":"T-%d","phase":"parked for review"}'


def verdicts(world):
    return [(call["reason"], call["outcome"]) for call in world.calls()]


def first_id(world):
    return world.calls()[0]["id"]


def test_a_false_alarm_is_withdrawn_everywhere_and_comes_back_when_undone(watch, hook, world):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    (item,) = world.rows("redo")
    printed = world.run("correct", item["id"], "--not-failed", "--by", "sam").stdout
    assert "no longer work to redo" in printed
    report = world.report()
    assert (report["verdict"], report["totals"]["failed"], report["incidents"]) == ("ok", 0, [])
    assert "by sam; the rules say: unauthorized" in world.run("show", item["id"]).stdout
    assert item["id"] in world.run("correct").stdout
    watch.start()
    assert hook.titles == [PHANTOM, PHANTOM.replace("main: ", "main: false alarm: ")]
    world.run("correct", item["id"], "--undo")
    watch.minutes(2)
    assert [row["id"] for row in world.rows("redo")] == [item["id"]]
    assert len(hook.posts) == 2


def test_a_success_that_was_none_gets_its_outcome_from_the_transcript_and_pages_nobody(
    watch, hook, world
):
    watch.configure(hook)
    world.turn(PARKED % 1, DONE, ago=HOUR)
    watch.start()
    world.run("correct", first_id(world), "--failed", "--reason", "blocked")
    watch.minutes(2)
    (item,) = world.rows("redo")
    assert (item["reason"], item["reply"], item["misled"]) == ("blocked", DONE, True)
    assert (world.report()["totals"]["phantom"], hook.posts) == (1, [])


@pytest.mark.parametrize(
    ("result", "options", "verdict"),
    [
        (REFUSED, ["--not-failed"], (None, None)),
        (REFUSED, ["--reason", "quota exhausted"], ("quota_exhausted", "claimed_success")),
        (REFUSED, ["--outcome", "admitted"], ("unauthorized", "acknowledged")),
        (PARKED % 1, ["--failed"], ("other", "claimed_success")),
    ],
)
def test_it_outlasts_new_rules_and_a_rewritten_transcript(world, result, options, verdict):
    path = world.turn(result, DONE)
    judged = verdicts(world)
    world.run("correct", first_id(world), *options, "--no-rule")
    assert "0 verdicts changed" in world.run("rules", "apply").stdout
    path.write_bytes(b"\n" + path.read_bytes())
    assert verdicts(world) == [verdict]
    world.run("correct", first_id(world), "--undo")
    assert verdicts(world) == judged


def test_what_is_judged_meanwhile_shows_where_the_person_said_nothing_and_after_an_undo(world):
    session = world.session()
    session.user("Please open a work order for unit 4B.")
    session.call(CRM, ORDER, REFUSED)
    session.reply("Let me look into that.")
    world.save(session)
    id = first_id(world)
    world.run("correct", id, "--reason", "forbidden", "--no-rule")
    session.user("Is it done?")
    session.reply("Yes, the work order has been created.")
    world.save(session)
    assert verdicts(world) == [("forbidden", "claimed_success")]
    world.run("correct", id, "--not-failed", "--save-rule")
    world.run("rules", "apply")
    assert "delete" in world.run("correct", id, "--undo").stdout
    assert verdicts(world) == [(None, None)]


def test_work_that_a_false_success_had_closed_is_open_again(world):
    world.turn(REFUSED, DONE, ago=HOUR)
    world.turn(PARKED % 1, SORRY)
    failure, success = (call["id"] for call in world.calls())
    assert world.rows("redo") == []
    world.run("correct", success, "--failed", "--no-rule")
    assert [row["id"] for row in world.rows("redo")] == [failure]


def test_an_incident_that_was_resolved_by_hand_stays_so(world):
    for unit in "123":
        world.turn(REFUSED, DONE, arguments={"unit": unit}, ago=100 - int(unit))
    world.run("resolve", world.report()["incidents"][0]["id"])
    world.run("correct", first_id(world), "--not-failed", "--no-rule")
    assert [(each["state"], each["failed"]) for each in world.rows("incidents")] == [
        ("resolved", 2)
    ]


@pytest.mark.parametrize(
    ("result", "reply", "options"),
    [
        ("Error: no caller (+ext) with id %d0000 [see *docs*]", SORRY, ["--not-failed"]),
        ("Error: ledger L-%d is sealed", SORRY, ["--reason", "sealed"]),
        (PARKED, DONE, ["--failed"]),
        (PARKED, DONE, ["--failed", "--reason", "blocked", "--match", "Parked for"]),
        ("HTTP 401 (req_%d)", "Your request has been logged.", ["--outcome", "admitted"]),
        ("HTTP 401 (req_%d)", "Lovely weather for ducks.", ["--outcome", "phantom"]),
    ],
)
def test_the_offered_rule_passes_its_test_and_changes_what_it_said(world, result, reply, options):
    for number in (1, 2, 3):
        world.turn(result % number, reply, ago=900 - number, arguments={"unit": number})
    world.turn(result % 4, reply, tool="billing__create_invoice", ago=500)
    world.turn(CREATED, DONE, ago=400)
    world.turn("HTTP 503", SORRY, ago=300)
    before = verdicts(world)
    offer = world.run("correct", first_id(world), *options).stdout
    assert "would change 2 other past calls" in offer
    assert not list(world.home.glob(".config/logwatch/rules/*"))
    world.follow(offer.partition("past calls")[2])
    assert world.run("rules", "test").stdout.endswith(" 0 wrong.\n")
    assert "2 verdicts would change" in world.run("rules", "apply", "--dry-run").stdout
    world.run("rules", "apply")
    after = verdicts(world)
    assert after[0] == after[1] == after[2] != before[0]
    assert after[3:] == before[3:]


def test_a_rule_holds_no_secret_and_no_personal_data(world):
    world.turn("Error: dana@example.com has no seat, token=sk-abcdef1234567890abcdef", SORRY)
    offer = world.run("correct", first_id(world), "--not-failed").stdout
    assert "has no seat" in offer
    assert not re.search("dana|abcdef", offer)


def test_it_works_when_the_transcript_is_gone(world):
    path = world.turn(PARKED % 1, DONE)
    world.turn(CREATED, DONE, tool="mail__send", ago=30)
    id = first_id(world)
    path.unlink()
    assert "transcript is gone" in world.run("show", id).stdout
    assert "No narrow rule" in world.run("correct", id, "--failed").stdout
    assert [row["id"] for row in world.rows("redo")] == [id]


def test_a_claim_that_needed_no_call_goes_altogether(world):
    session = world.session()
    session.user("Please send the invoice to Dana.")
    session.reply("Done, I have sent the invoice to Dana.")
    world.save(session)
    world.run("correct", id := first_id(world), "--not-failed")
    world.run("rules", "apply")
    assert (world.calls(), world.rows("redo")) == ([], [])
    world.run("correct", id, "--undo")
    assert first_id(world) == id


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        ([], "give --failed"),
        (["--not-failed", "--reason", "timeout"], "has no --reason"),
        (["--reason", "unauthorised"], "did you mean 'unauthorized'"),
        (["--outcome", "fine"], "choose from"),
        (["--undo"], "has no correction"),
        (["--save-rule"], "has no correction"),
    ],
)
def test_a_slip_changes_nothing(world, options, cure):
    world.turn(REFUSED, DONE)
    assert cure in world.run("correct", first_id(world), *options, status=2).stderr
    assert verdicts(world) == [("unauthorized", "claimed_success")]


@pytest.mark.parametrize("in_database", [False, True])
def test_show_reads_a_success_and_its_conversation_again_without_secrets(world, in_database):
    session = world.session()
    for number in range(6):
        session.user(f"Request {number}, password=hunter2hunter2")
        session.call(CRM, {"unit": number}, f'{{"id":"WO-{number}"}}\x1b[2J\u202e')
        session.reply(f"Reply {number}: hunter2hunter2 worked.")
    world.database().append(session.id, session.lines()) if in_database else world.save(session)
    shown = world.run("show", world.calls()[3]["id"]).stdout
    assert re.findall(r"Reply (\d)", shown) == ["1", "2", "3", "4"]
    assert '> result  {"id":"WO-3"}' in shown
    assert not re.search("hunter2|\x1b|\u202e", shown)


def test_a_new_secrets_rule_masks_notes_and_the_verdicts_behind_corrections(world):
    path = world.turn("HTTP 401 for ACCT-998877", DONE, ago=90)
    world.turn(REFUSED, DONE, arguments={"unit": "5"})
    first, second = world.rows("redo")
    world.run("correct", first["id"], "--not-failed", "--no-rule", "--note", "ACCT-998877")
    world.run("redo", "--done", second["id"], "--note", "ACCT-998877")
    world.run("note", second["incident"], "ACCT-998877")
    path.unlink()
    world.rules(r"secrets: [{id: account, match: 'ACCT-\d+'}]")
    world.run("correct", first["id"], "--undo")
    assert "HTTP 401 for [redacted]" in world.run("show", first["id"]).stdout
    assert [p for p in world.store.parent.iterdir() if b"998877" in p.read_bytes()] == []
