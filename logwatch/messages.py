"""Judges a conversation that is in memory, for use in a test."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, SessionJudge
from logwatch.classify.memory import Memory
from logwatch.config.settings import config_path
from logwatch.errors import SettingError
from logwatch.model import Call, Ending, Origin, Outcome, Verdict
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.entries import read_entry
from logwatch.transcripts.fields import parse_json
from logwatch.transcripts.turns import Context, Conversation, StrangeEntryError, Turn


@dataclass(frozen=True)
class FailedCall:
    """Its texts are redacted excerpts."""

    tool: str
    reason: str
    outcome: Outcome
    flagged: bool
    result: str
    reply: str
    request: str
    arguments: str
    rule: str
    outcome_rule: str
    call_id: str
    index: int  # of the message that holds the result
    unsafe_retry: bool  # it may have happened after all, and was repeated
    made_good: bool = False  # the same action succeeded in a later turn


@dataclass(frozen=True)
class Judgement:
    calls: int
    failures: list[FailedCall]

    @property
    def phantoms(self) -> list[FailedCall]:
        return [each for each in self.failures if each.outcome == "claimed_success"]


def judge_messages(
    messages: Iterable[Any], *, agent: str = "main", config: str | None = None
) -> Judgement:
    """Judge Anthropic-style messages as `logwatch check` would.

    Messages and their blocks may be dicts or the SDK's objects. The rules beside `config` apply.

        judgement = logwatch.judge_messages(messages)
        assert judgement.failures and not judgement.phantoms
    """
    judge = Judge(load_rulebook(config_path(config).parent / "rules"))
    session = SessionJudge(judge, Provenance(agent), Memory())
    calls: dict[int, Call] = {}
    verdicts: dict[int, Verdict] = {}
    for turn in _turns(messages):
        ruling = session.take(turn)
        calls |= {each.call.key: each.call for each in ruling.steps}
        for verdict in ruling.verdicts:
            verdicts[verdict.key] = verdicts.get(verdict.key, verdict).or_fuller(verdict)
        for amendment in ruling.amendments:
            verdicts[amendment.key] = amendment.applied_to(verdicts[amendment.key])
    made = sum(
        call.stream.kind in ("tool", "unanswered")
        or (call.stream.kind == "model" and key in verdicts)
        for key, call in calls.items()
    )
    return Judgement(made, [_failed_call(calls[key], each) for key, each in verdicts.items()])


def _turns(messages: Iterable[Any]) -> list[Turn]:
    talk = Conversation(Context(Origin("messages")))
    for index, message in enumerate(messages):
        entry, talk.line = parse_json(json.dumps(message, default=_plain)), index
        try:
            known = type(entry) is dict and read_entry(talk, entry)
        except StrangeEntryError as error:
            raise SettingError(f"messages[{index}] is {error}; use Anthropic's format") from None
        if not known:
            raise SettingError(f"messages[{index}] is no message; it needs 'role' and 'content'")
    talk.close(Ending.IDLE)
    return talk.closed


def _failed_call(call: Call, verdict: Verdict) -> FailedCall:
    assert verdict.outcome
    return FailedCall(
        tool=call.stream.tool,
        reason=verdict.reason,
        outcome=verdict.outcome,
        flagged=call.flagged,
        result=verdict.result or verdict.message,
        reply=verdict.reply,
        request=verdict.request,
        arguments=verdict.arguments,
        rule=verdict.rule,
        outcome_rule=verdict.outcome_rule or "",
        call_id=call.call_id,
        index=call.line,
        unsafe_retry=verdict.unsafe_retry,
        made_good=verdict.made_good_at is not None,
    )


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump()
    return vars(value) if hasattr(value, "__dict__") else str(value)
