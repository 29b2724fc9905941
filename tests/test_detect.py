"""The detectors on their own, fed with calls that are already judged."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import count

import msgspec
import pytest

from logwatch.config.detection import Detection, Limit, Override
from logwatch.detect import baselines
from logwatch.detect.agent_health import which_zero
from logwatch.detect.explain import figures, headline
from logwatch.detect.monitor import Monitor, Saved
from logwatch.incidents.incident import Alert
from logwatch.incidents.mutes import Mute
from logwatch.model import Call, Kind, Origin, Outcome, Revision, Stream, Trouble, Verdict
from logwatch.rulebook.book import load_rulebook
from logwatch.times import DAY, HOUR, MINUTE, WEEK

MONDAY = datetime(2026, 3, 2, tzinfo=UTC).timestamp()
CREATE, FIND = "crm__create_ticket", "crm__find_member"


class Fleet:
    """Makes calls at a clock of its own. Each is a new turn with new arguments, unless told."""

    def __init__(self, config: Detection | None = None) -> None:
        self.config = config or Detection()
        self.monitor = Monitor(load_rulebook(), self.config)
        self.now = MONDAY
        self.numbers = count(1)
        self.random = random.Random(7)
        self._alerts: list[Alert] = []

    def call(
        self,
        tool: str = CREATE,
        reason: str | None = None,
        *,
        times: int = 1,
        after: float = MINUTE,
        agent: str = "desk",
        kind: Kind = "tool",
        turn: int | None = None,
        signature: int | None = None,
        flagged: bool = True,
        outcome: Outcome = "acknowledged",
        host: str = "",
    ) -> None:
        for _ in range(times):
            self.now += after
            n = next(self.numbers)
            provider = "acme" if kind == "tool" else tool
            stream = Stream(agent, kind, tool, tool.partition("__")[0], provider, "large")
            flag, key = bool(reason) and flagged, n << 15
            call = Call(stream, Origin("s"), flag, self.now, key, turn or n, 1, n, "", host=host)
            if not reason:
                self.monitor.see(call, None)
                continue
            acted = tool in (CREATE, "exec")
            verdict = Verdict(self.now, key, reason, "", signature=signature or n, acted=acted)
            self.monitor.see(call, verdict)
            closed = msgspec.structs.replace(verdict, outcome=outcome, closed_at=self.now)
            self.monitor.revise(Revision(call, verdict, closed, "read"))

    def traffic(self, calls: int, share: float, reason: str, tool: str = FIND, **how) -> None:
        for _ in range(calls):
            self.call(tool, reason if self.random.random() < share else None, **how)

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.monitor.advance(self.now)

    def office_days(self, days: int, agent: str = "desk") -> None:
        for _ in range(days):
            midnight = self.now
            if (midnight - MONDAY) % WEEK < 5 * DAY:
                self.now += 9 * HOUR
                while self.now < midnight + 17 * HOUR:
                    self.call(agent=agent, after=self.random.expovariate(4 / HOUR))
            self.wait(midnight + DAY - self.now)

    def restart(self, *mutes: Mute) -> None:
        self._alerts += self.monitor.take_alerts()
        old = self.monitor
        old.scene.changed.update(old.baselines.of)
        saved = Saved(old.clock, old.take_states(), [*old.ledger.incidents.values()], [*mutes])
        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(saved), type=Saved)
        self.monitor = Monitor(load_rulebook(), self.config, copy)

    @property
    def alerts(self) -> list[Alert]:
        self._alerts += self.monitor.take_alerts()
        return self._alerts

    def told(self, *events: str) -> list[str]:
        return [
            f"{alert.event} {alert.incident.lead.kind} {alert.incident.lead.severity}"
            for alert in self.alerts
            if alert.event in events or (not events and alert.event != "reminder")
        ]


@pytest.fixture
def fleet() -> Fleet:
    return Fleet()


def test_dead_key_is_told_at_its_second_call_on_the_first_day(fleet):
    fleet.call(CREATE, "unauthorized")
    assert fleet.told() == []
    fleet.call(FIND, "unauthorized", after=5 * HOUR)
    assert fleet.told() == ["opened spike critical"]
    impact = fleet.alerts[0].incident.lead
    assert headline(impact) == "crm failing (unauthorized)"
    assert figures(impact, fleet.now) == "2 of 2 calls failed in 5 h"


def test_stale_token_that_a_retry_mends_is_no_incident(fleet):
    for _ in range(20):
        fleet.call(CREATE, "unauthorized", outcome="recovered")
        fleet.call(times=100)
    assert fleet.told() == []


def test_failures_that_the_agent_mends_wait_for_the_digest_until_it_cannot(fleet):
    fleet.call(times=500)
    for outcome in ["recovered"] * 10 + ["acknowledged"] * 2:
        fleet.call(CREATE, "rate_limited", outcome=outcome)
        fleet.call()
    assert fleet.told() == ["opened spike info", "escalated spike warning"]


def test_retries_within_a_turn_count_once(fleet):
    fleet.call(times=500)
    fleet.call(CREATE, "timeout", times=5, turn=9999, signature=1, after=2)
    assert fleet.told() == []


def test_batch_that_fails_within_one_turn_is_a_spike(fleet):
    fleet.call(times=500)
    fleet.call(CREATE, "rate_limited", times=20, turn=9999, after=2)
    assert fleet.told() == ["opened spike warning"]


def test_three_turns_of_mixed_outage_errors_wake_somebody(fleet):
    for reason in ("timeout", "network", "server_error"):
        fleet.call(CREATE, reason, after=3 * HOUR)
    assert fleet.told() == ["opened spike critical"]


@pytest.mark.parametrize(
    ("tool", "reason", "share"),
    [(FIND, "not_found", 0.3), ("exec", "command_failed", 0.25), ("web_fetch", "forbidden", 0.3)],
)
def test_high_but_steady_failure_rate_is_normal(fleet, tool, reason, share):
    fleet.traffic(5000, share, reason, tool)
    assert fleet.told() == []


def test_degradation_is_told_with_the_usual_rate_and_never_learned(fleet):
    fleet.traffic(3000, 0.02, "timeout")
    fleet.traffic(3000, 0.2, "timeout")
    assert fleet.told() == ["opened spike warning"]
    assert fleet.alerts[0].incident.lead.toll.usual == pytest.approx(0.02, abs=0.007)
    assert fleet.monitor.usual_rate("desk", FIND) < 0.03


def test_slow_creep_is_caught(fleet):
    for day in range(20):
        fleet.traffic(1440, 0.01 + max(0, day - 7) * 0.01, "timeout")
    assert fleet.told()[0] == "opened spike warning"


def test_new_reason_stands_out_among_everyday_failures(fleet):
    fleet.traffic(2000, 0.2, "not_found")
    for _ in range(6):
        fleet.call(FIND, "rate_limited")
        fleet.traffic(5, 0.2, "not_found")
    assert [alert.incident.lead.reason for alert in fleet.alerts] == ["rate_limited"]


def test_each_host_of_a_shell_is_an_integration(fleet):
    for _ in range(2):
        fleet.call("exec", host="docs.example")
        fleet.call("exec", "unauthorized", host="api.example")
    assert headline(fleet.alerts[0].incident.lead) == "exec to api.example failing (unauthorized)"


def test_garbled_tool_names_are_one_mild_incident_but_a_vanished_tool_is_grave(fleet):
    fleet.call("translate", times=50)
    for n in range(30):
        fleet.call(f"functionsread{n % 5}", "unknown_tool")
    fleet.call("translate", "unknown_tool", times=6, signature=1)
    assert fleet.told() == ["opened spike info", "opened spike critical"]


def test_lost_results_of_several_workspace_tools_are_one_incident(fleet):
    for tool in ("read", "exec", "write") * 5:
        fleet.call(tool, "outcome_unknown")
    fleet.wait(2 * DAY)
    assert [a.event for a in fleet.alerts if a.incident.lead.kind == "spike"] == [
        "opened",
        "reminder",
    ]


def test_upgrade_that_changes_the_flag_of_built_in_tools_is_no_incident(fleet):
    fleet.traffic(1000, 0.1, "command_failed", "exec")
    fleet.traffic(1000, 0.1, "command_failed", "exec", flagged=False)
    assert fleet.told() == []


def test_server_that_stops_flagging_its_errors_is_told_but_is_no_spike(fleet):
    fleet.traffic(1000, 0.05, "not_found")
    fleet.traffic(1000, 0.05, "not_found", flagged=False)
    fleet.call(FIND, "not_found")
    assert fleet.told() == ["opened zero_errors warning", "resolved zero_errors warning"]


def test_phantom_and_spike_on_one_server_are_one_incident(fleet):
    fleet.call(CREATE, "unauthorized", times=5, outcome="claimed_success")
    fleet.call(FIND, "unauthorized", times=2)
    assert fleet.told() == ["opened phantom critical", "spread phantom critical"]
    (incident,) = fleet.monitor.ledger.incidents.values()
    assert (incident.lead.toll.failed, incident.lead.toll.calls, incident.lead.toll.phantoms) == (
        7,
        7,
        5,
    )
    assert len(set(incident.lead.toll.ids)) == 7


def test_mild_incident_that_turns_grave_is_escalated(fleet):
    fleet.call(FIND, "timeout", outcome="claimed_success")
    fleet.call(FIND, "timeout", times=12)
    assert fleet.told() == ["opened phantom warning", "escalated spike critical"]


def test_outage_of_five_agents_is_one_incident_with_one_closing_message(fleet):
    agents = [f"client-{n}" for n in range(5)]
    for reason, rounds in (("server_error", 4), (None, 12)):
        for agent in agents * rounds:
            fleet.call(CREATE, reason, agent=agent)
    fleet.wait(HOUR)
    assert [alert.event for alert in fleet.alerts] == ["opened", *["joined"] * 4, "resolved"]
    assert [alert.incident.agents for alert in fleet.alerts] == [*([a] for a in agents), agents]
    assert len({alert.incident.id for alert in fleet.alerts}) == 1


def test_success_of_another_tool_resolves_nothing(fleet):
    fleet.call(CREATE, "forbidden", times=2)
    fleet.call(FIND, times=200)
    assert fleet.told() == ["opened spike critical"]


def test_hourly_bursts_flap_only_once(fleet):
    for _ in range(12):
        fleet.call(CREATE, "server_error", times=5)
        fleet.call(times=55)
    assert fleet.told("opened") == ["opened spike critical"] * 2


def test_reminders_come_after_four_hours_then_daily_while_failures_go_on(fleet):
    fleet.call(CREATE, "unauthorized", times=2, after=0)
    fleet.call(CREATE, "unauthorized", times=47, after=HOUR)
    fleet.wait(40 * DAY)
    hours = [(a.at - MONDAY) / HOUR for a in fleet.alerts if a.incident.lead.kind == "spike"]
    assert hours == [0, 4, 28, 52, 120]  # the last closes it
    assert {incident.state for incident in fleet.monitor.ledger.finished} == {"lapsed"}


def test_loop_ends_when_the_session_moves_on(fleet):
    for _ in range(10):
        fleet.call("read", after=2, turn=1)
        fleet.call("edit", "edit_mismatch", after=2, turn=1, signature=5)
    fleet.wait(HOUR)
    assert fleet.told() == ["opened loop warning", "resolved loop warning"]


def test_rerunning_a_failing_test_after_each_edit_is_no_loop(fleet):
    for _ in range(20):
        fleet.call("edit", after=2, turn=1)
        fleet.call("exec", "command_failed", after=2, turn=1, signature=5)
    assert fleet.told() == []


def test_vanished_errors_are_told_and_become_normal_in_a_week(fleet):
    fleet.traffic(2000, 0.05, "not_found", after=5 * MINUTE)
    assert which_zero(fleet.monitor, "desk", fleet.now).kind == "healthy"
    fleet.call(FIND, times=600, after=5 * MINUTE)
    zero = which_zero(fleet.monitor, "desk", fleet.now)
    assert zero.kind == "suspicious"
    assert "calls and no failure, where" in zero.sentence
    fleet.call(FIND, times=5000, after=5 * MINUTE)
    assert fleet.told() == ["opened zero_errors info", "resolved zero_errors info"]


def test_nights_and_weekends_are_idle_and_a_dead_monday_is_silence(fleet):
    fleet.office_days(21)
    assert fleet.told() == []
    assert which_zero(fleet.monitor, "desk", fleet.now).kind == "idle"
    fleet.wait(17 * HOUR)
    assert which_zero(fleet.monitor, "desk", fleet.now).kind == "quiet"
    fleet.call()
    fleet.wait(15 * MINUTE)
    assert fleet.told() == ["opened silence warning", "resolved silence warning"]


@pytest.mark.parametrize(("period", "runs"), [(HOUR, 60), (DAY, 9)])
def test_scheduled_job_is_missed_within_hours(fleet, period, runs):
    fleet.call(times=runs, after=period)
    fleet.wait(period + HOUR)
    assert fleet.told() == []
    fleet.wait(2 * HOUR)
    assert fleet.told() == ["opened silence warning"]


def test_agent_that_never_failed_is_unproven(fleet):
    fleet.call(times=50)
    assert which_zero(fleet.monitor, "desk", fleet.now).kind == "unproven"


def test_passing_lock_is_forgiven_and_lasting_trouble_is_blindness_not_silence(fleet):
    trouble = Trouble("desk", "/srv/desk", "permission denied", "give access")
    fleet.call(times=72, after=HOUR)
    for troubles, seconds in (([trouble], 5), ([], 60), ([trouble], 5)):
        fleet.monitor.inspect(troubles, [each.agent for each in troubles], fleet.now)
        fleet.wait(seconds)
    assert fleet.told() == []
    for _ in range(10):
        fleet.monitor.inspect([trouble], ["desk"], fleet.now)
        fleet.wait(HOUR)
    assert which_zero(fleet.monitor, "desk", fleet.now).kind == "unreadable"
    fleet.monitor.inspect([], [], fleet.now)
    assert fleet.told() == ["opened blind critical", "resolved blind critical"]


def test_override_turns_one_tool_off_but_plain_rules_still_count():
    fleet = Fleet(
        Detection(
            overrides=[Override(tool=["crm__*"], sensitivity="off")],
            rules=[Limit(failures=5, within=10 * MINUTE)],
        )
    )
    fleet.call(CREATE, "unauthorized", times=20, after=3 * MINUTE, outcome="claimed_success")
    assert fleet.told() == []
    fleet.call(CREATE, "unauthorized", times=3)
    assert figures(fleet.alerts[0].incident.lead, fleet.now).endswith(
        "your rule is 5 failures in 10 min"
    )


def test_tool_that_is_off_does_not_count_against_its_server():
    fleet = Fleet(Detection(overrides=[Override(tool=[FIND], sensitivity="off")]))
    fleet.call(FIND, "timeout", times=20)
    fleet.call(CREATE, "timeout")
    assert fleet.told() == []


def test_integration_that_is_no_longer_used_is_forgotten(fleet):
    fleet.traffic(100, 0.1, "not_found")
    fleet.call("billing__get_invoice", times=95, after=DAY)
    assert fleet.monitor.usual_rate("desk", FIND) is None
    fleet.call(FIND, times=30)
    assert fleet.monitor.usual_rate("desk", FIND) == 0


def test_sensitivity_moves_the_moment_of_the_alert():
    def calls_until_told(sensitivity) -> int:
        fleet = Fleet(Detection(sensitivity))
        fleet.call(times=500)
        for calls in range(1, 200):
            fleet.call(CREATE, None if calls % 4 else "timeout")
            if fleet.alerts:
                break
        return calls

    assert calls_until_told("high") < calls_until_told("normal") < calls_until_told("low")


def test_rule_for_a_call_every_two_hours_is_kept_to_the_second():
    fleet = Fleet(Detection(rules=[Limit(tool=[CREATE], every=2 * HOUR)]))
    fleet.call(after=7)
    fleet.call(FIND, times=180)
    assert [alert.at for alert in fleet.alerts] == [MONDAY + 7 + 2 * HOUR]
    fleet.call()
    fleet.wait(15 * MINUTE)
    assert fleet.told() == ["opened silence warning", "resolved silence warning"]


def test_muted_agent_does_not_silence_another_and_is_told_when_the_mute_ends(fleet):
    fleet.restart(Mute(id="m", since=MONDAY, until=MONDAY + HOUR + 1, agent=["desk"]))
    fleet.call(CREATE, "server_error", times=3)
    fleet.call(CREATE, "server_error", times=3, agent="shop")
    fleet.wait(2 * HOUR)
    assert [(a.event, a.incident.agents, a.at - MONDAY) for a in fleet.alerts] == [
        ("opened", ["shop"], 6 * MINUTE),
        ("joined", ["desk"], HOUR + 1),
    ]


def test_old_history_that_turns_up_late_is_told_only_where_it_is_still_broken(fleet):
    fleet.wait(2 * DAY)
    today, fleet.now = fleet.now, MONDAY
    fleet.call(CREATE, "unauthorized", times=5)
    fleet.call(times=100)
    fleet.call("pay__charge", "quota_exhausted", times=2)
    fleet.monitor.advance(today)
    assert [(alert.event, alert.incident.lead.tool) for alert in fleet.alerts] == [
        ("opened", "pay__charge")
    ]


def test_late_success_from_before_the_failures_resolves_nothing(fleet):
    fleet.call(CREATE, "unauthorized", times=2, after=HOUR)
    fleet.call(times=20, after=-1)
    fleet.wait(2 * HOUR)
    assert fleet.told() == ["opened spike critical"]


def test_call_dated_years_ahead_does_no_harm(fleet):
    fleet.call(times=72, after=HOUR)
    today = fleet.now
    fleet.call(after=3000 * DAY)
    fleet.now = today
    fleet.wait(1)
    assert fleet.told() == []
    fleet.call(CREATE, "unauthorized", times=2)
    fleet.wait(5 * HOUR)
    assert fleet.told("opened", "reminder") == ["opened spike critical", "reminder spike critical"]


def test_invented_names_and_endless_hosts_leave_the_state_bounded(fleet):
    fleet.traffic(500, 0.1, "not_found")
    usual = fleet.monitor.usual_rate("desk", FIND)
    for n in range(2000):
        fleet.call(f"invented_{n}", "unknown_tool", after=1)
        fleet.call(f"crm__invented_{n}", after=1)
        fleet.call("exec", "unauthorized", host=f"{n}.example", times=2, after=1)
    known = fleet.monitor.baselines.of["desk"]
    assert len(known.integrations) <= baselines.MAX_INTEGRATIONS
    assert len(msgspec.msgpack.encode(known)) < 200_000
    assert len(fleet.monitor.ledger.incidents) <= 50
    assert fleet.monitor.usual_rate("desk", FIND) == usual


def eventful_weeks(fleet: Fleet) -> Iterator[None]:
    for day in range(16):
        for hour in range(24):
            share, reason = {3: (0.9, "server_error"), 6: (1, "unauthorized")}.get(
                day if 8 < hour < 14 else 0, (0.1 if day < 9 else 0, "not_found")
            )
            fleet.traffic(6, share, reason, after=10 * MINUTE)
            yield
    for _ in range(500):
        fleet.now += 7 * MINUTE
        yield


def test_restarts_and_frequent_polls_change_no_alert():
    steady, restless = Fleet(), Fleet()
    for _ in eventful_weeks(steady):
        pass
    steady.wait(0)
    for _ in eventful_weeks(restless):
        restless.wait(0)
        restless.restart()
    assert {alert.incident.lead.kind for alert in steady.alerts} == {
        "spike",
        "zero_errors",
        "silence",
    }
    assert restless.alerts == steady.alerts
