"""A tool whose calls still succeed, but take many times as long as they did."""

from math import inf

from msgspec import Struct

from logwatch.detect.baselines import Account, make_room
from logwatch.detect.protocol import Description, Detector
from logwatch.incidents.incident import Closure, Impact
from logwatch.model import Call
from logwatch.times import DAY, MINUTE, WEEK, span

MAX_TOOLS = 200
FACTOR, LEAST_DELAY = 4, 10.0  # a slow call takes this many times as long, and this much longer
LEAST_HISTORY, MEMORY = 15, 200  # calls
SLOW_TURNS, LEAST_TIME = 6, 30 * MINUTE
ERRATIC = 0.05  # a tool with a larger share of slow calls has no usual pace
FAST_CALLS = 5  # in a row, to end an incident
LAPSE, NEW_NORMAL = 3 * DAY, WEEK


class Pace(Struct, array_like=True, gc=False):
    usual: float = 0
    calls: int = 0
    outliers: float = 0  # among `calls`: slow ones that came to nothing
    slow: list[float] = []  # the durations of the latest slow ones, one to a turn
    slow_since: float = 0
    slow_at: float = 0
    slow_turn: tuple[str, int] = ("", 0)
    fast: int = 0  # calls since the latest slow one


Paces = dict[str, Pace]  # by tool, or by the host of a shell command


class Slow(Detector[Paces]):
    name = "slow"
    state_type = Paces

    def heeds(self, account: Account) -> bool:
        """How long a command or a stranger's page takes says nothing of the next."""
        is_steady = account.setting in ("service", "host") or (
            account.setting == "workspace" and not account.is_shell
        )
        return is_steady and not account.integration.of_model and account.caution < inf

    def on_success(self, call: Call, account: Account) -> None:
        if (duration := call.duration) is None or duration < 0:
            return
        try:
            pace = self.states[account.agent][call.host or call.stream.tool]
        except KeyError:
            paces = self.states.setdefault(account.agent, {})
            make_room(paces, MAX_TOOLS, lambda each: (len(each.slow), each.calls))
            pace = paces[call.host or call.stream.tool] = Pace(duration)
        usual = pace.usual
        if duration > usual + LEAST_DELAY and duration > usual * FACTOR:
            self._slow(call, duration, pace, account)
            return
        if pace.calls < MEMORY:
            pace.calls += 1
        else:
            pace.outliers *= 1 - 1 / MEMORY
        if pace.slow:
            self._fast(call, pace, account)
        else:
            pace.usual += (duration - usual) / pace.calls

    def closure(self, impact: Impact, now: float) -> Closure | None:
        if now - impact.since < NEW_NORMAL and now - impact.last_at < LAPSE:
            return None
        paces = self.states.get(impact.agent, {})
        for name in (impact.integration, *impact.tools):
            paces.pop(name, None)
        self.scene.changed.add(impact.agent)
        impact.note += "; its pace is learned afresh"
        return "lapsed"

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        is_one = len(impact.tools) == 1 and impact.setting != "host"
        what = impact.tool if is_one else impact.integration
        return Description(f"{what} has become slow", impact.note, f"{what} is fast again", "slow")

    def _fast(self, call: Call, pace: Pace, account: Account) -> None:
        pace.fast += 1
        impact = self.ledger.find(account.agent, self.name, account.integration.name)
        if not (impact and call.stream.tool in impact.toll.tools):
            pace.outliers += len(pace.slow[:2])
            del pace.slow[:2]
        elif pace.fast >= FAST_CALLS and call.at - pace.slow_at >= LEAST_TIME:
            pace.slow.clear()
            if call.stream.tool == impact.tool:
                for tool in impact.toll.tools:
                    self.states[account.agent].get(tool, pace).slow.clear()
                self.ledger.end(impact, self.scene.moment(call.at))

    def _slow(self, call: Call, duration: float, pace: Pace, account: Account) -> None:
        if pace.calls < LEAST_HISTORY:
            pace.calls, pace.outliers = pace.calls + 1, pace.outliers + 1
            pace.usual += (duration - pace.usual) / pace.calls
            return
        turn, pace.fast = (call.origin.session, call.turn), 0
        if turn == pace.slow_turn and call.at - pace.slow_at < LEAST_TIME / SLOW_TURNS:
            return
        pace.slow_since = pace.slow_since if pace.slow else call.at
        pace.slow_turn, pace.slow_at = turn, call.at
        pace.slow = [*pace.slow[-4 * SLOW_TURNS :], duration]
        if (
            len(pace.slow) >= SLOW_TURNS * account.caution
            and call.at - pace.slow_since >= LEAST_TIME
            and pace.outliers <= 1 + ERRATIC * pace.calls
            and not account.integration.impacts  # its failures have told of it already
        ):
            self._report(call, pace, account)

    def _report(self, call: Call, pace: Pace, account: Account) -> None:
        name, tool = account.integration.name, call.stream.tool
        impact = self.ledger.find(account.agent, self.name, name) or Impact(
            agent=account.agent,
            detector=self.name,
            topic=name,
            kind="degraded",
            severity="warning",
            since=pace.slow_since,
            last_at=call.at,
            integration=name,
            setting="host" if call.host else "service",
            tool=tool,
        )
        impact.toll.tools.setdefault(tool, 0)
        impact.last_at = max(impact.last_at, call.at)
        if tool == impact.tool:
            from statistics import median  # slow to import, and seldom needed

            usual = f"{pace.usual:.1f} s" if pace.usual < 10 else span(pace.usual)
            impact.note = f"its calls take {span(median(pace.slow))}, usually {usual}"
        self.scene.report(impact, self.scene.moment(call.at), shared=True)
