"""Offers the metrics to Prometheus, on a port or in a file. With neither, it costs nothing."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from logwatch.alerts.pacing import Timer
from logwatch.config import places
from logwatch.config.metrics import Metrics
from logwatch.config.settings import Settings
from logwatch.daemon.passes import Pass
from logwatch.errors import SettingError
from logwatch.incidents.incident import Impact
from logwatch.pipeline.coverage import Coverage
from logwatch.store import counters
from logwatch.store.connection import Store

if TYPE_CHECKING:
    from wsgiref.simple_server import WSGIServer

    from prometheus_client import CollectorRegistry, Metric

log = logging.getLogger(__name__)

REWRITE = 10  # seconds; the text file is written no more often


class Exporter:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self._store, self._clock = store, clock
        self._wanted = Metrics()
        self._server: WSGIServer | None = None
        self._file: Path | None = None
        self._rewrite, self._file_error = Timer(), ""
        # Until the history is counted there is no counter, or it would show as a burst of calls.
        self._coverage: Coverage | None = None
        self._impacts: list[Impact] = []
        self._read_at = 0.0

    def configure(self, settings: Settings) -> None:
        """Raises SettingError, and then goes on as before."""
        wanted, file = settings.config.metrics, None
        if wanted.textfile:
            file = places.absolute(wanted.textfile, settings.path.parent)
            if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
                raise SettingError(
                    f"{settings.path}: cannot write the metrics into {file.parent}; "
                    "create that folder, and let this user and its unit write there"
                )
        if wanted.listen != self._wanted.listen:
            try:
                self._listen(wanted.listen)
            except (OSError, UnicodeError) as error:
                with suppress(OSError):
                    self._listen(self._wanted.listen)
                problem = getattr(error, "strerror", "no such host")
                raise SettingError(
                    f"{settings.path}: cannot serve the metrics: {problem}; "
                    "give 'listen' a free port, on an address of this machine"
                ) from None
        if self._file and file != self._file:
            with suppress(OSError):
                self._file.unlink()  # left there, it would look like a daemon that has died
        self._wanted, self._file, self._rewrite = wanted, file, Timer()

    def after_pass(self, done: Pass) -> None:
        if not (self._server or self._file):
            return
        coverage, now = done.view.coverage, done.view.now
        counters.catch_up(self._store, coverage.agents, self._wanted.max_tools)
        self._impacts = done.view.monitor.ledger.impacts()
        self._coverage, self._read_at = coverage, now
        if self._file and self._rewrite.due(now):
            self._rewrite.set(now, REWRITE)
            self._write(self._file)

    def close(self) -> None:
        self._listen(None)

    def _measure(self, now: float | None) -> list["Metric"]:
        """A scrape comes on a thread of its own, and so needs its own connection."""
        from logwatch.daemon import series

        metrics = list(series.of_reading(self._read_at, now))
        if coverage := self._coverage:
            metrics.append(series.of_incidents(self._impacts))
            with Store(self._store.path) as store, store.transaction("DEFERRED"):
                metrics += series.of_store(store, coverage)
        return metrics

    def _listen(self, address: tuple[str, int] | None) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None
        if address:
            from prometheus_client import start_http_server

            host, port = address
            registry = _registry(lambda: self._measure(self._clock()))
            self._server, _ = start_http_server(port, host, registry)
            log.info("metrics are served on %s, port %d", host, port)

    def _write(self, file: Path) -> None:
        """A failure must not hold up alerts. Prometheus notices a stale file."""
        from prometheus_client import generate_latest

        draft, error = file.with_suffix(".new"), ""
        try:
            draft.write_bytes(generate_latest(_registry(lambda: self._measure(None))))
            draft.chmod(0o644)  # the node exporter is another user, and the unit's umask is strict
            draft.replace(file)
        except OSError as problem:
            error = f"cannot write {file}: {problem.strerror}; check its folder and disk"
        if error and error != self._file_error:
            log.error("%s", error)
        self._file_error = error


def _registry(measure: Callable[[], list["Metric"]]) -> "CollectorRegistry":
    from prometheus_client.registry import Collector, CollectorRegistry

    class Measured(Collector):
        def collect(self) -> list["Metric"]:
            return measure()

    registry = CollectorRegistry()
    registry.register(Measured())
    return registry
