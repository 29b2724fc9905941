"""A JSON line on stdout for each failure, once its turn has ended and its outcome is known."""

import sys
from collections.abc import Iterable, Iterator

from logwatch.daemon.passes import Pass
from logwatch.model import Revision
from logwatch.report.formats import write_rows
from logwatch.report.records import CALL_COLUMNS, call_row
from logwatch.store import feed, positions, queries
from logwatch.store.connection import Store
from logwatch.store.queries import Record


def log_failures(done: Pass) -> None:
    """Written before it is recorded, so a crash may repeat a line but loses none."""
    store = done.view.store
    if not done.setup.settings.config.metrics.log_failures:
        positions.forget(store, "failure_log")
        return
    with positions.follow(store, "failure_log", with_history=False) as news:
        if news:
            changes = feed.changes(store, done.view.coverage.agents, news)
            write_rows(_lines(store, changes), CALL_COLUMNS, "jsonl", sys.stdout)
            sys.stdout.flush()


def _lines(store: Store, changes: Iterable[feed.Change]) -> Iterator[dict[str, object]]:
    for each in changes:
        if isinstance(each, Revision) and each.new_outcome:
            record = Record(each.call, each.after, queries.source_of(store, each.call))
            yield {"event": "failure"} | call_row(record)
