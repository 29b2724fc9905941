"""Reads JSON values that any writer may have given any type."""

import re
from datetime import UTC, datetime
from typing import Any

import orjson

from logwatch.text import ends

MAX_TEXT = 256_000  # characters of one result that are judged; the middle of a longer one is not

_ESCAPE = re.compile(
    r"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.IGNORECASE
)
_NOTICE, _OPENING = "SECURITY NOTICE:", "<<<EXTERNAL_UNTRUSTED_CONTENT"
_MARKER = re.compile(
    r"(?:<<<(?:END_)?EXTERNAL_UNTRUSTED_CONTENT[^>\n]{0,80}>>>|\[\[(?:END_)?MARKER_SANITIZED\]\])"
    r"(?:\nSource: [^\n]{0,200}\n(?:[^\n]{0,200}\n){0,3}?---\n)?"
)


def parse_json(data: bytes | str) -> Any:
    """Raises ValueError. Node writes half an emoji when it cuts text, and orjson refuses that."""
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        text = data if isinstance(data, str) else data.decode("utf-8-sig", "replace")
        return orjson.loads(_ESCAPE.sub(lambda m: "\ufffd" if m[1] else m[0], text))


def json_object(text: str) -> dict[str, Any]:
    """Empty unless the text is one."""
    try:
        return mapping(parse_json(text)) if text.startswith("{") else {}
    except ValueError:
        return {}


def to_json(value: Any, sort: bool = False) -> str:
    try:
        return orjson.dumps(value, option=orjson.OPT_SORT_KEYS if sort else 0).decode()
    except orjson.JSONEncodeError:  # orjson reads 1,024 levels, but writes only 255
        return "…"


def mapping(value: Any) -> dict[str, Any]:
    return value if type(value) is dict else {}


def word(value: Any) -> str:
    return value if type(value) is str else str(value) if type(value) is int else ""


def is_true(value: Any) -> bool:
    return bool(value) and value in (True, "true", "True")


def text_of(content: Any) -> str:
    """The text of a string or of a list of blocks."""
    if type(content) is list:
        texts = []
        for block in content:
            text = block.get("text", block) if type(block) is dict else block
            if type(text) is str or (type(text) is dict and (text := _embedded(text)) is not None):
                texts.append(text)
        text = "\n".join(texts)
    elif type(content) is str:
        text = content
    else:
        text = "" if content is None else word(mapping(content).get("text")) or to_json(content)
    return text if len(text) <= MAX_TEXT else ends(text, MAX_TEXT - 16_000, 16_000)


def _embedded(block: dict[str, Any]) -> str | None:
    """The text of an MCP resource or an Anthropic document. Images and PDFs have none."""
    source = mapping(block.get("resource") or block.get("source"))
    text = source.get("data") if source.get("type") == "text" else source.get("text")
    if type(parts := source.get("content")) is list:
        text = "\n".join(word(mapping(part).get("text")) for part in parts)
    return word(text) or word(parts) or None


def without_envelope(text: str) -> str:
    """OpenClaw puts a warning and markers with a random id around text from outside."""
    if _OPENING not in text:
        return text
    kept = []
    for part in _MARKER.split(text):
        notice = part.rfind(_NOTICE, max(0, len(part) - 1200))
        kept.append(part if notice < 0 else part[:notice])
    return "".join(kept).strip()


def seconds(value: Any) -> float | None:
    """Read an ISO time, or an epoch time in any unit. Without an offset it is UTC."""
    if type(value) is str:
        try:
            value = float(value)
        except ValueError:
            try:
                moment = datetime.fromisoformat(value.strip().upper())
            except ValueError:
                return None
            return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    elif type(value) is not int and type(value) is not float:
        return None
    if not 0 < value < 1e20:
        return None
    while value > 1e11:
        value /= 1000
    return float(value)
