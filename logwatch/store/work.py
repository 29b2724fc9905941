"""Which failed calls leave work to do. The rows follow the verdicts, and keep how they were closed.

`store.errands` then joins the tries at one piece of work, and `store.worklist` reads the result.
"""

from collections.abc import Iterable
from typing import Literal

from logwatch.incidents.incident import Impact
from logwatch.model import CallRef, Verdict
from logwatch.store.connection import Store

Problem = Literal["not done", "never tried", "made up", "maybe done twice", "unknown", "refused"]
Closing = Literal["redone", "by hand"]

# The condition of the index `work_open`. A refusal is work only where it was part of an outage.
IS_WORK = "problem NOT NULL AND (problem != 'refused' OR in_outage)"
IS_OPEN = f"work.closed_at IS NULL AND {IS_WORK}"
OPEN_AGAIN = "closed_at = NULL, closing = NULL, author = '', note = ''"

_SLIPS = ("not_found", "invalid_input", "edit_mismatch")
# The service said no to this very request, or the user did, and would again after any fix.
REFUSALS = (*_SLIPS, "blocked", "aborted", "other")
_ASKERS, _USUALLY_FAILS = 3, 0.1

_ENLIST = """INSERT INTO work (at, key, problem, misled) VALUES (?, ?, ?, ?) ON CONFLICT
    DO UPDATE SET problem = excluded.problem, misled = excluded.misled, settled = 0"""


def problem_of(verdict: Verdict) -> Problem | None:
    """Why somebody must look into it, if they must."""
    if verdict.unsafe_retry:
        return "maybe done twice"
    if verdict.outcome == "claimed_success":
        if verdict.purpose == "workspace" and verdict.reason in _SLIPS:
            return None
        if verdict.reason == "no_call":
            return "never tried"
        if verdict.acted or verdict.purpose in ("action", "workspace"):
            return "not done"
        return "unknown" if verdict.reason == "outcome_unknown" else "made up"
    if verdict.purpose != "action" or verdict.outcome in (None, "recovered"):
        return None
    is_refusal = verdict.outcome == "acknowledged" and verdict.reason in REFUSALS
    return "refused" if is_refusal else "not done"


def enlist(store: Store, verdicts: Iterable[Verdict]) -> None:
    rows = [
        (each.at, each.key, problem, int(each.outcome == "claimed_success"))
        for each in verdicts
        if (problem := problem_of(each))
    ]
    store.db.executemany(_ENLIST, rows)


def strike(store: Store, ref: CallRef, before: Verdict | None, after: Verdict | None) -> None:
    """Take back what rested on a call's old verdict, or on its having none."""
    if before:
        store.db.execute("UPDATE work SET problem = NULL WHERE at = ? AND key = ?", ref)
    elif after:
        reset = f"UPDATE work SET {OPEN_AGAIN}, success = NULL, settled = 0"
        store.db.execute(f"{reset} WHERE success = ? AND closing = 'redone'", [ref.key])


def note_outage(store: Store, agent: int, impact: Impact) -> None:
    """When a service begins to refuse what it used to take, a fix does change that."""
    reasons = [reason for reason in impact.toll.reasons if reason in REFUSALS]
    if not reasons or impact.lenient or impact.severity == "info" or impact.kind == "loop":
        return
    query = """SELECT work.at, work.key, in_outage, origin, tool, reason FROM work
        CROSS JOIN verdicts USING (at, key) CROSS JOIN calls USING (at, key)
        JOIN streams ON streams.id = stream
        WHERE work.at BETWEEN ? AND ? AND problem = 'refused' AND agent = ?"""
    found = store.rows(query, (impact.since, impact.last_at, agent))
    refusals = [row[:4] for row in found if row[4] in impact.toll.tools and row[5] in reasons]
    # One customer who tries again and again opens an incident too, as does one false claim.
    is_outage = (
        impact.closure != "withdrawn"
        and len({origin for *_, origin in refusals}) >= _ASKERS
        and 2 * impact.toll.failed > impact.toll.calls
        and impact.toll.usual is not None
        and impact.toll.usual < _USUALLY_FAILS
    )
    store.db.executemany(
        "UPDATE work SET in_outage = ? WHERE at = ? AND key = ?",
        [(is_outage, at, key) for at, key, was, _ in refusals if was != is_outage],
    )
