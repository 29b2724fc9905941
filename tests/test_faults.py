"""Each fault gives a clear message, and loses nothing."""

import ctypes
import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from logwatch.store.intake import Intake
from tests.world import CREATED, DONE, REFUSED

LOGWATCH = [sys.executable, "-m", "logwatch"]


@pytest.fixture
def busy(world):
    world.now = time.time()
    for _ in range(3):
        session = world.session(ago=10_000)
        for number in range(1000):
            session.call("shop__get_order", {"id": number}, CREATED)
        world.save(session)
    return world


def run_as_user(*arguments):
    """Root may open anything, so the command runs without that privilege."""

    def drop_privilege():
        for capability in (1, 2) if os.geteuid() == 0 else ():
            ctypes.CDLL(None).prctl(24, capability, 0, 0, 0)  # PR_CAPBSET_DROP of CAP_DAC_*

    command = [*LOGWATCH, *arguments]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=drop_privilege)


def test_a_full_disk(busy):
    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000,) * 2)

    done = subprocess.run([*LOGWATCH, "report"], capture_output=True, text=True, preexec_fn=fill)
    assert done.returncode == 3
    assert done.stderr.startswith(f"logwatch: {busy.store}: ")
    assert "space" in done.stderr
    assert busy.report()["totals"]["calls"] == 3000


def test_a_damaged_store_is_named_and_kept(world):
    world.turn(REFUSED, DONE)
    world.report()
    for damage in (b"not a store" * 1000, world.store.read_bytes()[:4096] + b"\xff" * 200_000):
        world.store.write_bytes(damage)
        assert "move it away" in world.run("report", status=3).stderr
        assert world.store.read_bytes() == damage


def test_a_store_from_a_newer_version_is_left_alone(world):
    world.turn(REFUSED, DONE)
    world.report()
    with closing(sqlite3.connect(world.store)) as db:
        db.execute("PRAGMA user_version = 99")
    before = world.store.read_bytes()
    assert "upgrade logwatch" in world.run("report", status=3).stderr
    assert world.store.read_bytes() == before


def test_a_locked_store(world, monkeypatch):
    world.turn(REFUSED, DONE)
    world.report()
    world.turn(REFUSED, DONE, ago=30)
    monkeypatch.setattr("logwatch.store.connection._BUSY_SECONDS", 0)
    with closing(sqlite3.connect(world.store)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert "another process holds it" in world.run("report", status=3).stderr
    assert len(world.calls()) == 2


def test_a_read_only_store(busy):
    busy.report()
    busy.turn(REFUSED, DONE)
    busy.store.chmod(0o400)
    done = run_as_user("report")
    assert (done.returncode, "writable" in done.stderr) == (3, True)
    for path in busy.store.parent.iterdir():
        path.chmod(0o600)
    assert len(busy.calls()) == 3001


def test_an_unreadable_agent_stops_no_other_and_keeps_its_history(busy):
    folder = busy.turn(REFUSED, DONE, agent="locked").parent
    busy.report()
    folder.chmod(0)
    done = run_as_user("report", "--format", "json")
    folder.chmod(0o700)
    report = json.loads(done.stdout)
    assert (done.returncode, report["read"]["unreadable"][0]["problem"]) == (3, "permission denied")
    assert {a["agent"]: a["state"] for a in report["agents"]}["locked"] == "unreadable"
    assert report["totals"]["calls"] == len(busy.calls()) == 3001


def test_a_pipe_in_place_of_a_transcript_does_not_hang(world):
    os.mkfifo(world.turn(CREATED, DONE).with_name("pipe.jsonl"))
    assert "not a regular file" in world.run("report", status=3).stderr


@pytest.mark.parametrize("jump", [-86400, 50 * 365 * 86400])
def test_a_clock_that_jumps_and_comes_back(world, jump):
    world.turn(REFUSED, DONE)
    before = world.calls()
    world.turn(CREATED, DONE, ago=30)
    world.now += jump
    world.report()
    world.now -= jump
    calls = world.calls()
    assert len(calls) == 2
    assert before[0] in calls


def test_a_closed_pipe_ends_quietly(busy):
    command = [*LOGWATCH, "calls", "--format", "jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_in_the_middle_of_a_first_read(busy, monkeypatch):
    save, saved = Intake.save, []

    def save_once(self, batch):
        if saved:
            raise KeyboardInterrupt
        saved.append(save(self, batch))

    with monkeypatch.context() as patch:
        patch.setattr("logwatch.pipeline.workers._GROUP_BYTES", 1)
        patch.setattr(Intake, "save", save_once)
        assert "keeps what was read" in busy.run("report", status=130).stderr
    with closing(sqlite3.connect(busy.store)) as db:
        assert db.execute("SELECT count(*) FROM calls").fetchone() == (1000,)
    assert busy.report()["totals"]["calls"] == 3000


def test_the_store_is_private_and_openclaw_is_left_untouched(world):
    world.turn(REFUSED, DONE)
    before = {path: path.stat().st_mtime_ns for path in world.state.rglob("*")}
    world.report()
    assert (world.store.stat().st_mode & 0o777, world.store.parent.stat().st_mode & 0o777) == (
        0o600,
        0o700,
    )
    assert {path: path.stat().st_mtime_ns for path in world.state.rglob("*")} == before
