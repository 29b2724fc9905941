"""Puts an impact into plain words, the same for every command and every destination."""

from typing import TYPE_CHECKING

from logwatch.detect import changes
from logwatch.detect.detectors import DETECTORS
from logwatch.detect.priors import SCHEDULED
from logwatch.detect.protocol import Description
from logwatch.incidents.incident import Impact

if TYPE_CHECKING:
    from logwatch.rulebook.book import Advice, Rulebook


def describe(impact: Impact, now: float = 0) -> Description:
    """Only the figures of what still goes on depend on `now`."""
    return DETECTORS[impact.detector].describe(impact, impact.ended_at or max(now, impact.last_at))


def headline(impact: Impact) -> str:
    return describe(impact).headline


def figures(impact: Impact, now: float) -> str:
    return describe(impact, now).figures


def what_changed(impact: Impact, now: float) -> str:
    return changes.in_words(impact.changes, now)


def advice(impact: Impact, rulebook: "Rulebook") -> "Advice":
    """The runbook, with the likely fix first and the lasting fixes last."""
    words = describe(impact)
    found = rulebook.advice(
        words.runbook,
        impact.agent,
        impact.tool or "",
        _server(impact),
        words.lasting_fixes,
        remedy=impact.toll.remedy if words.runbook == impact.reason else None,
        of_model=impact.of_model,
    )
    if impact.cure:
        found.steps = [f"{impact.cure[:1].upper()}{impact.cure[1:]}.", *found.steps[1:]]
    return found


def _server(impact: Impact) -> str:
    """What the steps may name: for a shell command its program, and never a pool of tools."""
    return "" if impact.setting == "workspace" else impact.integration.removesuffix(SCHEDULED)
