"""OpenClaw's entries, which are the same in a JSONL line and in a database row."""

import re
from typing import Any

from logwatch.model import HEARTBEAT, Ending, Step
from logwatch.transcripts.anthropic import refuse_results
from logwatch.transcripts.fields import is_true, mapping, seconds, text_of, without_envelope, word
from logwatch.transcripts.turns import Conversation, Draft

_NESTED_CALL = "openclaw.nested-tool.v1"
_SILENCES = ("", "NO_REPLY")  # on a direct request, the gateway then asks the model again
_LAST_WORDS = ("message", "heartbeat_respond", "sessions_yield", "tts")  # no reply need follow
_WRAPPER = "tool_call"
_OWN_PROVIDER = "openclaw"  # notices that the gateway writes in the model's place


def read_result(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    call_id, tool = word(message.get("toolCallId")), word(message.get("toolName"))
    if talk.draft and call_id in talk.draft.wrappers:
        del talk.draft.wrappers[call_id]
        return
    named = "" if tool == _WRAPPER else tool
    talk.answer(_result(named, call_id, message, message.get("isError"), at), unnamed=tool)


def read_custom(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    """A wrapped or Code Mode call. It comes before the result of the call around it."""
    if message.get("customType") != _NESTED_CALL:
        return
    record = mapping(message.get("details"))
    outer_id, draft = word(record.get("parentToolCallId")), talk.current(at)
    outer = draft.wrappers.setdefault(outer_id, draft.pending.pop(outer_id, None))
    started, ended = seconds(record.get("startedAt")), seconds(record.get("timestamp"))
    talk.add(
        _result("", outer_id, mapping(record.get("result")), record.get("isError"), at),
        word(record.get("toolName")),
        arguments=mapping(record.get("input")),
        identity=word(record.get("toolCallId")),
        asked_at=outer.at if outer else None,
        duration=round(ended - started, 3) if started and ended else None,
    )


def read_assistant(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    provider, stop = word(message.get("provider")), message.get("stopReason")
    if provider == _OWN_PROVIDER:
        return
    talk.context.provider, talk.context.model = provider, word(message.get("model"))
    if stop == "error":
        parts = [word(message.get(key)) for key in ("errorMessage", "errorCode")]
        talk.provider_failed(parts[0] or parts[1], at)
        return
    content, asked, others = message.get("content"), False, []
    if stop in ("stop", "length") and _is_empty(content) and _owes_reply(talk.draft):
        talk.reply_empty(at)
        return
    for block in content if type(content) is list else [content]:
        if type(block) is not dict:
            talk.say(word(block), at)
        elif block.get("type") == "text":
            talk.say(word(block.get("text")), at)
        elif block.get("type") == "toolCall" and stop != "aborted":
            tool, arguments = word(block.get("name")), mapping(block.get("arguments"))
            if tool == _WRAPPER and (inner := word(arguments.get("id"))):
                tool, arguments = inner.rpartition(":")[2], mapping(arguments.get("args"))
            call_id = word(block.get("id"))
            talk.ask(call_id, tool, arguments, at, identity=call_id)
            asked = True
        elif block.get("type") != "thinking":
            others.append(block)
    # For an unknown tool the call is left out of the message, though a result follows.
    if not asked and stop != "toolUse":
        _end_reply(talk, content, stop, at)
    if others:
        refuse_results(others)


def _is_empty(content: Any) -> bool:
    for block in content if type(content) is list else [content]:
        if type(block) is not dict:
            if word(block).strip():
                return False
        elif block.get("type") not in ("text", "thinking") or word(block.get("text")).strip():
            return False
    return True


def _owes_reply(draft: Draft | None) -> bool:
    """Whether somebody asked and has heard nothing. A job that did its work need not speak."""
    if not draft or draft.paused or not draft.request or draft.origin.job == HEARTBEAT:
        return False
    tools = {step.tool for step in draft.steps if step.kind == "tool"}
    has_spoken = any(each.text.strip() for each in draft.prose) or tools.intersection(_LAST_WORDS)
    return not (has_spoken or (tools and draft.origin.job))


def _end_reply(talk: Conversation, content: Any, stop: Any, at: float | None) -> None:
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
            talk.context.provider = named[1]
        talk.provider_failed(error, at)
        talk.close(Ending.INTERRUPTED, at)


def _result(tool: str, call_id: str, result: dict[str, Any], flag: Any, at: float | None) -> Step:
    text, details = without_envelope(text_of(result.get("content"))), mapping(result.get("details"))
    return Step("tool", tool, call_id, {}, text, details, is_true(flag), at, call_id)
