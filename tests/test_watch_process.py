"""`logwatch watch` as a real process: its wake-ups, its signals, and systemd's protocol."""

import select
import signal
import time
from pathlib import Path

from logwatch.daemon import loop, sdnotify
from logwatch.pipeline.catchup import Pipeline
from tests.receivers import TOKEN, Systemd
from tests.watching import daemon_process, phantom_lines


def test_the_daemon_follows_both_stores_and_obeys_systemd(watch, hook, world, systemd, tmp_path):
    world.now = time.time()
    watch.configure({"url": hook.url, "group": False})
    with daemon_process(log := tmp_path / "log") as daemon:
        assert systemd.until("STATUS=Read:")[:3] == ["READY=1", "STATUS=Catching up", "WATCHDOG=1"]
        watch.phantom(agent="new")
        hook.expect(lambda: "new: crm__create_work_order failed" in hook.text)
        world.database("upgraded").append("s", phantom_lines(world))
        hook.expect(lambda: "upgraded: crm__create_work_order failed" in hook.text)
        world.now = time.time()
        assert world.report()["totals"]["phantom"] == 2
        if (maps := Path(f"/proc/{daemon.pid}/maps")).exists():
            assert "orjson" in maps.read_text()
            assert not {"pandas", "numpy"} & set(maps.read_text().split("/"))
        daemon.send_signal(signal.SIGHUP)
        assert "RELOADING=1" in systemd.until("READY=1")
        daemon.terminate()
        systemd.until("STOPPING=1")
        assert daemon.wait(30) == 0
    assert len(hook.posts) == 2
    assert log.read_text().endswith("INFO stopped\n")
    assert TOKEN not in log.read_text()


def test_the_notify_socket_may_be_a_path_or_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path is short
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    sdnotify.notify("STATUS=Nobody listens")
    with Systemd("notify") as systemd:
        sdnotify.notify("READY=1")
        assert systemd.so_far() == ["READY=1"]


def test_a_blocked_loop_stops_the_heartbeat_and_the_watchdog(
    watch, hook, world, systemd, monkeypatch
):
    monkeypatch.setattr(loop, "TICK", 0.001)
    watch.configure(heartbeat=hook.address)
    daemon, catch_up, signs = watch.start(), Pipeline.catch_up, []
    assert ("WATCHDOG=1" in systemd.so_far(), hook.pings) == (True, 1)

    def stuck(*arguments, **options):
        systemd.so_far()
        world.now += 600
        # A few hundred ticks, in which anything but the loop could give a sign of life.
        readable = select.select([systemd], [], [], 0.3)[0]
        signs.append((readable, hook.pings, watch.pulse().stalled))
        daemon.stop()
        return catch_up(*arguments, **options)

    monkeypatch.setattr(Pipeline, "catch_up", stuck)
    world.now += 60
    daemon.run()
    assert signs == [([], 1, True)]


def test_a_long_read_feeds_the_watchdog_and_can_be_stopped(watch, world, systemd, monkeypatch):
    monkeypatch.setattr("logwatch.pipeline.workers._GROUP_TASKS", 1)
    for _ in range(9):
        watch.success()
    daemon, batches = watch.start(step=False), []

    def slow_batch(now):
        world.now += 60
        batches.append(now)
        if len(batches) == 4:
            daemon.stop()

    monkeypatch.setattr(daemon.delivery, "pump", slow_batch)
    daemon.run()
    assert systemd.until("STOPPING=1").count("WATCHDOG=1") == 4
    assert daemon.coverage is None
    assert len(world.calls()) == 10
