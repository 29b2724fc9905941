"""Installs both units as docs/service.md says. Each test builds on those above it."""

import os
import signal
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.guest import hook
from tests.guest.users import (
    HOOK,
    INSTALL_FOR_BOB,
    UNIT,
    alice,
    await_alert,
    bob,
    received,
    run,
    until,
)

ALICES_CONFIG = f"""
alerts:
  destinations:
    - {{name: ops, group: false, env: OPS_URL}}
    - {{name: proxied, group: false, url: 'json://alerts.invalid/proxied'}}
    - {{name: private, group: false, url: 'jsons://localhost:{hook.TLS_PORT}/private'}}
  heartbeat: http://localhost:{hook.PORT}/beat
metrics: {{log_failures: true}}
"""
ALICES_SHELL = (
    f"OPS_URL='{HOOK}/alice?+X-Key=a$b%20c' REQUESTS_CA_BUNDLE={hook.CERTIFICATE} "
    f"http_proxy=http://localhost:{hook.PORT} no_proxy=localhost"
)
BOBS_CONFIG = """
alerts: {destinations: [{name: ops, group: false, env: BOB_URL}]}
metrics: {listen: 9464, textfile: ~/metrics/logwatch.prom}
"""
both = pytest.mark.parametrize("user", [alice, bob], ids=str)


def close_as_owner(database, script):
    """The last connection to close takes the -wal and -shm files with it."""
    with closing(sqlite3.connect(database)) as db:
        db.executescript(script)
    assert os.listdir(database.parent) == [database.name]


def test_init_sends_a_test():
    alice.without_session("mkdir", "-p", alice.state / "agents/main/sessions")
    alice.login(f"logwatch init --notify {HOOK}/alice")
    assert received("test message")


def test_the_user_unit_installs_and_lingers():
    alice.configure(ALICES_CONFIG)
    alice.login(f"{ALICES_SHELL} logwatch service install")
    assert Path("/var/lib/systemd/linger/alice").exists()
    until(alice.has_caught_up)


def test_it_alerts_after_logout_with_the_url_as_it_was_typed():
    alice.append_phantom("one")
    await_alert("one", "/alice a$b c")


def test_it_has_the_shells_proxy_and_certificates():
    await_alert("one", "http://alerts.invalid/proxied")
    await_alert("one", "/private")


def test_it_pings_the_heartbeat_and_logs_to_the_journal():
    until(lambda: received("/beat") and '"event":"failure"' in alice.journal())
    log = alice.login(f"journalctl --user -u {UNIT} --no-pager")
    assert "sent to ops" in log
    assert "<6>" not in log


def test_the_system_unit_installs_and_leaves_nothing_of_roots_in_the_home():
    folders = ("credentials", "agents/main/sessions", "agents/db/agent")
    bob.without_session("mkdir", "-p", bob.home / "metrics", *(bob.state / f for f in folders))
    with tarfile.open("/opt/tests/captures/2026.9.6.tar.xz") as capture:
        for end in ("", "-wal"):
            file = capture.extractfile(f"./agents/main/agent/{bob.database.name}{end}")
            Path(f"{bob.database}{end}").write_bytes(file.read())
    close_as_owner(bob.database, "SELECT * FROM sqlite_master")
    bob.own(bob.state)
    bob.configure(BOBS_CONFIG)
    bob.login(f"export BOB_URL={HOOK}/bob CLAUDE_CONFIG_DIR=~/claude; {INSTALL_FOR_BOB}")
    assert run("find", bob.home, "!", "-user", "bob") == ""


def test_it_reads_a_database_that_has_no_wal_or_shm():
    until(bob.has_caught_up)
    assert "1 SQLite store" in bob.show("StatusText")
    assert "cannot read" not in bob.journal()


def test_it_alerts_on_a_file_a_live_wal_and_a_writer_that_has_gone():
    bob.append_phantom("two")
    await_alert("two")
    with bob.inserting_phantom("three"):
        await_alert("three")
        assert os.path.getsize(f"{bob.database}-wal")
    bob.insert_phantom("four")
    await_alert("four")
    assert "sent to ops" in bob.login(f"journalctl -u {UNIT} --no-pager")


def test_it_has_metrics_on_a_port_and_in_a_file():
    assert (bob.home / "metrics/logwatch.prom").exists()
    with urlopen("http://127.0.0.1:9464/metrics") as answer:
        assert b"logwatch_calls_total" in answer.read()


def test_its_sandbox_hides_the_credentials_and_guards_the_rest():
    assert "Permission denied" in bob.in_sandbox("ls", bob.state / "credentials", status=2)
    for folder in (bob.home, bob.state):
        assert "Read-only file system" in bob.in_sandbox("touch", folder / "new", status=1)


def test_its_sandbox_shows_claude_codes_files():
    assert b"CLAUDE_CONFIG_DIR=/home/bob/claude\0" in Path(f"/proc/{bob.pid}/environ").read_bytes()
    for folder in (".claude", "claude"):
        bob.login(f"umask 077; mkdir -p {folder}/projects; echo {{}} > {folder}/projects/a.jsonl")
        assert bob.in_sandbox("cat", bob.home / folder / "projects/a.jsonl") == "{}\n"


def test_its_sandbox_opens_a_state_database_that_comes_later():
    before, database = bob.pid, bob.state / "state/openclaw.sqlite"
    database.parent.mkdir()
    close_as_owner(database, "PRAGMA journal_mode = WAL; CREATE TABLE runs AS SELECT 7 AS id")
    bob.own(database.parent)
    until(lambda: bob.pid not in (0, before) and bob.has_caught_up())
    connect = f"sqlite3.connect('file:{database}?mode=ro', uri=True)"
    program = f"import sqlite3; print(*{connect}.execute('SELECT id FROM runs'))"
    assert bob.in_sandbox("python3", "-c", program) == "(7,)\n"


@both
@pytest.mark.parametrize("command", ["doctor", "drill", "report --since 1h"])
def test_commands_pass_beside_it_in_a_login_that_has_set_nothing(user, command):
    user.login(f"logwatch {command}")


@both
def test_a_reload_keeps_the_process(user):
    before, reloads = user.pid, user.journal().count("reloaded the")
    user.systemctl("reload")
    until(lambda: user.journal().count("reloaded the") > reloads and user.has_caught_up())
    assert user.pid == before


def test_a_bad_edit_is_told_and_logged_as_an_error():
    bob.configure(BOBS_CONFIG + "source: x")
    until(lambda: received("bad edit"))
    assert "unknown key" in bob.journal("--priority", "err")
    assert bob.show("ActiveState") == "active"
    bob.configure(BOBS_CONFIG)


@both
def test_a_stop_is_clean(user):
    stops = user.journal().count("stopped")
    user.systemctl("stop")
    assert user.show("Result") == "success"
    until(lambda: user.journal().count("stopped") > stops)
    user.systemctl("start")


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "hung"])
def test_both_are_restarted_and_send_what_they_missed(blow):
    until(lambda: alice.has_caught_up() and bob.has_caught_up())
    before = {user: user.pid for user in (alice, bob)}
    for user, pid in before.items():
        assert pid
        os.kill(pid, blow)
        user.append_phantom(f"{user}{blow:d}")
    for user, pid in before.items():
        await_alert(f"{user}{blow:d}", seconds=360)
        assert user.pid != pid
