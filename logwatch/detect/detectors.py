"""The detectors, in the order in which they hear of a call."""

from typing import Any

from logwatch.detect.blind import Blind
from logwatch.detect.bounces import Bounces
from logwatch.detect.failing.detector import Failing
from logwatch.detect.fallback import Fallback
from logwatch.detect.protocol import Detector
from logwatch.detect.runs import FailedRuns
from logwatch.detect.slow import Slow
from logwatch.detect.spinning import Spinning
from logwatch.detect.stopped.agents import Silence
from logwatch.detect.stopped.channels import QuietChannels
from logwatch.detect.stopped.integrations import Dropped
from logwatch.detect.stopped.jobs import MissedJobs
from logwatch.detect.zero_errors import ZeroErrors

DETECTORS: dict[str, type[Detector[Any]]] = {
    each.name: each
    for each in (
        Failing, FailedRuns, Bounces, Spinning, Slow, Fallback, ZeroErrors,
        Silence, MissedJobs, QuietChannels, Dropped, Blind,
    )
}  # fmt: skip
