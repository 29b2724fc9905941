"""Reads the structured text that tools answer with."""

from typing import Any

from logwatch.transcripts.fields import parse_json, to_json

_TEXT = "#message"  # the key for the text of an XML element that also has attributes


def parse_body(text: str) -> Any:
    """The JSON, XML or printed Python value that a text consists of. Else None."""
    if text[:1] == "<" and text[-1] == ">":
        return _parse_xml(text)
    if text[:1] not in ("{", "[") or text[-1] not in "}]":
        return None
    try:
        return parse_json(text)
    except ValueError:
        if not text.startswith(("{'", "[{'")) or len(text) > 4000:
            return None
    import ast

    try:
        return parse_json(to_json(ast.literal_eval(text)))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return None


def _parse_xml(text: str) -> Any:
    """As nested dicts, so that one set of rules serves both. A DOCTYPE could define a bomb."""
    if len(text) > 20_000 or "<!" in text.replace("<![CDATA[", "") or "<html" in text[:200].lower():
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
