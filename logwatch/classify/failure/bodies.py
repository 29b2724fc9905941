"""Tells an API's error envelope from a record that it fetched, by the roles of the fields."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from logwatch.classify.failure.markup import parse_body
from logwatch.rulebook.book import words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Field

_MAX_DEPTH = 6
_MAX_FIELDS = 40  # no error envelope has more
_NO_ERROR = ("", "0", "none", "null", "false", "ok", "success", "no error", "noerror", "no_error")
_OF_ARGUMENTS = ("person", "thing")
_TELLING = frozenset({"error", "success", "status", "message", "wrapper"})


class Bodies:
    def __init__(self, rules: Sequence[Field], sounds_failed: Callable[[str], bool]) -> None:
        self._names = RuleSet([r for r in rules if r.means not in ("bad_status", *_OF_ARGUMENTS)])
        self._statuses = RuleSet([rule for rule in rules if rule.means == "bad_status"])
        self._targets = RuleSet([rule for rule in rules if rule.means in _OF_ARGUMENTS])
        self._sounds_failed = sounds_failed
        self.role = lru_cache(maxsize=8192)(self._role)

    def argument_role(self, name: str) -> str:
        return next((rule.means for rule in self._targets.matching(words_of(name))), "")

    def error_field(self, body: Any, acts: bool, depth: int = 0) -> str | None:
        """The field that shows the call itself to have failed.

        A record that a call only looked at may be in any state. One that it made may not.
        """
        if type(body) is list and body and depth < _MAX_DEPTH:
            return self._in_list(body, acts, depth)
        if type(body) is not dict or len(body) > _MAX_FIELDS or depth >= _MAX_DEPTH:
            return None
        roles = {key: self._role_in(key, value, acts) for key, value in body.items()}
        if _TELLING.isdisjoint(roles.values()):
            # GraphQL and SOAP put the answer under the name of the operation.
            inner = body if (acts or depth) and len(body) == 1 else {}
            return self._below(inner, list(inner), acts, depth)
        filled: dict[str, list[str]] = {}
        for key, role in roles.items():
            if body[key] or role == "success" or role == "finding":
                filled.setdefault(role, []).append(key)
        if "finding" in filled and not acts:
            return None
        evidence, has_state = self._evidence(body, filled)
        payload = len(filled.get("", ()))
        identified = "identity" in filled and "jsonrpc" not in body
        is_record = has_state or payload > 2 or (identified and payload > 0)
        if (identified or payload > 1) and not acts and _has_named_state(body, filled):
            is_record = True
        if evidence and (acts or not is_record or (len(evidence) > 1 and not identified)):
            return evidence[0]
        succeeded = any(body[key] is True for key in filled.get("success", ()))
        if "message" in filled and not (succeeded or has_state or identified or payload > 1):
            said = [value for value in body.values() if _is_text(value)] + self._complaints(
                body, filled
            )
            if any(self._sounds_failed(value[:600]) for value in said):
                return filled["message"][0]
        if is_record or (succeeded and not acts):
            return None
        nested = filled.get("wrapper", []) + filled.get("status", [])
        nested += [
            key
            for key in filled.get("message", ())
            if len(body) == 1 or (acts and type(body[key]) is list)
        ]
        return self._below(body, nested, acts, depth)

    def told(self, body: Any) -> tuple[str, int | None]:
        """What an error envelope says, the most telling part first, and its HTTP status."""
        leaves = list(self._leaves(body, "error", 0))
        statuses = [
            code
            for role, value in leaves
            if role not in ("", "identity") and (code := _http_error(value))
        ]
        rank = {"error": 0, "message": 0, "status": 1, "wrapper": 1}
        leaves.sort(key=lambda leaf: rank.get(leaf[0], 2))
        texts = [value for role, value in leaves if _is_text(value) and role in (*rank, "filler")]
        return ": ".join(dict.fromkeys(texts[:12])), next(iter(statuses), None)

    def _evidence(self, body: Any, filled: dict[str, list[str]]) -> tuple[list[str], bool]:
        """The fields that speak of failure, and whether one names a harmless state instead."""
        evidence = [key for key in filled.get("success", ()) if body[key] in (False, "false", "0")]
        evidence += [key for key in filled.get("error", ()) if _is_error(key, body[key])]
        codes, has_state = [], False
        for key in filled.get("status", ()):
            value = body[key]
            if _http_error(value):
                codes.append(key)
            elif _is_text(value) and len(value) < 80:
                if self._statuses.matching(words_of(value)):
                    evidence.append(key)
                elif key.lower() in ("status", "state") and not value.isdecimal():
                    has_state = True
        return evidence + ([] if has_state else codes), has_state

    def _complaints(self, body: Any, filled: dict[str, list[str]]) -> list[str]:
        """What a lone message says of each field, as in {"message": {"name": ["is too long"]}}."""
        inner = body[filled["message"][0]]
        lists = inner.values() if len(body) == 1 and type(inner) is dict else ()
        return [each[0] for each in lists if type(each) is list and each and _is_text(each[0])]

    def _in_list(self, items: list[Any], acts: bool, depth: int) -> str | None:
        """Rows are data. Only a list of nothing but explained errors is itself one."""
        if len(items) > 10 or not all(type(item) is dict for item in items):
            return None
        if not acts and not {"error", "message"} <= {self.role(key[:64]) for key in items[0]}:
            return None
        found = [self.error_field(item, acts, depth + 1) for item in items]
        return found[0] if all(found) else None

    def _below(self, body: Any, keys: list[str], acts: bool, depth: int) -> str | None:
        for key in keys:
            inner = body[key]
            if _is_text(inner):
                inner = parse_body(inner)
            if (acts or type(inner) is dict) and (
                found := self.error_field(inner, acts, depth + 1)
            ):
                return f"{key}.{found}"
        return None

    def _leaves(self, value: Any, role: str, depth: int) -> Iterator[tuple[str, Any]]:
        if depth > 2 * _MAX_DEPTH:
            return
        if type(value) is dict:
            for key in list(value)[:_MAX_FIELDS]:
                # Under `errors`, a field's own name often holds the complaint about it.
                inner = self.role(key[:64])
                if depth and role == "error" and inner in ("", "identity"):
                    inner = "message"
                yield from self._leaves(value[key], inner, depth + 1)
        elif type(value) is list:
            for item in value[:5]:
                yield from self._leaves(item, role, depth + 1)
        else:
            yield role, value

    def _role_in(self, key: str, value: Any, acts: bool) -> str:
        role = self.role(key) if len(key) < 64 else ""
        if role == "effect":  # `sent: false` is a failure of a sender, and a fact to a reader
            return "success" if acts and type(value) is bool else ""
        is_code = _is_text(value) and len(value) < (40 if value[:40].isupper() else 12)
        return "status" if role == "wrapper" and is_code else role

    def _role(self, key: str) -> str:
        rules = self._names.matching(words_of(key))
        return rules[0].means if rules else ""


def _is_text(value: Any) -> bool:
    return type(value) is str and value != ""


def _http_error(value: Any) -> int | None:
    code = int(value) if _is_text(value) and len(value) == 3 and value.isdecimal() else value
    return code if type(code) is int and 400 <= code < 600 else None


def _is_error(key: str, value: Any) -> bool:
    if _is_text(value):
        return value.strip().lower() not in _NO_ERROR
    if type(value) is dict:
        return any(
            inner and (not _is_text(inner) or _is_error("", inner)) for inner in value.values()
        )
    # A number under a plural is a count in somebody's statistics.
    return not (type(value) in (int, float) and key.endswith("s"))


def _has_named_state(body: Any, filled: dict[str, list[str]]) -> bool:
    """Jobs and payments are "failed" or "declined"; envelopes say "error" or give a code."""
    values = [body[key] for key in filled.get("status", ()) if key.lower() in ("status", "state")]
    return any(_is_text(v) and not v.isdecimal() and v.lower() != "error" for v in values)
