"""The daemon's loop, stepped by an injected clock."""

import errno
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest
from watchdog.events import EventsLostEvent, FileCreatedEvent, FileModifiedEvent
from watchdog.observers import Observer

from logwatch.daemon.wakeups import Wakeups
from logwatch.sources.database import Database
from logwatch.store.connection import Store
from logwatch.store.pulse import take_pulse
from logwatch.times import DAY, HOUR
from tests.watching import PHANTOM, fix_for, phantom_lines
from tests.world import CREATED, CRM, DONE, REFUSED


def test_a_phantom_is_told_once_and_closed_after_a_success(watch, hook):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.minutes(40)
    assert hook.titles == [PHANTOM]
    watch.success(arguments={"unit": "9"})
    watch.step()
    assert hook.titles[1:] == [f"main: {CRM} works again"]
    assert [post["type"] for post in hook.posts] == ["failure", "success"]
    assert "1 request to redo" in hook.posts[1]["message"]


def test_a_first_start_tells_what_is_broken_now_and_no_history(watch, hook, world):
    world.turn(REFUSED, DONE, tool="billing__send_invoice", ago=3 * DAY)
    world.turn(CREATED, DONE, tool="billing__send_invoice", ago=2 * DAY)
    world.turn(REFUSED, DONE, ago=DAY)
    world.report()
    watch.configure(hook)
    watch.start()
    watch.start()
    assert hook.titles == [PHANTOM]


def test_an_alert_that_a_report_raised_is_sent_by_the_daemon(watch, hook, world):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    assert world.report()["totals"]["phantom"] == 1
    watch.step()
    assert hook.titles == [PHANTOM]


def test_an_open_incident_gets_a_reminder(watch, hook):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    watch.step(4.5 * HOUR)
    assert hook.titles == [PHANTOM, PHANTOM]
    assert hook.posts[1]["message"].startswith("Still open after 4 h.")


def test_a_muted_incident_is_not_announced_to_a_new_destination(watch, hook, world):
    watch.phantom()
    world.report()
    world.run("mute", "--agent", "main", "--for", "2h")
    watch.configure(hook)
    watch.start()
    assert hook.titles == []
    watch.step(3 * HOUR)
    assert hook.titles == [PHANTOM]


def test_without_a_destination_alerts_go_to_the_log(watch, caplog):
    watch.start()
    assert "alerts go to this log" in caplog.text
    watch.phantom()
    watch.step()
    assert PHANTOM in caplog.text
    assert fix_for() in caplog.text


def test_something_can_run_after_each_pass_and_its_bug_stops_no_alert(watch, hook):
    watch.configure(hook)
    seen = []
    watch.start().after_pass += [lambda done: seen.append(done.view.coverage.in_words()), divmod]
    watch.phantom()
    watch.minutes(2)
    assert seen[0] == "Read: 1 agent, 2 files, 0 unreadable entries."
    assert hook.titles[0] == PHANTOM
    assert "an unexpected TypeError" in hook.posts[1]["message"]


def test_a_second_daemon_is_refused_and_the_pulse_follows_the_first(watch, world):
    watch.start(step=False)
    assert watch.pulse().in_words() == "Daemon: catching up. Alerts waiting: 0."
    watch.step()
    assert "another `logwatch watch` serves this store" in world.run("watch", status=2).stderr
    world.now += 4
    assert watch.pulse().in_words() == "Daemon: polled 4 s ago. Alerts waiting: 0."
    world.now += HOUR
    assert watch.pulse().stalled
    watch.stop()
    with Store(world.store) as store:
        assert take_pulse(store, world.now).in_words() == "Daemon: not running."


def test_an_import_into_sqlite_is_followed_and_not_told_twice(watch, hook, world):
    watch.configure(hook)
    watch.start()
    path = watch.phantom()
    watch.step()
    before = world.report()["totals"]
    database = world.database()
    database.append(path.stem, path.read_bytes().splitlines())
    watch.step()
    assert (world.report()["totals"], hook.titles) == (before, [PHANTOM])
    database.append("later", phantom_lines(world, "billing__send_invoice"), compress=True)
    watch.step()
    assert hook.titles[1].startswith("main: billing__send_invoice failed")


