"""The judged calls as a pandas DataFrame, for notebooks."""

import os
import time
import warnings
from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, get_args

from msgspec import to_builtins

from logwatch.errors import CannotTellError, SettingError
from logwatch.model import Kind
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.ownership import settings_in_force
from logwatch.pipeline.view import Query, open_view
from logwatch.report.records import CALL_COLUMNS, call_row, outcome_named, reason_named
from logwatch.store import queries
from logwatch.store.queries import AnyRecord

if TYPE_CHECKING:
    import pandas as pd

Names = str | Sequence[str]

_TYPES = {
    column: dtype
    for dtype, columns in {
        "category": "kind agent tool reason outcome source integration host model rule",
        "bool": "flagged failed unsafe_retry",
        "int64": "line",
        "Int64": "duration_ms status",
    }.items()
    for column in columns.split()
}


def load_calls(
    *paths: str | os.PathLike[str],
    since: str | date | None = None,
    until: str | date | None = None,
    agent: Names = (),
    tool: Names = (),
    failed: bool = False,
    unflagged: bool = False,
    reason: Names = (),
    outcome: Names = (),
    kind: Names = (),
    model: Names = (),
    conversation: Names = (),
    sender: Names = (),
    channel: Names = (),
    job: Names = (),
    config: str | os.PathLike[str] | None = None,
    partial: bool = False,
    now: float | None = None,
) -> "pd.DataFrame":
    """A row per call, oldest first, with the columns and filters of `logwatch calls`.

    Raises CannotTellError if a source cannot be read. With `partial` that is a warning, unless
    it leaves no call at all. `frame.attrs` says what was read and what was not.

        calls = logwatch.load_calls(since="7d", agent="shop-*")
        calls.groupby("tool", observed=True)["failed"].mean()
    """
    query = Query(
        paths=paths, since=_text(since), until=_text(until), agent=_list(agent), tool=_list(tool)
    )
    given = {"reason": reason, "outcome": outcome, "kind": kind, "model": model}
    given |= {"conversation": conversation, "sender": sender, "channel": channel, "job": job}
    wanted = {column: _list(names) for column, names in given.items()}
    for value in set(wanted["kind"]).difference(kinds := get_args(Kind)):
        raise SettingError(f"kind cannot be {value!r}; choose from {', '.join(kinds)}")
    try:
        wanted["outcome"] = [*map(outcome_named, wanted["outcome"])]
    except ValueError as error:
        raise SettingError(str(error)) from None
    wanted["reason"] = [*map(reason_named, wanted["reason"])]
    now = time.time() if now is None else now
    with open_view(settings_in_force(config), query, now, detect=False) as view:
        records = list(queries.matching(view.store, view.selection, failed, unflagged, wanted))
        any_call = bool(records) or any(queries.records(view.store, view.selection))
        unmatched = view.unmatched(**wanted)
    _own_up(view.coverage, any_call, partial, unmatched)
    frame = _frame(records)
    frame.attrs = {
        "read": view.coverage.in_words(),
        "unreadable": to_builtins(view.coverage.troubles),
        "skipped": to_builtins(view.coverage.skipped),
    }
    return frame


def _own_up(coverage: Coverage, any_call: bool, partial: bool, unmatched: list[str]) -> None:
    gaps = [f"cannot read {trouble}" for trouble in coverage.troubles]
    if gaps and not (partial and any_call):
        hint = ", or pass partial=True to load the rest" if any_call else ""
        raise CannotTellError("\n".join(gaps) + hint)
    gaps += unmatched
    if coverage.skipped:
        gaps.append("some entries were skipped; frame.attrs['skipped'] says where")
    if not any_call:
        gaps.append(f"no calls match; widen `since`, `agent` or `tool`. {coverage.in_words()}")
    if gaps:
        warnings.warn("\n".join(gaps), stacklevel=3)


def _frame(records: list[AnyRecord]) -> "pd.DataFrame":
    # Imported after the read, which may fork: numpy starts threads.
    import pandas as pd

    frame = pd.DataFrame(map(call_row, records), columns=CALL_COLUMNS, dtype=object)
    frame = frame.astype({column: _TYPES.get(column, "string") for column in CALL_COLUMNS})
    moments = pd.Series([round(record.call.at * 1000) for record in records], dtype="int64")
    frame["at"] = moments.astype("datetime64[ms]").dt.tz_localize("UTC")
    return frame


def _text(moment: str | date | None) -> str | None:
    return moment.isoformat() if isinstance(moment, date) else moment


def _list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
