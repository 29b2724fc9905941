"""A duration means one thing or is refused, wherever it is typed."""

import pytest

from logwatch.times import DAY
from tests.world import DONE, REFUSED


@pytest.mark.parametrize(
    ("typed", "cure"),
    [
        ("6M", "write 6min or 6mo"),
        ("6 M", "write 6min or 6mo"),
        ("6m", "write 6mo for months"),
        ("1440m", "write 1440mo for months"),
        ("1y6m", "write 6min or 6mo"),
        ("6m 2w", "write 6min or 6mo"),
        ("1.000 days", "write 1000 or 1.00"),
        ("23h", "give a day or more"),
        ("6 minutes", "give a day or more"),
        ("0d", "out of range"),
    ],
)
def test_a_doubtful_retention_is_refused_and_prunes_nothing(world, typed, cure):
    transcript = world.turn(REFUSED, DONE, ago=390 * DAY)
    assert len(world.calls()) == 1
    transcript.unlink()
    world.turn(REFUSED, DONE)
    path = world.configure(f"retention: {typed}")
    error = world.run("report", status=2).stderr
    assert f"{path}:1: " in error
    assert cure in error
    world.configure("retention: 2y")
    assert len(world.calls()) == 2


@pytest.mark.parametrize("typed", ["6mo", "6 Months", "26W", "0.500y", "4320h"])
def test_half_a_year_may_be_written_in_any_clear_way(world, typed):
    for days in (170, 190):
        world.turn(REFUSED, DONE, ago=days * DAY)
    world.configure(f"retention: {typed}")
    assert len(world.calls()) == 1


@pytest.mark.parametrize(
    "command", ["report --since 3M", "calls --until 3M", "mute --agent main --for 3M"]
)
def test_options_refuse_a_capital_m(world, command):
    world.turn(REFUSED, DONE)
    assert "write 3min or 3mo" in world.run(*command.split(), status=2).stderr


@pytest.mark.parametrize(("typed", "cure"), [("1M", "1min or 1mo"), ("0.01s", "out of range")])
def test_a_detection_rule_refuses_a_doubtful_duration(world, typed, cure):
    world.configure(f"detection: {{rules: [{{every: {typed}}}]}}")
    assert cure in world.run("report", status=2).stderr


@pytest.mark.parametrize("typed", ["90m", "1H30M", "89M 60S", "90 MIN AGO"])
def test_minutes_that_cannot_be_months_are_taken(world, typed):
    for minutes in (89, 91):
        world.turn(REFUSED, DONE, ago=minutes * 60)
    assert world.report("--since", typed)["totals"]["calls"] == 1
