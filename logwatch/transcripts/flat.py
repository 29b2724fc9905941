"""The flat `tool_result` line that home-made wrappers write. It may lack an id and a name."""

import re
from typing import Any

from logwatch.transcripts.fields import is_true, mapping, seconds, text_of, word
from logwatch.transcripts.turns import Conversation

_NAME_BEFORE_FAILED = re.compile(r"\s*([A-Za-z][\w.:-]{0,127}) failed\b")


def read_result(talk: Conversation, entry: dict[str, Any]) -> None:
    text = text_of(entry.get("content"))
    named = _NAME_BEFORE_FAILED.match(text)
    step = talk.answer(
        _first(entry, "toolCallId", "tool_use_id", "call_id", "id"),
        _first(entry, "tool", "toolName", "name"),
        seconds(entry.get("ts")) or seconds(entry.get("timestamp")),
    )
    step.tool = step.tool or (named[1] if named else "")
    step.text, step.details = text, mapping(entry.get("details"))
    step.flagged = is_true(entry.get("isError")) or is_true(entry.get("is_error"))


def _first(entry: dict[str, Any], *keys: str) -> str:
    return next(filter(None, (word(entry.get(key)) for key in keys)), "")
