"""Replies that the agent wrote and that never arrived. The transcript shows them as sent."""

from math import inf

from msgspec import Struct

from logwatch.detect.baselines import Account
from logwatch.detect.protocol import Description, Detector
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call, Event, Verdict
from logwatch.text import count
from logwatch.times import DAY, HOUR, MINUTE, span

ECHO = MINUTE  # a message that the agent saw fail is in the queue too
HOLD = HOUR  # a delivery that succeeds leaves no record, so a reply must stay unbounced this long
LAPSE = 3 * DAY


class Sending(Struct):
    refusal: float = 0  # the latest, of a call that sends a message


class Bounces(Detector[Sending]):
    name = "bounces"
    state_type = Sending

    def on_failure(self, call: Call, verdict: Verdict, account: Account) -> None:
        if "speaks" in self.scene.rulebook.traits(account.agent, call.stream.tool):
            self.states[account.agent] = Sending(call.at)

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        if failed or call.origin.job or not self.states.get(account.agent):
            return
        for impact in self.ledger.of(account.agent, self.name):
            is_same = impact.topic in ("", call.origin.channel)
            if is_same and call.at > impact.last_at and not impact.toll.last_success:
                impact.toll.last_success = call.at

    def on_event(self, event: Event) -> None:
        agent, at = event.agent, event.at
        if event.kind != "delivery":
            return
        if abs(at - self.states.setdefault(agent, Sending()).refusal) < ECHO:
            return
        if (caution := self.scene.caution(agent)) == inf:
            return
        impact = self.ledger.find(agent, self.name, event.subject) or Impact(
            agent=agent,
            detector=self.name,
            topic=event.subject,
            kind="spike",
            severity="info",
            since=at,
            last_at=at,
            integration=event.subject,
        )
        toll = impact.toll
        toll.failed = toll.calls = toll.failed + 1
        toll.latest, toll.remedy, toll.last_success = event.ref, event.remedy, None
        impact.last_at, impact.reason = max(impact.last_at, at), event.reason
        # One person who has blocked the bot is nothing to wake up for.
        impact.severity = "warning" if toll.failed >= 2 * caution else impact.severity
        self.scene.report(impact, self.scene.moment(at))

    def closure(self, impact: Impact, now: float) -> Closure | None:
        if impact.toll.last_success and now - impact.toll.last_success >= HOLD:
            return "resolved"
        return "lapsed" if now - impact.last_at > LAPSE else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        toll, where = impact.toll, f" on {impact.integration}" * bool(impact.integration)
        figures = f"{count(toll.failed, 'reply', 'replies')} bounced"
        if impact.last_at > impact.since:
            figures += f" in {span(impact.last_at - impact.since)}"
        runbook = impact.reason if impact.reason and toll.remedy else "bounced"
        ending = f"replies{where} are delivered again"
        return Description(f"replies{where} not delivered", figures, ending, runbook)
