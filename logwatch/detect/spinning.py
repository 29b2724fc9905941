"""A turn that makes the same successful call again and again, and gets nowhere."""

from logwatch.detect.baselines import Account
from logwatch.detect.failing.repeats import PAUSE
from logwatch.detect.failing.streaks import place_of
from logwatch.detect.protocol import Description, Detector
from logwatch.incidents.incident import Closure, Impact, Toll
from logwatch.model import Call
from logwatch.times import span

REPEATS = 25


class Spinning(Detector[None]):
    name = "spinning"

    def on_repeat(self, call: Call, account: Account) -> None:
        # Of a hidden call only the name is known, so any two look the same.
        if call.repeats < REPEATS * account.caution or call.stream.hidden:
            return
        origin, tool = call.origin, call.stream.tool
        # A job has a new session in each run, and its loop is the same problem each time.
        topic = place_of(origin)
        impact = self.ledger.find(account.agent, self.name, topic) or Impact(
            agent=account.agent,
            detector=self.name,
            topic=topic,
            kind="loop",
            severity="warning",
            since=call.at,
            last_at=call.at,
            integration=call.program or call.stream.integration,
            tool=tool,
            job=origin.job,
            conversation=None if origin.job else topic,
            toll=Toll(calls=call.repeats),
        )
        impact.toll.calls += 1
        impact.last_at = max(impact.last_at, call.at)
        self.scene.report(impact, self.scene.moment(call.at))

    def closure(self, impact: Impact, now: float) -> Closure | None:
        return "resolved" if now - impact.last_at >= PAUSE else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        where = f"job {impact.job}" if impact.job else f"session {impact.conversation}"
        figures = f"the same successful call at least {impact.toll.calls:,} times, in {where}"
        if impact.last_at > impact.since:
            figures += f", for {span(impact.last_at - impact.since)} since it was noticed"
        ending = f"{impact.tool} no longer loops"
        return Description(f"{impact.tool} stuck in a loop", figures, ending, "spinning")
