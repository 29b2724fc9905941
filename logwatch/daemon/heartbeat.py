"""Pings a URL, so that another service notices when logwatch stops working."""

import logging
from pathlib import Path

from logwatch.alerts.destinations import DeliveryError, silence_libraries
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.config import delivery
from logwatch.errors import SettingError

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, wanted: delivery.Heartbeat, config: Path) -> None:
        self._url, self._every = wanted.reveal(config), wanted.every
        if not self._url.lower().startswith(("http://", "https://")):
            raise SettingError(f"{config}: the heartbeat is no web address; start it with https://")
        self.task: BackgroundTask | None = None
        self._timer = Timer()
        self._error: str | None = None

    def beat(self, now: float) -> None:
        """Call it often, but only while all is well."""
        if not self._timer.due(now) or (self.task and not self.task.over()):
            return
        if self.task and self.task.error != self._error:
            self._error = self.task.error
            log.warning("heartbeat: %s", self._error or "it gets through again")
        self._timer.set(now, self._every)
        self.task = BackgroundTask(self.ping)

    def ping(self) -> None:
        import requests

        silence_libraries()
        with requests.get(self._url, timeout=10, stream=True) as answer:
            if not answer.ok:
                raise DeliveryError(f"HTTP {answer.status_code}")
