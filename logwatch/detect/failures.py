"""Takes each failed call through the detectors, and keeps the figures of its incident."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import Struct

from logwatch.calls import Call, Failure, Severity
from logwatch.config.detection import Limit
from logwatch.detect import limits, loop, phantom, recovery, spike, zero_errors
from logwatch.detect.incidents import RANK, Impact, IncidentKind
from logwatch.detect.ledger import Ledger
from logwatch.detect.priors import Prior, Setting, prior_for
from logwatch.detect.state import (
    MAX_TOOLS,
    AgentState,
    Cause,
    Integration,
    Miss,
    Tally,
    usual_rate,
)

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

MAX_FAILURE_IDS = 100


class Lane(Struct):
    """Where the calls of one stream are counted, looked up once."""

    agent: str
    state: AgentState
    integration: Integration
    whole: Tally
    tally: Tally
    setting: Setting
    caution: float
    changes_things: bool
    hides_calls: bool


class Finding(Struct):
    kind: IncidentKind
    severity: Severity
    tally: Tally
    misses: list[Miss]
    note: str = ""


class Failures:
    def __init__(self, rulebook: "Rulebook", rules: list[Limit], ledger: Ledger) -> None:
        self._rules, self._ledger = rules, ledger
        self._prior_for = lru_cache(maxsize=4096)(partial(prior_for, rulebook))

    def impact_on(self, lane: Lane) -> Impact | None:
        integration = lane.integration
        if not integration.troubled:
            return None
        impact = self._ledger.find(lane.agent, "spike", integration.name, integration.of_model)
        if impact is None:
            # What an incident was made of must not start the next one.
            integration.troubled = False
            for tally in integration.tallies():
                for cause in tally.causes.values():
                    cause.misses = [miss for miss in cause.misses if not miss.charged]
        return impact

    def see(self, lane: Lane, call: Call, failure: Failure, now: float) -> None:
        tool, integration = call.stream.tool, lane.integration
        prior = self._prior_for(lane.agent, tool, lane.setting, failure.reason)
        impact = self.impact_on(lane)
        if impact and not _covers(impact, tool, failure.reason, prior):
            impact = None
        known, acted = impact is not None, failure.acted or lane.changes_things
        findings = []
        # An outage shows in mixed reasons across tools; a changed API in one reason of one tool.
        for tally, name in ((lane.whole, prior.fault), (lane.tally, failure.reason)):
            cause = _record(tally, name, call, failure, prior, known)
            age = call.at - integration.first_at
            if found := spike.find(tally, cause, prior, age, lane.caution):
                severity = spike.severity_of(found, tally, prior, acted, known)
                findings.append(Finding("spike", severity, tally, found.misses))
        misses = cause.misses
        if impact:
            _charge(impact, integration, misses[-1:], impact.successes, failure)
        if loop.count_failure(lane.state.repeats, call, failure) >= loop.REPEATS * lane.caution:
            same = [miss for miss in misses if miss.signature == failure.signature]
            # It is the gateway, not the agent, that repeats a request to the model.
            kind: IncidentKind = "spike" if integration.of_model else "loop"
            findings.append(Finding(kind, "warning", lane.tally, same))
        for rule in self._rules:
            if note := limits.broken_by(rule, lane.state, call, failure):
                recent = [miss for miss in misses if call.at - miss.at <= (rule.within or 0)]
                findings.append(Finding("spike", rule.severity, lane.tally, recent, note))
        if findings:
            gravest = max(findings, key=lambda finding: RANK[finding.severity])
            self._report(lane, gravest, failure, prior, now)
        if lane.whole is integration.whole:
            self._check_zero_errors(lane, call, fresh=misses[-1].weight == 1 and not known, now=now)

    def conclude(self, lane: Lane, call: Call, failure: Failure, now: float) -> None:
        prior = self._prior_for(lane.agent, call.stream.tool, lane.setting, failure.reason)
        impact = self.impact_on(lane)
        cause = lane.tally.causes.get(failure.reason, Cause())
        faults = lane.whole.causes.get(prior.fault, Cause())
        if failure.outcome == "recovered":
            for miss in cause.misses + faults.misses:
                miss.recovered |= miss.id == failure.id
        elif failure.outcome == "claimed_success":
            turn = [m for m in cause.misses if (m.session, m.turn) == (call.session, call.turn)]
            if not any(miss.id == failure.id for miss in turn):
                counted = impact is not None and failure.id in impact.failure_ids
                turn = [_miss(lane.tally, call, failure, 0, counted)]
            finding = Finding("phantom", phantom.severity_of(failure, prior), lane.tally, turn)
            self._report(lane, finding, failure, prior, now)
        elif call.stream.kind == "model" and not impact:
            # The gateway has retried and given up, so this was no blip.
            run = spike.in_a_row(lane.whole, faults)
            if len(run) >= spike.RUN * lane.caution:
                finding = Finding("spike", prior.severity, lane.whole, run)
                self._report(lane, finding, failure, prior, now)

    def _report(
        self, lane: Lane, finding: Finding, failure: Failure, prior: Prior, now: float
    ) -> None:
        integration, first = lane.integration, finding.misses[0]
        impact = self.impact_on(lane)
        is_new = impact is None
        if impact is None:
            impact = Impact(
                agent=lane.agent,
                kind=finding.kind,
                severity=finding.severity,
                since=first.at,
                last_at=first.at,
                integration=integration.name,
                of_model=integration.of_model,
                lenient=prior.lenient,
                last_success=finding.tally.last_success or None,
                hold=recovery.hold_after(first.at - integration.last_trouble),
            )
        graver = RANK[finding.severity] - RANK[impact.severity]
        # Among equals, the finding that tells the operator more of what to mend leads.
        clearer = impact.kind == "loop" or (prior.fault == "operator" and not impact.all_or_nothing)
        if is_new or graver > 0 or (graver == 0 and clearer):
            impact.kind, impact.severity, impact.note = finding.kind, finding.severity, finding.note
            impact.reason, impact.all_or_nothing = failure.reason, prior.fault == "operator"
        if fresh := [miss for miss in finding.misses if not miss.charged]:
            _unlearn(integration, {miss.id for miss in fresh})
            between = finding.misses[-1].good - first.good if is_new else impact.successes
            _charge(impact, integration, fresh, between, failure)
        if is_new:
            impact.usual = usual_rate([finding.tally])
        impact.phantoms += finding.kind == "phantom"
        integration.troubled = True
        self._ledger.report(impact, now, shared=not prior.lenient and finding.kind != "loop")

    def _check_zero_errors(self, lane: Lane, call: Call, fresh: bool, now: float) -> None:
        integration = lane.integration
        impact = self._ledger.find(lane.agent, "zero_errors", integration.name)
        if impact and (call.flagged or not impact.unflagged) and call.at > impact.since:
            if not impact.unflagged:
                lane.whole.faded += lane.whole.good - integration.clean_from
            self._ledger.end(impact, now)
            impact = None
        integration.clean_from = lane.whole.good
        # OpenClaw decides the flag of its own tools, and upgrades have changed how.
        if fresh and lane.setting == "service" and call.stream.kind == "tool" and not impact:
            hiding = zero_errors.find_hiding(integration, call, lane.caution)
            if hiding and not integration.troubled:
                self._ledger.report(hiding, now, shared=True)


def _covers(impact: Impact, tool: str, reason: str, prior: Prior) -> bool:
    """An outage takes in every tool. The agent's other slips go on as they always did."""
    if prior.fault == "agent":
        return reason == impact.reason and tool in impact.tools
    return reason in impact.reasons


