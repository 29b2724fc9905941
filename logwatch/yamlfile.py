"""Reads a YAML file into structs, and reports each mistake with its line and cure.

The field's type decides what a value means, so `no`, `22:30` and `010` stay text where text is
wanted. A field of the type `Annotated[T, parse]` is read by `parse`, which raises ValueError.
A struct checks itself in `__post_init__`. One with a `shorthand` takes a bare value for that field.
Its `filters` may be left out but not left empty, since a slip would then let everything through.
"""

from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import msgspec
import yaml

from logwatch.errors import SettingError

MAX_BYTES = 1 << 20
MAX_DEPTH = 20
MAX_VALUES = 100_000  # counted after aliases are expanded

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PASTED = {
    "\N{NO-BREAK SPACE}": "replace the no-break spaces with plain ones",
    "```": "remove the ``` lines",
    "\t": "indent with spaces, not tabs",
}
_fields = cache(msgspec.structs.fields)

T = TypeVar("T")


class _Node(NamedTuple):
    line: int
    value: Any  # None, text, or a list of nodes; a mapping has keys and values by turns
    is_mapping: bool = False


class _LineError(Exception):
    """Its arguments are the line and the problem."""


def load(path: Path, shape: type[T]) -> T:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise _LineError(1, "the file is larger than 1 MiB; split or shorten it")
        loaded: T = _convert(_parse(content), shape, "the file")
    except OSError as error:
        raise SettingError(f"{path}: {error.strerror}; check the path and its owner") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise SettingError(f"{path}:{line}: {error.problem}; {_cure(content, line)}") from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise SettingError(f"{path}:{line}: {error.reason}; save it as plain UTF-8 text") from None
    except _LineError as error:
        raise SettingError("{}:{}: {}".format(path, *error.args)) from None
    return loaded


def _cure(content: bytes, line: int) -> str:
    # The parser may notice a slip only on the line after it.
    near = b"\n".join(content.split(b"\n")[max(line - 2, 0) : line])
    cures = (cure for slip, cure in _PASTED.items() if slip.encode() in near)
    return next(cures, "check the indent, and put 'single quotes' around values with punctuation")


def _parse(content: bytes) -> _Node:
    documents = _Node(1, [])
    stack = [documents]
    anchors: dict[str | None, _Node] = {}
    values = 0
    for event in yaml.parse(content, Loader=yaml.CBaseLoader):
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.CollectionEndEvent):
            stack.pop()
        elif isinstance(event, yaml.AliasEvent):
            node = anchors.get(event.anchor)
            if node is None or any(node is parent for parent in stack):
                raise _LineError(line, "a value that starts with * needs 'single quotes'")
            values += _size(node)
            stack[-1].value.append(node)
        elif isinstance(event, yaml.NodeEvent):
            if isinstance(event, yaml.ScalarEvent):
                absent = not event.style and event.value in ("", "~", "null")
                node = _Node(line, None if absent else event.value)
            else:
                node = _Node(line, [], isinstance(event, yaml.MappingStartEvent))
            stack[-1].value.append(node)
            if isinstance(node.value, list):
                stack.append(node)
            if event.anchor:
                anchors[event.anchor] = node
            values += 1
        if len(stack) > MAX_DEPTH or values > MAX_VALUES:
            raise _LineError(line, "too deeply nested or too many values; simplify the file")
    filled = [node for node in documents.value if node.value is not None]
    if len(filled) > 1:
        raise _LineError(filled[1].line, "a second document starts here; remove the --- above")
    return filled[0] if filled else _Node(1, [], is_mapping=True)


def _size(node: _Node) -> int:
    return 1 + sum(map(_size, node.value)) if isinstance(node.value, list) else 1


def _convert(node: _Node, shape: Any, name: str) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    try:
        if origin in (Union, UnionType):
            return _convert(node, next(part for part in parts if part is not NoneType), name)
        if origin is list:
            several = isinstance(node.value, list) and not node.is_mapping
            return [_convert(item, parts[0], name) for item in (node.value if several else [node])]
        if origin is dict:
            return {key.value: _convert(v, parts[1], key.value) for key, v in _pairs(node, name)}
        if origin is None and issubclass(shape, msgspec.Struct):
            return _struct(node, shape, name)
        return _scalar(node.value, shape, name)
    except ValueError as error:
        raise _LineError(node.line, str(error)) from None


def _pairs(node: _Node, name: str) -> list[tuple[_Node, _Node]]:
    if not node.is_mapping:
        raise ValueError(f"{name} takes 'key: value' lines")
    keys, seen = node.value[::2], set()
    for key in keys:
        if not isinstance(key.value, str):
            raise _LineError(key.line, "a key must be a word; put 'single quotes' around the value")
        if key.value in seen:
            raise _LineError(key.line, f"{key.value!r} is given twice; merge or remove one")
        seen.add(key.value)
    return list(zip(keys, node.value[1::2], strict=True))


def _struct(node: _Node, shape: Any, name: str) -> Any:
    if isinstance(node.value, str) and hasattr(shape, "shorthand"):
        node = _Node(node.line, [_Node(node.line, shape.shorthand), node], is_mapping=True)
    fields = {field.encode_name: field for field in _fields(shape)}
    values = {}
    for key, value in _pairs(node, name):
        if key.value not in fields:
            # A key that is no word may be a mistyped URL, with its token.
            shown = f" {key.value!r}" if key.value.replace("-", "_").isidentifier() else ""
            raise _LineError(key.line, f"unknown key{shown}; {_choices(key.value, [*fields])}")
        if key.value in getattr(shape, "filters", ()) and _is_blank(value):
            cure = "fill it in, or remove the key if you mean no limit"
            raise _LineError(key.line, f"{key.value!r} is empty, or has an empty entry; {cure}")
        if value.value is not None:
            values[fields[key.value].name] = _convert(value, fields[key.value].type, key.value)
    for word, field in fields.items():
        if field.required and field.name not in values:
            raise ValueError(f"{word!r} is missing from this entry of {name}; add it")
    return shape(**values)


def _is_blank(node: _Node) -> bool:
    if isinstance(node.value, list):
        return not node.value or (not node.is_mapping and any(map(_is_blank, node.value)))
    return not (node.value or "").strip()


def _scalar(value: Any, shape: Any, name: str) -> Any:
    if not isinstance(value, str):
        raise ValueError(f"{name} takes one value; put it in 'single quotes'")
    if get_origin(shape) is Annotated:
        return get_args(shape)[1](value)
    if shape is str:
        return value
    if shape is bool or get_origin(shape) is Literal:
        known = _SWITCHES if shape is bool else {word: word for word in get_args(shape)}
        word = value.strip().lower()
        if word not in known:
            raise ValueError(f"{name} cannot be {value!r}; {_choices(word, [*known])}")
        return known[word]
    try:
        return shape(value)
    except ValueError:
        raise ValueError(f"{name} takes a plain number such as 5, not {value!r}") from None


def _choices(given: str, known: list[str]) -> str:
    close = get_close_matches(given.lower()[:100], known, n=1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"
