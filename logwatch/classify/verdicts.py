"""Puts a failure's diagnosis and conclusion together, with redacted excerpts as evidence."""

import re

from msgspec.structs import replace

from logwatch.classify.facts import signature
from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import Conclusion, concluded
from logwatch.classify.outcome.readings import Evidence
from logwatch.classify.outcome.repeats import may_have_happened
from logwatch.classify.outcome.replies import unadorned
from logwatch.classify.secrets import Redactor
from logwatch.model import IDLE, Amendment, Call, CallRef, Ending, Purpose, Verdict
from logwatch.text import ends
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import Turn
from logwatch.transcripts.wishes import wish_in

# Characters kept of each text. Work to redo needs its whole story, a mended slip only a hint.
_ROOM_FOR_WORK, _ROOM, _ROOM_FOR_SLIP = 1000, 200, 60
_OF_A_SERVICE = ("unauthorized", "forbidden", "rate_limited", "quota_exhausted", "server_error")
_MESSAGE_LENGTH, _QUOTE_LENGTH = 140, 160
_ERROR_WORD = re.compile(r"[Ee](?:rr(?:or)?\b|xception)|fatal|FAILED|failed|not found|No such")


def verdict_on(
    action: Action,
    call: Call,
    turn: Turn,
    conclusion: Conclusion | None,
    ended_at: float,
    redactor: Redactor,
) -> Verdict:
    """While the turn is open there is no conclusion."""
    step, diagnosis, excerpt = action.step, action.diagnosis, redactor.excerpt
    assert diagnosis
    outcome, purpose = conclusion and conclusion.outcome, _purpose(action)
    arguments = to_json(step.arguments) if step.arguments else ""
    # The error line may have lost its labels, and a reply may repeat a password without one.
    is_quoted = diagnosis.error in step.text or not step.details
    known = redactor.secrets_in(arguments, step.text, "" if is_quoted else to_json(step.details))
    message = redactor.line(_headline(diagnosis.error), _MESSAGE_LENGTH, known)
    if outcome == "recovered" and action.in_workspace:
        request, arguments, result, reply = "", excerpt(arguments, _ROOM_FOR_SLIP, known), "", ""
    else:
        is_settled = outcome == "recovered" or (outcome == "acknowledged" and action.is_mendable)
        is_work = outcome == "claimed_success" or (purpose == "action" and not is_settled)
        room = _ROOM_FOR_WORK if is_work else _ROOM
        texts = wish_in(turn.request), arguments, step.text, conclusion.reply if conclusion else ""
        request, arguments, result, reply = [text and excerpt(text, room, known) for text in texts]
    verdict = Verdict(
        call.at,
        call.key,
        diagnosis.reason,
        diagnosis.rule,
        diagnosis.remedy,
        diagnosis.status,
        signature(step),
        action.acts,
        message=message,
        request=request,
        arguments=arguments,
        result="" if result == message else result,
        reply=reply,
        purpose=purpose,
    )
    if conclusion is None:
        return verdict
    return replace(
        verdict,
        outcome=outcome,
        outcome_rule=_grounds(conclusion, redactor),
        closed_at=max(call.at, ended_at) + IDLE * (turn.ending == Ending.IDLE),
        strong=conclusion.strong,
        unsafe_retry=conclusion.retried and may_have_happened(action),
        ending=turn.ending,
        extent=len(turn.steps) - action.index + len(turn.prose),
    )


def verdict_on_claim(
    call: Call, diagnosis: Diagnosis, turn: Turn, evidence: Evidence, redactor: Redactor
) -> Verdict:
    """For the last words of a turn, where they claim work that no call did."""
    reply = turn.prose[-1].text
    return Verdict(
        call.at,
        call.key,
        diagnosis.reason,
        diagnosis.rule,
        acted=True,
        outcome="claimed_success",
        outcome_rule=_grounds(concluded("claimed_success", evidence, reply), redactor),
        closed_at=call.at,
        ending=turn.ending,
        message=diagnosis.error,
        request=redactor.excerpt(wish_in(turn.request), _ROOM_FOR_WORK),
        reply=redactor.excerpt(reply, _ROOM_FOR_WORK),
    )


def claimed_later(
    call: CallRef, evidence: Evidence, reply: str, at: float | None, redactor: Redactor
) -> Amendment:
    """For a claim that was made at `at`, outside the call's own turn."""
    return Amendment(
        *call,
        outcome="claimed_success",
        outcome_rule=_grounds(concluded("claimed_success", evidence, reply), redactor),
        closed_at=max(call.at, at or 0),
        strong=evidence.strong,
        reply=redactor.excerpt(reply, _ROOM_FOR_WORK),
    )


def _purpose(action: Action) -> Purpose:
    """A server's tool that is not known only to look may well have been meant to act."""
    if action.in_workspace:
        # Only its error shows that a program such as `send_invoices.py` calls a service.
        calls_out = action.script and action.reason in _OF_A_SERVICE and action.is_deed
        return "action" if calls_out else "workspace"
    if action.step.kind == "model" or action.looks or "incidental" in action.traits:
        return "other"
    is_servers = "__" in action.step.tool and "runs_code" not in action.traits
    is_deed = action.acts if action.script else action.is_deed or is_servers
    return "action" if is_deed and "browses" not in action.traits else "other"


def _grounds(conclusion: Conclusion, redactor: Redactor) -> str:
    """Why the outcome is what it is, with the deciding sentence."""
    if not conclusion.sentence:
        return conclusion.rule
    # A secret's label may stand outside the sentence, so only words of the redacted reply are kept.
    words, reply = conclusion.sentence.split(), ends(conclusion.reply, 20_000, 2000)
    if (redacted := redactor.redact(reply)) != reply:
        kept = unadorned(redacted)
        words = [word if word in kept else "[redacted]" for word in words]
    return f'{conclusion.rule}: "{redactor.line(" ".join(words), _QUOTE_LENGTH)}"'


def _headline(error: str) -> str:
    """A long output, from the line that most likely names the trouble."""
    rest, _, last = error.rpartition("\n")
    text = rest.rstrip() if rest.strip() and "exited with code" in last else error
    if text.startswith("Traceback"):
        return text[text.rfind("\n") + 1 :]
    found = _ERROR_WORD.search(text, 0, 2000) if len(text) > _MESSAGE_LENGTH else None
    return text[text.rfind("\n", 0, found.start()) + 1 :] if found else text or "(no message)"
