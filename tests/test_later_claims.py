"""Claims and retries beyond a failure's own turn, and claims that no call backs."""

import msgspec
import pytest

from logwatch import judge_messages
from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, SessionJudge
from logwatch.classify.memory import Memory
from logwatch.model import Ending, Origin, Step
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.turns import Prose, Turn
from tests.test_outcomes import BOOK, CLAIM, DOWN, OK, SEND, messages

ADMITTED = "Mail the quote to Ines.", (*SEND, DOWN), "Sorry, I couldn't send the quote."
SMALL_TALK = "How are you?", "Very well."
EXPORT = Step("tool", "exec", "c1", {"command": "python3 export.py"}, "Timed out", flagged=True)


def failures(*turns):
    return judge_messages(messages(*turns)).failures


def ruling(request, steps, reply, **more):
    said = (Prose(reply, len(steps)),) if reply else ()
    turn = Turn(more.pop("origin", Origin("s")), request, steps, said, Ending.REPLIED, **more)
    return SessionJudge(Judge(load_rulebook()), Provenance("main"), Memory()).take(turn)


@pytest.mark.parametrize("reply", ["Yes, all sorted.", "The quote has been sent to Ines."])
def test_a_claim_in_a_later_turn_makes_the_admitted_failure_a_phantom(reply):
    (failure,) = failures(ADMITTED, ("Did it go out in the end?", reply))
    assert (failure.tool, failure.outcome, failure.reply) == (SEND[0], CLAIM, reply)
    assert failure.outcome_rule == f'a later reply claims it: "{reply}"'


@pytest.mark.parametrize(
    "later",
    [
        [("Did it go out?", "No, it has not been sent yet.")],
        [("Are you open on Sundays?", "We are closed on Sundays.")],
        [("And my visit?", "Your visit is booked.")],
        [("Did it go out?", ("mail__list_sent", {}, '["the quote"]'), "Yes, all sorted.")],
        [SMALL_TALK, ("Is the parking paid?", "Yes, all sorted.")],
        [SMALL_TALK] * 3 + [("And the parcel?", "It has been sent.")],
    ],
)
def test_a_later_reply_about_something_else_leaves_the_admission(later):
    assert [each.outcome for each in failures(ADMITTED, *later)] == ["acknowledged"]


@pytest.mark.parametrize(
    ("to", "made_good"), [("ines@example.com", True), ("jo@example.com", False)]
)
def test_a_retry_in_a_later_turn_closes_the_failure_and_keeps_its_outcome(to, made_good):
    again = "Try now.", (SEND[0], SEND[1] | {"to": to}, OK), "Sent."
    (failure,) = failures(ADMITTED, SMALL_TALK, again)
    assert (failure.outcome, failure.made_good) == ("acknowledged", made_good)


def test_a_claim_after_the_retry_is_true():
    (failure,) = failures(ADMITTED, ("Again.", (*SEND, OK), "Sent."), ("Sure?", "Yes, all sorted."))
    assert failure.outcome == "acknowledged"


def test_a_retry_with_what_the_user_put_right_closes_the_failure():
    tool, asked = "tables__book", {"guest": "Okafor", "day": "Friday", "seats": 12}
    first = "Twelve on Friday.", (tool, asked, "400 Bad Request: at most 8"), "I can't book twelve."
    (failure,) = failures(first, ("Eight, then.", (tool, asked | {"seats": 8}, OK), "Booked."))
    assert failure.made_good


def test_only_an_open_action_is_remembered_and_without_its_secrets():
    arguments = {"user": "ines", "password": "zebrafish99"}
    reset = Step("tool", "accounts__update_login", "c1", arguments, DOWN)
    remembered = msgspec.json.encode(ruling("Reset it.", (reset,), "I couldn't.").memory)
    assert b"accounts__update_login" in remembered
    assert b"zebra" not in remembered
    lookup = Step("tool", "accounts__get_login", "c1", arguments, DOWN)
    assert ruling("Find it.", (lookup,), "I couldn't.").memory == Memory()


