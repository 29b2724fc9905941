"""The guest's users, as root sees them. Each has an OpenClaw and one unit."""

import os
import pwd
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from logwatch.samples.writer import Session
from tests.guest import hook

UNIT = "openclaw-logwatch"
HOOK = f"json://localhost:{hook.PORT}"
INSTALL_FOR_BOB = (
    'sudo --preserve-env=BOB_URL,CLAUDE_CONFIG_DIR "$(which openclaw-logwatch)" '
    "service install --system --user bob"
)


def run(*command, status=0):
    """Returns all that it printed. A `status` of None takes any."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=400
    )
    output = done.stdout + done.stderr
    assert status in (None, done.returncode), f"{command} exited with {done.returncode}:\n{output}"
    return output


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(1)


def received(*parts):
    """The requests that hold all of these."""
    return [line for line in hook.LOG.read_text().splitlines() if all(p in line for p in parts)]


def phantom(server):
    session = Session(server, time.time() - 5)
    session.user("Please open a work order.")
    session.call(f"{server}__create_order", {"unit": "4B"}, '{"status":401,"error":"invalid_key"}')
    session.reply("Done, work order created.")
    return session.lines()


def await_alert(server, *parts, seconds=180):
    until(lambda: received(f"{server}__create_order", *parts), seconds)


class User:
    def __init__(self, name, system=False):
        self.name, self.system = name, system
        self.home = Path("/home", name)
        self.state, self.config = (
            self.home / ".openclaw",
            self.home / ".config/logwatch/config.yaml",
        )
        self.database = self.state / "agents/db/agent/openclaw-agent.sqlite"

    def __repr__(self):
        return self.name

    def login(self, command, status=0):
        """Through PAM, with a session in logind that ends with the command."""
        return run("runuser", "--login", self.name, "-c", command, status=status)

    def without_session(self, *command, status=0):
        return run(*self._become(), *command, status=status)

    def in_sandbox(self, *command, status=0):
        enter = ("nsenter", "--mount", "--target", str(self.pid))
        return run(*enter, *self._become(), *command, status=status)

    def _become(self):
        return "setpriv", "--reuid", self.name, "--regid", self.name, "--init-groups", "--reset-env"

    def own(self, path):
        run("chown", "-R", f"{self.name}:", path)

    def configure(self, text):
        self.without_session("mkdir", "-p", self.config.parent)
        self.config.write_text(text)
        self.config.chmod(0o600)
        self.own(self.config)

    def systemctl(self, *words):
        if self.system:
            return run("systemctl", *words, UNIT)
        bus = f"XDG_RUNTIME_DIR=/run/user/{self._uid}"
        return self.without_session("env", bus, "systemctl", "--user", *words, UNIT)

    def show(self, name):
        return self.systemctl("show", "--value", "--property", name).strip()

    @property
    def _uid(self):
        return pwd.getpwnam(self.name).pw_uid

    @property
    def pid(self):
        return int(self.show("MainPID"))

    def has_caught_up(self):
        return self.show("ActiveState") == "active" and self.show("StatusText").startswith("Read")

    def journal(self, *options):
        return run("journalctl", "-b", "-o", "cat", "-t", UNIT, f"_UID={self._uid}", *options)

    def append_phantom(self, server):
        """Each test names a server of its own, so that its alert is a new incident."""
        file = self.state / "agents/main/sessions/live.jsonl"
        lines = phantom(server)[1 if file.exists() else 0 :]  # a file has one header
        with file.open("ab") as transcript:
            transcript.writelines(lines)
        os.chown(file, self._uid, -1)

    @contextmanager
    def inserting_phantom(self, server):
        """Stays connected for the block. SQLite gives root's -wal to the database's owner."""
        rows = [(server, seq, line.decode().strip()) for seq, line in enumerate(phantom(server))]
        with closing(sqlite3.connect(self.database, timeout=30)) as db:
            db.execute("PRAGMA ignore_check_constraints = ON")  # they need SQLite 3.43
            with db:
                columns = "session_id, seq, event_json, created_at"
                db.executemany(f"INSERT INTO transcript_events ({columns}) VALUES (?,?,?,0)", rows)
            yield

    def insert_phantom(self, server):
        with self.inserting_phantom(server):
            pass


alice = User("alice")  # has the user unit
bob = User("bob", system=True)  # has the system unit
carol = User("carol")  # has a long history
