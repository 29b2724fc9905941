"""What OpenClaw records beside its transcripts becomes events, whichever release wrote it."""

import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks.fleet.records import StateDatabase, ms
from logwatch.times import DAY, HOUR, iso
from tests.world import CREATED, DONE, untar

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
NO_CHAT = "Telegram send failed: chat not found (chat_id=1002)"


@pytest.fixture
def database(world):
    world.turn(CREATED, DONE)
    return StateDatabase(world.state)


def stored(world, *kinds, columns="subject, status"):
    world.report()
    query = f"SELECT kind, {columns} FROM events JOIN agents ON id = agent ORDER BY at, batch, name"
    with closing(sqlite3.connect(world.store)) as db:
        return [tuple(row) for kind, *row in db.execute(query) if kind in kinds]


def all_bytes(world):
    return b"".join(path.read_bytes() for path in world.store.parent.glob("store.sqlite*"))


def test_a_real_gateways_records_are_read(world):
    untar("records/2026.9.6", world.state)
    world.now = 1_798_890_000
    assert stored(world, "run", "delivery", "restart", "version", "config") == [
        ("2026.9.6", ""),
        ("", ""),
        (stored(world, "delivery")[0][0], "undelivered"),
        ("work-orders", "ok"),
        ("owner-report", "undelivered"),
        ("rent-check", "error"),
        ("mcp.servers.property-crm.args", ""),
    ]
    assert stored(world, "schedule", columns="status, due") == [("on", 1_799_046_000)] * 3
    assert b"CRM_TOKEN is not set" not in all_bytes(world)


def test_each_record_is_stored_once_however_often_it_is_read(world, database):
    for hours in (3, 2, 1):
        database.run("brief", world.now - hours * HOUR, world.now + DAY)
        assert len(stored(world, "run")) == len(stored(world, "run")) == 4 - hours


def test_errors_are_redacted_and_a_new_rule_masks_them_again(world, database):
    database.run("ACCT-998877", world.now - 9, None, "error", error=f"{TOKEN} of ACCT-998877: 401")
    database.configure(world.now - 9, "gateway.auth.token", argv=["set", "hunter2-hunter2"])
    world.report()
    assert TOKEN.encode() not in all_bytes(world)
    assert b"hunter2" not in all_bytes(world)
    assert b"ACCT-998877" in all_bytes(world)
    world.rules("secrets: [{id: account, match: ['ACCT-\\d+'], examples: ['ACCT-123456']}]")
    world.report()
    assert b"ACCT-998877" not in all_bytes(world)


def test_an_agent_gets_its_own_jobs_and_keys_and_what_all_share(world, database):
    world.turn(CREATED, DONE, agent="acme")
    database.run("rent", world.now - 50, world.now + DAY, agent="acme")
    database.run("elsewhere", world.now - 50, world.now + DAY, agent="unwatched")
    database.configure(world.now - 40, "agents.entries.acme.model")
    database.configure(world.now - 30, "tools.exec.security", "meta.lastTouchedAt")
    assert stored(world, "run", "config", columns="name, subject, status") == [
        ("acme", "rent", "ok"),
        ("acme", "agents.entries.acme.model", ""),
        ("acme", "tools.exec.security", "shared"),
        ("main", "tools.exec.security", "shared"),
    ]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda db, now: None, "overdue"),
        (lambda db, now: db.job("brief", now - DAY, now + DAY + HOUR), "overdue"),
        (lambda db, now: db.job("brief", now, None, enabled=False), "off"),
        (lambda db, now: db.delete("brief"), "deleted"),
        (lambda db, now: db.job("brief", now, now + DAY), "on"),
        (lambda db, now: db.run("brief", now + HOUR, now + DAY), "on"),
        (
            lambda db, now: db.job("brief", now, None, state={"autoDisabled": 1}, enabled=False),
            "gave_up",
        ),
    ],
    ids=["not run", "passed over", "disabled", "deleted", "moved", "run", "given up"],
)
def test_what_has_become_of_a_job_is_an_event(world, database, change, status):
    database.job("brief", world.now - DAY, world.now + HOUR)
    database.job("of an old path", world.now - 9 * DAY, world.now - 8 * DAY, store="old")
    assert stored(world, "schedule") == [("brief", "on")]
    change(database, world.now)
    world.now += 2 * HOUR
    assert stored(world, "schedule")[-1] == ("brief", status)


