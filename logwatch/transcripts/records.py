"""What OpenClaw records of its jobs, deliveries, config and gateway, in each release's own way.

Up to spring 2026 jobs and runs are files. 2026.7 has the tables `cron_jobs` and `cron_run_logs`,
and 2026.9 keeps runs in `task_runs`. The JSON of a job and of a run is the same in all of them.
Nothing here is redacted yet.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct

from logwatch.model import EventKind
from logwatch.sources import state
from logwatch.sources.state import StateDatabase
from logwatch.times import MINUTE
from logwatch.transcripts.fields import is_true, mapping, parse_json, seconds, to_json, word

MAX_KEYS = 20  # of one change of the config
STUCK = 30 * MINUTE  # OpenClaw's own retries of a delivery are over sooner

_OWNER = re.compile(r"agent:([^:]+):")
_OWN_KEY = re.compile(r"agents\.entries\.([^.]+)")
_BOOKKEEPING = ("meta.", "wizard.", "plugins.installs")
# A skip with a word such as `quiet-hours` is as planned. One with a sentence had an obstacle.
_PLANNED_SKIP = re.compile(r"(?!handler-unavailable)[\w:-]*")
# These are picked out by SQLite, since the same record holds a command line with its secrets.
_AUDIT_FIELDS = ", ".join(
    f"'{name}', json_extract(payload_json, '$.{name}')"
    for name in ("event", "result", "changedPaths")
)


class Job(Struct, frozen=True):
    id: str
    name: str
    owner: str  # empty for the default agent's
    model: str  # if it has one of its own
    definition: str  # changes with each edit and each run
    enabled: bool
    gave_up: bool  # OpenClaw has disabled it by itself, after errors
    gated: bool  # a script decides each time whether it runs
    edited_at: float | None
    due: float | None
    last_run: float | None
    running_since: float | None
    error: str


class Note(Struct, frozen=True):
    """An event as OpenClaw has it."""

    kind: EventKind
    identity: str
    at: float
    owner: str = ""  # empty where it names no agent
    subject: str = ""
    status: str = ""
    error: str = ""
    due: float | None = None
    job: str = ""  # its id
    of_model: bool = False  # the error is the model provider's


class Records(Struct):
    jobs: list[Job] | None  # None where this release's cannot be read
    notes: list[Note]
    version: Note | None
    damaged: list[str]  # a log's name, for each of its lines that is no record


def read_records(root: str, since: float, now: float) -> Records:
    """The jobs as they stand, and what has happened. Raises OSError, ValueError, sqlite3.Error."""
    damaged: list[str] = []
    with state.open_state(root) as database:
        jobs = _jobs(database, root)
        notes = [
            *_runs(database, root, since, damaged),
            *_deliveries(database, since, now),
            *_config_changes(database, root, since, damaged),
            *_restarts(database, since),
        ]
        return Records(jobs, [n for n in notes if n.at >= since], _version(database), damaged)


def _jobs(database: StateDatabase, root: str) -> list[Job] | None:
    # A state directory that has moved keeps the jobs of its old path, which never run again.
    current = "WHERE store_key = (SELECT store_key FROM cron_jobs ORDER BY updated_at DESC LIMIT 1)"
    columns = "store_key", "job_json", "state_json", "updated_at"
    if rows := database.select("cron_jobs", ", ".join(columns[1:]), current):
        return [_job(_object(job), _object(runtime), edited) for job, runtime, edited in rows]
    if (text := state.document(root, state.JOBS)) is None:
        return [] if database.has("cron_jobs", *columns) else None
    try:
        listed = mapping(parse_json(text)).get("jobs")
    except ValueError as error:
        raise ValueError(f"{state.JOBS}: {error}") from None
    if type(listed) is not list:
        return None
    apart = mapping(_object(state.document(root, state.JOB_STATES)).get("jobs"))
    merged = (job | mapping(apart.get(word(job.get("id")))) for job in map(mapping, listed))
    return [_job(job, mapping(job.get("state")), job.get("updatedAtMs")) for job in merged]


def _job(job: dict[str, Any], runtime: dict[str, Any], edited: Any) -> Job:
    id, enabled = word(job.get("id") or job.get("jobId")), is_true(job.get("enabled", True))
    is_heartbeat = mapping(job.get("payload")).get("kind") == "heartbeat"
    name = "heartbeat" if is_heartbeat else word(job.get("name")) or id
    gave_up = runtime.get("autoDisabled") or runtime.get("scheduleErrorCount")
    return Job(
        id=id,
        name=name,
        owner=word(job.get("agentId")).strip().lower() or _owner(job.get("sessionKey")),
        model=word(mapping(job.get("payload")).get("model")),
        definition=to_json([name, job.get("schedule"), edited, runtime.get("lastRunAtMs")]),
        enabled=enabled,
        gave_up=not enabled and bool(gave_up),
        gated=bool(job.get("trigger")),
        edited_at=seconds(edited),
        due=seconds(runtime.get("nextRunAtMs")),
        last_run=seconds(runtime.get("lastRunAtMs")),
        running_since=seconds(runtime.get("runningAtMs")),
        error=word(runtime.get("lastError")),
    )


def _runs(database: StateDatabase, root: str, since: float, damaged: list[str]) -> Iterator[Note]:
    for job, ended, agent, name, detail in database.select(
        "task_runs",
        "source_id, ended_at, agent_id, label, detail_json",
        "WHERE runtime = 'cron' AND ended_at >= ?",
        [since * 1000],
    ):
        if (run := _object(detail)).get("kind") == "cron-run":
            yield from _run(run | {"jobId": job, "ts": ended}, word(agent), word(name))
    for (entry,) in database.select("cron_run_logs", "entry_json", "WHERE ts >= ?", [since * 1000]):
        yield from _run(_object(entry))
    for log in state.run_logs(root):
        for run in _entries(root, log, since, damaged):
            yield from _run(run)


def _run(run: dict[str, Any], owner: str = "", name: str = "") -> Iterator[Note]:
    job, at, error = word(run.get("jobId")), seconds(run.get("ts")), word(run.get("error"))
    status = word(run.get("status"))
    if status == "skipped" and not _PLANNED_SKIP.fullmatch(error):
        status = "error"
    # A job that has nothing to say is "not-delivered" too, but without an error.
    elif status == "ok" and run.get("deliveryStatus") != "delivered":
        error = word(run.get("deliveryError"))
        status = "undelivered" if error or run.get("completionStatus") == "failed" else "ok"
    if job and at and status in ("ok", "error", "skipped", "undelivered"):
        identity = f"{job} {seconds(run.get('runAtMs')) or at}"
        owner, due = owner or _owner(run.get("sessionKey")), seconds(run.get("nextRunAtMs"))
        # OpenClaw's limit on a whole run counts as a provider's timeout there.
        of_model = status == "error" and run.get("errorReason") not in (None, "timeout")
        yield Note("run", identity, at, owner, name, status, error, due, job, of_model)


def _deliveries(database: StateDatabase, since: float, now: float) -> Iterator[Note]:
    """Of a reply that has failed for good, 2026.9 keeps only the time. A job's is in its run."""
    for id, failed, enqueued, session, channel, error in database.select(
        "delivery_queue_entries",
        "id, failed_at, enqueued_at, session_key, channel, last_error",
        """WHERE queue_name LIKE 'outbound%' AND id NOT LIKE 'cron-%' AND (
            (status = 'failed' AND failed_at >= ?)
            OR (status = 'pending' AND last_error NOT NULL AND enqueued_at <= ?))""",
        [since * 1000, (now - STUCK) * 1000],
    ):
        at = seconds(failed) or (seconds(enqueued) or 0) + STUCK
        if ":cron:" not in word(session):
            owner = _owner(session)
            yield Note("delivery", word(id), at, owner, word(channel), "undelivered", word(error))


