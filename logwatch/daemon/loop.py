"""The daemon: read what is new, route the alerts, send them, and show signs of life."""

import logging
import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from logwatch.alerts import wording
from logwatch.alerts.composer import Composer
from logwatch.alerts.delivery import Delivery
from logwatch.alerts.destinations import LogDestination
from logwatch.alerts.dispatch import Dispatcher
from logwatch.alerts.pacing import Timer
from logwatch.config.delivery import Route
from logwatch.daemon import memory
from logwatch.daemon.digests import post_digests
from logwatch.daemon.failure_log import log_failures
from logwatch.daemon.faults import Faults
from logwatch.daemon.metrics import Exporter
from logwatch.daemon.passes import Pass
from logwatch.daemon.renewals import Renewals
from logwatch.daemon.sandbox import Openings
from logwatch.daemon.sdnotify import notify
from logwatch.daemon.setup import Edits, Setup
from logwatch.daemon.wakeups import Wakeups
from logwatch.errors import CannotTellError, SettingError
from logwatch.pipeline.catchup import Pipeline
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.view import View
from logwatch.store import pulse
from logwatch.store.connection import Store
from logwatch.store.queries import Selection

log = logging.getLogger(__name__)

TICK = 2.0  # seconds between two looks at the config, the outbox and the heartbeat
SETTLE = 0.2  # until the next look at a database that is being written
# Scans are spaced so that they take this share of a core, within these bounds in seconds.
SCAN_SHARE, SOONEST_SCAN, LATEST_SCAN = 0.002, 5.0, 60.0
FAREWELL = 25.0  # for the messages that are on their way at the end; the units wait for 30

# Runs after each pass, before the outbox is emptied. What it raises is reported as a fault.
AfterPass = Callable[[Pass], None]


class _Stopped(BaseException):
    """Leaves a long read between two batches."""


