"""What makes `check` fail."""

from collections.abc import Iterable
from typing import NamedTuple

from logwatch.store.queries import Failure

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
            elif (name := "_".join(word.split()).removesuffix("_success")) in _CHOICES:
                offences.add(name)
            elif word:
                raise ValueError(f"unknown {word!r}; choose from {', '.join(_CHOICES)}, rate=5%")
        return cls(frozenset(offences), rate)

    def offence(self, failure: Failure) -> str | None:
        call, verdict = failure.call, failure.verdict
        present = {
            "phantom": verdict.outcome == "claimed_success",
            "unmentioned": verdict.outcome == "unmentioned",
            "no_reply": verdict.outcome == "no_reply",
            "unflagged": call.unflagged,
            "unsafe_retry": verdict.unsafe_retry,
        }
        found = [name for name in _CHOICES if present[name] and name in self.offences]
        what = f"{call.stream.tool} failed, {verdict.reason}"
        if call.stream.kind == "unbacked":
            what = f"no call was made to {call.stream.tool} it"
        return f"{', '.join(found)}: {what}" if found else None


def _share(text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share < 1:
        raise ValueError("write the rate as rate=5% or rate=0.05")
    return share
