"""Plays a made-up phantom success, and then its end, to a real daemon in a scratch folder."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from logwatch.alerts.causes import DeliveryError
from logwatch.alerts.destinations import Destination
from logwatch.alerts.pacing import PATIENCE
from logwatch.alerts.trial import MAY_BE_OPEN
from logwatch.config.settings import Config, Source
from logwatch.daemon.loop import Daemon
from logwatch.daemon.setup import Setup
from logwatch.detect.failing.resolution import HOLD
from logwatch.errors import CannotTellError
from logwatch.samples.writer import Session
from logwatch.store import pulse
from logwatch.store.connection import Store
from logwatch.store.outbox import Message
from logwatch.times import MINUTE

TOOL = "drill__create_work_order"
_ACTS = {
    "alert": '{"status":401,"error":"invalid_api_key"}',
    "closing message": '{"id":"WO-1","status":"open"}',
}
_PAUSE = HOLD + MINUTE  # on the drill's own clock, which ends at the present


class _Marked:
    """Keeps a failure from the daemon, which would hold the closing message back for a retry."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self.groups, self.pages, self.room = False, destination.pages, destination.room
        self.errors: list[str | None] = []  # of each message

    def send(self, message: Message) -> None:
        body = f"A drill: nothing is broken, and there is nothing to do.\n{message.body}"
        marked = replace(message, title=f"[DRILL] {message.title}", body=body, drill=True)
        left_open = f"; {MAY_BE_OPEN}" * (self.pages and self.errors == [None])
        self.errors.append(f"no answer{left_open}")
        try:
            self._destination.send(marked)
            self.errors[-1] = None
        except DeliveryError as error:
            self.errors[-1] = f"{error}{left_open}"


def rehearse(setup: Setup, agent: str, now: float) -> Iterator[tuple[str, str, str | None]]:
    """Yields each message, a destination that a route chose for it, and the error if any."""
    label, _, name = agent.rpartition("/")
    marked = {name: _Marked(each) for name, each in setup.destinations.items()}
    with TemporaryDirectory(prefix="logwatch-drill-") as scratch:
        # No more of the config than this: its port and its files are the real daemon's.
        state, detection = Path(scratch, "openclaw"), setup.settings.config.detection
        config = Config(sources=[Source(str(state), label)], detection=replace(detection, rules=[]))
        settings = replace(setup.settings, config=config)
        setup = replace(setup, settings=settings, destinations=marked, heartbeat=None)
        with Store(Path(scratch, "store.sqlite")) as store, pulse.only_daemon(store):
            clock = [now - 2 * _PAUSE]
            daemon = Daemon(store, lambda: setup, lambda: clock[0])
            daemon.after_pass.clear()
            for number, (act, result) in enumerate(_ACTS.items(), 1):
                clock[0] += _PAUSE
                _turn(f"drill-{number}", result, clock[0]).save(state, name)
                daemon.step()
                daemon.delivery.finish(clock[0], PATIENCE)
                if daemon.faults.current:
                    raise CannotTellError(daemon.faults.current)
                for destination, each in marked.items():
                    if len(each.errors) == number:
                        yield act, destination, each.errors[-1]


def _turn(id: str, result: str, now: float) -> Session:
    session = Session(id, now - 5)
    session.user("Please open a work order for unit 4B.")
    session.call(TOOL, {"unit": "4B"}, result)
    session.reply("Done, work order created.")
    return session
