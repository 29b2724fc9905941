"""OpenClaw's entries, which are the same in a JSONL line and in a database row."""

import re
from typing import Any

from logwatch.transcripts.fields import is_true, mapping, seconds, text_of, without_envelope, word
from logwatch.transcripts.turns import Conversation, Ending, Step

_NESTED_CALL = "openclaw.nested-tool.v1"
_SILENCES = ("", "NO_REPLY")  # on a direct request, the gateway then asks the model again
_SCHEDULED = re.compile(r"\[(?:cron:|OpenClaw heartbeat)")
_WRAPPER = "tool_call"
_OWN_PROVIDER = "openclaw"  # notices that the gateway writes in the model's place


def read_result(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    call_id, tool = word(message.get("toolCallId")), word(message.get("toolName"))
    if talk.turn and call_id in talk.turn.wrappers:
        del talk.turn.wrappers[call_id]
        return
    step = talk.answer(call_id, "" if tool == _WRAPPER else tool, at)
    step.tool = step.tool or tool
    _fill(step, message, message.get("isError"))


def read_custom(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    """A wrapped or Code Mode call. It comes before the result of the call around it."""
    if message.get("customType") != _NESTED_CALL:
        return
    record = mapping(message.get("details"))
    outer_id, turn = word(record.get("parentToolCallId")), talk.current(at)
    outer = turn.wrappers.setdefault(outer_id, turn.pending.pop(outer_id, None))
    step = Step("tool", word(record.get("toolName")), outer_id, mapping(record.get("input")))
    step.identity = word(record.get("toolCallId"))
    step.asked_at = outer.at if outer else None
    _fill(talk.add(step, at), mapping(record.get("result")), record.get("isError"))


def read_assistant(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    provider, stop = word(message.get("provider")), message.get("stopReason")
    if provider == _OWN_PROVIDER:
        return
    talk.provider, talk.model = provider, word(message.get("model"))
    if stop == "error":
        parts = [word(message.get(key)) for key in ("errorMessage", "errorCode")]
        talk.provider_failed(parts[0] or parts[1], at)
        return
    content, asked = message.get("content"), False
    for block in content if type(content) is list else [content]:
        if type(block) is not dict:
            talk.say(word(block), at)
        elif block.get("type") == "text":
            talk.say(word(block.get("text")), at)
        elif block.get("type") == "toolCall" and stop != "aborted":
            tool, arguments = word(block.get("name")), mapping(block.get("arguments"))
            if tool == _WRAPPER and (inner := word(arguments.get("id"))):
                tool, arguments = inner.rpartition(":")[2], mapping(arguments.get("args"))
            talk.ask(word(block.get("id")), tool, arguments, at)
            asked = True
    # For an unknown tool the call is left out of the message, though a result follows.
    if asked or stop == "toolUse":
        return
    if stop != "aborted" and text_of(content).strip() in _SILENCES:
        talk.pause(at)
    else:
        talk.current(at)
        talk.close(Ending.INTERRUPTED if stop == "aborted" else Ending.REPLIED, at)


def read_notice(talk: Conversation, entry: dict[str, Any]) -> None:
    """With its key disabled, a run leaves nothing but this notice."""
    if entry.get("customType") == "run-failed-before-reply":
        at = seconds(entry.get("timestamp"))
        error = word(mapping(entry.get("details")).get("error")) or text_of(entry.get("content"))
        if named := re.search(r'provider "([^"]{1,100})"', error):
            talk.provider = named[1]
        talk.provider_failed(error, at)
        talk.close(Ending.INTERRUPTED, at)


def is_scheduled(request: str) -> bool:
    """Whether a cron job or the heartbeat began the turn, so that nobody is watching it."""
    return _SCHEDULED.search(request, 0, 200) is not None


def _fill(step: Step, result: dict[str, Any], flag: Any) -> None:
    step.text = without_envelope(text_of(result.get("content")))
    step.details = mapping(result.get("details"))
    step.flagged = is_true(flag)
