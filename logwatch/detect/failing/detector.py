"""Takes each failed call through the tests, and keeps the impact that it belongs to."""

from functools import lru_cache, partial
from math import inf

from msgspec import Struct

from logwatch.detect.baselines import Account
from logwatch.detect.failing import (
    causes,
    limits,
    repeats,
    resolution,
    spike,
    streaks,
    tolls,
    wording,
)
from logwatch.detect.failing.findings import Finding, is_news, phantom, stands_alone, takes_in
from logwatch.detect.priors import Prior, prior_for
from logwatch.detect.protocol import FAILING, FALLBACK, RUNS, Description, Detector, Scene
from logwatch.detect.tallies import FailureMode, Suspect, usual_rate
from logwatch.incidents.incident import Closure, Impact, Recovery, Toll
from logwatch.model import RANK, Call, IncidentKind, Revision, Verdict
from logwatch.times import HOUR

MAX_OPEN = 50  # impacts of one agent; beyond them, each cause has one for all integrations
CROWD = 100  # so many hosts that fail at once need no second failure each


class Recent(Struct):
    sessions: dict[str, repeats.Repeat] = {}
    counted: limits.Counted = {}
    places: streaks.Streaks = {}


class Failing(Detector[Recent]):
    name = FAILING
    state_type = Recent

    def __init__(self, scene: Scene, states: dict[str, Recent]) -> None:
        super().__init__(scene, states)
        self._prior_for = lru_cache(maxsize=4096)(partial(prior_for, scene.rulebook))

    def on_success(self, call: Call, account: Account) -> None:
        if recent := self.states.get(account.agent):
            if call.origin.session in recent.sessions:
                repeats.count_success(recent.sessions, call, account.changes_things)
            if recent.places and (call.origin.job or account.integration.of_model):
                streaks.count_success(recent.places, call)
        if account.integration.impacts:
            self._credit(call, account)
        if account.skill and account.skill.integration.impacts:
            self._credit(call, account.skill)

    def on_failure(self, call: Call, verdict: Verdict, account: Account) -> None:
        prior, now = self._prior(call, verdict, account), self.scene.moment(call.at)
        impact = self._impact_for(call, account, verdict.reason, prior)
        if impact and not takes_in(impact, call.stream.tool, verdict.reason, prior):
            impact = None
        findings = self._find_spikes(call, verdict, account, prior, impact is not None)
        suspects = account.tally.modes[verdict.reason].suspects
        if impact:
            tolls.charge(impact, account.integration, suspects[-1:], impact.recovery.successes)
            tolls.quote(impact, verdict)
        recent = self.states.get(account.agent) or self.states.setdefault(account.agent, Recent())
        streaks.begin(recent.places, call, account)
        if repeats.count_failure(recent.sessions, call, verdict) >= repeats.LOOP * account.caution:
            same = [each for each in suspects if each.signature == verdict.signature]
            # It is the gateway, not the agent, that repeats a request to the model.
            kind: IncidentKind = "spike" if account.integration.of_model else "loop"
            findings.append(Finding(kind, "warning", account.tally, same))
        for rule in self.scene.config.rules:
            if note := limits.broken_by(rule, recent.counted, call, verdict):
                within = [each for each in suspects if call.at - each.at <= (rule.within or 0)]
                findings.append(Finding("spike", rule.severity, account.tally, within, note))
        for each in findings if call.origin.job and not impact else ():
            if each.kind == "spike" and streaks.are_all_its_own(recent.places, call, each.suspects):
                # If nothing else has been tried meanwhile, the others may be just as broken.
                each.is_local = each.suspects[0].good < each.tally.good
                each.note = each.note or f"it began in job {call.origin.job}" * (not each.is_local)
        if findings and account.setting != "unbacked":
            self._report(findings, call, verdict, account, prior, now)
        elif impact:
            self.ledger.report(impact, now)

    def on_revision(self, revision: Revision, verdict: Verdict, account: Account) -> None:
        call, is_model = revision.call, account.integration.of_model
        is_telling = verdict.outcome in ("recovered", "claimed_success")
        if not (is_telling or is_model or call.origin.job) or account.caution == inf:
            return
        prior = self._prior(call, verdict, account)
        by_reason = account.tally.modes.get(verdict.reason, FailureMode())
        by_mender = account.whole.modes.get(prior.mender, FailureMode())
        if verdict.outcome == "recovered":
            id = verdict.ref.id
            for each in by_reason.suspects + by_mender.suspects:
                each.recovered |= each.id == id
            return
        impact = self._impact_for(call, account, verdict.reason, prior)
        run = spike.in_a_row(account.whole, by_mender) if is_model else []
        if verdict.outcome == "claimed_success":
            finding = phantom(call, verdict, account, prior, by_reason, impact)
        elif impact:
            return
        elif len(run) >= spike.RUN * account.caution:
            # The gateway has retried and given up, so this was no blip.
            finding = Finding("spike", prior.severity, account.whole, run)
        elif turns := self._streak(call, verdict, account, prior):
            is_grave = prior.severity_chosen or (prior.severity == "critical" and not prior.lenient)
            severity = prior.severity if is_grave else "warning"
            finding = Finding("spike", severity, account.tally, turns, is_local=True)
        else:
            return
        now = self.scene.moment(verdict.closed_at or call.at)
        self._report([finding], call, verdict, account, prior, now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        return resolution.closure(impact, now)

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        return wording.describe(impact)

    def _prior(self, call: Call, verdict: Verdict, account: Account) -> Prior:
        where = account.agent, call.stream.tool, account.setting, account.integration.of_model
        return self._prior_for(*where, verdict.reason, verdict.remedy, bool(call.origin.job))

    def _credit(self, call: Call, account: Account) -> None:
        for impact in self._impacts_on(account):
            if streaks.holds(impact, call.origin) and tolls.credit(
                impact, account.integration, call
            ):
                now = self.scene.moment(call.at)
                if resolution.closure(impact, now):
                    self.ledger.end(impact, now)

    def _streak(
        self, call: Call, verdict: Verdict, account: Account, prior: Prior
    ) -> list[Suspect]:
        job, places = call.origin.job, self.states.get(account.agent, Recent()).places
        failure = spike.suspect(account.tally, call, verdict, 1, False)
        turns = streaks.count_turn(places, call, verdict, failure, prior, account)
        # OpenClaw records a run without a model as failed, and that tells of it sooner.
        is_on_record = job and account.integration.of_model and account.baseline.has_on_record(job)
        return [] if is_on_record else turns

    def _is_told_otherwise(self, call: Call, account: Account) -> bool:
        """A model's failures, if they are known as those of a job's runs or as a fallback."""
        agent, provider = account.agent, account.integration.name
        return account.integration.of_model and (
            any(call.origin.job in each.toll.tools for each in self.ledger.of(agent, RUNS))
            or any(
                e.integration == provider and e.severity != "info" and e.model != account.model
                for e in self.ledger.of(agent, FALLBACK)
            )
        )

    def _impacts_on(self, account: Account) -> list[Impact]:
        integration = account.integration
        if not integration.impacts:
            return []
        lasting = [
            impact
            for impact in self.ledger.of(account.agent, self.name)
            if impact.of_model == integration.of_model
            and integration.name in impact.toll.integrations
        ]
        if len(lasting) != integration.impacts:
            integration.impacts = len(lasting)
            tolls.release(integration, lasting)
        return lasting

    def _impact_for(self, call: Call, account: Account, reason: str, prior: Prior) -> Impact | None:
        cause = causes.cause_of(reason, prior.lenient)
        for impact in self._impacts_on(account):
            is_alike = reason in impact.toll.reasons or impact.topic.endswith(f"|{cause}")
            if is_alike and streaks.holds(impact, call.origin):
                return impact
        return None

    def _find_spikes(
        self, call: Call, verdict: Verdict, account: Account, prior: Prior, charged: bool
    ) -> list[Finding]:
        findings, age = [], call.at - account.integration.first_at
        acted = verdict.acted or account.changes_things
        # An outage shows in mixed reasons across tools; a changed API in one reason of one tool.
        for tally, name in ((account.whole, prior.mender), (account.tally, verdict.reason)):
            mode = spike.record(tally, name, call, verdict, prior, charged)
            if found := spike.find(tally, mode, prior, age, account.caution):
                severity = spike.severity_of(found, tally, prior, acted, charged)
                findings.append(Finding("spike", severity, tally, found.suspects))
        if not (findings or charged) and account.setting == "host" and account.caution < inf:
            many = len(account.baseline.integrations) > CROWD
            if many and len(causes.peers(account, prior, verdict.reason, call.at)) >= CROWD:
                findings.append(Finding("spike", "warning", tally, mode.suspects[-1:]))
        return findings

    def _report(
        self,
        findings: list[Finding],
        call: Call,
        verdict: Verdict,
        account: Account,
        prior: Prior,
        now: float,
    ) -> None:
        impact = self._impact_for(call, account, verdict.reason, prior)
        findings = [each for each in findings if impact or stands_alone(each, account, prior)]
        if not findings or (not impact and self._is_told_otherwise(call, account)):
            return
        finding = max(findings, key=lambda each: RANK[each.severity])
        fresh = [each for each in finding.suspects if not each.charged]
        impact = impact or self._new_impact(finding, fresh, call, verdict, account, prior)
        is_first = not impact.toll.failed
        graver = RANK[finding.severity] - RANK[impact.severity]
        # Among equals, the finding that tells the operator more of what to mend leads.
        for_operator = prior.mender == "operator"
        clearer = impact.kind == "loop" or (for_operator and not impact.recovery.all_or_nothing)
        if graver > 0 or (graver == 0 and clearer):
            impact.kind, impact.severity, impact.note = finding.kind, finding.severity, finding.note
            impact.reason, impact.recovery.all_or_nothing = verdict.reason, for_operator
        if fresh:
            between = fresh[-1].good - fresh[0].good if is_first else impact.recovery.successes
            between *= not finding.is_local
            tolls.convict(impact, account.integration, fresh, between)
        if is_first:
            impact.toll.usual = usual_rate([finding.tally])
            if impact.of_model and not impact.conversation:
                impact.model = account.baseline.stand_ins.get(impact.integration)
            self._pool_peers(impact, account, prior, verdict.reason)
        tolls.quote(impact, verdict)
        impact.toll.phantoms += finding.kind == "phantom"
        impact.dormant = False
        if impact.told and any(is_news(each, impact, account) for each in findings):
            impact.news = "spread"
        self.scene.report(
            impact, now, shared=not (prior.lenient or finding.kind == "loop" or finding.is_local)
        )

    def _new_impact(
        self,
        finding: Finding,
        fresh: list[Suspect],
        call: Call,
        verdict: Verdict,
        account: Account,
        prior: Prior,
    ) -> Impact:
        """Or the open one that a cause has for many integrations, if this is another of them."""
        integration, began = account.integration, fresh[0].at
        cause = causes.cause_of(verdict.reason, prior.lenient)
        pool_topic = causes.topic_of(causes.POOL, integration.of_model, cause)
        pool = self.ledger.find(account.agent, self.name, pool_topic)
        is_pooled = len(self.ledger.of(account.agent, self.name)) >= MAX_OPEN - 1 or (
            causes.may_pool(account, verdict.reason)
            and (
                (pool and fresh[-1].at - pool.last_at <= HOUR)
                or len(causes.peers(account, prior, verdict.reason, began)) >= causes.LEAST_PEERS
            )
        )
        if is_pooled and pool:
            pool.news = "spread"
            return pool
        is_local = (finding.is_local or account.setting == "job") and not is_pooled
        place = streaks.place_of(call.origin) if is_local else None
        own_topic = causes.topic_of(integration.name, integration.of_model, cause, place)
        return self.ledger.find(account.agent, self.name, own_topic) or Impact(
            agent=account.agent,
            detector=self.name,
            topic=pool_topic if is_pooled else own_topic,
            kind=finding.kind,
            severity=finding.severity,
            since=began,
            last_at=began,
            integration=integration.name,
            setting=account.setting,
            of_model=integration.of_model,
            reason=verdict.reason,
            job=place and call.origin.job,
            conversation=None if call.origin.job else place,
            note=finding.note,
            toll=Toll(
                last_success=None if finding.is_local else finding.tally.last_success or None
            ),
            recovery=Recovery(
                resolution.hold_after(began - integration.last_trouble), prior.mender == "operator"
            ),
        )

    def _pool_peers(self, impact: Impact, account: Account, prior: Prior, reason: str) -> None:
        if impact.topic.startswith(causes.POOL) and causes.may_pool(account, reason):
            for peer, run in causes.peers(account, prior, reason, impact.since):
                if fresh := [each for each in run if not each.charged]:
                    tolls.convict(impact, peer, fresh, 0)
