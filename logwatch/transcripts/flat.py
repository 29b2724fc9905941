"""The flat `tool_result` line that home-made wrappers write. It may lack an id and a name."""

import re
from typing import Any

from logwatch.model import Step
from logwatch.transcripts.fields import is_true, mapping, seconds, text_of, word
from logwatch.transcripts.turns import Conversation

_NAME_BEFORE_FAILED = re.compile(r"\s*([A-Za-z][\w.:-]{0,127}) failed\b")


def read_result(talk: Conversation, entry: dict[str, Any]) -> None:
    text, details = text_of(entry.get("content")), mapping(entry.get("details"))
    if structured := entry.get("structuredContent"):
        details = details | {"structuredContent": structured}
    call_id = _first(entry, "toolCallId", "tool_use_id", "call_id", "id")
    result = Step(
        "tool",
        _first(entry, "tool", "toolName", "name"),
        call_id,
        text=text,
        details=details,
        flagged=is_true(entry.get("isError")) or is_true(entry.get("is_error")),
        at=seconds(entry.get("ts")) or seconds(entry.get("timestamp")),
        identity=call_id,
    )
    named = _NAME_BEFORE_FAILED.match(text)
    talk.answer(result, unnamed=named[1] if named else "")


def _first(entry: dict[str, Any], *keys: str) -> str:
    return next(filter(None, (word(entry.get(key)) for key in keys)), "")
