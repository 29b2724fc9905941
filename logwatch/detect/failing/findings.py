"""What a test has found, and what that means for an impact."""

from msgspec import Struct

from logwatch.detect.baselines import Account
from logwatch.detect.failing import spike
from logwatch.detect.priors import Prior
from logwatch.detect.tallies import FailureMode, Suspect, Tally
from logwatch.incidents.incident import Impact
from logwatch.model import Call, IncidentKind, Severity, Verdict


class Finding(Struct):
    kind: IncidentKind
    severity: Severity
    tally: Tally
    suspects: list[Suspect]
    note: str = ""
    is_local: bool = False  # to one job or session


def takes_in(impact: Impact, tool: str, reason: str, prior: Prior) -> bool:
    """An outage takes in every tool. The agent's other slips go on as they always did."""
    if prior.mender == "agent":
        return reason == impact.reason and tool in impact.toll.tools
    return reason in impact.toll.reasons


def stands_alone(finding: Finding, account: Account, prior: Prior) -> bool:
    """The failures of one incident are no evidence for a second one with another cause."""
    fresh = sum(not each.charged for each in finding.suspects)
    if finding.tally is account.tally or fresh == len(finding.suspects):
        return fresh > 0
    return prior.mender == "operator" and fresh > 1


def is_news(finding: Finding, impact: Impact, account: Account) -> bool:
    """A tool or reason that nobody has heard of, and that has shown by itself that it fails."""
    if finding.tally is not account.tally or finding.severity == "info":
        return False
    latest, tools = finding.suspects[-1], impact.toll.tools
    # Whoever was told that a whole server is down needs no word of each further tool,
    # but does need to hear that the agent has begun to hide it.
    several = sum(tool in impact.known for tool in tools) > 1
    is_first_claim = finding.kind == "phantom" and impact.toll.phantoms == 1
    is_all_down = several and account.whole.last_success < impact.since and not is_first_claim
    return latest.reason not in impact.known or not (latest.tool in impact.known or is_all_down)


def phantom(
    call: Call,
    verdict: Verdict,
    account: Account,
    prior: Prior,
    mode: FailureMode,
    impact: Impact | None,
) -> Finding:
    """One claim is enough. It is urgent if a customer surely believes that work was done."""
    id, here = verdict.ref.id, (call.origin.session, call.turn)
    turn = [each for each in mode.suspects if (each.session, each.turn) == here]
    if not any(each.id == id for each in turn):
        counted = impact is not None and id in impact.toll.ids
        turn = [spike.suspect(account.tally, call, verdict, 0, counted)]
    matters = not prior.lenient and (verdict.acted or prior.severity == "critical")
    return Finding(
        "phantom", "critical" if matters and verdict.strong else "warning", account.tally, turn
    )
