"""Picks out what needs a person: open incidents, and work that is still undone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from logwatch.detect import explain
from logwatch.detect.tallies import Tally
from logwatch.incidents.incident import Incident
from logwatch.incidents.mutes import Mute
from logwatch.model import RANK, Severity
from logwatch.pipeline.view import View
from logwatch.report import standing, work
from logwatch.report.hints import Hints
from logwatch.report.shapes import Concern
from logwatch.store import incidents, worklist
from logwatch.store.worklist import Backlog, Item, Streams
from logwatch.text import count
from logwatch.times import as_option, clock_time, span

_NAMED_ITEMS = 3
_ORDER = ("open", "undone", "recovering", "resolved", "lapsed")


class _Matter(NamedTuple):
    """A concern before it is put into words, which only those that are shown need."""

    state: str
    severity: Severity
    items: Sequence[Item]
    misled: int
    incident: Incident | None = None
    mute: Mute | None = None

    @property
    def urgency(self) -> tuple[object, ...]:
        is_live = self.state == "open" or self.severity == "critical"
        return (
            self.severity == "info",
            not is_live,
            self.mute is not None,
            not self.misled,
            -RANK[self.severity],
            _ORDER.index(self.state),
        )


class Attention:
    """Make it inside the transaction that reads the figures."""

    def __init__(self, view: View, hints: Hints, streams: Streams, end: float) -> None:
        self._view, self._hints = view, hints
        store, selection, scope = view.store, view.selection, view.selection.scope
        self._mutes, recent = incidents.mutes(store, view.now), end - work.RECENT
        known = incidents.incidents_since(store, selection.agents, min(recent, selection.since))
        self.incidents = [
            part
            for each in known
            if each.opened_at < selection.until
            and (part := each.within(scope) if scope.agent or scope.tool else each)
            and part.state != "withdrawn"
        ]
        # The work of a recent incident stays with it, however long ago it began.
        lately = (each for each in self.incidents if (each.ended_at or end) >= recent)
        cut = min([recent, *(impact.since for each in lately for impact in each.impacts)])
        self.items = worklist.items(store, replace(selection, since=cut), streams=streams)
        self.backlog = worklist.backlog(store, streams, min(cut, selection.until))
        self._tallies: dict[str, dict[str, list[Tally]]] = {}

    def tallies(self, agent: str, tool: str) -> list[Tally]:
        """What the detectors have learned of a tool."""
        if (theirs := self._tallies.get(agent)) is None:
            theirs, baseline = {}, self._view.monitor.baselines.of.get(agent)
            for name, tally in baseline.tools() if baseline else ():
                theirs.setdefault(name, []).append(tally)
            self._tallies[agent] = theirs
        return theirs.get(tool, [])

    def concerns(self, room: int | None) -> tuple[list[Concern], list[Concern]]:
        """Those that need somebody, and the period's incidents that no longer do.

        With `room`, only so many of each get their words.
        """
        pending, settled = self._matters()
        pending.sort(key=lambda matter: matter.urgency)
        first, second = (
            [self._concern(each, room is None or n < room) for n, each in enumerate(matters)]
            for matters in (pending, settled[::-1])
        )
        return [*first, *self._of_backlog(self.backlog)], second

    def _matters(self) -> tuple[list[_Matter], list[_Matter]]:
        part_of = worklist.incidents_of(self.items, self.incidents)
        theirs: dict[int, list[Item]] = {}
        loose: dict[tuple[str, str, bool], list[Item]] = {}
        for item in self.items:
            if incident := part_of.get(item.lead.key):
                theirs.setdefault(id(incident), []).append(item)
            else:
                twice = work.problem_of(item) == "maybe done twice"
                loose.setdefault((item.stream.agent, item.stream.tool, twice), []).append(item)
        pending, settled = list(map(self._undone, loose.values())), []
        for incident in self.incidents:
            lead, items = incident.lead, theirs.get(id(incident), [])
            state, severity = standing.state_of(incident), lead.severity
            if state != "open" or (items and severity == "info"):
                severity = "warning" if items else "info"
            mute = standing.mute_of(incident, self._mutes, self._view.now) if self._mutes else None
            matter = _Matter(state, severity, items, _misled(items), incident, mute)
            # What cannot be read is shown with what was.
            if items or (not lead.ended_at and lead.kind != "blind"):
                pending.append(matter)
            elif lead.severity != "info" and (lead.ended_at or -1) >= self._view.selection.since:
                settled.append(matter)
        return pending, settled

    def _undone(self, items: Sequence[Item]) -> _Matter:
        """For failures that were too few for an incident."""
        misled, latest = _misled(items), max(items, key=lambda item: item.lead.at)
        is_grave = misled or work.problem_of(latest) == "maybe done twice"
        is_urgent = is_grave and not self._has_worked_since(latest)
        return _Matter("undone", "critical" if is_urgent else "warning", items, misled)

    def _has_worked_since(self, item: Item) -> bool:
        """That the repeat worked is the very trouble with what may have been done twice."""
        tallies = self.tallies(item.stream.agent, item.stream.tool)
        has_worked = any(tally.last_success > item.lead.at for tally in tallies)
        return has_worked and work.problem_of(item) != "maybe done twice"

    def _concern(self, matter: _Matter, with_words: bool) -> Concern:
        incident, items = matter.incident, matter.items
        concern = Concern(
            id=incident.id if incident else "",
            agents=incident.agents if incident else [items[0].stream.agent],
            severity=matter.severity,
            phantoms=matter.misled,
            state=matter.state,
            to_redo=len(items),
            owner=incident.owner if incident else None,
            muted=matter.mute is not None,
        )
        if with_words and incident:
            self._word_incident(concern, incident)
            concern.marks = standing.marks(incident, matter.mute, self._view.now)
        elif with_words:
            self._word_work(concern, items)
        return concern

    def _word_incident(self, concern: Concern, incident: Incident) -> None:
        lead, now, state = incident.lead, self._view.now, concern.state
        if state == "open":
            is_unflagged = lead.rests_on_failed_calls and lead.toll.unflagged == lead.toll.failed
            concern.headline = standing.problem(lead)
            concern.detail = f"since {clock_time(lead.since, now)}: {explain.figures(lead, now)}"
            concern.detail += "; not flagged" * is_unflagged
        elif state == "recovering":
            successes = count(lead.recovery.successes, "success", "successes")
            concern.headline = f"recovering: {explain.describe(lead).ending}"
            concern.detail = (
                f"{successes} since the last failure, at {clock_time(lead.last_at, now)}"
            )
        else:
            ended = clock_time(standing.ended_at(incident), now)
            concern.headline = "resolved: " * (state == "resolved" and not lead.by_hand)
            concern.headline += standing.ending(lead)
            concern.detail = f"from {clock_time(lead.since, now)} to {ended}"
        if state in ("open", "lapsed"):
            step = explain.advice(lead, self._view.rulebook).steps[0]
            concern.fix = self._hints.within(step, incident.example_id)
        concern.command = self._hints.command("redo" if concern.to_redo else "show", incident.id)

    def _word_work(self, concern: Concern, items: Sequence[Item]) -> None:
        latest = max(items, key=lambda item: item.lead.at)
        stream, lead = latest.stream, latest.lead
        is_twice = work.problem_of(latest) == "maybe done twice"
        where = stream.agent, stream.tool, lead.via or stream.integration
        advice = self._view.rulebook.advice("unsafe_retry" if is_twice else lead.reason, *where)
        concern.id, concern.detail = latest.id, f"last {clock_time(lead.at, self._view.now)}"
        if is_twice:
            concern.headline = f"{stream.tool} {advice.title}"
        elif stream.kind == "unbacked":
            concern.headline = f"claimed work, but made no call to {stream.tool} it"
        else:
            concern.headline = f"{stream.tool} failed ({lead.reason.replace('_', ' ')})"
        if self._has_worked_since(latest):
            concern.detail += "; it has worked since"
        else:
            concern.fix = self._hints.within(advice.steps[0], latest.id)
        words = [item.id for item in items]
        if len(items) > _NAMED_ITEMS:
            words = ["--agent", stream.agent, "--tool", stream.tool]
        concern.command = replace(self._hints, filters=()).command("redo", *words)

    def _of_backlog(self, backlog: Sequence[Backlog]) -> Iterator[Concern]:
        if not backlog:
            return
        latest, now = max(each.latest for each in backlog), self._view.now
        period = ("--until", as_option(latest.at + 60))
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


def _misled(items: Sequence[Item]) -> int:
    return sum(item.lead.misled for item in items)
