"""Failures that clearly exceed a stream's own rate. It counts calls, never minutes.

Recent failures wait as suspects. Each new one asks whether the rate changed at one of them; one
that is followed by enough successes is learned as part of the usual rate.
"""

from math import log

from msgspec import Struct

from logwatch.detect.priors import Prior
from logwatch.detect.tallies import FailureMode, Suspect, Tally
from logwatch.model import Call, Severity, Verdict
from logwatch.times import DAY, HOUR, MINUTE, WEEK

MAX_SUSPECTS = 60
RETRY_TIME = 5 * MINUTE  # a turn that fails for longer brings fresh evidence
FURTHER_WEIGHT = 0.3  # of another call that fails in the same turn
PRIOR_CALLS = 20  # the history that a new stream is lent
FAINTEST_RATE = 0.04  # below this, failures are background however new they are
RARITY = 7.0  # a stream may cry wolf about once in e**7 weeks
RUN = 3  # turns in a row
SLOW_RUN = 12 * HOUR


class Spike(Struct):
    suspects: list[Suspect]
    run: int  # how many turns in a row have failed


def record(
    tally: Tally, name: str, call: Call, verdict: Verdict, prior: Prior, charged: bool
) -> FailureMode:
    mode = tally.modes.get(name) or tally.modes.setdefault(name, FailureMode())
    weight = _weigh(mode, tally.good, call, verdict, prior)
    if weight or len(mode.suspects) >= MAX_SUSPECTS:
        _learn(tally, mode, prior)
    mode.suspects.append(suspect(tally, call, verdict, weight, charged))
    tally.last_failure = max(tally.last_failure, call.at)
    tally.failed += not charged
    return mode


def suspect(tally: Tally, call: Call, verdict: Verdict, weight: float, charged: bool) -> Suspect:
    return Suspect(
        at=call.at,
        id=call.ref.id,
        tool=call.stream.tool,
        reason=verdict.reason,
        unflagged=call.unflagged,
        session=call.origin.session,
        turn=call.turn,
        signature=verdict.signature,
        good=tally.good,
        weight=weight,
        charged=charged,
    )


def _weigh(mode: FailureMode, good: int, call: Call, verdict: Verdict, prior: Prior) -> float:
    """Failures of one turn share their cause, and a plain retry shows nothing new."""
    retry = True
    for each in reversed(mode.suspects):
        if call.at - each.at > RETRY_TIME and call.stream.kind != "model":
            break
        if each.turn != call.turn or each.session != call.origin.session:
            continue
        if prior.lenient or (prior.mender == "agent" and not verdict.acted):
            return 0
        retry = retry and each.good == good and each.signature == verdict.signature
        if each.weight:
            return 0 if retry else FURTHER_WEIGHT
    return 1


def _learn(tally: Tally, mode: FailureMode, prior: Prior) -> None:
    """Let go of the suspects after which the stream went on much as usual."""
    suspects = mode.suspects
    usual = max(mode.learned / (tally.calls + PRIOR_CALLS), prior.least_rate)
    ordinary = max(min(2 * usual, (1 + usual) / 2), FAINTEST_RATE)
    weight = sum([each.weight for each in suspects])
    while suspects and (
        len(suspects) >= MAX_SUSPECTS
        or weight < ordinary * (weight + tally.good - suspects[0].good)
    ):
        oldest = suspects.pop(0)
        weight -= oldest.weight
        mode.learned += 0 if oldest.charged else oldest.weight


def find(tally: Tally, mode: FailureMode, prior: Prior, age: float, caution: float) -> Spike | None:
    """Judge the stream just after a failure. `age` is how long it has been known."""
    suspects = mode.suspects
    if len(suspects) < 2:
        return None
    unbroken = in_a_row(tally, mode)
    turns = [each for each in unbroken if each.weight == 1]
    # A file that a job misses every night must not make one slip in the shell look like a run.
    own = sum(each.tool == suspects[-1].tool for each in turns)
    run = own if prior.lenient and prior.mender == "agent" else len(turns)
    if prior.routine:
        same = [each for each in turns if each.signature == suspects[-1].signature]
        is_unanswered = (
            len(same) >= max(RUN * caution, RUN) and same[-1].at - same[-RUN].at < SLOW_RUN
        )
        return Spike(same, len(same)) if is_unanswered else None
    if _is_outage(tally, mode, unbroken, turns, prior, caution):
        return Spike(unbroken, run)
    if len(suspects) < RUN or not suspects[-1].weight:
        return None
    # A busy stream has more chances to be unlucky, so it must show more.
    weekly_calls = max(tally.calls, 1) * WEEK / min(max(age, DAY), 3 * WEEK)
    evidence, start = _change_point(tally, mode, prior)
    if evidence >= (RARITY + log(weekly_calls)) * caution:
        return Spike(suspects[start:], run)
    return None