class Daemon:
    """Hold `pulse.only_daemon` while it lives. `run` is `step` with waiting in between."""

    def __init__(self, store: Store, load: Callable[[], Setup], clock: Callable[[], float]) -> None:
        self.store, self._load, self._clock = store, load, clock
        self.exporter, self.renewals = Exporter(store, clock), Renewals()
        self.after_pass: list[AfterPass] = [
            self.exporter.after_pass, self.renewals.after_pass, post_digests, log_failures,
        ]  # fmt: skip
        self.coverage: Coverage | None = None  # of the latest pass
        self.wakeups, self._openings = Wakeups(), Openings()
        self.delivery = Delivery(store, self.wakeups.ring)
        self.faults = Faults(self.delivery)
        self._stopping = self._reloading = self._bad_edit = self._enrolled = False
        self._tick, self._scan, self._watchdog = Timer(), Timer(), Timer()
        self._touched: Collection[str] = ()
        setup = load()
        self.exporter.configure(setup.settings)
        self._edits = Edits(setup.settings)
        self._adopt(setup)

    def stop(self) -> None:
        """Like `reload`, it is safe in a signal handler."""
        self._stopping = True
        self.wakeups.ring()

    def reload(self) -> None:
        self._reloading = True
        self.wakeups.ring()

    def run(self) -> None:
        # A first read may take longer than systemd waits for a start.
        notify("READY=1", "STATUS=Catching up")
        followed, tidying = None, Timer()
        with suppress(_Stopped):
            while not self._stopping:
                self.step()
                # A pass that searched no folder hands back the same list.
                if self.coverage and self.coverage.folders is not followed:
                    self.wakeups.follow(followed := self.coverage.folders)
                if tidying.due(now := self._clock()):
                    tidying.set(now, memory.EVERY)
                    memory.give_back(self.store)
                self.wakeups.wait(SETTLE if self._unsettled else TICK)
        notify("STOPPING=1")
        self.wakeups.close()
        self.delivery.finish(self._clock(), FAREWELL)
        log.info("stopped")

    def step(self) -> None:
        """Do all that is due. No fault ends the daemon, since it alone can tell of one."""
        now = self._clock()
        if ticked := self._tick.due(now):
            self._tick.set(now, TICK)
        self._feed_watchdog(now)
        try:
            if (ticked and self._edits.settled()) or self._reloading:
                self._reload(now)
            self._work(now)
            if ticked and self.setup.heartbeat and self._all_is_well():
                self.setup.heartbeat.beat(now)
        except Exception as error:
            self.faults.note(error, self._clock())
            self._scan.set(self._clock(), SOONEST_SCAN)
            notify(f"STATUS={self.faults.current}")
            self._deliver_anyway()

    @property
    def _unsettled(self) -> bool:
        return bool(self.coverage and self.coverage.unsettled and not self.faults.current)

    def _work(self, now: float) -> None:
        touched, incomplete = self.wakeups.take()
        if self._scan.due(now) or (incomplete and not self.faults.current):
            began = time.thread_time()
            self._pass(now, ())
            pause = (time.thread_time() - began) / SCAN_SHARE
            self._scan.set(now, min(max(pause, SOONEST_SCAN), LATEST_SCAN))
        elif self.faults.current:
            self._deliver_anyway()
            return
        elif touched or self._unsettled:
            self._pass(now, touched or self._touched)
        self._pump(self._clock())

    def _pass(self, now: float, touched: Collection[str]) -> None:
        self._touched = touched
        if not self._enrolled:
            self._dispatcher.enrol(now)
            self._enrolled = True
        self._pump(now)
        coverage = self.pipeline.catch_up(now, self._between_batches, touched=touched)
        if folder := self._openings.lost():
            log.warning("%s is new to the sandbox; stopping, for systemd to start it anew", folder)
            self.stop()
            return
        for trouble in coverage.troubles:
            if trouble.path == str(self.store.path):  # nothing was read or judged
                raise CannotTellError(str(trouble))
        self._dispatcher.dispatch(coverage.agents, now)
        self._log_changes(coverage)
        self.coverage = coverage
        view = View(self.pipeline, coverage, Selection(coverage.agents), now)
        for hook in self.after_pass:
            hook(Pass(view, self.setup, self.delivery))
        self.faults.clear(now)
        pulse.beat(self.store, self._clock())

    def _between_batches(self, _share: float | None) -> None:
        if self._stopping:
            raise _Stopped
        self._feed_watchdog(now := self._clock())
        self._pump(now)

    def _pump(self, now: float) -> None:
        self._dispatcher.follow_revisions()
        self.delivery.pump(now)

    def _feed_watchdog(self, now: float) -> None:
        if self._watchdog.due(now):
            self._watchdog.set(now, TICK)
            notify("WATCHDOG=1")

    def _deliver_anyway(self) -> None:
        """What waits in the outbox may get out even so, and the news of the fault must."""
        self.delivery.pump_unstored(now := self._clock())
        if self._enrolled:
            with suppress(sqlite3.Error):
                self.delivery.pump(now)

    def _all_is_well(self) -> bool:
        reads = self.coverage and not self.coverage.troubles and not self.faults.current
        return bool(reads) and not self.delivery.all_dead()

    def _reload(self, now: float) -> None:
        self._reloading = False
        notify("RELOADING=1")
        try:
            setup = self._load()
            if self._had_config and not setup.settings.path.exists():
                raise SettingError(f"{setup.settings.path} is gone; restore it, or restart")
            self.exporter.configure(setup.settings)
        except SettingError as error:
            log.error("%s. The old config and rules stay in force", error)
            self._bad_edit = True
            body = f"The old config and rules stay in force. {error}."
            self.delivery.post_notice(wording.notice("edit", "bad edit", body, "warning", now))
            return
        finally:
            notify("READY=1")
        log.info("reloaded the config and the rules")
        self._edits.follow(setup.settings)
        self._adopt(setup)
        if self._bad_edit:
            self._bad_edit, body = False, "The new config and rules are in force."
            self.delivery.post_notice(
                wording.notice("edit", "reloaded", body, "warning", now, True)
            )

    def _adopt(self, setup: Setup) -> None:
        settings, self.setup = setup.settings, setup
        self._had_config = settings.path.exists()
        self.pipeline = Pipeline(self.store, settings.config, setup.rulebook, settings.sources())
        self.pipeline.share = False
        composer = Composer(self.store, setup.rulebook, settings)
        if setup.destinations:
            log.info("alerts go to %s", ", ".join(setup.destinations))
            self.delivery.configure(setup.destinations, setup.routes, composer)
        else:
            log.warning("no destination is set, so alerts go to this log; `logwatch init` sets one")
            self.delivery.configure({"log": LogDestination()}, [Route(to=["log"])], composer)
        self._dispatcher = Dispatcher(self.store, self.delivery)
        self._enrolled, self._scan = False, Timer()

    def _log_changes(self, coverage: Coverage) -> None:
        def outline(each: Coverage) -> object:
            return each.agents, {*each.read}, len(each.troubles), len(each.skipped)

        before = self.coverage
        for each in coverage.troubles:
            if not before or each not in before.troubles:
                log.error("cannot read %s", each)
        if not before or outline(before) != outline(coverage):
            log.info("%s", coverage.in_words())
        if not self._touched:
            notify(f"STATUS={coverage.in_words()}")
