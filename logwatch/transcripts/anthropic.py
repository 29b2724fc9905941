"""Anthropic's messages, as Claude Code and test harnesses save them."""

import re
from typing import Any

from logwatch.model import Ending, Step
from logwatch.transcripts.fields import is_true, mapping, text_of, word
from logwatch.transcripts.senders import origin_of
from logwatch.transcripts.ties import in_request
from logwatch.transcripts.turns import Conversation, StrangeEntryError

_PROVIDER = "anthropic"
_USES = ("tool_use", "server_tool_use", "mcp_tool_use")
_ASKS_AGAIN = re.compile(
    r"The previous (?:attempt|assistant turn) [\w ]{0,40}did not produce a user-visible answer\."
)
_LOOKS_LIKE_RESULT = re.compile(r"(?:tool|function|call).*(?:result|output|response)", re.I)


def read_user(
    talk: Conversation, entry: dict[str, Any], message: dict[str, Any], at: float | None
) -> None:
    """Results come back in the user's name. OpenClaw's user messages are the plain case of this."""
    content = message.get("content")
    blocks = _blocks(content)
    results = [block for block in blocks if _is_result(block)]
    for block in results:
        _read_result(talk, entry, block, at)
    if not results:
        refuse_results(blocks)
        if not entry.get("isMeta"):
            _read_request(talk, text_of(content), message, at)
    elif len(results) < len(blocks):
        refuse_results([block for block in blocks if not _is_result(block)])


def read_assistant(
    talk: Conversation, entry: dict[str, Any], message: dict[str, Any], at: float | None
) -> None:
    """Claude Code writes an entry per block, so only a stop reason shows the end of a reply."""
    content, context = message.get("content"), talk.context
    context.provider = _PROVIDER
    if entry.get("isApiErrorMessage"):
        talk.provider_failed(text_of(content), at)
        return
    context.model = word(message.get("model")) or context.model
    said: list[Any] = []
    others = []
    for block in content if type(content) is list else [text_of(content)]:
        if type(block) is not dict or block.get("type") == "text":
            said.append(block)
        elif block.get("type") in _USES:
            _read_use(talk, entry, block, at)
        elif _is_result(block):
            # The API runs MCP and server tools itself, in the middle of one message.
            if text := text_of(said):
                talk.say(text, at)
            said.clear()
            _read_result(talk, entry, block, at)
        else:
            said.append(block)
            others.append(block)
    if text := text_of(said):
        talk.say(text, at)
        if message.get("stop_reason") in ("end_turn", "stop_sequence"):
            talk.close(Ending.REPLIED, at)
    refuse_results(others)


def _read_request(talk: Conversation, text: str, message: dict[str, Any], at: float | None) -> None:
    # OpenClaw asks again in the user's name after an empty reply.
    if not (talk.draft and _ASKS_AGAIN.search(text, 0, 200)):
        origin = origin_of(talk.context.origin, text, message)
        talk.request(text, at, origin, in_request(text, message, origin))


def refuse_results(blocks: list[dict[str, Any]]) -> None:
    """Takes blocks that were not read. One that seems to hold a result must not go unseen."""
    for block in blocks:
        if (kind := block.get("type")) != "text" and (
            "toolCallId" in block or _LOOKS_LIKE_RESULT.search(word(kind) or " ".join(block))
        ):
            raise StrangeEntryError("a tool result in an unknown kind of block")


def _read_use(
    talk: Conversation, entry: dict[str, Any], block: dict[str, Any], at: float | None
) -> None:
    call_id, tool = word(block.get("id")), word(block.get("name"))
    if server := word(block.get("server_name")):
        tool = f"{server}__{tool}"
    talk.ask(call_id, tool, mapping(block.get("input")), at, _identity(entry, call_id))


def _read_result(
    talk: Conversation, entry: dict[str, Any], block: dict[str, Any], at: float | None
) -> None:
    call_id, content = word(block.get("tool_use_id")), block.get("content")
    text, details, flagged = text_of(content), {}, is_true(block.get("is_error"))
    # A server tool answers with one typed object, and has no flag.
    if block.get("type") != "tool_result" and (report := mapping(content)):
        if word(report.get("type")).endswith("_error"):
            parts = (word(report.get(key)) for key in ("error_code", "error_message"))
            text, flagged = ": ".join(filter(None, parts)), True
        elif "return_code" in report:
            text = "\n".join(word(report.get(key)) for key in ("stdout", "stderr"))
            code = report["return_code"]
            details = {"exitCode": code, "status": "failed" if code else "completed"}
    identity = _identity(entry, call_id)
    talk.answer(Step("tool", "", call_id, {}, text, details, flagged, at, identity))


def _identity(entry: dict[str, Any], call_id: str) -> str:
    """Harnesses use the same made-up ids and times in every file."""
    return call_id if "uuid" in entry else ""


def _is_result(block: dict[str, Any]) -> bool:
    return word(block.get("type")).endswith("tool_result")


def _blocks(content: Any) -> list[dict[str, Any]]:
    return [block for block in content if type(block) is dict] if type(content) is list else []
