"""A daemon that tests step by the world's clock, and one that is a process of its own."""

import io
import logging
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
import yaml

from logwatch.config.settings import load_settings
from logwatch.daemon.loop import LATEST_SCAN, Daemon
from logwatch.daemon.setup import load_setup
from logwatch.pipeline.ownership import open_store
from logwatch.rulebook.book import load_rulebook
from logwatch.store import pulse
from tests.receivers import Mailbox, Systemd, Webhook
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED

PHANTOM = f"main: {CRM} failed (401 unauthorized), but success was claimed"


class Watch:
    def __init__(self, world):
        self.world, self.daemon = world, None
        self._exits = ExitStack()

    def configure(self, *destinations, sources=None, **alerts):
        """A destination is a receiver, or an entry of the config."""
        entries = [getattr(each, "url", each) for each in destinations]
        config = {"sources": sources, "alerts": {"destinations": entries, **alerts}}
        return self.world.configure(yaml.safe_dump(config))

    def start(self, step=True):
        """Also a restart, and one that gives the old daemon no time to tidy up."""
        self.stop()
        self.store = self._exits.enter_context(open_store(load_settings(), daemon=True))
        self._exits.enter_context(pulse.only_daemon(self.store))
        self.daemon = Daemon(
            self.store, lambda: load_setup(load_settings()), lambda: self.world.now
        )
        if step:
            self.step(0)
        return self.daemon

    def stop(self):
        self._exits.close()

    def step(self, seconds=LATEST_SCAN):
        """Let time pass, then step until no message is on its way."""
        self.world.now += seconds
        self.daemon.step()
        while self.daemon.delivery.wait(30):
            self.daemon.step()
        if (heartbeat := self.daemon.setup.heartbeat) and heartbeat.task:
            assert heartbeat.task.over(30)

    def minutes(self, number):
        for _ in range(number):
            self.step(60)

    def pulse(self):
        return pulse.take_pulse(self.store, self.world.now)

    def phantom(self, **options):
        return self.world.turn(REFUSED, DONE, ago=5, **options)

    def success(self, **options):
        return self.world.turn(CREATED, DONE, ago=5, **options)


def fix_for(server="crm"):
    """The line of an alert that says what to do about a 401."""
    return f"Do: {load_rulebook().advice('unauthorized', server=server).steps[0]}"


def phantom_lines(world, tool=CRM):
    session = world.session(ago=5)
    session.user("Please open a work order for unit 4B.")
    session.call(tool, ORDER, REFUSED)
    session.reply(DONE)
    return session.lines()


@contextmanager
def daemon_process(log, **environment):
    with open(log, "ab") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "logwatch", "watch"],
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        )
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture
def watch(world):
    """The world has one agent, which is well."""
    watch = Watch(world)
    world.turn("[]", "Nothing is planned.", tool="calendar__list_events", ago=5)
    yield watch
    watch.stop()


@pytest.fixture
def journal(caplog):
    """All that reaches the root logger. `caplog` also taps the loggers that are cut off from it."""
    caplog.set_level(logging.DEBUG)
    handler = logging.StreamHandler(io.StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


@pytest.fixture
def hook():
    with Webhook() as hook:
        yield hook


@pytest.fixture
def other_hook():
    with Webhook() as hook:
        yield hook


@pytest.fixture
def systemd(monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", address := f"@logwatch-test-{os.getpid()}")
    with Systemd(address) as systemd:
        yield systemd


@pytest.fixture
def mailbox():
    with Mailbox() as mailbox:
        yield mailbox
