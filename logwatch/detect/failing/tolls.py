"""Charges failed calls to an impact, and counts the successes that speak for its end."""

from logwatch.detect.baselines import MAX_INTEGRATIONS, MAX_TOOLS
from logwatch.detect.tallies import Integration, Suspect
from logwatch.incidents.incident import Impact
from logwatch.model import Call, Verdict
from logwatch.times import HOUR

MAX_IDS = 100
QUIET = 6 * HOUR  # failures that return after this long are news


def charge(impact: Impact, on: Integration, suspects: list[Suspect], successes: int) -> None:
    """Add failures, with the successes that came between."""
    toll, latest = impact.toll, suspects[-1].at
    toll.failed += len(suspects)
    toll.calls += len(suspects)
    if latest >= impact.last_at:
        if latest - impact.last_at >= QUIET and impact.told and impact.severity != "info":
            impact.news = "reminder" if suspects[-1].tool in impact.known else "spread"
        toll.calls += successes
        impact.last_at = on.last_trouble = latest
        impact.recovery.successes = impact.recovery.proof = 0
    impact.since, impact.dormant = min(impact.since, suspects[0].at), False
    for each in suspects:
        toll.unflagged += each.unflagged
        if each.tool in toll.tools or len(toll.tools) < MAX_TOOLS:
            toll.tools[each.tool] = toll.tools.get(each.tool, 0) + 1
        if each.reason not in toll.reasons:
            toll.reasons.append(each.reason)
    if on.name not in toll.integrations and len(toll.integrations) < MAX_INTEGRATIONS:
        toll.integrations.append(on.name)
        on.impacts += 1
    # Of so many, the baseline forgets some, and their successes would go unnoticed.
    is_crowd = len(toll.integrations) >= MAX_INTEGRATIONS
    impact.recovery.unproven = frozenset() if is_crowd else impact.recovery.unproven | {on.name}
    impact.tool = max(toll.tools, key=toll.tools.__getitem__)
    is_general = impact.setting == "job" or not (impact.job or impact.conversation)
    if is_general and (tally := on.tools.get(impact.tool)):
        toll.last_success = tally.last_success or None
    toll.ids = [*toll.ids, *(each.id for each in suspects)][-MAX_IDS:]


def convict(impact: Impact, on: Integration, suspects: list[Suspect], successes: int) -> None:
    """Charge failures that were counted as usual, lest an outage become its own baseline."""
    ids = {each.id for each in suspects}
    for tally in on.tallies():
        for mode in tally.modes.values():
            for each in mode.suspects:
                if each.id in ids and not each.charged:
                    each.charged, tally.failed = True, max(tally.failed - 1, 0)
    charge(impact, on, suspects, successes)


def quote(impact: Impact, verdict: Verdict) -> None:
    if verdict.reason == impact.reason:
        toll = impact.toll
        toll.latest, toll.status, toll.remedy = verdict.ref, verdict.status, verdict.remedy


def credit(impact: Impact, on: Integration, call: Call) -> bool:
    """Returns whether this success speaks for the impact's end."""
    tool, toll = call.stream.tool, impact.toll
    if tool not in toll.tools or call.at <= impact.last_at:
        return False
    impact.recovery.unproven -= {on.name}
    impact.recovery.successes += 1
    impact.recovery.proof += tool == impact.tool
    if tool == impact.tool:
        toll.last_success = max(toll.last_success or 0, call.at)
    return True


def release(integration: Integration, lasting: list[Impact]) -> None:
    """Forget the failures of impacts that have ended, or they would open the next one."""
    reasons = {reason for impact in lasting for reason in impact.toll.reasons}
    for tally in integration.tallies():
        for mode in tally.modes.values():
            mode.suspects = [s for s in mode.suspects if not s.charged or s.reason in reasons]
