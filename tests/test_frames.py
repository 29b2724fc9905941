"""`logwatch.load_calls`, as a notebook uses it."""

import subprocess
import sys
from datetime import UTC, datetime

import pytest

import logwatch
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY


@pytest.fixture
def week(world):
    world.turn(CREATED, DONE, ago=3 * 86400)
    world.turn(REFUSED, DONE, ago=900)
    world.turn("HTTP 429: Too Many Requests", SORRY, tool="shop__get", agent="shop", flagged=True)
    return world


def test_rows_are_those_of_the_calls_command(week):
    frame = logwatch.load_calls(since="all", now=week.now)
    listed = week.calls()
    assert list(frame) == list(listed[0])
    for column in ("id", "agent", "tool", "failed", "flagged", "source", "line"):
        assert list(frame[column]) == [call[column] for call in listed]
    assert list(frame["at"]) == [datetime.fromisoformat(call["at"]) for call in listed]
    assert list(frame["status"].fillna(0)) == [0, 401, 429]


def test_columns_have_their_types_with_or_without_rows(week):
    full = logwatch.load_calls(now=week.now)
    empty = logwatch.load_calls(now=week.now, reason="timeout")
    assert (len(full), len(empty)) == (2, 0)
    types = full.dtypes.astype(str).to_dict()
    assert empty.dtypes.astype(str).to_dict() == types
    assert [types[name] for name in ("at", "reason", "failed", "status")] == [
        "datetime64[ms, UTC]", "category", "bool", "Int64",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("filters", "tools"),
    [
        ({"agent": "sh*"}, ["shop__get"]),
        ({"tool": [CRM]}, [CRM, CRM]),
        ({"failed": True}, [CRM, "shop__get"]),
        ({"unflagged": True}, [CRM]),
        ({"outcome": "acknowledged"}, ["shop__get"]),
        ({"until": datetime(2026, 3, 3, tzinfo=UTC)}, [CRM]),
    ],
)
def test_filters(week, filters, tools):
    assert list(logwatch.load_calls(week.state, now=week.now, **filters)["tool"]) == tools


@pytest.mark.parametrize("partial", [False, True])
def test_nothing_to_read_is_an_error(world, partial):
    with pytest.raises(logwatch.CannotTellError, match=r"\.openclaw.*OPENCLAW_STATE_DIR"):
        logwatch.load_calls(partial=partial)


def test_an_unreadable_source_is_an_error_unless_a_part_is_asked_for(week):
    paths = week.state, week.home / "unmounted"
    with pytest.raises(logwatch.CannotTellError, match=r"unmounted.*partial=True"):
        logwatch.load_calls(*paths, now=week.now)
    with pytest.warns(UserWarning, match="cannot read .*unmounted"):
        frame = logwatch.load_calls(*paths, partial=True, now=week.now)
    assert len(frame) == 3
    assert [each["path"] for each in frame.attrs["unreadable"]] == [str(paths[1])]


def test_skipped_lines_and_an_empty_period_are_warned_of(week):
    with week.turn(CREATED, DONE).open("a") as file:
        file.write("{torn\n")
    with pytest.warns(UserWarning, match=r"(?s)skipped.*no calls match.*Read: 2 agents"):
        frame = logwatch.load_calls(since="10s", now=week.now)
    assert frame.empty
    assert frame.attrs["skipped"][0]["entries"] == 1


def test_a_mistyped_filter_is_refused(week):
    with pytest.raises(logwatch.CannotTellError, match="choose from main, shop"):
        logwatch.load_calls(agent="shpo", now=week.now)
    with pytest.raises(logwatch.SettingError, match="is not a time"):
        logwatch.load_calls(since="soon")
    with pytest.raises(logwatch.SettingError, match=r"choose from .*phantom"):
        logwatch.load_calls(outcome="fantom")


def test_importing_it_does_not_load_pandas():
    code = "import sys; from logwatch import load_calls; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
