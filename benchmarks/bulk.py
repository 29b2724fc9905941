"""Fills a state directory with copies of some transcripts, for timing.

Each copy gets new ids and a start within the last 30 days. Texts repeat from copy to copy, as they
would not in real life, so a large cache keyed by text would be no honest speed-up.
"""

import json
import os
import random
import sqlite3
import time
import uuid
from contextlib import closing
from pathlib import Path

import logwatch
from benchmarks.accuracy import CASES, write_cases
from logwatch.samples.writer import Session
from logwatch.sources.packing import zstd
from logwatch.times import DAY, iso

SALT, TIME, MILLIS, SESSION = "@salt@", "@time@", "@millis@", "@session@"


def templates_in(folder):
    """The lines of each OpenClaw transcript, with slots for ids and times."""
    for path in sorted(folder.rglob("*.jsonl")):
        entries = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        if not entries or entries[0].get("type") != "session":
            continue
        for entry in entries:
            message = entry.get("message") or {}
            blocks = message["content"] if isinstance(message.get("content"), list) else []
            for holder, key in [
                (entry, "id"),
                (message, "toolCallId"),
                *((b, "id") for b in blocks),
            ]:
                if holder.get(key):
                    holder[key] += SALT
            entry["timestamp"] = TIME
            if "timestamp" in message:
                message["timestamp"] = MILLIS
        entries[0]["id"] = SESSION
        yield [json.dumps(entry, ensure_ascii=False, separators=(",", ":")) for entry in entries]


def write_corpus(folder):
    """Stands in for real transcripts: a few business turns, and work on this project's files."""
    folder.mkdir(parents=True)
    write_cases(CASES / "turns-claims.jsonl", folder)
    rng = random.Random(1)
    files = sorted(Path(logwatch.__file__).parent.rglob("*.py"))
    for number in range(100):
        session = Session(f"work-{number}", 1.7e9)
        for _ in range(rng.randint(1, 6)):
            session.user("Please tidy this module.")
            for _ in range(rng.randint(3, 25)):
                work_on(session, rng.choice(files), rng)
            session.reply("Done. I tidied the module, and the tests pass.")
        (folder / f"{session.id}.jsonl").write_bytes(b"".join(session.lines()))


def work_on(session, path, rng):
    text, name, luck = path.read_text(), path.name, rng.random()
    test = {"command": f"cd /work && pytest -q tests/test_{name} 2>&1 | tail -20"}
    if luck < 0.4:
        session.call("read", {"path": name}, text)
    elif luck < 0.55:
        session.call("write", {"path": name, "content": text}, f"Successfully wrote to {name}")
    elif luck < 0.9:
        session.call("exec", test, f"{text[:900]}\n9 passed in 0.2s", details={"exitCode": 0})
    elif luck < 0.97:
        session.call("exec", test, f"{text[:900]}\n1 failed in 0.2s", details={"exitCode": 0})
    else:
        session.call("edit", {"path": name}, f"Could not find the exact text in {name}.", True)


def copies(templates, megabytes, seed):
    """Each copy's id, time of last change, and lines."""
    rng, size = random.Random(seed), 0
    while size < megabytes * 1e6:
        template, session = rng.choice(templates), str(uuid.UUID(int=rng.getrandbits(128)))
        at, lines = time.time() - len(template) - 60 - rng.uniform(0, 30 * DAY), []
        for line in template:
            at += 1
            line = line.replace(TIME, iso(at)).replace(f'"{MILLIS}"', str(int(at * 1000)))
            line = line.replace(SALT, session[:6]).replace(SESSION, session)
            lines.append(line.encode("utf-8", "backslashreplace"))
        size += sum(map(len, lines))
        yield session, at, lines


def write_files(out, templates, megabytes, agents=10, seed=1):
    for number, (session, at, lines) in enumerate(copies(templates, megabytes, seed)):
        path = out / f"agents/agent-{number % agents}/sessions/{session}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"\n".join(lines) + b"\n")
        os.utime(path, (at, at))


def write_one_file(out, templates, megabytes):
    path = out / "agents/main/sessions/long.jsonl"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        for _, _, lines in copies(templates, megabytes, seed=1):
            file.write(b"\n".join(lines) + b"\n")


def write_databases(out, files):
    """The same sessions in OpenClaw's SQLite store, with rows of 1 KiB or more compressed."""
    for agent in sorted((files / "agents").iterdir()):
        path = out / "agents" / agent.name / "agent/openclaw-agent.sqlite"
        path.parent.mkdir(parents=True)
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript("""
                PRAGMA journal_mode = WAL;
                CREATE TABLE transcript_rewrite_watermarks (session_id PRIMARY KEY, generation);
                CREATE TABLE transcript_events (session_id TEXT, seq INTEGER, event_json TEXT,
                    event_zstd BLOB, PRIMARY KEY (session_id, seq));""")
            for file in sorted(agent.glob("sessions/*.jsonl"), key=os.path.getmtime):
                db.execute("INSERT INTO transcript_rewrite_watermarks VALUES (?, 1)", [file.stem])
                for seq, line in enumerate(file.read_bytes().splitlines()):
                    packed = zstd.compress(line) if len(line) >= 1024 else None
                    row = file.stem, seq, None if packed else line.decode(), packed
                    db.execute("INSERT INTO transcript_events VALUES (?, ?, ?, ?)", row)
