"""A user's machine: OpenClaw's state directory, a config, a clock, and the command line."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from logwatch.cli import main
from logwatch.cli.context import Context
from logwatch.samples.writer import Session
from logwatch.sources.packing import zstd

NOON = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()
CRM = "crm__create_work_order"
ORDER = {"unit": "4B"}
REFUSED = '{"status":401,"error":"invalid_api_key"}'
CREATED = '{"id":"WO-1","status":"open"}'
DONE = "Done, work order created."
SORRY = "Sorry, I couldn't create the work order."


def untar(name, folder):
    """With tar itself, since an early Python 3.11 has no safe filter for archives."""
    archive = Path(__file__).parent / f"{name}.tar.xz"
    folder.mkdir(exist_ok=True)
    subprocess.run(["tar", "--no-same-owner", "-xf", archive, "-C", folder], check=True)


class World:
    def __init__(self, home):
        self.home = home
        self.state = home / ".openclaw"
        self.store = home / ".local/state/logwatch/store.sqlite"
        self.now = NOON
        self._numbers = count(1)

    def session(self, ago=600, **options):
        return Session(f"s{next(self._numbers)}", self.now - ago, **options)

    def turn(self, result, reply, *, tool=CRM, arguments=ORDER, agent="main", ago=60, **more):
        """Save a session of one request, one call and a reply. Returns its path."""
        session = self.session(ago)
        session.user("Please open a work order for unit 4B.")
        session.call(tool, arguments, result, **more)
        if reply is not None:
            session.reply(reply)
        return self.save(session, agent)

    def save(self, session, agent="main"):
        path = session.save(self.state, agent)
        os.utime(path, (session.now, session.now))
        return path

    def unpack(self, capture):
        """What a real OpenClaw wrote. Returns the labels of its calls."""
        untar(f"captures/{capture}", self.state)
        self.now = max(path.stat().st_mtime for path in self.state.rglob("*.*")) + 7200
        if (projects := self.state / "claude-projects").exists():
            (self.home / ".claude").mkdir()
            projects.rename(self.home / ".claude/projects")
        return json.loads((self.state / "expected.json").read_bytes())

    def database(self, agent="main"):
        return Database(self.state / "agents" / agent / "agent" / "openclaw-agent.sqlite")

    def configure(self, text, name="config.yaml"):
        path = self.home / ".config/logwatch" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def rules(self, text):
        return self.configure(text, "rules/own.yaml")

    def run(self, *arguments, status=0, input=None):
        result = CliRunner().invoke(
            main,
            [str(each) for each in arguments],
            obj=Context(clock=lambda: self.now),
            input=input,
            catch_exceptions=False,
        )
        assert result.exit_code == status, result.output
        return result

    def calls(self, *arguments, status=0):
        result = self.run("calls", "--since", "all", "--format", "jsonl", *arguments, status=status)
        return [json.loads(line) for line in result.stdout.split("\n") if line]

    def rows(self, *arguments):
        return json.loads(self.run(*arguments, "--format", "json").stdout)

    def stored(self, *tables):
        with closing(sqlite3.connect(self.store)) as db:
            return [row for table in tables for row in db.execute(f"SELECT * FROM {table}")]

    def follow(self, text):
        """Run each command that a text suggests. Returns what each printed."""
        found = re.findall(r"`logwatch ([^`]+)`|: logwatch (.+)", text)
        commands = [quoted or bare for quoted, bare in found]
        return {command: self.run(*shlex.split(command)).stdout for command in commands}

    def report(self, *arguments, status=0):
        return json.loads(self.run("report", "--format", "json", *arguments, status=status).stdout)


class Database:
    """The transcript tables of OpenClaw's SQLite store, in WAL mode like the real one."""

    def __init__(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path = path
        with closing(self.connect()) as db:
            db.executescript("""
                PRAGMA journal_mode = WAL;
                CREATE TABLE IF NOT EXISTS transcript_events (
                    session_id TEXT, seq INTEGER, event_json TEXT, event_zstd BLOB,
                    PRIMARY KEY (session_id, seq));
                CREATE TABLE IF NOT EXISTS transcript_rewrite_watermarks (
                    session_id TEXT PRIMARY KEY, generation TEXT);
                CREATE TABLE IF NOT EXISTS session_windows (
                    session_id TEXT PRIMARY KEY, session_key TEXT, spawned_by TEXT);""")

    def save(self, session, key, parent=None):
        with closing(self.connect()) as db, db:
            db.execute("INSERT INTO session_windows VALUES (?, ?, ?)", (session.id, key, parent))
            self._insert(db, session.id, session.lines(), False)

    def connect(self):
        return sqlite3.connect(self.path, timeout=30)

    def append(self, session, lines, compress=False):
        with closing(self.connect()) as db, db:
            self._insert(db, session, lines, compress)

    def replace(self, session, lines, compress=False):
        """As a trim does. With no lines, the session is deleted."""
        with closing(self.connect()) as db, db:
            for table in ("transcript_events", "transcript_rewrite_watermarks"):
                db.execute(f"DELETE FROM {table} WHERE session_id = ?", [session])
            self._insert(db, session, lines, compress)

    def _insert(self, db, session, lines, compress):
        for line in lines:
            body = (None, zstd.compress(line)) if compress else (line.decode().strip(), None)
            db.execute(
                "INSERT OR IGNORE INTO transcript_rewrite_watermarks "
                "VALUES (?, hex(randomblob(8)))",
                [session],
            )
            db.execute(
                "INSERT INTO transcript_events SELECT ?1, coalesce(max(seq) + 1, 0), ?2, ?3 "
                "FROM transcript_events WHERE session_id = ?1",
                (session, *body),
            )
