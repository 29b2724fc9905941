"""Brings incidents into line with verdicts that changed after the detectors had seen them.

A detector cannot unsee a call. So a fresh monitor replays the agent's history with today's
verdicts, and the incidents that rest on a changed verdict take over what it found.
"""

from collections.abc import Iterable, Sequence

from logwatch.detect.monitor import Monitor
from logwatch.incidents.incident import Impact, Incident
from logwatch.model import Call, Revision, Verdict


def needs_replay(revision: Revision, monitor: Monitor) -> bool:
    """A fuller copy of a turn matters only if it weakens what an open incident rests on."""
    if revision.in_hindsight:
        return True
    return revision.weakens and any(
        _rests_on(impact, revision.call, revision.before) for impact in monitor.ledger.impacts()
    )


def reconcile(
    live: Monitor, replay: Monitor, revisions: Sequence[Revision], past: Iterable[Incident]
) -> list[Incident]:
    """Alerts only of false alarms. Returns the incidents that changed, `past` ones too."""
    ledger, now = live.ledger, live.clock.now
    replayed = [*replay.ledger.incidents.values(), *replay.ledger.finished]
    found = [impact for incident in replayed for impact in incident.impacts]
    by_tool: dict[tuple[str, str], list[Revision]] = {}
    for each in revisions:
        by_tool.setdefault((each.call.stream.agent, each.call.stream.tool), []).append(each)

    def is_touched(impact: Impact) -> bool:
        return any(
            _rests_on(impact, each.call, verdict)
            for tool in impact.toll.tools
            for each in by_tool.get((impact.agent, tool), ())
            for verdict in (each.before, each.after)
        )

    changed = []
    for incident in past:
        for impact in filter(is_touched, incident.impacts):
            if counterpart := _counterpart(impact, found):
                impact.toll, impact.kind = counterpart.toll, counterpart.kind
                impact.reason, impact.severity = counterpart.reason, counterpart.severity
            else:
                impact.closure = "withdrawn"
            changed.append(incident)
    for impact in filter(is_touched, ledger.impacts()):
        changed.append(ledger.incident_of(impact))
        free = [f for f in found if ledger.find(f.agent, f.detector, f.topic) in (None, impact)]
        counterpart = _counterpart(impact, free)
        if counterpart is None or counterpart.severity == "info" != impact.severity:
            ledger.end(impact, now, "withdrawn")
            continue
        found = [each for each in found if each is not counterpart]
        ledger.restate(impact, counterpart)
        if counterpart.closure:
            ledger.end(counterpart, now, counterpart.closure)
    for impact in filter(is_touched, found):
        # Past claims with no call are work to redo, but show nothing that is broken now.
        is_broken = not impact.closure and impact.setting != "unbacked"
        if is_broken and not ledger.find(impact.agent, impact.detector, impact.topic):
            impact.told, impact.news, impact.dormant = None, None, True
            ledger.report(impact, now)
    for agent, baseline in replay.baselines.of.items():
        live.baselines.relearn(agent, baseline)
        live.scene.changed.add(agent)
    for impact in ledger.impacts():
        live.baselines.note_impact(impact)
    return changed


def _rests_on(impact: Impact, call: Call, verdict: Verdict | None) -> bool:
    toll = impact.toll
    return (
        verdict is not None
        and verdict.reason in toll.reasons
        and call.stream.agent == impact.agent
        and call.stream.tool in toll.tools
        and impact.since <= call.at <= impact.last_at
    )


def _counterpart(impact: Impact, found: Iterable[Impact]) -> Impact | None:
    """The replay's impact on the same integration at the same time."""
    candidates = [
        each
        for each in found
        if (each.agent, each.detector) == (impact.agent, impact.detector)
        and each.of_model == impact.of_model
        and {*each.toll.integrations} & {*impact.toll.integrations}
        and each.since <= impact.last_at
        and impact.since <= each.last_at
    ]
    return max(candidates, key=lambda c: (c.topic == impact.topic, c.last_at), default=None)
