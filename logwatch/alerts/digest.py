"""Words the daily or weekly summary. It knows only the agents and tools of its view."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from logwatch.config.places import host
from logwatch.incidents.incident import Impact
from logwatch.pipeline.view import View
from logwatch.report.headlines import verdict
from logwatch.report.hints import Hints
from logwatch.report.shapes import CALM_STATES, Concern, Counts, Summary
from logwatch.report.summary import summarise
from logwatch.store import incidents, queries
from logwatch.store.outbox import Message
from logwatch.text import count, one_line, percent, shorten
from logwatch.times import DAY, as_option, clock_time, span

LIST_LENGTH = 220  # so that all the lists together fit into one message on Discord


def digest(view: View, hints: Hints | None) -> Message:
    """For the view's period, against as long a time before. Without hints, it names no command."""
    now, whole = view.now, view.selection
    first = whole.since or queries.first_and_last(view.store)[0] or now - DAY
    selection = replace(whole, since=first, until=max(min(whole.until, now), first) + 0.001)
    length = selection.until - selection.since
    earlier = replace(selection, since=selection.since - length, until=selection.since)
    summary, before = (
        summarise(replace(view, selection=s), hints or Hints(), ["tool"])
        for s in (selection, earlier)
    )
    recent = [
        (incident.id, impact)
        for incident in incidents.incidents_since(view.store, selection.agents, selection.since)
        for impact in incident.impacts
        if impact.is_within(selection.scope)
    ]
    called = {group.key["tool"] for group in summary.groups}
    lists = {
        "Needs attention": map(_concern, summary.attention),
        "Over": map(_concern, summary.resolved),
        "New reasons": _new_reasons(summary, before),
        "Paged nobody": _routine(summary, recent),
        "Quiet or unseen": (
            f"{agent.agent} ({agent.state.replace('_', ' ')})"
            for agent in summary.agents
            if not agent.calls or agent.state not in (*CALM_STATES, "failing", "recovering")
        ),
        "No longer called": (tool for g in before.groups if (tool := g.key["tool"]) not in called),
        "Muted": _mutes(view, recent),
    }
    lines = [f"Last {span(length)}: {_rate(summary.totals)}. Before: {_rate(before.totals)}."]
    lines += [f"{title}: {text}." for title, items in lists.items() if (text := _listed(items))]
    lines.append(view.coverage.in_words())
    if hints:
        period = ["--since", as_option(first)]
        period += ["--until", as_option(whole.until)] if whole.until < now else []
        lines.append(one_line(f"On {host()}: {hints.command('report', *period)}"))
    agents = sorted(selection.agents.values())
    who = shorten(one_line(agents[0]), 40) if len(agents) == 1 else count(len(agents), "agent")
    return Message(
        at=now,
        title=f"Digest for {who}: {verdict(summary)[1]}",
        body="\n".join(lines),
        severity="info",
        key="digest",
        agents=agents,
    )


def _concern(concern: Concern) -> str:
    """Without the owner's name, since a client may read it."""
    facts = {
        f"{concern.to_redo:,} to redo": concern.to_redo,
        "acknowledged": concern.owner,
        "muted": concern.muted,
    }
    remarks = [text for text, applies in facts.items() if applies]
    return ", ".join([f"{concern.id} {concern.who}: {concern.headline}", *remarks])


def _rate(totals: Counts) -> str:
    if not totals.calls:
        return "no tool calls"
    share = percent(totals.failed / totals.calls)
    return f"{totals.failed:,} of {count(totals.calls, 'call')} failed ({share})"


def _new_reasons(summary: Summary, before: Summary) -> list[str]:
    known = {(group.tool, group.reason) for group in before.failures}
    return _ranked(
        (f"{group.reason.replace('_', ' ')} in {group.tool}", group.failed)
        for group in summary.failures
        if (group.tool, group.reason) not in known
    )


def _routine(summary: Summary, recent: list[tuple[str, Impact]]) -> list[str]:
    paged = {
        (impact.agent, tool, reason)
        for _, impact in recent
        if impact.severity != "info"
        for tool in impact.toll.tools
        for reason in impact.toll.reasons
    }
    return _ranked(
        (group.reason.replace("_", " "), group.failed)
        for group in summary.failures
        if (group.agent, group.tool, group.reason) not in paged
    )


def _mutes(view: View, recent: list[tuple[str, Impact]]) -> Iterator[str]:
    """In the reader's own names: a mute's globs and note may name other clients."""
    streams = [stream for stream, _ in queries.streams(view.store, view.selection).values()]
    for mute in incidents.mutes(view.store, view.now):
        if mute.incident:
            names = {f"incident {id}" for id, _ in recent if id == mute.incident}
        elif mute.tool:
            names = {f"{s.tool} of {s.agent}" for s in streams if mute.covers(s.agent, s.tool)}
        else:
            names = set(filter(mute.covers_agent, view.selection.agents.values()))
        yield from (f"{name} until {clock_time(mute.until, view.now)}" for name in sorted(names))


def _ranked(numbers: Iterable[tuple[str, int]]) -> list[str]:
    sums = Counter[str]()
    for name, number in numbers:
        sums[name] += number
    return [f"{number:,} {name}" for name, number in sums.most_common()]


def _listed(items: Iterable[str]) -> str:
    texts = [shorten(one_line(item), LIST_LENGTH // 2) for item in items]
    shown = 0
    while shown < len(texts) and len("; ".join(texts[: shown + 1])) <= LIST_LENGTH:
        shown += 1
    return "; ".join(texts[:shown] + [f"and {len(texts) - shown:,} more"] * (shown < len(texts)))
