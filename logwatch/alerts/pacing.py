"""Waiting, for a loop that must not block and whose clock may jump."""

import threading
import time
from collections.abc import Callable

from logwatch.alerts.causes import DeliveryError, NoAnswerError

PATIENCE = 120  # seconds; a server can keep a connection alive for ever without answering


class Timer:
    """Due at first. A clock that is set back makes it due too, and never prolongs the wait."""

    def __init__(self) -> None:
        self._from = self._until = 0.0

    def set(self, now: float, seconds: float) -> None:
        self._from, self._until = now, now + seconds

    def due(self, now: float) -> bool:
        return not self._from <= now < self._until


class BackgroundTask:
    """Runs on a thread of its own, which never keeps the process from ending."""

    def __init__(self, work: Callable[[], None], wake: Callable[[], None] = lambda: None) -> None:
        self.error: DeliveryError | None = NoAnswerError("timed out waiting for the answer")
        self._ended = threading.Event()
        self._deadline = time.monotonic() + PATIENCE
        threading.Thread(target=self._run, args=(work, wake), daemon=True).start()

    def over(self, wait: float = 0) -> bool:
        return self._ended.wait(wait) or time.monotonic() >= self._deadline

    def _run(self, work: Callable[[], None], wake: Callable[[], None]) -> None:
        try:
            work()
            self.error = None
        except DeliveryError as error:
            self.error = error
        except Exception as error:
            self.error = DeliveryError(type(error).__name__, "unclear")  # its text may hold the URL
        self._ended.set()
        wake()
