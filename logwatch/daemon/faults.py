"""Says when the loop's own work fails, once, and again when it is over."""

import logging
import sqlite3

from logwatch.alerts import wording
from logwatch.alerts.delivery import Delivery
from logwatch.errors import LogwatchError
from logwatch.times import span

log = logging.getLogger(__name__)

GRACE = 30  # seconds; a lock passes sooner


class Faults:
    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        self.current: str | None = None
        self._since = 0.0
        self._told = False

    def note(self, error: Exception, now: float) -> None:
        if isinstance(error, sqlite3.Error):
            error = self._delivery.store.explain(error)
        expected = isinstance(error, LogwatchError | OSError)
        # What a bug's exception says may come from a transcript, and so stays in the log.
        bug = f"an unexpected {type(error).__name__}; the daemon's log has the details"
        words = str(error) if expected else bug
        if words != self.current:
            log.error("%s", words, exc_info=None if expected else error)
        self._since = min(self._since, now) if self.current else now
        self.current = words
        if not self._told and now - self._since >= GRACE:
            self._told = True
            body = f"Failures may go unnoticed until this is mended: {words}."
            self._delivery.shout(wording.notice("fault", "cannot work", body, "critical", now))

    def clear(self, now: float) -> None:
        """Raises if the store still fails."""
        if not self.current:
            return
        with self._delivery.store.transaction():
            # A pass with nothing to save succeeds even on a full disk.
            self._delivery.store.put("recovered_at", now)
            if self._told:
                body = f"It could not for {span(now - self._since)}, and has caught up."
                notice = wording.notice("fault", "works again", body, "critical", now, closes=True)
                self._delivery.post_notice(notice)
        log.info("working again")
        self.current, self._told = None, False