def _miss(tally: Tally, call: Call, failure: Failure, weight: float, charged: bool) -> Miss:
    unflagged = call.stream.kind == "tool" and not call.flagged
    return Miss(
        call.at, failure.id, call.stream.tool, failure.reason, unflagged,
        call.session, call.turn, failure.signature, tally.good, weight, charged,
    )  # fmt: skip


def _record(
    tally: Tally, name: str, call: Call, failure: Failure, prior: Prior, charged: bool
) -> Cause:
    cause = tally.causes.get(name) or tally.causes.setdefault(name, Cause())
    weight = spike.weigh(cause, tally.good, call, failure, prior)
    if weight or len(cause.misses) >= spike.MAX_MISSES:
        spike.learn(tally, cause, prior)
    cause.misses.append(_miss(tally, call, failure, weight, charged))
    tally.last_failure = max(tally.last_failure, call.at)
    tally.failed += not charged
    return cause


def _unlearn(integration: Integration, ids: set[str]) -> None:
    """Keeps an outage from becoming its own baseline."""
    for tally in integration.tallies():
        for cause in tally.causes.values():
            for miss in cause.misses:
                if miss.id in ids and not miss.charged:
                    miss.charged, tally.failed = True, max(tally.failed - 1, 0)


def _charge(
    impact: Impact, integration: Integration, misses: list[Miss], successes: int, latest: Failure
) -> None:
    """Add failures to an impact, with the successes that came between."""
    impact.failed += len(misses)
    impact.calls += len(misses)
    if misses[-1].at >= impact.last_at:
        impact.calls += successes
        impact.last_at = integration.last_trouble = misses[-1].at
        impact.successes = impact.proof = 0
    impact.since = min(impact.since, misses[0].at)
    for miss in misses:
        impact.unflagged += miss.unflagged
        if miss.tool in impact.tools or len(impact.tools) < MAX_TOOLS:
            impact.tools[miss.tool] = impact.tools.get(miss.tool, 0) + 1
        if miss.reason not in impact.reasons:
            impact.reasons.append(miss.reason)
    impact.tool = max(impact.tools, key=impact.tools.__getitem__)
    impact.failure_ids = [*impact.failure_ids, *(miss.id for miss in misses)][-MAX_FAILURE_IDS:]
    if latest.reason == impact.reason:
        impact.status, impact.message = latest.status, latest.message
