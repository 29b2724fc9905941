"""Success claimed over a failed call. The classifier found the claim; one is enough."""

from logwatch.calls import Failure, Severity
from logwatch.detect.priors import Prior


def severity_of(failure: Failure, prior: Prior) -> Severity:
    """Work that a customer believes done is urgent. A slip at the agent's own desk can wait."""
    if prior.lenient:
        return "warning"
    return "critical" if failure.acted or prior.severity == "critical" else "warning"
