"""Tells from OpenClaw's own list of jobs which of them is overdue.

Only a look at the list can show that, so a time in which nobody looked raises no alarm.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

from logwatch.times import HOUR, MINUTE

if TYPE_CHECKING:
    from logwatch.transcripts.records import Job, Note

GRACE = 30 * MINUTE
LONGEST_RUN = 2 * HOUR  # after which OpenClaw itself takes a run for stuck


class JobMark(Struct, frozen=True, array_like=True):
    """A job as it was at the latest look."""

    name: str  # redacted
    status: str
    definition: int
    due: float | None
    last_run: float | None
    model: int  # a hash, like `definition`


def standing(
    job: "Job",
    before: JobMark | None,
    is_unchanged: bool,
    last_run: "Note | None",
    busy_since: float | None,
    now: float,
) -> tuple[str, float | None]:
    """Its status, and the run that it owes. `busy_since` is when any job's run began."""
    if not job.enabled:
        return "gave_up" if job.gave_up else "off", None
    due = job.due
    # Some releases move the next run on without making the one that was due.
    if not job.gated:
        if before and before.status == "overdue" and before.last_run == job.last_run:
            return "overdue", before.due
        if before and is_unchanged:
            due = _earliest(due, before.due)
        elif last_run and max(job.edited_at or now, job.last_run or 0) <= last_run.at + MINUTE:
            due = _earliest(due, last_run.due)
    # Runs may wait for each other.
    is_held_up = busy_since is not None and now - busy_since < LONGEST_RUN
    return "overdue" if due and now - due >= GRACE and not is_held_up else "on", due


def _earliest(*times: float | None) -> float | None:
    return min(filter(None, times), default=None)
