"""Failures that clearly exceed a stream's own rate. It counts calls, never minutes.

Recent failures wait as misses. Each new one asks whether the rate changed at one of them; a miss
that is followed by enough successes is learned as part of the usual rate.
"""

from math import log

from msgspec import Struct

from logwatch.calls import Call, Failure, Severity
from logwatch.detect.priors import Prior
from logwatch.detect.state import Cause, Miss, Tally
from logwatch.times import DAY, HOUR, MINUTE, WEEK

MAX_MISSES = 60
RETRY_TIME = 5 * MINUTE  # a turn that fails for longer brings fresh evidence
FURTHER_WEIGHT = 0.3  # of another call that fails in the same turn
PRIOR_CALLS = 20  # the history that a new stream is lent
FAINTEST_RATE = 0.04  # below this, failures are background however new they are
RARITY = 7.0  # a stream may cry wolf about once in e**7 weeks
RUN = 3  # turns in a row
SLOW_RUN = 12 * HOUR


class Spike(Struct):
    misses: list[Miss]
    run: int  # how many turns in a row have failed


def weigh(cause: Cause, good: int, call: Call, failure: Failure, prior: Prior) -> float:
    """Failures of one turn share their cause, and a plain retry shows nothing new."""
    retry = True
    for miss in reversed(cause.misses):
        if call.at - miss.at > RETRY_TIME and call.stream.kind != "model":
            break
        if miss.turn != call.turn or miss.session != call.session:
            continue
        if prior.lenient or (prior.fault == "agent" and not failure.acted):
            return 0
        retry = retry and miss.good == good and miss.signature == failure.signature
        if miss.weight:
            return 0 if retry else FURTHER_WEIGHT
    return 1


def learn(tally: Tally, cause: Cause, prior: Prior) -> None:
    """Let go of the misses after which the stream went on much as usual."""
    misses = cause.misses
    usual = max(cause.learned / (tally.calls + PRIOR_CALLS), prior.least_rate)
    ordinary = max(min(2 * usual, (1 + usual) / 2), FAINTEST_RATE)
    weight = sum([miss.weight for miss in misses])
    while misses and (
        len(misses) >= MAX_MISSES or weight < ordinary * (weight + tally.good - misses[0].good)
    ):
        miss = misses.pop(0)
        weight -= miss.weight
        cause.learned += 0 if miss.charged else miss.weight


def find(tally: Tally, cause: Cause, prior: Prior, age: float, caution: float) -> Spike | None:
    """Judge the stream just after a failure. `age` is how long it has been known."""
    misses = cause.misses
    if len(misses) < 2:
        return None
    unbroken = in_a_row(tally, cause)
    turns = [miss for miss in unbroken if miss.weight == 1]
    if _is_outage(tally, cause, unbroken, turns, prior, caution):
        return Spike(unbroken, len(turns))
    if len(misses) < RUN or not misses[-1].weight:
        return None
    # A busy stream has more chances to be unlucky, so it must show more.
    weekly_calls = max(tally.calls, 1) * WEEK / min(max(age, DAY), 3 * WEEK)
    evidence, start = _change_point(tally, cause, prior)
    if evidence >= (RARITY + log(weekly_calls)) * caution:
        return Spike(misses[start:], len(turns))
    return None


def in_a_row(tally: Tally, cause: Cause) -> list[Miss]:
    return [miss for miss in cause.misses if miss.good == tally.good]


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
    once_worked = tally.good > 0 or prior.fault != "agent"
    if down:
        return "critical" if once_worked else "warning"
    latest = spike.misses[-1]
    earlier = [m for m in spike.misses if (m.session, m.turn) != (latest.session, latest.turn)]
    return "info" if earlier and all(miss.recovered for miss in earlier) else prior.severity


def _is_outage(
    tally: Tally, cause: Cause, run: list[Miss], turns: list[Miss], prior: Prior, caution: float
) -> bool:
    """Runs that need no statistics, unless the stream is known to fail often in this way."""
    if len(run) < 2:
        return False
    earlier = sum(miss.weight for miss in cause.misses[: -len(run)] if not miss.charged)
    usual = (cause.learned + earlier) / (tally.good - tally.faded + PRIOR_CALLS)
    if prior.fault == "operator" and not prior.lenient and usual < 0.02:
        # A host that never answered may just be a site that the agent is trying out.
        refusals = turns if prior.setting == "host" and not tally.good else run
        return len(refusals) >= max(2, 2 * caution)
    if len(turns) < max(2, RUN * caution) or usual > 0.05:
        return False
    return (
        (prior.fault != "agent" and prior.setting != "web" and usual < 0.02)
        or len({miss.signature for miss in turns}) == 1 < len({(m.session, m.turn) for m in turns})
        or turns[-1].at - turns[0].at >= SLOW_RUN
    )


def _change_point(tally: Tally, cause: Cause, prior: Prior) -> tuple[float, int]:
    """The best log-likelihood ratio of two failure rates against one, and where they part."""
    best, best_start = 0.0, 0
    failed_after = sum([miss.weight for miss in cause.misses])
    failed_before = cause.learned
    for start, miss in enumerate(cause.misses):
        if failed_after < RUN:
            break
        if miss.weight == 1:
            good_after = tally.good - miss.good
            good_before = max(miss.good - tally.faded, 0) + PRIOR_CALLS
            usual = max(failed_before, prior.least_rate * good_before)
            usual_rate = usual / (usual + good_before)
            if failed_after / (failed_after + good_after) >= min(3 * usual_rate, 0.9):
                ratio = (
                    _fit(failed_after, good_after)
                    + _fit(usual, good_before)
                    - _fit(failed_after + usual, good_after + good_before)
                )
                best, best_start = max((best, best_start), (ratio, start))
        failed_after -= miss.weight
        failed_before += 0 if miss.charged else miss.weight
    return best, best_start


def _fit(failed: float, good: float) -> float:
    """The log-likelihood of these calls under their own rate."""
    calls = failed + good
    return failed * log(failed / calls) + (good * log(good / calls) if good else 0)
