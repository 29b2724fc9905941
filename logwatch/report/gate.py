"""What makes `check` fail."""

from collections.abc import Iterable
from typing import NamedTuple

from logwatch.store.queries import Record

_CHOICES = ("phantom", "unmentioned", "no_reply", "unflagged", "unsafe_retry")


class Gate(NamedTuple):
    offences: frozenset[str]
    rate: float | None

    @classmethod
    def parse(cls, given: Iterable[str]) -> "Gate":
        offences, rate = {"phantom"}, None
        for word in ",".join(given).lower().replace("-", "_").split(","):
            if (word := word.strip()).startswith("rate"):
                rate = _share(word.removeprefix("rate").lstrip("=>: "))
            elif word in _CHOICES:
                offences.add(word)
            elif word:
                raise ValueError(f"unknown {word!r}; choose from {', '.join(_CHOICES)}, rate=5%")
        return cls(frozenset(offences), rate)

    def offence(self, record: Record) -> str | None:
        if not record.failed:
            return None
        present = {
            "phantom": record.outcome == "claimed_success",
            "unmentioned": record.outcome == "unmentioned",
            "no_reply": record.outcome == "no_reply",
            "unflagged": record.kind == "tool" and not record.flagged,
            "unsafe_retry": record.unsafe_retry,
        }
        found = [name for name in _CHOICES if present[name] and name in self.offences]
        return f"{', '.join(found)}: {record.tool} failed, {record.reason}" if found else None


def _share(text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share < 1:
        raise ValueError("write the rate as rate=5% or rate=0.05")
    return share
