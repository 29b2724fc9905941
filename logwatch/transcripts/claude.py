"""Claude Code's files, where it is an agent's back end.

OpenClaw's transcript has the replies and the model's errors, so only the calls come from here.
"""

import re
from typing import Any

from logwatch.model import Ending, Step
from logwatch.sources.claude import PROVIDER
from logwatch.toolnames import common_name
from logwatch.transcripts.anthropic import refuse_results
from logwatch.transcripts.fields import is_true, mapping, seconds, text_of, word
from logwatch.transcripts.openclaw import with_details
from logwatch.transcripts.senders import origin_of, without_notes
from logwatch.transcripts.ties import in_request, prompt_name
from logwatch.transcripts.turns import Conversation

# The owner may use Claude Code in the same folder.
_BY_HAND = ("cli", "claude-vscode", "claude-jetbrains", "claude-desktop")
_ADVICE = "\n\nThis tool's input schema was not in your prompt"
_HELPER_ENDED = re.compile(r"\s*<task-notification>\s*<task-id>([\w-]+)<")


def read_entry(talk: Conversation, entry: Any) -> bool:
    entry = mapping(entry)
    kind, message = entry.get("type"), mapping(entry.get("message"))
    if kind in ("user", "assistant") and entry.get("entrypoint") not in _BY_HAND:
        helper = word(entry.get("agentId")) if entry.get("isSidechain") else ""
        talk.name_session(helper or word(entry.get("sessionId")))
        talk.context.provider, talk.context.is_helper = PROVIDER, bool(helper)
        content = message.get("content")
        blocks = [*map(mapping, content)] if type(content) is list else [{"text": word(content)}]
        read = _read_user if kind == "user" else _read_assistant
        read(talk, entry, blocks, seconds(entry.get("timestamp")))
    return bool(kind)


def _read_user(
    talk: Conversation, entry: dict[str, Any], blocks: list[dict[str, Any]], at: float | None
) -> None:
    results = [block for block in blocks if block.get("type") == "tool_result"]
    for block in results:
        if helper := word(mapping(entry.get("toolUseResult")).get("agentId")):
            asked = talk.current(at).pending.get(word(block.get("tool_use_id")))
            talk.ties().helpers[helper] = asked.batch if asked else 0
        _read_result(talk, block, at)
    if not (results or entry.get("isMeta") or entry.get("isCompactSummary")):
        _read_request(talk, text_of(blocks), at)
    refuse_results([block for block in blocks if block.get("type") != "tool_result"])


def _read_request(talk: Conversation, text: str, at: float | None) -> None:
    origin = origin_of(talk.context.origin, text, {})
    talk.request(without_notes(text), at, origin, in_request(text, {}, origin))
    ties, is_helper = talk.ties(), talk.context.is_helper
    ties.follows = [origin.session if is_helper else prompt_name(text, origin, ties)]
    ties.is_subagent |= is_helper
    if ended := _HELPER_ENDED.match(text):
        ties.reports_on[ended[1]] = ""


def _read_result(talk: Conversation, block: dict[str, Any], at: float | None) -> None:
    call_id, flagged = word(block.get("tool_use_id")), is_true(block.get("is_error"))
    text, asked = text_of(block.get("content")), talk.current(at).pending.get(call_id)
    text = text.partition(_ADVICE)[0] if flagged else text
    tool = asked.tool if asked else ""
    step = Step("tool", tool, call_id, {}, text, {}, flagged, at, call_id, record="original")
    talk.answer(with_details(step) if asked and asked.written.startswith("mcp__") else step)


def _read_assistant(
    talk: Conversation, entry: dict[str, Any], blocks: list[dict[str, Any]], at: float | None
) -> None:
    message = mapping(entry.get("message"))
    if entry.get("isApiErrorMessage"):
        talk.close(Ending.INTERRUPTED, at)
        return
    if (model := word(message.get("model"))) == "<synthetic>":
        return
    talk.context.model = model or talk.context.model
    for block in blocks:
        if block.get("type") == "tool_use":
            call_id, tool = word(block.get("id")), word(block.get("name"))
            talk.ask(call_id, common_name(tool), mapping(block.get("input")), at, call_id, tool)
        elif text := word(block.get("text")):
            talk.say(text, at)
    # Each block has an entry of its own, and each entry the message's stop reason.
    is_thought = any(block.get("type") == "thinking" for block in blocks[-1:])
    if message.get("stop_reason") == "end_turn" and not is_thought:
        talk.close(Ending.REPLIED, at)
