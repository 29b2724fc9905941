"""The figures of a period. Every format shows this one summary."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict, replace

from logwatch.config.places import host
from logwatch.detect import explain
from logwatch.detect.agent_health import which_zero
from logwatch.detect.tallies import usual_rate
from logwatch.incidents.incident import Impact
from logwatch.model import RANK, CallRef, Stream
from logwatch.pipeline.view import View
from logwatch.report.attention import Attention
from logwatch.report.comparison import Dimension, Period, groups
from logwatch.report.hints import Hints
from logwatch.report.shapes import CALM_STATES, AgentCounts, Counts, FailureGroup, OpenWork, Summary
from logwatch.rulebook.book import lasting_fixes
from logwatch.store import queries
from logwatch.store.intake import MAX_TOOLS, OTHER_TOOLS
from logwatch.store.pulse import take_pulse
from logwatch.times import span

_VARIABLE = re.compile(r"[\w-]*\d[\w-]*")


def summarise(
    view: View, hints: Hints, by: Sequence[Dimension] = (), room: int | None = None
) -> Summary:
    """With `room`, no more concerns than that will be shown."""
    store, selection, before = view.store, view.selection, None
    with store.transaction("DEFERRED"):
        used = queries.streams(store, selection)
        streams = {id: stream for id, (stream, _) in used.items()}
        first, last = queries.first_and_last(store)
        start = selection.since or first
        end = min(selection.until, last if view.pipeline.final else max(view.now, last))
        period = Period(store, selection, streams, start, end)
        if selection.since:
            since = start - (min(selection.until, view.now) - start)
            earlier = replace(selection, since=since, until=start)
            before = Period(store, earlier, streams, since, start)
        attention = Attention(view, hints, used, end)
    concerns, resolved = attention.concerns(room)
    failures, items = _failures(view, period, attention, hints), attention.items
    has_labels = any("/" in agent for agent in selection.agents.values())
    return Summary(
        host=host(),
        now=view.now,
        since=selection.since or None,
        until=selection.until if selection.until < view.now else None,
        totals=period.total(),
        before=before.total() if before else None,
        failures=failures,
        agents=_agents(view, period, before, list(used.values()), attention, end),
        clients=groups(period, before, ["client"] if has_labels else []),
        groups=groups(period, before, by),
        incidents=[each for each in attention.incidents if each.state == "open"],
        attention=concerns,
        resolved=resolved,
        work=OpenWork(
            len(items),
            sum(item.lead.misled for item in items),
            sum(each.items for each in attention.backlog),
        ),
        hints=hints,
        coverage=view.coverage,
        notes=[hints.within(note) for note in _notes(view, period)],
        daemon=take_pulse(store, view.now).in_words() if store.path else "",
    )


def _failures(view: View, period: Period, attention: Attention, hints: Hints) -> list[FailureGroup]:
    attempts = Counter[tuple[str, str, bool]]()
    for stream, number, _ in period.calls:
        attempts[stream.agent, stream.tool, stream.kind == "model"] += number
    found: dict[object, FailureGroup] = {}
    # The last row of each group lends it its details.
    rows = sorted(period.failures, key=lambda e: (e[1].outcome == "claimed_success", e[1].last_at))
    for stream, row in rows:
        kind, agent, tool, reason = stream.kind, stream.agent, stream.tool, row.reason
        pattern = _VARIABLE.sub("#", row.message) if reason == "other" else ""
        if (group := found.get(name := (kind, agent, tool, reason, pattern))) is None:
            group = found[name] = FailureGroup(
                kind=kind, agent=agent, tool=tool, server=stream.integration, reason=reason
            )
        group.add(row)
        group.calls = attempts[agent, tool, kind == "model"]
        group.flagged += row.number if row.flagged else 0
        group.last_at = max(group.last_at, row.last_at)
        group.id = CallRef(row.last_at, row.key).id
        group.status, group.remedy = row.status, row.remedy
        group.message = pattern or row.message
    mended = {
        (impact.agent, tool, reason): impact.last_at
        for incident in attention.incidents
        for impact in incident.impacts
        if impact.closure == "resolved" or impact.is_recovering
        for tool in impact.toll.tools
        for reason in impact.toll.reasons
    }
    for group in found.values():
        group.is_over = group.last_at <= mended.get((group.agent, group.tool, group.reason), 0)
        _advise(view, group, hints)
        if group.kind == "tool":
            group.usual_rate = usual_rate(attention.tallies(group.agent, group.tool))
    return sorted(
        found.values(),
        key=lambda g: (-g.phantom, -g.unsafe_retries, g.routine, -RANK[g.severity], -g.failed),
    )


def _advise(view: View, group: FailureGroup, hints: Hints) -> None:
    is_call = group.kind != "unbacked"
    unflagged = group.unflagged if group.kind == "tool" else 0
    advice = view.rulebook.advice(
        group.reason,
        group.agent,
        group.tool,
        group.server,
        lasting_fixes(unflagged, group.phantom * is_call, group.unsafe_retries),
        remedy=group.remedy,
        of_model=group.kind == "model",
    )
    group.title, group.severity, group.link = advice.title, advice.severity, advice.link
    group.runbook = [hints.within(step, group.id) for step in advice.steps]
    minor = advice.severity == "info" or group.recovered == group.failed
    group.routine = minor and not group.phantom and not group.unsafe_retries


def _agents(
    view: View,
    period: Period,
    before: Period | None,
    streams: list[tuple[Stream, float]],
    attention: Attention,
    end: float,
) -> list[AgentCounts]:
    sums, earlier = period.by(["agent"]), before.by(["agent"]) if before else {}
    to_redo = Counter(item.stream.agent for item in attention.items)
    others = Counter[tuple[str, str]]()
    for stream, row in period.failures:
        others[stream.agent, stream.kind] += row.number
    by_agent: dict[str, list[tuple[Stream, float]]] = {}
    for each in streams:
        by_agent.setdefault(each[0].agent, []).append(each)
    lasting, agents = [i for i in view.monitor.ledger.impacts() if i.severity != "info"], []
    for agent in view.selection.agents.values():
        counts = sums.get((agent,), Counts())
        mine = by_agent.get(agent, [])
        impacts = [impact for impact in lasting if impact.agent == agent]
        zero = which_zero(view.monitor, agent, end, view.selection.since)
        state, note = str(zero.kind), zero.sentence
        if any(trouble.agent == agent for trouble in view.coverage.troubles):
            state, note = "unreadable", "some of its transcripts cannot be read"
        elif not counts.calls and _hides_calls(mine):
            state, note = "not_visible", "tool calls are not recorded by its back end"
        elif _hides_calls(mine):
            state = _state_under(impacts)[0] if impacts else "not_visible"
            note = "its back end shows no results, so failures can be missed"
        elif not counts.calls and others[agent, "model"]:
            state, note = "failing", "no tool calls, and model requests failing"
        elif state in CALM_STATES and impacts:
            state, note = _state_under(impacts)
        elif state in CALM_STATES and (counts.failed or others[agent, "model"]):
            state, note = "working", ""
        agents.append(
            AgentCounts(
                agent=agent,
                usual_rate=view.monitor.usual_rate(agent),
                last_call=max((at for stream, at in mine if stream.kind == "tool"), default=None),
                state=state,
                note=note,
                rate_before=earlier.get((agent,), Counts()).rate,
                unbacked=others[agent, "unbacked"],
                to_redo=to_redo[agent],
                **asdict(counts),
            )
        )
    return sorted(
        agents, key=lambda a: (a.state in CALM_STATES, -a.to_redo, -a.phantom, -a.failed, a.agent)
    )


def _state_under(impacts: list[Impact]) -> tuple[str, str]:
    going_on = [impact for impact in impacts if not impact.is_recovering]
    if any(impact.rests_on_failed_calls for impact in going_on):
        return "failing", ""
    return ("degraded", explain.headline(going_on[0])) if going_on else ("recovering", "")


def _hides_calls(streams: list[tuple[Stream, float]]) -> bool:
    turns = [(at, stream.hidden) for stream, at in streams if stream.kind == "model"]
    return bool(turns and max(turns)[1])


def _notes(view: View, period: Period) -> list[str]:
    store, retention, notes = view.store, view.pipeline.config.retention, []
    if store.get("rules") != view.rulebook.fingerprint:
        notes.append("The rules are newer than the verdicts; run `logwatch rules apply`.")
    if store.get("pruned") and view.selection.since < view.now - retention:
        notes.append(f"Calls older than {span(retention)} are not kept; see `retention`.")
    if any(stream.tool == OTHER_TOOLS for stream, _, _ in period.calls):
        notes.append(f"An agent's tool names past the first {MAX_TOOLS:,} count as {OTHER_TOOLS}.")
    return notes