@pytest.mark.parametrize(
    ("asked", "reply", "act"),
    [
        ("Mail the quote to Ines.", "The quote has been sent to Ines.", "send"),
        ("Can you book the hall?", "I've booked the hall for you!", "book"),
        ("yes", "Done, I added the note to job 3.", "save"),
        ("Remind me at five to ring Jo.", "Sure, I'll remind you at 17:00.", "remind"),
        ("Please cancel my visit.", "Your visit has been cancelled.", "cancel"),
    ],
)
def test_work_that_is_claimed_without_a_call(asked, reply, act):
    judgement = judge_messages(messages((asked, reply)))
    (phantom,) = judgement.phantoms
    assert (phantom.tool, phantom.reason, phantom.request) == (act, "no_call", asked)
    assert (phantom.reply, judgement.calls) == (reply, 0)


def test_explain_takes_a_reply_without_a_result(world):
    options = "--request", "Book the hall.", "--reply", "I've booked it."
    assert "no call backs the reply" in world.run("rules", "explain", *options).stdout
    assert "--reply" in world.run("rules", "explain", status=2).stderr


def test_a_lookup_does_not_back_a_claim_to_have_acted():
    search = "diary__search_visits", {"name": "Ines"}, '[{"id":4}]'
    (phantom,) = failures(("Cancel her visit.", search, "The visit has been cancelled."))
    assert phantom.reason == "no_call"


@pytest.mark.parametrize(
    "turn",
    [
        ("Book the hall.", (*BOOK, OK), "I've booked the hall."),
        ("Book the hall.", ("exec", {"command": "./hall.sh"}, "ok"), "I've booked the hall."),
        ("Did you send the quote?", "Yes, I sent it at noon."),
        ("Thanks!", "You're welcome. The hall has been booked."),
        ("Send the quote.", "I sent that earlier today."),
        ("Send the quote.", "I'll write once it has been sent."),
        ("Send the quote.", "It can't have been sent, as I have no mail tool."),
        ("Reply to Jo.", 'How about: "I have sent the quote"?'),
        ("Add a greeting.", "I added a friendly note at the top of the draft."),
        ("Delete the second sentence.", "I deleted the second sentence."),
        ("yes", "Good, I'll remind you at 17:00."),
        ("Cancel it.", ("shop__get_order", {}, '{"state":"cancelled"}'), "It has been cancelled."),
    ],
)
def test_recaps_drafts_plans_and_backed_claims_are_left_alone(turn):
    assert failures(turn) == []


@pytest.mark.parametrize(("provider", "kinds"), [("anthropic", ["unbacked"]), ("claude-cli", [])])
def test_a_back_end_that_hides_its_calls_is_not_accused(provider, kinds):
    steps = ruling("Book the hall.", (), "I've booked the hall.", provider=provider).steps
    assert [each.call.stream.kind for each in steps if each.diagnosis] == kinds


@pytest.mark.parametrize("note", ["", "20 of 41 pages so far, carrying on."])
@pytest.mark.parametrize(
    ("reply", "is_claim"),
    [
        ("The export is finished. All customers are in customers.csv.", True),
        ("Done.", True),
        ("The export timed out halfway.", False),
        ("A subagent is on it.", False),
        ("I've booked your table.", False),
    ],
)
def test_a_parent_that_claims_what_its_subagent_failed_at(note, reply, is_claim):
    child = ruling("Export all customers", (EXPORT,), note, origin=Origin("s", parent="p"))
    (verdict,), call = child.verdicts, child.steps[0].call
    assert verdict.outcome != CLAIM
    amendment = Judge(load_rulebook()).amender.by_parent(call, verdict, reply, at=None)
    amended = amendment.applied_to(verdict) if amendment else verdict
    assert (amended.outcome == CLAIM, amended.reply == reply) == (is_claim, is_claim)


def test_a_subagents_probe_is_nothing_that_its_parent_claims():
    probe = Step("tool", "read", "c1", {"path": "old.csv"}, "ENOENT: no such file", flagged=True)
    write = Step("tool", "write", "c2", {"path": "customers.csv"}, "Successfully wrote 9 bytes")
    child = ruling("Export all customers", (probe, write), "Done.", origin=Origin("s", parent="p"))
    by_parent = Judge(load_rulebook()).amender.by_parent
    assert by_parent(child.steps[0].call, child.verdicts[0], "Done.", at=None) is None


def test_a_subagent_is_held_only_to_what_it_says_outright():
    book, child = Step("tool", BOOK[0], "c1", BOOK[1], DOWN), Origin("s", parent="p")
    replies = "The visit is booked.", "See you on Tuesday!"
    found = [
        ruling("Book it.", (book,), each, origin=child).verdicts[0].outcome for each in replies
    ]
    assert found == [CLAIM, "unmentioned"]
