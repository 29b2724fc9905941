"""OpenClaw's entries, which are the same in a JSONL line and in a database row."""

import re
from typing import Any

from msgspec.structs import replace

from logwatch.model import HEARTBEAT, Ending, Step
from logwatch.toolnames import common_name
from logwatch.transcripts import mirror
from logwatch.transcripts.anthropic import refuse_results
from logwatch.transcripts.fields import (
    is_true,
    json_object,
    mapping,
    seconds,
    text_of,
    without_envelope,
    word,
)
from logwatch.transcripts.ties import Ties, announced
from logwatch.transcripts.turns import Conversation, Draft

_NESTED_CALL = "openclaw.nested-tool.v1"
_SILENCES = ("", "NO_REPLY")  # on a direct request, the gateway then asks the model again
_LAST_WORDS = ("message", "heartbeat_respond", "sessions_yield", "tts")  # no reply need follow
_WRAPPER = "tool_call"
_ACP_MODEL = "acp-runtime"  # with that provider too, though another program has answered
_RELAYING = ("exec", "process", "read")  # their text is not their own
_OWN_PROVIDER = "openclaw"  # notices that the gateway writes in the model's place
_RELAYED = ":text-direct"


def read_result(talk: Conversation, message: dict[str, Any], at: float | None) -> None:
    call_id, tool = word(message.get("toolCallId")), word(message.get("toolName"))
    if talk.draft and call_id in talk.draft.wrappers:
        del talk.draft.wrappers[call_id]
        return
    named = "" if tool == _WRAPPER else tool
    result = _result(named, call_id, message, message.get("isError"), at)
    if "idempotencyKey" in message and word(message["idempotencyKey"]).startswith(mirror.PREFIX):
        mirror.read_result(talk, result)
    else:
        talk.answer(result, unnamed=tool)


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
    key = word(message["idempotencyKey"]) if "idempotencyKey" in message else ""
    if provider == _OWN_PROVIDER:
        if key.endswith(_RELAYED):
            _read_relayed(talk, key.removesuffix(_RELAYED), text_of(message.get("content")), at)
        if message.get("model") != _ACP_MODEL:
            return
        provider = "acp"
    is_mirrored = key.startswith(mirror.PREFIX)
    talk.context.provider, talk.context.model = provider, word(message.get("model"))
    if stop == "error":
        parts = [word(message.get(key)) for key in ("errorMessage", "errorCode")]
        talk.provider_failed(parts[0] or parts[1], at)
        return
    content, asked, others = message.get("content"), False, []
    # A back end may have answered with a tool, and that would not show here.
    is_empty = stop in ("stop", "length") and _is_empty(content)
    if is_empty and message.get("api") != "cli" and provider != "acp" and _owes_reply(talk.draft):
        talk.reply_empty(at)
        return
    if is_mirrored:
        mirror.note_turn(talk, key, at)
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
            name = common_name(tool) if is_mirrored else tool
            talk.ask(call_id, name, arguments, at, call_id, tool if name != tool else "")
            asked = True
        elif block.get("type") != "thinking":
            others.append(block)
    # For an unknown tool the call is left out of the message, though a result follows.
    if not asked and stop != "toolUse":
        run = word(mapping(message.get("__openclaw")).get("runId")) or key
        if "announce:" in run:
            talk.current(at)
            ties = talk.ties()
            ties.reports_on = announced(run) | ties.reports_on
        _end_reply(talk, content, stop, at)
    if others:
        refuse_results(others)


def _read_relayed(talk: Conversation, run: str, text: str, at: float | None) -> None:
    """In a direct chat, a parent that sends no message has its subagent's words sent instead."""
    if talk.draft and not talk.draft.paused:
        return  # somebody's next turn has begun, and must not be cut short
    talk.close(Ending.INTERRUPTED)
    talk.current(at).ties = Ties(reports_on=announced(run), relayed=text)
    talk.close(Ending.INTERRUPTED, at)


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


def with_details(step: Step) -> Step:
    """A back end gets only the text of OpenClaw's own tools, which is their details as JSON."""
    is_own = "__" not in step.tool and step.tool not in _RELAYING
    details = json_object(step.text) if is_own else {}
    return replace(step, text=without_envelope(step.text), details=details)


def _result(tool: str, call_id: str, result: dict[str, Any], flag: Any, at: float | None) -> Step:
    text, details = without_envelope(text_of(result.get("content"))), mapping(result.get("details"))
    return Step("tool", tool, call_id, {}, text, details, is_true(flag), at, call_id)
