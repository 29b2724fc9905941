"""Picks out what needs a person: open incidents, and work that is still undone."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from logwatch.detect import explain
from logwatch.incidents.incident import Incident
from logwatch.model import RANK, Severity
from logwatch.pipeline.view import View
from logwatch.report import standing, work
from logwatch.report.hints import Hints
from logwatch.report.shapes import Concern
from logwatch.store import incidents, worklist
from logwatch.store.worklist import Backlog, Item
from logwatch.text import count
from logwatch.times import clock_time, local, span

_NAMED_ITEMS = 3
_ORDER = ("open", "undone", "recovering", "resolved", "lapsed", "backlog")


class Attention:
    """Make it inside the transaction that reads the figures."""

    def __init__(self, view: View, hints: Hints, end: float) -> None:
        self._view, self._hints = view, hints
        store, selection = view.store, view.selection
        self._mutes, recent = incidents.mutes(store, view.now), end - work.RECENT
        self.incidents = [
            part
            for each in incidents.incidents_since(
                store, selection.agents, min(recent, selection.since)
            )
            if each.opened_at < selection.until and (part := each.within(selection.scope))
        ]
        # The work of a recent incident stays with it, however long ago it began.
        lately = (each for each in self.incidents if (each.ended_at or end) >= recent)
        self._cut = min([recent, *(impact.since for each in lately for impact in each.impacts)])
        self.items = worklist.items(store, replace(selection, since=self._cut))
        self.backlog = worklist.backlog(store, selection, self._cut)

    def concerns(self) -> tuple[list[Concern], list[Concern]]:
        """Those that need somebody, and the period's incidents that no longer do."""
        part_of = worklist.incidents_of(self.items, self.incidents)
        theirs: dict[int, list[Item]] = {}
        loose: dict[tuple[str, str, bool], list[Item]] = {}
        for item in self.items:
            if incident := part_of.get(item.lead.key):
                theirs.setdefault(id(incident), []).append(item)
            else:
                twice = work.problem_of(item) == "maybe done twice"
                loose.setdefault((item.stream.agent, item.stream.tool, twice), []).append(item)
        pending, settled = [self._of_work(items) for items in loose.values()], []
        for incident in self.incidents:
            lead, items = incident.lead, theirs.get(id(incident), [])
            if items or (incident.state == "open" and lead.kind != "blind"):
                pending.append(self._of_incident(incident, items))  # blindness is shown as unread
            elif (
                incident.state in ("resolved", "lapsed")
                and lead.severity != "info"
                and standing.ended_at(incident) >= self._view.selection.since
            ):
                settled.append(self._of_incident(incident, []))
        pending += self._of_backlog(self.backlog)
        return sorted(pending, key=_urgency), settled[::-1]

    def _of_incident(self, incident: Incident, items: Sequence[Item]) -> Concern:
        lead, now, state = incident.lead, self._view.now, standing.state_of(incident)
        severity, fix = lead.severity, ""
        if state == "open":
            headline = standing.problem(lead)
            detail = f"since {clock_time(lead.since, now)}: {explain.figures(lead, now)}"
            is_unflagged = lead.rests_on_failed_calls and lead.toll.unflagged == lead.toll.failed
            detail += "; not flagged" * is_unflagged
        elif state == "recovering":
            headline = f"recovering: {explain.describe(lead).ending}"
            detail = (
                f"no failure since {clock_time(lead.last_at, now)}, and "
                f"{count(lead.recovery.successes, 'success', 'successes')}; it closes if that holds"
            )
        else:
            ended = standing.ended_at(incident)
            headline = "resolved: " * (state == "resolved" and not lead.by_hand)
            headline += standing.ending(lead)
            detail = f"from {clock_time(lead.since, now)} to {clock_time(ended, now)}"
        if state in ("open", "lapsed"):
            example = lead.toll.latest.id if lead.toll.latest else incident.id
            fix = self._hints.within(explain.advice(lead, self._view.rulebook).steps[0], example)
        if items and (severity == "info" or state != "open"):
            severity = "warning"
        elif state != "open":
            severity = "info"
        mute = standing.mute_of(incident, self._mutes, now)
        return Concern(
            id=incident.id,
            agents=incident.agents,
            severity=severity,
            phantoms=sum(item.lead.misled for item in items),
            headline=headline,
            detail=detail,
            fix=fix,
            state=state,
            to_redo=len(items),
            command=self._hints.command("redo" if items else "show", incident.id),
            owner=incident.owner,
            muted=mute is not None,
            marks=standing.marks(incident, mute, now),
        )

    def _of_work(self, items: Sequence[Item]) -> Concern:
        """For failures that were too few for an incident."""
        latest = max(items, key=lambda item: item.lead.at)
        stream, lead, misled = latest.stream, latest.lead, sum(i.lead.misled for i in items)
        is_twice = work.problem_of(latest) == "maybe done twice"
        topic = "unsafe_retry" if is_twice else lead.reason
        where = stream.agent, stream.tool, lead.host or stream.integration
        advice = self._view.rulebook.advice(topic, *where)
        headline = f"{stream.tool} failed ({lead.reason.replace('_', ' ')})"
        if is_twice:
            headline = f"{stream.tool} {advice.title}"
        elif stream.kind == "unbacked":
            headline = f"said it would {stream.tool} something, or had, and made no call"
        has_worked = not is_twice and self._last_success(stream.agent, stream.tool) > lead.at
        severity: Severity = "critical" if misled and not has_worked else "warning"
        words = [item.id for item in items]
        if len(items) > _NAMED_ITEMS:
            words = ["--agent", stream.agent, "--tool", stream.tool]
        return Concern(
            id=latest.id,
            agents=[stream.agent],
            severity=advice.severity if is_twice else severity,
            phantoms=misled,
            headline=headline,
            detail=f"last {clock_time(lead.at, self._view.now)}"
            + "; it has worked since" * has_worked,
            fix="" if has_worked else self._hints.within(advice.steps[0], latest.id),
            state="undone",
            to_redo=len(items),
            command=replace(self._hints, filters=()).command("redo", *words),
        )

    def _of_backlog(self, backlog: Sequence[Backlog]) -> Iterator[Concern]:
        if not backlog:
            return
        latest, now = max(each.latest for each in backlog), self._view.now
        period = ("--until", f"{local(latest.at + 60):%Y-%m-%dT%H:%M}")
        close = f"If it no longer matters: `{self._hints.command('redo', '--done', *period)}`"
        yield Concern(
            id=latest.id,
            agents=sorted({each.stream.agent for each in backlog}),
            severity="info",
            phantoms=0,
            headline="older work is still open",
            detail=f"the latest from {span(now - latest.at)} ago",
            fix="" if self._hints.paths else close,
            state="backlog",
            to_redo=sum(each.items for each in backlog),
            command=self._hints.command("redo", *period),
        )

    def _last_success(self, agent: str, tool: str) -> float:
        baseline = self._view.monitor.baselines.of.get(agent)
        tools = baseline.tools() if baseline else ()
        return max((tally.last_success for name, tally in tools if name == tool), default=0)


def _urgency(concern: Concern) -> tuple[object, ...]:
    is_live = concern.state == "open" or concern.severity == "critical"
    return (
        concern.severity == "info",
        not is_live,
        concern.muted,
        not concern.phantoms,
        -RANK[concern.severity],
        _ORDER.index(concern.state),
    )