def in_a_row(tally: Tally, mode: FailureMode) -> list[Suspect]:
    return [each for each in mode.suspects if each.good == tally.good]


def severity_of(spike: Spike, tally: Tally, prior: Prior, acted: bool, known: bool) -> Severity:
    """A tool that is down wakes somebody; one that limps does not. Slips and mended failures wait.

    A tool that is `known` to limp often fails a few turns in a row, so it needs a longer run.
    """
    if prior.severity_chosen:
        return prior.severity
    down = spike.run >= (4 * RUN if known else RUN)
    if prior.lenient:
        matters = acted or prior.severity != "info" or prior.setting == "job"
        matters &= prior.setting != "invented"
        return "warning" if down and matters else "info"
    once_worked = tally.good > 0 or prior.mender != "agent"
    if down:
        return "critical" if once_worked else "warning"
    latest = spike.suspects[-1]
    earlier = [m for m in spike.suspects if (m.session, m.turn) != (latest.session, latest.turn)]
    return "info" if earlier and all(each.recovered for each in earlier) else prior.severity


def _is_outage(
    tally: Tally,
    mode: FailureMode,
    run: list[Suspect],
    turns: list[Suspect],
    prior: Prior,
    caution: float,
) -> bool:
    """Runs that need no statistics, unless the stream is known to fail often in this way."""
    if len(run) < 2:
        return False
    earlier = sum(each.weight for each in mode.suspects[: -len(run)] if not each.charged)
    usual = (mode.learned + earlier) / (tally.good - tally.faded + PRIOR_CALLS)
    if prior.mender == "operator" and not prior.lenient and usual < 0.02:
        # A host that never answered may just be a site that the agent is trying out. With a
        # program it tries other arguments and accounts.
        is_trial = prior.setting == "program" or (prior.setting == "host" and not tally.good)
        refusals = turns if is_trial else run
        return len(refusals) >= max(2, 2 * caution)
    if len(turns) < max(2, RUN * caution) or usual > 0.05:
        return False
    return (
        (prior.mender != "agent" and prior.setting != "web" and usual < 0.02)
        or len({each.signature for each in turns}) == 1 < len({(m.session, m.turn) for m in turns})
        or turns[-1].at - turns[0].at >= SLOW_RUN
    )


def _change_point(tally: Tally, mode: FailureMode, prior: Prior) -> tuple[float, int]:
    """The best log-likelihood ratio of two failure rates against one, and where they part."""
    best, best_start = 0.0, 0
    failed_after = sum([each.weight for each in mode.suspects])
    failed_before = mode.learned
    for start, each in enumerate(mode.suspects):
        if failed_after < RUN:
            break
        if each.weight == 1:
            good_after = tally.good - each.good
            good_before = max(each.good - tally.faded, 0) + PRIOR_CALLS
            usual = max(failed_before, prior.least_rate * good_before)
            usual_rate = usual / (usual + good_before)
            if failed_after / (failed_after + good_after) >= min(3 * usual_rate, 0.9):
                ratio = (
                    _fit(failed_after, good_after)
                    + _fit(usual, good_before)
                    - _fit(failed_after + usual, good_after + good_before)
                )
                best, best_start = max((best, best_start), (ratio, start))
        failed_after -= each.weight
        failed_before += 0 if each.charged else each.weight
    return best, best_start


def _fit(failed: float, good: float) -> float:
    """The log-likelihood of these calls under their own rate."""
    calls = failed + good
    return failed * log(failed / calls) + (good * log(good / calls) if good else 0)
