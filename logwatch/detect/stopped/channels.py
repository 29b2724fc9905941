"""People's messages have stopped on a channel, while the rest of the agent works."""

from collections.abc import Collection

from logwatch.detect.baselines import Account, make_room
from logwatch.detect.protocol import ABANDONED, Description, Detector
from logwatch.detect.stopped import AGENTS
from logwatch.detect.stopped.rhythm import MISSED_SLOTS, SLOT, Rhythm
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call
from logwatch.times import HOUR, span

MAX_CHANNELS = 12
_UNNAMED = ""  # the channel of requests that name none

Channels = dict[str, Rhythm]


class QuietChannels(Detector[Channels]):
    name = "channels"
    state_type = Channels

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        agent, origin = account.agent, call.origin
        if origin.job or origin.parent:
            return
        channels, name = self.states.setdefault(agent, {}), origin.channel or _UNNAMED
        if (rhythm := channels.get(name)) is None:
            make_room(channels, MAX_CHANNELS, lambda each: (each.slot,))
            rhythm = channels[name] = Rhythm.begun_at(call.at)
        elif call.at // SLOT == rhythm.slot:
            return
        rhythm.mark(call.at)
        for impact in self.ledger.of(agent, self.name):
            if impact.topic in (name, _UNNAMED) and call.at > impact.since:
                self.ledger.end(impact, self.scene.moment(call.at))

    def on_round(self, agents: Collection[str], now: float) -> None:
        for agent in () if now % HOUR else agents:
            for name, rhythm in self.states.get(agent, {}).items():
                if now - rhythm.slot * SLOT > MISSED_SLOTS * SLOT and not rhythm.missed_after:
                    self._check(agent, name, rhythm, now)

    def on_rewind(self, now: float) -> None:
        for channels in self.states.values():
            for rhythm in channels.values():
                rhythm.rewind(now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        return "lapsed" if now - impact.since > ABANDONED else None

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        where = f"on {impact.integration}" if impact.integration else "from people"
        figures = f"none for {span(now - impact.since)}; {impact.note}"
        ending = f"messages {where} arrive again"
        return Description(f"no messages {where}", figures, ending, "channel_quiet")

    def _check(self, agent: str, name: str, rhythm: Rhythm, now: float) -> None:
        scene, since = self.scene, (rhythm.slot + 1) * SLOT
        if scene.baselines.of[agent].last_sign <= since + HOUR:
            return  # the whole agent is quiet
        others = [each for each in self.states[agent].values() if each is not rhythm]
        # An upgrade may begin to name the channel, or a release may name it only at times.
        if name == _UNNAMED and any(each.slot > rhythm.slot for each in others):
            return
        if agent in scene.clock.unseen or self.ledger.find(agent, AGENTS):
            return
        if now - since > ABANDONED or not (usual := rhythm.missed(now, scene.caution(agent))):
            return
        last_message = max(each.slot for each in self.states[agent].values()) * SLOT
        for told in self.ledger.of(agent, self.name):
            if told.severity != "info" and last_message < min(since, told.since) + 3 * HOUR:
                return  # nobody has written anywhere since, so that alert speaks for all
        doubt = self._doubt(agent, rhythm, others, now)
        impact = self.ledger.find(agent, self.name, name) or Impact(
            agent=agent,
            detector=self.name,
            topic=name,
            kind="silence",
            severity="info",
            since=since,
            last_at=now,
            integration=name,
        )
        impact.note = f"{usual}, {doubt or 'and the agent itself works'}"
        if not doubt:
            impact.severity, impact.last_at, rhythm.missed_after = "warning", now, since
            scene.changed.add(agent)
        scene.report(impact, now, shared=True)

    def _doubt(self, agent: str, rhythm: Rhythm, others: list[Rhythm], now: float) -> str:
        """A day off looks just the same, unless something speaks against one."""
        since = rhythm.slot * SLOT
        written, usual = (
            sum(each.active_since(since) for each in others),
            sum(each.usually_active_between(since, now) for each in others),
        )
        if (
            written >= max(0.6 * usual, MISSED_SLOTS / 2)
            or (rhythm.was_cut_off() and not rhythm.is_sparse())
            or rhythm.outlasts_a_day_off(now)
            or self.scene.baselines.of[agent].changed_between(since - HOUR, since + 3 * HOUR)
        ):
            return ""
        return "but it may be a day off"
