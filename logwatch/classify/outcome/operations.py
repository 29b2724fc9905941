"""Finds what a general tool was used for: the request that a script, a query or a command makes."""

import re
from typing import Any, NamedTuple

from logwatch.rulebook.book import words_of
from logwatch.transcripts.fields import word

_SOURCES = ("command", "code", "script", "query", "sql")
_MAX_LENGTH = 8000
_BRACE = r"\{+(?:\s|\\n)*"  # inside a string in a script, a line may end in an escape
_MUTATION = re.compile(r"\bmutation\b[^{}]{0,400}" + _BRACE + r"(?:\w+: *)?(\w+)")
_QUERY = re.compile(r"\bquery\b[\w ]{0,60}(?:\(\$[^{}]{0,300})?\{")
_QUERIED = re.compile(r"""(?:\bquery\b[^{}=]{0,200}|['"]\s*)""" + _BRACE + r"(\w+)\s*[({]")
_SQL = re.compile(
    r"(?is)\s*(?:(select)\b.*?\bfrom|(insert) into|(update)(?= \w+ set\b)|(delete) from)\s+(\w+)"
)
_METHOD = re.compile(
    r"""(?:-X ?|--request |method[=:] ?['"]|(?:requests|httpx|axios)\.)"""
    r"(?i:(post|put|patch|delete))\b"
)
_BODY = re.compile(r"\s(?:-[a-z]*[dFT]|--(?:data|json|form|upload))")
_PATH = re.compile(r"""https?://[^\s/'"]+(/[^\s'"?]*)?""")
_VERBS = {"post": "", "put": "update", "patch": "update", "delete": "delete"}


class Operation(NamedTuple):
    names: tuple[str, ...]  # in words, such as "issue create"; a script may hold several
    changes: bool


def operation_in(arguments: dict[str, Any]) -> Operation | None:
    source = next((text for key in _SOURCES if (text := word(arguments.get(key)))), "")
    source = source[:_MAX_LENGTH]
    if "mutation" in source and (names := _MUTATION.findall(source)):
        return Operation(tuple(map(words_of, names)), changes=True)
    if "graphql" in source or _QUERY.search(source):
        return Operation(tuple(map(words_of, _QUERIED.findall(source))), changes=False)
    if "://" in source and "query" not in arguments and (paths := _PATH.findall(source)):
        method = _METHOD.search(source)
        verb = _VERBS[method[1].lower()] if method else ""
        names = [f"{verb} {_resource(path)}".strip() for path in paths]
        has_body = "curl " in source and _BODY.search(source, source.index("curl "))
        return Operation(tuple(names), changes=bool(method or has_body))
    if found := _SQL.match(source):
        return Operation((words_of(" ".join(filter(None, found.groups()))),), changes=not found[1])
    return None


def _resource(path: str) -> str:
    """The last part of a path that is no id."""
    parts = [part for part in path.split("/") if re.fullmatch(r"[A-Za-z_.-]+", part)]
    return words_of(parts[-1]) if parts else ""
