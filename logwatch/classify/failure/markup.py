"""Reads the structured text that tools answer with."""

import json
import re
from collections.abc import Iterator
from typing import Any

from logwatch.transcripts.fields import parse_json, text_of, to_json

PRINTED = ("{'", "[{'")  # how a Python value starts, which is slow to read
_TEXT = "#message"  # the key for the text of an XML element that also has attributes
_STRUCTURED = "structuredContent:\n"
_OPENINGS = ("{", "[", "<", _STRUCTURED)
_MCP_RESULT = frozenset({"content", "isError", "structuredContent", "_meta"})
_BLOCK = frozenset({"type", "text", "annotations"})
# An indented or quoted line is the inside of a body that was cut off.
_LABELLED_BODY = re.compile(r"""^(?![\s"'])[^\n{]{0,200}?(?=\{\s*["']|\[\s*\{)""", re.MULTILINE)
_MAX_SEARCHED, _MAX_BODIES = 20_000, 12
_DECODER = json.JSONDecoder()


def looks_structured(text: str) -> bool:
    return text[-1:] in "}]>" and text.startswith(_OPENINGS)


def parse_body(text: str) -> Any:
    """The JSON, XML or printed Python value that a text consists of. Else None."""
    if not looks_structured(text):
        return None
    if text[0] == "<":
        return _parse_xml(text) if text[-1] == ">" else None
    text = text.removeprefix(_STRUCTURED)
    try:
        return _parse_python(text) if text.startswith(PRINTED) else parse_json(text)
    except ValueError:
        return None


def labelled_bodies(text: str) -> Iterator[tuple[str, Any]]:
    """Each body that starts on a line of a text, with all that stands before it."""
    text, end = text[:_MAX_SEARCHED], 0
    for _ in range(_MAX_BODIES):
        if not (found := _LABELLED_BODY.search(text, end)):
            return
        start = found.end()
        try:
            end = _DECODER.raw_decode(text, start)[1]  # orjson cannot say where a value ends
        except (ValueError, RecursionError):
            end = start + len(text[start:].partition("\n")[0])
        if body := parse_body(text[start:end].rstrip()):
            yield text[:start], body


def wrapped_text(body: Any) -> str:
    """The text of a result that a proxy or a framework has put into JSON once more."""
    if type(body) is dict:
        if len(body) == 1 and type(text := body.get("result")) is str:
            return text
        body = body.get("content") if body.keys() <= _MCP_RESULT else None
    is_block = type(body) is list and body and type(body[0]) is dict and body[0].keys() <= _BLOCK
    return text_of(body).strip() if is_block else ""


def _parse_python(text: str) -> Any:
    if len(text) > 4000:
        return None
    import ast

    try:
        return parse_json(to_json(ast.literal_eval(text)))
    except (SyntaxError, TypeError, MemoryError, RecursionError):
        return None


def _parse_xml(text: str) -> Any:
    """As nested dicts, so that one set of rules serves both. A DOCTYPE could define a bomb."""
    if len(text) > 20_000 or text[1] == "<":
        return None
    if "<!" in text.replace("<![CDATA[", "") or "<html" in text[:200].lower():
        return None
    from xml.parsers import expat

    stack: list[dict[str, Any]] = [{}]

    def start(_: str, attributes: dict[str, str]) -> None:
        stack.append({key: value for key, value in attributes.items() if ":" not in key})
        stack[-1].pop("xmlns", None)

    def end(tag: str) -> None:
        element = stack.pop()
        value = element[_TEXT].strip() if list(element) == [_TEXT] else element
        stack[-1].setdefault(tag.rpartition(":")[2], True if value == "true" else value)

    def characters(data: str) -> None:
        if data.strip():
            stack[-1][_TEXT] = stack[-1].get(_TEXT, "") + data

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = characters
    try:
        parser.Parse(text, True)
    except expat.ExpatError:
        return None
    return stack[0]
