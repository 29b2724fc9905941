"""Brings incidents into line with verdicts that changed after the detectors had seen them.

A detector cannot unsee a call. So a fresh monitor replays the agent's history with today's
verdicts, and the incidents that rest on a changed verdict take over what it found.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from logwatch.detect.monitor import Monitor
from logwatch.incidents.incident import Impact, Incident
from logwatch.incidents.ledger import Ledger
from logwatch.model import Call, Revision, Verdict
from logwatch.toolnames import common_name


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
    ledger, now, is_touched = live.ledger, live.clock.now, _touched_by(revisions)
    replayed = [*replay.ledger.incidents.values(), *replay.ledger.finished]
    found = [impact for incident in replayed for impact in incident.impacts]
    changed, matched = [], list[Impact | None]()
    for incident in past:
        for impact in filter(is_touched, incident.impacts):
            _amend_ended(impact, counterpart := _counterpart(impact, found))
            matched += [counterpart] * impact.by_hand  # a replay knows nothing of that end
            incident.revision += 1
            changed.append(incident)
    for impact in filter(is_touched, ledger.impacts()):
        changed.append(ledger.incident_of(impact))
        matched.append(counterpart := _counterpart(impact, found))
        _amend_open(ledger, impact, counterpart, now)
    for impact in filter(is_touched, found):
        if all(impact is not each for each in matched):
            _open_dormant(ledger, impact, now)
    for agent, baseline in replay.baselines.of.items():
        live.baselines.relearn(agent, baseline)
        live.scene.changed.add(agent)
    for impact in ledger.impacts():
        live.baselines.note_impact(impact)
    return changed


def follow_name(live: Monitor, impact: Impact, call: Call, verdict: Verdict) -> None:
    """Its latest failure was read again under the tool's common name, as its successes will be."""
    toll, account = impact.toll, live.baselines.account(call, verdict)
    tools = Counter[str]()
    for tool, failed in toll.tools.items():
        tools[common_name(tool)] += failed
    toll.tools, impact.tool = dict(tools), max(tools, key=tools.__getitem__)
    impact.known += map(common_name, [*impact.known])
    impact.integration, impact.setting = account.integration.name, account.setting
    toll.integrations, impact.recovery.unproven = [impact.integration], frozenset()
    live.ledger.incident_of(impact).revision += 1
    live.baselines.note_impact(impact)
    live.scene.changed.add(impact.agent)


def _amend_ended(impact: Impact, counterpart: Impact | None) -> None:
    if counterpart:
        impact.toll, impact.kind = counterpart.toll, counterpart.kind
        impact.reason, impact.severity = counterpart.reason, counterpart.severity
    else:
        impact.closure = "withdrawn"


def _amend_open(ledger: Ledger, impact: Impact, counterpart: Impact | None, now: float) -> None:
    if counterpart is None or counterpart.severity == "info" != impact.severity:
        ledger.end(impact, now, "withdrawn")
    elif ledger.find(impact.agent, impact.detector, counterpart.topic) not in (None, impact):
        # Two problems have turned out to be one. Neither was a false alarm, so both stay open.
        impact.reason, impact.toll.reasons = counterpart.reason, [*counterpart.toll.reasons]
        ledger.incident_of(impact).revision += 1
    else:
        restated = counterpart.snapshot()
        ledger.restate(impact, restated)
        if restated.closure:
            ledger.end(restated, now, restated.closure)


def _open_dormant(ledger: Ledger, impact: Impact, now: float) -> None:
    # Past claims with no call are work to redo, but show nothing that is broken now.
    is_broken = not impact.closure and impact.setting != "unbacked"
    if is_broken and not ledger.find(impact.agent, impact.detector, impact.topic):
        impact.told, impact.news, impact.dormant = None, None, True
        ledger.report(impact, now)


def _touched_by(revisions: Sequence[Revision]) -> Callable[[Impact], bool]:
    by_tool: dict[tuple[str, str], list[Revision]] = {}
    for each in revisions:
        by_tool.setdefault((each.call.stream.agent, each.call.stream.tool), []).append(each)
    return lambda impact: any(
        _rests_on(impact, each.call, verdict)
        for tool in impact.toll.tools
        for each in by_tool.get((impact.agent, tool), ())
        for verdict in (each.before, each.after)
    )


def _rests_on(impact: Impact, call: Call, verdict: Verdict | None) -> bool:
    if call.stream.agent != impact.agent or call.stream.tool not in impact.toll.tools:
        return False
    if impact.kind == "zero_errors":  # which rests on the successes
        return verdict is None and call.at > impact.since
    is_charged = verdict is not None and verdict.reason in impact.toll.reasons
    return is_charged and impact.since <= call.at <= impact.last_at


def _counterpart(impact: Impact, found: Iterable[Impact]) -> Impact | None:
    """The replay's impact on the same integration at the same time."""
    candidates = [
        each
        for each in found
        if (each.agent, each.detector) == (impact.agent, impact.detector)
        and each.of_model == impact.of_model
        and len({each.job or each.conversation, impact.job or impact.conversation} - {None}) < 2
        and (each.topic == impact.topic or {*each.toll.integrations} & {*impact.toll.integrations})
        and each.since <= impact.last_at
        and impact.since <= each.last_at
    ]
    return max(candidates, key=lambda c: (c.topic == impact.topic, c.last_at), default=None)