def _config_changes(
    database: StateDatabase, root: str, since: float, damaged: list[str]
) -> Iterator[Note]:
    rows = database.select(
        "diagnostic_events",
        f"created_at, json_object({_AUDIT_FIELDS})",
        "WHERE scope = 'config-audit' AND created_at >= ? AND json_valid(payload_json)",
        [since * 1000],
    )
    stored = (_object(record) | {"ts": at} for at, record in rows)
    for record in (*stored, *_entries(root, state.CONFIG_AUDIT, since, damaged)):
        is_written = record.get("result") in ("rename", "copy-fallback")
        at = seconds(record.get("ts"))
        if at and (is_written or record.get("event") == "config.external"):
            for key in _changed_keys(record.get("changedPaths")):
                owner = found[1] if (found := _OWN_KEY.match(key)) else ""
                yield Note("config", f"{at} {key}", at, owner, key)


def _changed_keys(paths: Any) -> list[str]:
    """One without a name where the record has none, as in releases before 2026.8."""
    if type(paths) is not list or not paths:
        return [""]
    keys = dict.fromkeys(word(path).partition("[")[0] for path in paths)
    return [key for key in keys if not f"{key}.".startswith(_BOOKKEEPING)][:MAX_KEYS]


def _restarts(database: StateDatabase, since: float) -> Iterator[Note]:
    where = "WHERE started_at_ms >= ? AND outcome IS NOT 'safe_mode_stable'"
    boots = database.select("gateway_boot_lifecycle", "started_at_ms", where, [since * 1000])
    return (Note("restart", str(at), at) for (started,) in boots if (at := seconds(started)))


def _version(database: StateDatabase) -> Note | None:
    where = "WHERE meta_key = 'primary'"
    for version, updated in database.select("schema_meta", "app_version, updated_at", where):
        if word(version) and (at := seconds(updated)):
            return Note("version", f"{version} {at}", at, subject=word(version))
    return None


def _entries(root: str, log: str, since: float, damaged: list[str]) -> Iterator[dict[str, Any]]:
    for line in state.latest_lines(root, log, since):
        if not (entry := _object(line)) and line.strip():
            damaged.append(log)
        if 0 < (seconds(entry.get("ts")) or 0) < since:
            return
        yield entry


def _object(text: Any) -> dict[str, Any]:
    with suppress(ValueError):
        return mapping(parse_json(text)) if isinstance(text, str | bytes) else {}
    return {}


def _owner(session_key: Any) -> str:
    return found[1] if (found := _OWNER.match(word(session_key))) else ""
