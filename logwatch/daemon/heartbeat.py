"""Pings a URL, so that another service notices when logwatch stops working."""

import logging
import re
from pathlib import Path
from urllib.parse import urlsplit

from logwatch.alerts import causes, library_logs
from logwatch.alerts.causes import DeliveryError
from logwatch.alerts.destinations import CONNECT_TIMEOUT
from logwatch.alerts.pacing import BackgroundTask, Timer
from logwatch.config import delivery
from logwatch.errors import SettingError

log = logging.getLogger(__name__)

# With these, and the status 200, healthchecks.io says that it has ignored the ping.
_IGNORED = re.compile(rb"OK \((not found|rate limited)\)")


class Heartbeat:
    def __init__(self, wanted: delivery.Heartbeat, config: Path) -> None:
        self._url, self._every = wanted.reveal(config), wanted.every
        if not self._url.lower().startswith(("http://", "https://")):
            raise SettingError(f"{config}: the heartbeat is no web address; start it with https://")
        self.task: BackgroundTask | None = None
        self._timer = Timer()
        self._error = ""

    def beat(self, now: float) -> None:
        """Call it often, but only while all is well."""
        if not self._timer.due(now) or (self.task and not self.task.over()):
            return
        if self.task and (error := str(self.task.error or "")) != self._error:
            self._error = error
            log.warning("heartbeat: %s", self._error or "it gets through again")
        self._timer.set(now, self._every)
        self.task = BackgroundTask(self.ping)

    def ping(self) -> None:
        import requests

        library_logs.keep_private()
        try:
            with requests.get(self._url, timeout=CONNECT_TIMEOUT, stream=True) as answer:
                start = next(answer.iter_content(100), b"")
        except requests.RequestException as error:
            raise causes.from_exception(error) from None
        if answer.status_code >= 300:
            raise causes.from_status(answer.status_code)
        if ignored := _IGNORED.match(start):
            raise DeliveryError(f"the monitor ignored the ping: {ignored[1].decode()}")
        paths = {urlsplit(each.url).path.rstrip("/") for each in (*answer.history, answer)}
        if len(paths) > 1 and "html" in answer.headers.get("Content-Type", ""):
            raise DeliveryError("it redirects to a web page, perhaps a login")
