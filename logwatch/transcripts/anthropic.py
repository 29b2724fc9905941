"""Anthropic's messages, as Claude Code and test harnesses save them."""

from typing import Any

from logwatch.transcripts.fields import is_true, mapping, text_of, word
from logwatch.transcripts.turns import Conversation, Ending

_PROVIDER = "anthropic"


def read_user(
    talk: Conversation, entry: dict[str, Any], message: dict[str, Any], at: float | None
) -> None:
    """Results come back in the user's name. OpenClaw's user messages are the plain case of this."""
    content = message.get("content")
    results = [block for block in _blocks(content) if block.get("type") == "tool_result"]
    for block in results:
        step = talk.answer(word(block.get("tool_use_id")), "", at)
        step.text = text_of(block.get("content"))
        step.flagged = is_true(block.get("is_error"))
        # Harnesses use the same made-up ids and times in every file.
        step.identity = step.call_id if "uuid" in entry else ""
    if not results and not entry.get("isMeta"):
        talk.request(text_of(content), at)


def read_assistant(
    talk: Conversation, entry: dict[str, Any], message: dict[str, Any], at: float | None
) -> None:
    """Claude Code writes an entry per block, so only a stop reason shows the end of a reply."""
    content = message.get("content")
    talk.provider = _PROVIDER
    if entry.get("isApiErrorMessage"):
        talk.provider_failed(text_of(content), at)
        return
    talk.model = word(message.get("model")) or talk.model
    for block in _blocks(content):
        if block.get("type") == "tool_use":
            call_id, arguments = word(block.get("id")), mapping(block.get("input"))
            step = talk.ask(call_id, word(block.get("name")), arguments, at)
            step.identity = call_id if "uuid" in entry else ""
    if text := text_of(content):
        talk.say(text, at)
        if message.get("stop_reason") in ("end_turn", "stop_sequence"):
            talk.close(Ending.REPLIED, at)


def _blocks(content: Any) -> list[dict[str, Any]]:
    return [block for block in content if type(block) is dict] if type(content) is list else []
