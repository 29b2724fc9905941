"""After a change of judging, run `python -m benchmarks.golden` and read the diff."""

import pytest

from benchmarks.accuracy import CASES
from benchmarks.golden import GOLDEN, verdicts


@pytest.mark.parametrize("cases", sorted(CASES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_case_keeps_its_recorded_verdict(cases):
    assert verdicts(cases) == (GOLDEN / f"{cases.stem}.txt").read_text()
