"""OpenClaw's session stores: moved, shared among agents, and full of idle sessions."""

import json
import sqlite3
from contextlib import closing

import pytest

from logwatch.sources.database import Database as Reading
from tests.world import CREATED, CRM, DONE, ORDER, Database


def session_of(world, tool=CRM):
    session = world.session()
    session.id = f"{session.id[1:]:0>8}-0000-4000-8000-000000000000"
    session.user("Please open a work order for unit 4B.")
    session.call(tool, ORDER, CREATED)
    session.reply(DONE)
    return session


def register(world, *rows):
    (world.state / "state").mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(world.state / "state/openclaw.sqlite")) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS agent_databases (agent_id, path, last_seen_at)")
        db.executemany("INSERT INTO agent_databases VALUES (?, ?, ?)", rows)


def tools(world, *arguments):
    return [(row["agent"], row["tool"]) for row in world.calls(*arguments)]


def test_a_moved_database_is_followed_and_a_missing_one_named(world):
    world.database()
    path = world.home / "stores/main.sqlite"
    register(world, ("main", "agents/main/agent/openclaw-agent.sqlite", 1), ("main", str(path), 2))
    assert "session.store points here" in world.run("report", status=3).stderr
    Database(path).save(session_of(world), "agent:main:main")
    assert tools(world) == [("main", CRM)]


@pytest.mark.parametrize("found_by", ["state", "source", "usual place"])
def test_agents_that_share_a_database_are_told_apart(world, found_by):
    shared = Database(world.home / "stores/shared.sqlite")
    if found_by == "state":
        world.database()
        register(world, ("main", str(shared.path), 1))
    elif found_by == "usual place":
        shared = world.database()
        (world.state / "agents/acme/agent").mkdir(parents=True)
    for agent in ("main", "acme"):
        shared.save(session_of(world, f"{agent}__send"), f"agent:{agent}:main")
    paths = [shared.path] * (found_by == "source")
    assert sorted(tools(world, *paths)) == [("acme", "acme__send"), ("main", "main__send")]


def test_a_session_that_turns_out_to_be_another_agent_s_is_not_counted_again(world):
    world.database().save(session_of(world), "agent:acme:main")
    assert tools(world) == [("main", CRM)]
    (world.state / "agents/acme/agent").mkdir(parents=True)
    world.run("rules", "apply")
    assert tools(world) == [("acme", CRM)]


def test_the_moved_sessions_of_a_jsonl_release_are_followed(world):
    (world.state / "agents/main/agent").mkdir(parents=True)
    (world.state / "openclaw.json").write_text("""{
        cron: {store: "/nowhere/jobs.json"},
        session: {
            // store: "/nowhere/sessions.json",
            reset: {store: "/nowhere/x.json"},
            store: "~/stores/{agentId}/sessions.json",
        }}""")
    (folder := world.home / "stores/main").mkdir(parents=True)
    session = session_of(world)
    (folder / f"{session.id}.jsonl").write_bytes(b"".join(session.lines()))
    (folder / "prices.jsonl").write_text(json.dumps({"price": 1}) + "\n")
    assert tools(world) == [("main", CRM)]


@pytest.fixture
def crowded(world, watch):
    """So many idle sessions that the daemon lists them all only 15 seconds after a commit."""
    database = world.database()
    with closing(database.connect()) as db, db:
        rows = [(f"idle{n}", json.dumps({"type": "session", "id": n})) for n in range(1000)]
        db.executemany("INSERT INTO transcript_events VALUES (?, 0, ?, NULL)", rows)
    watch.start()
    return database


def stored(watch):
    return watch.store.rows("SELECT count(*) FROM streams WHERE tool = 'new'")[0][0]


def test_a_commit_is_read_without_a_look_at_the_idle_sessions(world, watch, crowded, monkeypatch):
    listed, sessions = [], Reading.sessions

    def noted(*arguments):
        listed.extend((listing := sessions(*arguments)).parts)
        return listing

    monkeypatch.setattr(Reading, "sessions", noted)
    watch.minutes(10)
    crowded.append("busy", session_of(world, "new").lines())
    watch.daemon.pipeline.catch_up(world.now + 1)
    assert ([part.name for part in listed], stored(watch)) == (["busy"], 1)


def test_rows_that_take_the_numbers_of_deleted_ones_are_read_at_once(world, watch, crowded):
    for number in range(990, 1000):
        crowded.replace(f"idle{number}", [])
    crowded.append("busy", session_of(world, "new").lines())
    watch.daemon.pipeline.catch_up(world.now + 1)
    assert stored(watch) == 1


def test_an_idle_session_that_is_rewritten_in_place_is_noticed_without_another_commit(
    world, watch, crowded
):
    result = json.dumps({"type": "tool_result", "tool": "new", "content": "ok"})
    with closing(crowded.connect()) as db, db:
        db.execute(
            "UPDATE transcript_events SET event_json = ? WHERE session_id = 'idle5'", [result]
        )
        db.execute("INSERT INTO transcript_rewrite_watermarks VALUES ('idle5', 'next')")
    watch.daemon.pipeline.catch_up(world.now + 1)
    watch.step(60)
    assert stored(watch) == 1
