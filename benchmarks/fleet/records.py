"""Writes OpenClaw's state database, with those columns of release 2026.9.6 that logwatch reads."""

import json
import sqlite3
from contextlib import closing

SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS schema_meta (meta_key PRIMARY KEY, app_version, updated_at);
    CREATE TABLE IF NOT EXISTS cron_jobs (
        store_key, job_id, job_json, state_json, updated_at, PRIMARY KEY (store_key, job_id));
    CREATE TABLE IF NOT EXISTS task_runs (
        runtime, source_id, agent_id, label, ended_at, detail_json);
    CREATE TABLE IF NOT EXISTS delivery_queue_entries (
        queue_name, id, status, session_key, channel, last_error, enqueued_at, failed_at);
    CREATE TABLE IF NOT EXISTS gateway_boot_lifecycle (started_at_ms, outcome);
    CREATE TABLE IF NOT EXISTS diagnostic_events (scope, payload_json, created_at);
"""


def ms(at):
    return at and round(at * 1000)


class StateDatabase:
    def __init__(self, state_directory):
        self.path = state_directory / "state/openclaw.sqlite"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path)) as db:
            db.executescript(SCHEMA)

    def execute(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute(statement, values)

    def _put(self, table, *values):
        slots = ", ".join("?" * len(values))
        self.execute(f"INSERT OR REPLACE INTO {table} VALUES ({slots})", *values)

    def job(self, name, at, due, last_run=None, state=(), store="jobs.json", **fields):
        """As it stands after an edit or a run at that time."""
        job = {"id": f"id-{name}", "name": name, "enabled": True, **fields}
        runtime = {"nextRunAtMs": ms(due), "lastRunAtMs": ms(last_run), **dict(state)}
        self._put("cron_jobs", store, job["id"], json.dumps(job), json.dumps(runtime), ms(at))

    def delete(self, name):
        self.execute("DELETE FROM cron_jobs WHERE job_id = ?", f"id-{name}")

    def run(self, name, at, due, status="ok", agent="main", **detail):
        """Also moves the job on."""
        detail |= {"kind": "cron-run", "status": status, "runAtMs": ms(at), "nextRunAtMs": ms(due)}
        self._put("task_runs", "cron", f"id-{name}", agent, name, ms(at), json.dumps(detail))
        self.job(name, at, due, last_run=at, agentId=agent)

    def bounce(self, at):
        row = "outbound-prepared-v1", f"reply-{at}", "failed", None, None, None, ms(at), ms(at)
        self._put("delivery_queue_entries", *row)

    def configure(self, at, *keys, **more):
        record = {"event": "config.write", "result": "rename", "changedPaths": keys, **more}
        self._put("diagnostic_events", "config-audit", json.dumps(record), ms(at))

    def boot(self, at, version):
        self._put("gateway_boot_lifecycle", ms(at), None)
        self._put("schema_meta", "primary", version, ms(at))
