"""Which failures are one problem: by their reason, and across hosts that break together."""

from logwatch.detect.baselines import Account
from logwatch.detect.failing import spike
from logwatch.detect.priors import Prior
from logwatch.detect.tallies import Integration, Suspect
from logwatch.incidents.incident import short_id
from logwatch.times import MINUTE

POOL = "*"  # stands for the integration in the topic of a cause that has hit many
LEAST_PEERS = 2  # two hosts that fail alike may be chance
TOGETHER = 30 * MINUTE
# An outage shows as any of these, in any mix.
_DOWN = ("timeout", "network", "server_error", "outcome_unknown", "other")


def cause_of(reason: str, lenient: bool) -> str:
    """An agent's everyday slips in one place are one problem, whatever their reasons."""
    return "" if lenient else "down" if reason in _DOWN else reason


def topic_of(integration: str, of_model: bool, cause: str, place: str | None = None) -> str:
    """`place` is a job or a session, if it fails there alone."""
    return f"{'model ' * of_model}{integration}|{f'{short_id(place)}|' * bool(place)}{cause}"


def may_pool(account: Account, reason: str) -> bool:
    """Services have keys and quotas of their own, and share only the network."""
    is_cut_off = account.setting == "service" and reason == "network"
    return (account.setting == "host" or is_cut_off) and not account.integration.of_model


def peers(
    account: Account, prior: Prior, reason: str, began: float
) -> list[tuple[Integration, list[Suspect]]]:
    """The other integrations that began to fail alike at about that time, and still do."""
    found, cause = [], cause_of(reason, prior.lenient)
    for other in account.baseline.integrations.values():
        mode = other.whole.modes.get(prior.mender)
        is_alike = other.setting == account.setting and not other.of_model
        if mode and is_alike and other is not account.integration:
            run = [
                each
                for each in spike.in_a_row(other.whole, mode)
                if cause_of(each.reason, False) == cause and may_pool(account, each.reason)
            ]
            if run and abs(run[0].at - began) <= TOGETHER:
                found.append((other, run))
    return found
