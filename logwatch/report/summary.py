"""The figures of a period. Every format shows this one summary."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import asdict

from logwatch.config.places import host
from logwatch.detect.agent_health import which_zero
from logwatch.incidents.incident import FAILING
from logwatch.model import RANK, CallRef, Stream
from logwatch.pipeline.view import View
from logwatch.report.attention import attention
from logwatch.report.figures import (
    CALM_STATES,
    TREND_BUCKETS,
    AgentFigures,
    Cause,
    Figures,
    Group,
    Summary,
)
from logwatch.rulebook.book import lasting_fixes
from logwatch.store import incidents, queries
from logwatch.store.intake import MAX_TOOLS, OTHER_TOOLS
from logwatch.store.pulse import take_pulse
from logwatch.store.queries import FailureCount
from logwatch.times import span

Dimension = Literal["agent", "tool", "reason", "model"]

_VARIABLE = re.compile(r"[\w-]*\d[\w-]*")


def summarise(view: View, by: Sequence[Dimension] = ()) -> Summary:
    store, selection = view.store, view.selection
    with store.transaction("DEFERRED"):
        streams = queries.streams(store, selection)
        first, last = queries.first_and_last(store)
        start = selection.since or first
        end = min(selection.until, last if view.pipeline.final else max(view.now, last))
        calls = [
            (streams[stream][0], number, flagged)
            for stream, number, flagged in queries.count_calls(store, selection)
            if stream in streams
        ]
        bucket = max(end - start, 1) / TREND_BUCKETS
        failures = [
            (streams[row.stream][0], row)
            for row in queries.count_failures(store, selection, start, bucket)
            if row.stream in streams
        ]
        still_open = incidents.open_incidents(store, selection.agents)
    parts = [
        part
        for incident in still_open
        if incident.opened_at < selection.until
        and (part := incident.within(selection.scope))
        and part.state == "open"
    ]
    tally = _Tally(calls, failures)
    causes = _causes(view, calls, failures)
    return Summary(
        host=host(),
        now=view.now,
        since=selection.since or None,
        until=selection.until if selection.until < view.now else None,
        totals=next(iter(tally.by(()).values()), Figures()),
        causes=causes,
        agents=_agents(view, tally.by(["agent"]), list(streams.values()), causes, end),
        groups=_groups(tally, by),
        incidents=parts,
        attention=attention(parts, causes, view.rulebook, view.now),
        coverage=view.coverage,
        notes=_notes(view, calls),
        daemon=take_pulse(store, view.now).in_words() if store.path else "",
    )


_Calls = list[tuple[Stream, int, int]]
_Failures = list[tuple[Stream, FailureCount]]


class _Tally:
    """Sums the calls of kind `tool` along any dimensions."""

    def __init__(self, calls: _Calls, failures: _Failures) -> None:
        self.calls = [each for each in calls if each[0].kind == "tool"]
        self.failures = [each for each in failures if each[0].kind == "tool"]

    def by(self, dimensions: Sequence[Dimension]) -> dict[tuple[str, ...], Figures]:
        def key(stream: Stream, reason: str = "") -> tuple[str, ...]:
            names = (reason if each == "reason" else getattr(stream, each) for each in dimensions)
            return tuple(names)

        sums: dict[tuple[str, ...], Figures] = {}
        for stream, number, flagged in self.calls:
            figures = sums.setdefault(key(stream), Figures())
            figures.calls += number
            figures.flagged += flagged
        if "reason" not in dimensions:
            for stream, row in self.failures:
                sums[key(stream)].add(row)
            return sums
        # A success has no reason, so each reason stands against all the calls beside it.
        reasons: dict[tuple[str, ...], Figures] = {}
        for stream, row in self.failures:
            figures = reasons.setdefault(key(stream, row.reason), Figures())
            figures.calls = sums[key(stream)].calls
            figures.flagged += row.number if row.flagged else 0
            figures.add(row)
        return reasons


def _groups(tally: _Tally, by: Sequence[Dimension]) -> list[Group]:
    groups = [
        Group(key=dict(zip(by, key, strict=True)), **asdict(figures))
        for key, figures in (tally.by(by).items() if by else ())
    ]
    return sorted(groups, key=lambda group: (-group.phantom, -group.failed, -group.calls))


def _causes(view: View, calls: _Calls, failures: _Failures) -> list[Cause]:
    attempts: dict[tuple[str, str, bool], int] = {}
    for stream, number, _ in calls:
        key = stream.agent, stream.tool, stream.kind == "model"
        attempts[key] = attempts.get(key, 0) + number
    causes: dict[object, Cause] = {}
    # The last row of each cause lends it its details.
    failures.sort(key=lambda each: (each[1].outcome == "claimed_success", each[1].last_at))
    for stream, row in failures:
        kind, agent, tool, reason = stream.kind, stream.agent, stream.tool, row.reason
        pattern = _VARIABLE.sub("#", row.message) if reason == "other" else ""
        cause = causes.setdefault(
            (kind, agent, tool, reason, pattern),
            Cause(kind=kind, agent=agent, tool=tool, server=stream.integration, reason=reason),
        )
        cause.add(row)
        cause.calls = attempts[agent, tool, kind == "model"]
        cause.flagged += row.number if row.flagged else 0
        cause.last_at = max(cause.last_at, row.last_at)
        cause.id = CallRef(row.last_at, row.key).id
        cause.status, cause.remedy = row.status, row.remedy
        cause.message = pattern or row.message
    for cause in causes.values():
        _advise(view, cause)
    return sorted(
        causes.values(),
        key=lambda c: (-c.phantom, -c.unsafe_retries, c.routine, -RANK[c.severity], -c.failed),
    )


def _advise(view: View, cause: Cause) -> None:
    unflagged = cause.unflagged if cause.kind == "tool" else 0
    advice = view.rulebook.advice(
        cause.reason,
        cause.agent,
        cause.tool,
        cause.server,
        lasting_fixes(unflagged, cause.phantom, cause.unsafe_retries),
        remedy=cause.remedy,
        of_model=cause.kind == "model",
    )
    cause.title, cause.severity = advice.title, advice.severity
    cause.runbook, cause.link = advice.steps, advice.link
    if cause.kind == "tool":
        cause.usual_rate = view.monitor.usual_rate(cause.agent, cause.tool)
    minor = advice.severity == "info" or cause.recovered == cause.failed
    cause.routine = minor and not cause.phantom and not cause.unsafe_retries


def _agents(
    view: View,
    sums: dict[tuple[str, ...], Figures],
    streams: list[tuple[Stream, float]],
    causes: list[Cause],
    end: float,
) -> list[AgentFigures]:
    monitor, agents = view.monitor, []
    failing = {
        i.agent for i in monitor.ledger.impacts() if i.kind in FAILING and i.severity != "info"
    }
    for agent in view.selection.agents.values():
        figures = sums.get((agent,), Figures())
        mine = [(stream, at) for stream, at in streams if stream.agent == agent]
        last_call = max((at for stream, at in mine if stream.kind == "tool"), default=None)
        zero = which_zero(monitor, agent, end, view.selection.since)
        state, note = str(zero.kind), zero.sentence
        if any(trouble.agent == agent for trouble in view.coverage.troubles):
            state, note = "unreadable", "some of its transcripts cannot be read"
        elif not figures.calls and _hides_calls(mine):
            state, note = "not_visible", "tool calls are not recorded by its back end"
        elif _hides_calls(mine):
            state = "failing" if agent in failing else "not_visible"
            note = "its back end shows no results, so failures can be missed"
        elif not figures.calls and any(c.agent == agent and c.kind == "model" for c in causes):
            state, note = "failing", "no tool calls, and model requests failing"
        elif state in CALM_STATES and agent in failing:
            state, note = "failing", ""
        elif figures.failed and state in CALM_STATES:
            state, note = "working", ""
        agents.append(
            AgentFigures(
                agent=agent,
                usual_rate=monitor.usual_rate(agent),
                last_call=last_call,
                state=state,
                note=note,
                **asdict(figures),
            )
        )
    return sorted(agents, key=lambda a: (a.state in CALM_STATES, -a.phantom, -a.failed, a.agent))


def _hides_calls(streams: list[tuple[Stream, float]]) -> bool:
    turns = [(at, stream.hidden) for stream, at in streams if stream.kind == "model"]
    return bool(turns and max(turns)[1])


def _notes(view: View, calls: _Calls) -> list[str]:
    store, retention, notes = view.store, view.pipeline.config.retention, []
    if store.get("rules") != view.rulebook.fingerprint:
        notes.append("The rules are newer than the verdicts; run `logwatch rules apply`.")
    if store.get("pruned") and view.selection.since < view.now - retention:
        notes.append(f"Calls older than {span(retention)} are not kept; see `retention`.")
    if any(stream.tool == OTHER_TOOLS for stream, _, _ in calls):
        notes.append(f"An agent's tool names past the first {MAX_TOOLS:,} count as {OTHER_TOOLS}.")
    return notes
