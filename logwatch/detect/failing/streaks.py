"""One job or one session that fails turn after turn, while the others' successes hide it."""

from logwatch.detect.baselines import Account
from logwatch.detect.priors import Prior
from logwatch.detect.tallies import Suspect
from logwatch.incidents.incident import Impact
from logwatch.model import Call, Origin, Verdict
from logwatch.times import HOUR

MAX_PLACES, MAX_STREAKS, MAX_TURNS = 100, 10, 12
NIGHTLY = 6 * HOUR  # two runs so far apart are enough
RUNS, LEAST_TIME = 4, HOUR
MESSAGES = 3


# By place and by what has failed there since it last succeeded: a failure of each spoilt turn.
Streaks = dict[str, dict[str, list[Suspect]]]


def place_of(origin: Origin) -> str:
    return origin.job or origin.conversation or origin.session


def holds(impact: Impact, origin: Origin) -> bool:
    """Whether a call from there has to do with this impact."""
    return (impact.job or impact.conversation) in (None, place_of(origin))


def begin(streaks: Streaks, call: Call, account: Account) -> None:
    """Only a model fails because of its session. The latest entry of each table comes last."""
    if call.origin.job or account.integration.of_model:
        place, what = place_of(call.origin), _what(call)
        here = streaks[place] = streaks.pop(place, {})
        here[what] = here.pop(what, [])
        if len(here) > MAX_STREAKS:
            del here[next(iter(here))]
        if len(streaks) > MAX_PLACES:
            del streaks[next(iter(streaks))]


def count_success(streaks: Streaks, call: Call) -> None:
    if here := streaks.get(place := place_of(call.origin)):
        here.pop(_what(call), None)
        if not here:
            del streaks[place]


def count_turn(
    streaks: Streaks, call: Call, verdict: Verdict, failure: Suspect, prior: Prior, account: Account
) -> list[Suspect]:
    """Takes a failure whose turn has closed. Returns the streak, if that is now long enough."""
    turns = streaks.get(place_of(call.origin), {}).get(_what(call))
    if turns is None or not _spoils_its_turn(verdict, prior, account):
        return []
    if any((each.session, each.turn) == (failure.session, failure.turn) for each in turns):
        return []
    turns[:] = [*(each for each in turns[-MAX_TURNS:] if each.reason == failure.reason), failure]
    lasted, caution = failure.at - turns[0].at, account.caution
    if call.origin.job:
        # Two records that are missing are two slips, unless they are the same.
        is_lookup = verdict.reason == "not_found" and prior.mender == "agent"
        if is_lookup and len({each.signature for each in turns[-2:]}) > 1:
            return []
        is_long = len(turns) >= RUNS * caution and lasted >= LEAST_TIME
        return turns if is_long or (lasted >= NIGHTLY and len(turns) >= 2 * caution) else []
    # A busy provider turns one session away by chance, but hardly finds fault with its requests.
    is_its_own = verdict.reason in ("invalid_input", "blocked")
    modes = account.tally.modes.values()
    others_fail = any(
        each.at > turns[0].at and each.session not in {turn.session for turn in turns}
        for mode in modes
        for each in mode.suspects
    )
    needed = MESSAGES - (prior.mender == "operator") if is_its_own else MESSAGES + 1
    others_work = failure.good > turns[0].good and not others_fail
    return turns if len(turns) >= needed * caution and (is_its_own or others_work) else []


def are_all_its_own(streaks: Streaks, call: Call, suspects: list[Suspect]) -> bool:
    """Whether these failures, of more than one turn, all come from the place of this one."""
    earlier = {(each.session, each.turn) for each in suspects} - {(call.origin.session, call.turn)}
    here = streaks.get(place_of(call.origin), {}).values()
    return bool(earlier) and earlier <= {(e.session, e.turn) for turns in here for e in turns}


def _spoils_its_turn(verdict: Verdict, prior: Prior, account: Account) -> bool:
    """Jobs look for files and records that are not there every night, and carry on."""
    if verdict.outcome == "recovered" or account.setting in ("invented", "unbacked"):
        return False
    if prior.mender != "agent" or account.setting == "job":
        return True
    is_admitted = verdict.outcome == "acknowledged"
    return account.setting != "workspace" and (is_admitted or (verdict.acted and not prior.lenient))


def _what(call: Call) -> str:
    """A turn that any model has answered is not spoilt."""
    return "" if call.stream.kind == "model" else call.host or call.program or call.stream.tool