def test_a_checkpoint_succeeds_in_a_backfill_while_a_destination_hangs(
    watch, hook, world, monkeypatch
):
    watch.configure(hook)
    daemon = watch.start()
    hook.open.clear()
    watch.phantom()
    world.now += 60
    daemon.step()
    hook.expect(lambda: hook.attempts == 1)
    database = world.database()
    long = world.session(ago=5000)
    for _ in range(500):
        long.user("Any news?")
        long.call("calendar__list_events", {}, "[]")
        long.reply("None.")
    database.append(long.id, long.lines())

    # The owner commits and checkpoints after each page that is read, and will not wait at all.
    blocked, read_page = [], Database.rows
    with closing(sqlite3.connect(database.path, timeout=0, isolation_level=None)) as owner:

        def read_then_checkpoint(*arguments):
            rows = read_page(*arguments)
            owner.execute("UPDATE transcript_rewrite_watermarks SET generation = generation")
            owner.execute("PRAGMA user_version = 1")
            blocked.append(owner.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
            return rows

        with monkeypatch.context() as patch:
            patch.setattr(Database, "rows", read_then_checkpoint)
            world.now += 60
            daemon.step()
    assert len(blocked) > 10
    assert not any(blocked)
    assert hook.posts == []
    assert len(world.calls()) == 502
    hook.open.set()
    watch.step()
    assert hook.titles == [PHANTOM]


def test_downtime_brings_one_summary_and_no_silence(watch, hook, world):
    def work(hours):
        for _ in range(hours):
            world.now += HOUR
            watch.success(tool="calendar__create_event")

    work(21 * 24)
    watch.configure(hook)
    watch.start()
    watch.stop()
    work(2)
    watch.phantom()
    work(1)
    watch.success()
    watch.phantom(tool="billing__send_invoice")
    work(3)
    watch.start()
    (summary,) = hook.posts
    assert summary["title"].startswith("main: billing__send_invoice failed")
    assert f"{CRM} works again" in summary["message"]
    assert "quiet" not in hook.text
    # The same pause in the agent's work is a silence.
    watch.step(12 * HOUR)
    assert "main: gone quiet" in hook.text


def test_an_unreadable_agent_is_told_and_stops_the_heartbeat(
    watch, hook, other_hook, world, monkeypatch
):
    watch.configure(hook, heartbeat=other_hook.address)
    watch.start()
    watch.minutes(2)
    assert other_hook.pings == 3
    list_folder = os.scandir

    def refuse(path):  # root would read a folder whatever its mode
        if str(path).endswith("main/sessions"):
            raise PermissionError(errno.EACCES, "Permission denied")
        return list_folder(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        watch.minutes(2)
        assert hook.titles == ["main: cannot be read"]
        assert "permission denied" in world.run("report", status=3).stderr
    assert other_hook.pings == 3
    watch.step()
    assert (hook.titles[1], other_hook.pings) == ("main: can be read again", 4)


def test_a_missing_state_directory_is_loud_and_read_when_it_appears(watch, hook, world, caplog):
    shutil.rmtree(world.state)
    watch.configure(hook)
    watch.start()
    assert f"cannot read {world.state}" in caplog.text
    watch.step()
    assert hook.titles[0].endswith("a state directory cannot be read")
    assert str(world.state) in hook.text
    watch.phantom()
    watch.step()
    assert PHANTOM in hook.titles


def test_a_typo_in_a_rule_file_stops_the_start(world):
    path = world.rules("results:\n  - id: mine\n    mach: [oops]\n")
    assert f"{path}:3: unknown key 'mach'" in world.run("watch", status=2).stderr


def test_a_bad_reload_keeps_the_old_rules_and_says_so(watch, hook, world):
    rules = "runbooks:\n  unauthorized:\n    {}: [Ring {}.]\n"
    world.rules(rules.format("steps", "Dana"))
    watch.configure(hook)
    watch.start()
    path = world.rules(rules.format("stepps", "Omar"))
    watch.minutes(4)
    watch.phantom()
    watch.step()
    notice, alert = hook.posts
    assert f"{path}:3: unknown key 'stepps'" in notice["message"]
    assert "Do: Ring Dana." in alert["message"]
    world.rules(rules.format("steps", "Omar"))
    watch.minutes(2)
    watch.phantom(tool="billing__send_invoice")
    watch.step()
    assert hook.titles[2].endswith("reloaded")
    assert "Do: Ring Omar." in hook.posts[3]["message"]


def test_a_config_that_is_half_written_or_gone_is_not_adopted(watch, hook):
    path = watch.configure(hook)
    watch.start()
    path.write_text("")
    watch.step()
    path.unlink()
    watch.minutes(2)
    assert "is gone" in hook.text
    watch.phantom()
    watch.step()
    assert hook.titles[1] == PHANTOM


def test_a_new_url_in_a_secret_file_takes_over_the_backlog(watch, hook, other_hook, world):
    hook.status = 404
    world.configure(hook.url, "ops.url")
    watch.configure({"name": "ops", "file": "ops.url"})
    watch.start()
    watch.phantom()
    watch.minutes(10)
    world.configure(other_hook.url + "\n", "ops.url")
    watch.step(2)
    watch.step(2)
    assert other_hook.titles == [PHANTOM]


@contextmanager
def full_disk(store):
    """SQLite's own limit gives the same error."""
    pages = store.rows("PRAGMA page_count")[0][0]
    store.rows(f"PRAGMA max_page_count = {pages}")
    yield "free some disk space"
    store.rows("PRAGMA max_page_count = 1000000")


@contextmanager
def locked(store):
    store.rows("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield "another process holds it"


@pytest.mark.parametrize("fault", [full_disk, locked])
def test_a_failing_store_is_told_once_and_loses_nothing(fault, watch, hook, other_hook, world):
    watch.configure(hook, heartbeat=other_hook.address)
    watch.start()
    with fault(watch.store) as cure:
        watch.phantom()
        for _ in range(100):
            watch.success(tool="calendar__create_event")
        watch.minutes(10)
        assert [title.partition(": ")[2] for title in hook.titles] == ["cannot work"]
        assert cure in hook.text
        assert other_hook.pings == 1
        assert watch.pulse().stalled
    watch.step()
    assert hook.titles[1] == PHANTOM
    assert hook.titles[2].endswith("works again")
    assert (len(world.calls()), other_hook.pings) == (102, 2)


def test_a_delivery_that_cannot_be_recorded_is_not_repeated(watch, hook, world):
    watch.configure(hook)
    daemon = watch.start()
    hook.open.clear()
    watch.phantom()
    world.now += 60
    daemon.step()
    with locked(watch.store):
        hook.open.set()
        watch.minutes(3)
    watch.minutes(2)
    assert hook.titles.count(PHANTOM) == 1
    assert watch.pulse().waiting == 0


@pytest.mark.parametrize("jump", [-400 * DAY, -HOUR, 2 * DAY])
def test_a_clock_jump_holds_up_neither_retries_nor_reading(jump, watch, hook, world):
    hook.status = 503
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.minutes(3)
    hook.status = 200
    watch.step(jump)
    assert hook.titles[0] == PHANTOM
    watch.phantom(tool="billing__send_invoice")
    watch.step()
    assert "billing__send_invoice" in hook.titles[-1]


def test_lost_events_bring_a_scan_at_once(watch, hook, world):
    watch.configure(hook)
    daemon = watch.start()
    watch.phantom()
    watch.step(1)
    assert hook.titles == []
    daemon.wakeups.dispatch(EventsLostEvent(str(world.state)))
    watch.step(0)
    assert hook.titles == [PHANTOM]


def test_only_transcripts_wake_the_loop():
    wakeups, agent = Wakeups(), "/srv/.openclaw/agents/main"
    database = f"{agent}/agent/openclaw-agent.sqlite"
    for name in ("sessions.json", "s.jsonl.lock", "s.trajectory.jsonl", "s.jsonl"):
        wakeups.dispatch(FileModifiedEvent(f"{agent}/sessions/{name}"))
    wakeups.dispatch(FileModifiedEvent(f"{database}-shm"))
    wakeups.dispatch(FileCreatedEvent(f"{database}-wal"))
    assert wakeups.take() == ({f"{agent}/sessions/s.jsonl"}, False)
    wakeups.dispatch(FileModifiedEvent(f"{database}-wal"))
    assert wakeups.take() == ({database}, False)


def test_a_folder_that_is_made_anew_is_watched_anew(tmp_path):
    folder = tmp_path / "sessions"

    def touched_after(change):
        wakeups.take()
        change()
        for _ in range(10):
            wakeups.wait(3)
            if any(news := wakeups.take()):
                return news
        return None

    folder.mkdir()
    with closing(Wakeups()) as wakeups:
        wakeups.follow([str(folder)])
        assert touched_after(folder.rmdir) == (set(), True)
        folder.mkdir()
        wakeups.follow([str(folder)])
        assert touched_after((folder / "s.jsonl").touch) == ({f"{folder}/s.jsonl"}, False)


def test_a_watch_that_is_refused_leaves_the_work_to_the_scan(tmp_path, monkeypatch, caplog):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, "inotify watch limit reached")

    monkeypatch.setattr(Observer, "schedule", refuse)
    with closing(Wakeups()) as wakeups:
        wakeups.follow([str(tmp_path)])
        wakeups.follow([str(tmp_path)])
        assert wakeups.take() == (set(), False)
    assert caplog.text.count("raise the fs.inotify limits") == 1
