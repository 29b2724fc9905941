"""Alertmanager as a destination: an alert for each agent that an incident hits.

It knows an alert by its labels, and ends one that it has not heard of for `resolve_timeout`. So
the daemon renews what is open, and an alert whose labels change is ended under its old ones.
"""

import re
import threading
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from logwatch.alerts.destinations import DeliveryError, defused, silence_libraries
from logwatch.config.places import host
from logwatch.store.outbox import Message
from logwatch.times import DAY, iso

DEFAULT_PORT = 9093
_Labels = dict[str, str]
_Key = tuple[str, str]  # the incident and the agent


class AlertmanagerDestination:
    groups = False

    def __init__(self, url: str) -> None:
        """Raises ValueError."""
        silence_libraries()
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
        self._lock = threading.Lock()  # a renewal must not overtake the end of its alert

    def send(self, message: Message) -> None:
        with self._lock:
            self._post(list(self._alerts(message)))
            self._firing |= self._labels_of(message)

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
        """Without `endsAt` an alert fires, for as long as Alertmanager's own clock says."""
        ended = {"endsAt": iso(message.at)}
        if not message.alert:
            # Nothing renews a notice. A grave one has a closing message; a test has none.
            lasting = {} if message.severity == "info" else {"endsAt": iso(message.at + DAY)}
            labels = {"alertname": "LogwatchNotice", "topic": message.key}
            labels["severity"] = message.severity
            yield self._alert(message, labels, ended if message.closes else lasting)
            return
        starts = {
            each.agent: min(each.since, message.at) for each in message.alert.incident.impacts
        }
        for key, labels in self._labels_of(message).items():
            before = self._firing.get(key, labels)
            if message.alert.event == "resolved" or before != labels:
                yield self._alert(message, before, ended)
            if message.alert.event != "resolved":
                yield self._alert(message, labels, {"startsAt": iso(starts[key[1]])})

    def _alert(self, message: Message, labels: _Labels, times: dict[str, str]) -> dict[str, Any]:
        return times | {
            "labels": {name: value for name, value in (self._labels | labels).items() if value},
            "annotations": {
                "summary": defused(message.title),
                "description": defused(message.body),
            },
        }

    def _post(self, alerts: list[dict[str, Any]]) -> None:
        import requests

        try:
            # A redirect would turn the POST into a GET, which succeeds and sends nothing.
            answer = requests.post(self._url, json=alerts, timeout=10, allow_redirects=False)
        except requests.RequestException:
            raise DeliveryError("no connection") from None
        if not 200 <= answer.status_code < 300:
            raise DeliveryError(f"HTTP {answer.status_code}")
