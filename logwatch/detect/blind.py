"""Transcripts that cannot be read, and back ends that keep their tool calls to themselves."""

from collections.abc import Sequence
from math import inf

from logwatch.detect.baselines import Account
from logwatch.detect.protocol import ABANDONED, Description, Detector
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call, Trouble
from logwatch.times import HOUR

GRACE = 20  # seconds; a lock or a rename passes sooner
BARE_TURNS = 5
_SETTLED = -1

# For each back end that may hide its calls: its turns so far, until the question is settled.
BareTurns = dict[str, int]


class Blind(Detector[BareTurns]):
    name = "blind"
    state_type = BareTurns

    def heeds(self, account: Account) -> bool:
        backend = account.model.partition("/")[0]
        return "hidden_backend" in self.scene.rulebook.traits(account.agent, backend)

    def on_success(self, call: Call, account: Account) -> None:
        agent, backend = account.agent, call.stream.provider
        turns, now = self.states.setdefault(agent, {}), self.scene.clock.now
        if not call.stream.hidden:
            turns[backend] = _SETTLED if call.stream.kind == "tool" else 0
            if impact := self.ledger.find(agent, self.name, backend):
                self.ledger.end(impact, now)
        elif (
            call.stream.kind == "model" and turns.get(backend) != _SETTLED and account.caution < inf
        ):
            turns[backend] = turns.get(backend, 0) + 1
            if turns[backend] >= BARE_TURNS:
                turns[backend] = _SETTLED
                self.ledger.report(self._hidden(agent, backend, call.at), now, shared=True)

    def on_troubles(self, troubles: Sequence[Trouble], now: float) -> None:
        clock = self.scene.clock
        by_agent: dict[str, list[Trouble]] = {}
        for trouble in troubles:
            by_agent.setdefault(trouble.agent or "", []).append(trouble)
        clock.unreadable_since = {a: min(clock.unreadable_since.get(a, now), now) for a in by_agent}
        for agent, since in clock.unreadable_since.items():
            if now - since >= GRACE:
                if known := self.ledger.find(agent, self.name):
                    # Coarse, to spare a write on every pass.
                    known.last_at = max(known.last_at, now // HOUR * HOUR)
                impact = self._unreadable(agent, by_agent[agent], since, now)
                self.scene.report(impact, now, shared=True)
        for impact in self.ledger.impacts():
            if impact.detector == self.name and not impact.topic and impact.agent not in by_agent:
                self.ledger.end(impact, now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        baseline = self.scene.baselines.of.get(impact.agent)
        last_at = baseline.last_at if impact.topic and baseline else impact.last_at
        return "lapsed" if now - last_at > ABANDONED else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        headline = "tool calls not visible for this agent" if impact.reason else "cannot be read"
        return Description(headline, impact.note, "can be read again", impact.reason or "blind")

    def _hidden(self, agent: str, backend: str, at: float) -> Impact:
        return Impact(
            agent=agent,
            detector=self.name,
            topic=backend,
            kind="blind",
            severity="info",
            since=at,
            last_at=at,
            integration=backend,
            reason="hidden_backend",
            note=f"its back end {backend} records replies, but not what its tools answer",
        )

    def _unreadable(self, agent: str, troubles: list[Trouble], since: float, now: float) -> Impact:
        first, more = troubles[0], len(troubles) - 1
        return Impact(
            agent=agent,
            detector=self.name,
            kind="blind",
            severity="critical",
            since=since,
            last_at=now,
            note=f"{first.path}: {first.problem}" + (f" (and {more:,} more)" if more else ""),
            cure=first.cure,
        )
