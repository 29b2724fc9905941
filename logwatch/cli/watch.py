"""`logwatch watch`."""

import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.config import owners
from logwatch.config.settings import load_settings
from logwatch.daemon.loop import Daemon
from logwatch.daemon.setup import Setup, load_setup
from logwatch.pipeline.ownership import open_store
from logwatch.store import pulse
from logwatch.text import printable

_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}  # syslog's


@click.command()
@config_option
@pass_context
def watch(context: Context) -> None:
    """Follow the transcripts and send alerts, in the foreground. The log goes to stderr.

    SIGTERM stops it. Edits to the config and the rules apply by themselves, or at once on SIGHUP.

    \b
    Example:
      LOGWATCH_NOTIFY=ntfys://ntfy.sh/my-secret-topic logwatch watch
    """
    store = open_store(load_settings(context.config), daemon=True)

    def load() -> Setup:
        setup = load_setup(load_settings(context.config))
        assert store.path
        owners.claim(store.path, setup.settings.owner(daemon=True))  # its sources may have changed
        return setup

    with _logging(), store, pulse.only_daemon(store):
        daemon = Daemon(store, load, context.clock)
        signal.signal(signal.SIGTERM, lambda *_: daemon.stop())
        signal.signal(signal.SIGINT, lambda *_: daemon.stop())
        signal.signal(signal.SIGHUP, lambda *_: daemon.reload())
        daemon.run()


class _Lines(logging.Formatter):
    """The journal adds the time itself, and takes a priority from the start of each line."""

    def __init__(self) -> None:
        self._journal = os.environ.get("JOURNAL_STREAM") == _stream_id()
        form = "%(message)s" if self._journal else "%(asctime)s %(levelname)s %(message)s"
        super().__init__(form, "%Y-%m-%d %H:%M:%S")

    def format(self, record: logging.LogRecord) -> str:
        prefix = f"<{_PRIORITIES.get(record.levelno, 6)}>" * self._journal
        return prefix + printable(super().format(record)).replace("\n", f"\n{prefix}")


def _stream_id() -> str:
    """A process started from a unit inherits $JOURNAL_STREAM, even if its stderr goes elsewhere."""
    found = os.fstat(2)
    return f"{found.st_dev}:{found.st_ino}"


@contextmanager
def _logging() -> Iterator[None]:
    logger, handler = logging.getLogger("logwatch"), logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines())
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