def test_a_job_with_nothing_to_say_or_skipped_as_planned_has_not_failed(world, database):
    quiet = {"deliveryStatus": "not-delivered"}
    for ago, status, detail in (
        (50, "ok", quiet | {"deliverySuppressionReason": "silent"}),
        (40, "ok", quiet | {"deliveryError": NO_CHAT}),
        (30, "skipped", {"error": "quiet-hours"}),
        (20, "skipped", {"error": "The local provider is not reachable."}),
    ):
        database.run("brief", world.now - ago, world.now + DAY, status, **detail)
    assert [each[1] for each in stored(world, "run")] == ["ok", "undelivered", "skipped", "error"]


def test_the_files_and_tables_of_earlier_releases_give_the_same_events(world):
    world.turn(CREATED, DONE)
    run = {"jobId": "j1", "ts": ms(world.now - DAY), "status": "error", "error": "timed out"}
    job = {"id": "j1", "name": "brief", "state": {"nextRunAtMs": ms(world.now - HOUR)}}
    audit = {"ts": iso(world.now - 9), "event": "config.write", "result": "rename"}
    for name, content in (
        ("cron/jobs.json", {"version": 1, "jobs": [job]}),
        ("cron/runs/j1.jsonl", run),
        ("logs/config-audit.jsonl", audit),
    ):
        (world.state / name).parent.mkdir(exist_ok=True)
        (world.state / name).write_text(json.dumps(content) + "\n")
    expected = [("brief", "error"), ("brief", "overdue"), ("", "")]
    assert stored(world, "run", "schedule", "config") == expected

    database = StateDatabase(world.state)
    database.execute("CREATE TABLE cron_run_logs (ts, entry_json)")
    for entry in (run, run | {"ts": ms(world.now), "status": "ok"}):
        database.execute("INSERT INTO cron_run_logs VALUES (?, ?)", entry["ts"], json.dumps(entry))
    assert stored(world, "run") == [("brief", "error"), ("brief", "ok")]


def test_a_database_of_another_release_gives_what_it_can(world, database):
    database.boot(world.now - 60, "2027.1.1")
    database.execute("DROP TABLE cron_jobs")
    database.execute("ALTER TABLE task_runs DROP COLUMN detail_json")
    assert stored(world, "version", "scheduler") == [("2027.1.1", "")]
    assert not world.run("report").stderr


def test_a_damaged_database_is_named_but_pages_nobody(world, database):
    database.path.write_bytes(b"no database" * 100)
    for _ in range(2):
        assert "not a database" in world.run("report").stderr
        world.now += 600
    assert json.loads(world.run("incidents", "--format", "json").stdout) == []


def test_a_damaged_line_of_a_log_is_named_and_the_rest_is_read(world):
    world.turn(CREATED, DONE)
    run = {"jobId": "brief", "ts": ms(world.now - HOUR), "status": "error"}
    (world.state / "cron/runs").mkdir(parents=True)
    (world.state / "cron/jobs.json").write_text('{"jobs": []}')
    (world.state / "cron/runs/brief.jsonl").write_text(json.dumps(run) + '\n\n{"jobId": "br\n')
    result = world.run("report")
    assert "cron/runs/brief.jsonl: a line is no JSON object" in result.stderr
    assert "1 unreadable entry" in result.stdout
    assert stored(world, "run") == [("brief", "error")]

    (world.state / "cron/jobs.json").write_text('{"jobs": [],}')
    assert "cron/jobs.json: " in world.run("report").stderr


def test_old_events_are_pruned(world, database):
    world.configure("retention: 7d")
    database.run("brief", world.now - HOUR, None)
    assert stored(world, "run")
    world.now += 9 * DAY
    assert not stored(world, "run")
