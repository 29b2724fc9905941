"""Calls go on but the usual failures do not, or they are no longer flagged."""

from math import log1p

from logwatch.detect.baselines import Account
from logwatch.detect.failing.wording import subject
from logwatch.detect.protocol import Description, Detector
from logwatch.detect.tallies import Integration
from logwatch.incidents.incident import Closure, Impact, Toll
from logwatch.model import Call, Verdict
from logwatch.times import HOUR, WEEK

SURPRISE = 14  # luck explains such a stretch once in e**14 times
LEAST_FAILURES = 15  # before they count as usual
LEAST_TIME = 6 * HOUR  # one easy task is no news
NEW_NORMAL = WEEK
FLAG_RUN = 8
_HIDDEN = "errors_hidden"


class ZeroErrors(Detector[None]):
    name = "zero_errors"

    def on_failure(self, call: Call, verdict: Verdict, account: Account) -> None:
        integration, whole = account.integration, account.whole
        if whole is not integration.whole or integration.of_model or account.setting == "program":
            return
        impact = self.ledger.find(account.agent, self.name, integration.name)
        if impact and (call.flagged or impact.reason != _HIDDEN) and call.at > impact.since:
            if impact.reason != _HIDDEN:
                whole.faded += whole.good - integration.clean_from
            self.ledger.end(impact, self.scene.moment(call.at))
            impact = None
        integration.clean_from = whole.good
        # OpenClaw decides the flag of its own tools, and upgrades have changed how.
        if account.setting == "service" and call.stream.kind == "tool" and not impact:
            latest = account.tally.modes[verdict.reason].suspects[-1]
            if latest.weight == 1 and not latest.charged:
                self._check_flags(call, account)

    def on_use(self, call: Call, is_fresh: bool, account: Account) -> None:
        if is_fresh and account.whole.failed and account.setting != "program":
            self._check_absence(account.agent, account.integration, call.at)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        """A tool that was mended fails no more, and in time that is its normal."""
        if (baseline := self.scene.baselines.of.get(impact.agent)) is None:
            return "lapsed"
        if now - impact.last_at < NEW_NORMAL:
            return None
        impact.note += "; that now counts as normal"
        if impact.reason != _HIDDEN and (known := baseline.integrations.get(impact.integration)):
            self.scene.changed.add(impact.agent)
            for tally in known.tallies():
                tally.failed = 0
                tally.modes.clear()
        return "resolved"

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        what, news = subject(impact), "no longer fails"
        headline = f"{what} {'stopped flagging its errors' if impact.reason else news}"
        runbook = impact.reason or "zero_errors"
        return Description(headline, impact.note, f"{what} is back to normal", runbook)

    def _check_absence(self, agent: str, integration: Integration, now: float) -> None:
        whole = integration.whole
        clean = whole.good - integration.clean_from
        too_short = clean < SURPRISE or whole.last_success - whole.last_failure < LEAST_TIME
        if too_short:
            return
        failures = sum(mode.learned for mode in whole.modes.values())
        if failures < LEAST_FAILURES:
            return
        earlier = max(whole.calls - clean, 1)
        caution = min(self.scene.caution(agent, tool) for tool in integration.tools)
        # The chance of no failure, allowing for the usual rate being only an estimate.
        if failures * log1p(clean / earlier) < SURPRISE * caution:
            return
        known = self.ledger.find(agent, self.name, integration.name)
        if not (known and known.reason == _HIDDEN):
            impact = self._impact(agent, integration, whole.last_failure, now)
            impact.toll.calls, impact.toll.usual = clean, min(whole.failed / earlier, 1)
            expected = round(clean * impact.toll.usual)
            impact.note = f"{clean:,} calls and no failure, where {expected:,} were expected"
            self.scene.report(impact, self.scene.moment(now), shared=True)

    def _check_flags(self, call: Call, account: Account) -> None:
        """Takes the first failure of each turn."""
        integration = account.integration
        if call.flagged:
            if integration.unflagged_run:
                integration.flagged_run = integration.unflagged_run = 0
            integration.flagged_run += 1
            return
        integration.unflagged_run += 1
        flagged, unflagged = integration.flagged_run, integration.unflagged_run
        if min(flagged, unflagged) < FLAG_RUN * account.caution:
            return
        integration.flagged_run = 0
        if not integration.impacts:
            impact = self._impact(account.agent, integration, call.at, call.at)
            impact.severity, impact.reason = "warning", _HIDDEN
            impact.toll.failed = impact.toll.unflagged = unflagged
            impact.note = (
                f"the last {unflagged} failures were not flagged; the {flagged:,} before them were"
            )
            self.scene.report(impact, self.scene.moment(call.at), shared=True)

    def _impact(self, agent: str, integration: Integration, since: float, now: float) -> Impact:
        tools = integration.tools
        lead = max(tools, key=lambda tool: tools[tool].failed)
        return Impact(
            agent=agent,
            detector=self.name,
            topic=integration.name,
            kind="zero_errors",
            severity="info",
            since=since,
            last_at=now,
            integration=integration.name,
            setting="workspace" if integration.setting == "workspace" else "service",
            tool=lead,
            toll=Toll(tools={name: 0 for name, each in tools.items() if each.failed} or {lead: 0}),
        )
