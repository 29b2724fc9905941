"""The detectors, in the order in which they hear of a call."""

from typing import Any

from logwatch.detect.blind import Blind
from logwatch.detect.failing.detector import Failing
from logwatch.detect.protocol import Detector
from logwatch.detect.silence import Silence
from logwatch.detect.zero_errors import ZeroErrors

DETECTORS: dict[str, type[Detector[Any]]] = {
    each.name: each for each in (Failing, ZeroErrors, Silence, Blind)
}
