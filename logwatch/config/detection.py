"""The `detection` section of the config."""

from typing import Annotated, Literal

from msgspec import Struct, field

from logwatch.model import Severity
from logwatch.scope import Scope
from logwatch.times import parse_duration

Sensitivity = Literal["off", "low", "normal", "high"]
Duration = Annotated[float, parse_duration]

MAX_FAILURES = 1000  # a limit remembers each failure that it counts


class Override(Scope, kw_only=True):
    sensitivity: Sensitivity


class Limit(Scope, kw_only=True):
    """A plain rule: so many `failures` `within` a time, or a call at least `every` so often."""

    failures: int | None = None
    within: Duration | None = None
    reason: list[str] = field(default_factory=list)
    every: Duration | None = None
    severity: Severity = "warning"

    def __post_init__(self) -> None:
        counts = (self.failures is not None, self.within is not None)
        if any(counts) or self.reason if self.every else not all(counts):
            raise ValueError("a rule takes either 'failures' and 'within', or 'every'")
        if self.failures is not None and not 1 <= self.failures <= MAX_FAILURES:
            raise ValueError(f"'failures' is out of range; give 1 to {MAX_FAILURES}")


class Detection(Struct):
    sensitivity: Sensitivity = "normal"
    overrides: list[Override] = []
    rules: list[Limit] = []

    def sensitivity_of(self, agent: str, tool: str | None = None) -> Sensitivity:
        """By the first override that fits. One that names tools says nothing of a whole agent."""
        for override in self.overrides:
            if override.covers(agent, tool or "") and not (tool is None and override.tool):
                return override.sensitivity
        return self.sensitivity
