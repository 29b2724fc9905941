"""A JSON line on stdout for each failure, once its turn has ended and its outcome is known."""

import sys
from typing import TYPE_CHECKING

from logwatch.pipeline.coverage import Coverage
from logwatch.report.formats import write_rows
from logwatch.report.records import CALL_COLUMNS, call_row
from logwatch.store import followers, queries
from logwatch.store.queries import Record, Selection

if TYPE_CHECKING:
    from logwatch.daemon.loop import Daemon

_FOLLOWER = "failure_log"


def log_failures(daemon: "Daemon", coverage: Coverage, _now: float) -> None:
    """Written before it is recorded, so a crash may repeat a line but loses none."""
    store = daemon.store
    if not daemon.setup.settings.config.metrics.log_failures:
        followers.unfollow(store, _FOLLOWER)
        return
    with followers.follow(store, _FOLLOWER, with_history=False) as news:
        if news:
            selection = Selection(coverage.agents, since=news.since / 1000)
            failures = queries.concluded(store, selection, news.after, news.through)
            write_rows(map(_line, failures), CALL_COLUMNS, "jsonl", sys.stdout)
            sys.stdout.flush()


def _line(record: Record) -> dict[str, object]:
    # A call that was written as text has no error to quote.
    blank = {"message": None} if record.reason == "never_ran" else {}
    return {"event": "failure"} | call_row(record) | blank
