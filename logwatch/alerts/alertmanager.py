"""Alertmanager as a destination: an alert for each agent that an incident hits.

It knows an alert by its labels, and ends one that it has not heard of for `resolve_timeout`. So
the daemon renews what is open, and an alert whose labels change is ended under its old ones.
"""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from logwatch.alerts import causes, library_logs
from logwatch.alerts.destinations import ANSWER_TIMEOUT, CONNECT_TIMEOUT, ROOMY, defused
from logwatch.config.places import host
from logwatch.incidents.incident import CLOSURES
from logwatch.store.outbox import Message
from logwatch.times import DAY, MINUTE, iso

DEFAULT_PORT = 9093
LINGER = 5 * MINUTE  # longer than any usual `group_wait`
_Labels = dict[str, str]
_Key = tuple[str, str]  # the incident and the agent


class AlertmanagerDestination:
    groups, pages, room = False, True, ROOMY

    def __init__(self, url: str) -> None:
        """Raises ValueError."""
        library_logs.keep_private()
        try:
            parts = urlsplit(url)
            place, secure = parts.netloc, parts.scheme.endswith("s")
            if parts.port is None and not secure:
                place += f":{DEFAULT_PORT}"
            self._labels = {"host": host()} | dict(parse_qsl(parts.query, strict_parsing=True))
            usable = parts.hostname and all(
                re.fullmatch(r"[A-Za-z]\w*", n, re.A) for n in self._labels
            )
        except ValueError:
            usable = False
        if not usable:
            raise ValueError("write it as alertmanager://HOST:PORT, with any labels as ?team=ops")
        prefix = parts.path.rstrip("/").removesuffix("/api/v2/alerts")
        self._url = f"{'https' if secure else 'http'}://{place}{prefix}/api/v2/alerts"
        self._firing: dict[_Key, _Labels] = {}
        self._late: set[str] = set()  # incidents whose latest news came in a backlog
        self._lock = threading.Lock()  # a renewal must not overtake the end of its alert

    def send(self, message: Message) -> None:
        with self._lock:
            self._post(list(self._alerts(message)))
            self._firing |= self._labels_of(message)
            self._late.discard(message.key)
            if message.delayed and not message.closes:
                self._late.add(message.key)

    def renew(self, messages: Sequence[Message]) -> None:
        """Takes all that is open."""
        with self._lock:
            if alerts := [alert for message in messages for alert in self._alerts(message)]:
                self._post(alerts)
            self._firing = {k: v for each in messages for k, v in self._labels_of(each).items()}

    def _labels_of(self, message: Message) -> dict[_Key, _Labels]:
        return {
            (message.key, impact.agent): {
                "alertname": "LogwatchIncident",
                "agent": impact.agent,
                "kind": impact.kind,
                "integration": defused(impact.integration),
                "reason": impact.reason or "",
                "severity": impact.severity,
            }
            for impact in (message.alert.incident.impacts if message.alert else [])
        }

    def _alerts(self, message: Message) -> Iterator[dict[str, Any]]:
        """No time lies in the past, or Alertmanager would notify without waiting for other hosts.

        It fills in what is left out by its own clock: a start now, and an end after its timeout.
        """
        now = time.time()  # not the daemon's clock, which a drill sets back

        def ending(seconds: float) -> dict[str, str]:
            return {"startsAt": iso(now), "endsAt": iso(now + seconds)}

        # What ends as soon as it has begun notifies nobody.
        ended = ending(LINGER if message.delayed and message.key in self._late else 0)
        if not message.alert:
            # Nothing renews a notice, so a grave one is given a day for its closing message.
            lasting = {"startsAt": iso(now)} if message.severity == "info" else ending(DAY)
            labels = {"alertname": "LogwatchNotice", "topic": message.key}
            labels["severity"] = message.severity
            yield self._alert(message, labels, ended if message.closes else lasting)
            return
        for key, labels in self._labels_of(message).items():
            before = self._firing.get(key, labels)
            if message.alert.event in CLOSURES:
                yield self._alert(message, before, ended)
                continue
            if before != labels:
                yield self._alert(message, before, ending(0))
            yield self._alert(message, labels, {})

    def _alert(self, message: Message, labels: _Labels, times: dict[str, str]) -> dict[str, Any]:
        labels = labels | ({"drill": "true"} if message.drill else {})
        return times | {
            "labels": {name: value for name, value in (self._labels | labels).items() if value},
            "annotations": {
                "summary": defused(message.title),
                "description": defused(message.body),
            },
        }

    def _post(self, alerts: list[dict[str, Any]]) -> None:
        import requests

        timeout = (CONNECT_TIMEOUT, ANSWER_TIMEOUT)
        try:
            # A redirect would turn the POST into a GET, which succeeds and sends nothing.
            answer = requests.post(self._url, json=alerts, timeout=timeout, allow_redirects=False)
        except requests.RequestException as error:
            raise causes.from_exception(error) from None
        if not 200 <= answer.status_code < 300:
            raise causes.from_status(answer.status_code)
