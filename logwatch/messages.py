"""Judges a conversation that is in memory, for use in a test."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from logwatch.calls import Outcome
from logwatch.classify.judge import Judge
from logwatch.config.settings import config_path
from logwatch.errors import SettingError
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.entries import read_entry
from logwatch.transcripts.fields import parse_json
from logwatch.transcripts.turns import Conversation, Ending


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
    talk = Conversation("messages")
    for index, message in enumerate(messages):
        entry, talk.line = parse_json(json.dumps(message, default=_plain)), index
        if type(entry) is not dict or not read_entry(talk, entry):
            raise SettingError(f"messages[{index}] is no message; it needs 'role' and 'content'")
    talk.close(Ending.IDLE)
    judge = Judge(load_rulebook(config_path(config).parent / "rules"))
    failures = [
        FailedCall(
            step.tool, failed.verdict.reason, conclusion.outcome, step.flagged, evidence.result,
            evidence.reply, evidence.request, evidence.arguments, failed.verdict.rule,
            conclusion.rule, step.call_id, step.line,
        )
        for turn in talk.closed
        for failed in judge.judge(agent, turn)
        for step, conclusion, evidence in [(failed.step, failed.conclusion, failed.evidence)]
        if conclusion
    ]  # fmt: skip
    return Judgement(sum(len(turn.steps) for turn in talk.closed), failures)


def _plain(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump()
    return vars(value) if hasattr(value, "__dict__") else str(value)
