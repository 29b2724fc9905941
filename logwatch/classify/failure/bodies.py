"""Tells an API's error envelope from a record that it fetched, by the roles of the fields."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from logwatch.classify.failure.markup import parse_body
from logwatch.rulebook.book import words_of
from logwatch.rulebook.patterns import RuleSet
from logwatch.rulebook.schema import Field

_MAX_DEPTH = 6
_MAX_NAME = 64
_MAX_ITEMS = 100  # of a batch
_MAX_FIELDS = 40  # no error envelope has more
_NO_ERROR = ("", "0", "none", "null", "false", "ok", "success", "no error", "noerror", "no_error")
_OF_ARGUMENTS = ("person", "thing")
_TELLING = frozenset({"error", "success", "status", "message", "wrapper"})


class Bodies:
    def __init__(self, rules: Sequence[Field], sounds_failed: Callable[[str, bool], bool]) -> None:
        self._names = RuleSet([r for r in rules if r.means not in ("bad_status", *_OF_ARGUMENTS)])
        self._statuses = RuleSet([rule for rule in rules if rule.means == "bad_status"])
        self._targets = RuleSet([rule for rule in rules if rule.means in _OF_ARGUMENTS])
        self._sounds_failed = sounds_failed
        self._known_role = lru_cache(maxsize=8192)(self._role)

    def role(self, name: str) -> str:
        return self._known_role(name) if len(name) < _MAX_NAME else ""

    def argument_role(self, name: str) -> str:
        return next((rule.means for rule in self._targets.matching(words_of(name))), "")

    def has_exit_code(self, body: Any) -> bool:
        """Whether it is the result of a program, as a remote shell or a sandbox returns it."""
        return type(body) is dict and any(self.role(key) == "exit" for key in body)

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
        evidence, has_state = self._evidence(body, filled, acts)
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
            if any(self._sounds_failed(value[:600], acts) for value in said):
                return filled["message"][0]
        if is_record or (succeeded and not acts):
            batches = [key for key in filled.get("wrapper", ()) if type(body[key]) is list]
            return self._below(body, batches, acts, depth) if acts else None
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

    def _evidence(
        self, body: Any, filled: dict[str, list[str]], acts: bool
    ) -> tuple[list[str], bool]:
        """The fields that speak of failure, and whether one names a harmless state instead."""
        evidence = [key for key in filled.get("success", ()) if body[key] in (False, "false", "0")]
        evidence += [key for key in filled.get("error", ()) if _is_error(key, body[key], acts)]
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
        """A batch has failed if one of its actions has. Rows are data, unless all are errors."""
        if not acts:
            if len(items) > 10 or type(items[0]) is not dict:
                return None
            roles = set(map(self.role, items[0]))
            if "error" not in roles or not (
                "success" in roles or ("message" in roles and not depth)
            ):
                return None
        found = [self.error_field(item, acts, depth + 1) for item in items[:_MAX_ITEMS]]
        if all(found):
            return found[0]
        # One message among others may be a mere warning.
        marked = (field for field in found if field and self.role(field) != "message")
        return next(marked, None) if acts else None

    def _below(self, body: Any, keys: list[str], acts: bool, depth: int) -> str | None:
        for key in keys:
            inner = body[key]
            if _is_text(inner):
                inner = parse_body(inner)
            if found := self.error_field(inner, acts, depth + 1):
                return f"{key}.{found}"
        return None

    def _leaves(self, value: Any, role: str, depth: int) -> Iterator[tuple[str, Any]]:
        if depth > 2 * _MAX_DEPTH:
            return
        if type(value) is dict:
            for key in list(value)[:_MAX_FIELDS]:
                # Under `errors`, a field's own name often holds the complaint about it.
                inner = self.role(key)
                is_complaint = role == "error" or (role == "message" and inner == "")
                if depth and is_complaint and inner in ("", "identity"):
                    inner = "message"
                elif inner == "failures":
                    inner = "error"
                yield from self._leaves(value[key], inner, depth + 1)
        elif type(value) is list:
            for item in value[:5]:
                yield from self._leaves(item, role, depth + 1)
        else:
            yield role, value

    def _role_in(self, key: str, value: Any, acts: bool) -> str:
        role = self.role(key)
        if role == "effect":  # `sent: false` is a failure of a sender, and a fact to a reader
            return "success" if acts and type(value) is bool else ""
        if role == "failures":
            return "error" if acts and value else ""
        if role == "exit":
            return "error" if type(value) is int else ""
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


def _is_error(key: str, value: Any, acts: bool = False) -> bool:
    if _is_text(value):
        return value.strip().lower() not in _NO_ERROR
    if type(value) is dict:
        return any(
            inner and (not _is_text(inner) or _is_error("", inner)) for inner in value.values()
        )
    # To a reader, a number under a plural is a count in somebody's statistics.
    return acts or not (type(value) in (int, float) and key.endswith("s"))


def _has_named_state(body: Any, filled: dict[str, list[str]]) -> bool:
    """Jobs and payments are "failed" or "declined"; envelopes say "error" or give a code."""
    values = [body[key] for key in filled.get("status", ()) if key.lower() in ("status", "state")]
    return any(_is_text(v) and not v.isdecimal() and v.lower() != "error" for v in values)
