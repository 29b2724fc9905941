"""The only way to change a verdict, so that whoever saw the old one hears of the new.

The table `verdicts` holds what stands. Where a person has corrected a verdict, the judged one is
kept in `corrections`, and is revised there: to whoever revises, no correction exists.
"""

from collections.abc import Iterable

from msgspec import Struct, msgpack
from msgspec.structs import astuple, replace

from logwatch.model import Call, CallRef, Grounds, Outcome, Verdict
from logwatch.store import positions, work
from logwatch.store.connection import Store
from logwatch.store.rows import columns, slots, verdict_of

EXCERPTS = ("message", "request", "arguments", "result", "reply", "outcome_rule")
BY_HAND = "corrected by hand"

_ONE = "WHERE at = ? AND key = ?"
_GET = f"SELECT edition, {columns(Verdict)} FROM verdicts {_ONE}"
_PUT = f"INSERT OR REPLACE INTO verdicts (edition, {columns(Verdict)}) VALUES (?, {slots(Verdict)})"


class Correction(Struct, frozen=True):
    """What a person says of a call. A reason or an outcome that is None stays as it is judged."""

    failed: bool
    reason: str | None
    outcome: Outcome | None
    author: str
    made_at: float
    note: str = ""

    def applied_to(self, verdict: Verdict) -> Verdict | None:
        if not self.failed:
            return None
        if self.reason and self.reason != verdict.reason:
            verdict = replace(verdict, reason=self.reason, remedy=None, rule=BY_HAND)
        if self.outcome:
            closed_at = verdict.closed_at or verdict.at
            verdict = replace(
                verdict,
                outcome=self.outcome,
                outcome_rule=BY_HAND,
                closed_at=closed_at,
                strong=True,
            )
        return verdict


class Corrected(Struct):
    correction: Correction
    verdict: Verdict  # the judged one; else what the correction fills its gaps from
    is_judged: bool  # the rules, too, take the call for a failure

    @property
    def judged(self) -> Verdict | None:
        return self.verdict if self.is_judged else None


def get(store: Store, ref: CallRef) -> Verdict | None:
    """As judged, which is what a revision starts from."""
    return with_edition(store, ref)[0]


def with_edition(store: Store, ref: CallRef) -> tuple[Verdict | None, int]:
    found, edition = _corrected(store, ref)
    return (found.judged, edition) if found else _standing(store, ref)


def standing(store: Store, ref: CallRef) -> Verdict | None:
    """With its correction, which is what everybody is shown."""
    return _standing(store, ref)[0]


def corrected(store: Store, ref: CallRef) -> Corrected | None:
    return _corrected(store, ref)[0]


def all_corrected(store: Store) -> list[Corrected]:
    rows = store.rows("SELECT body FROM corrections ORDER BY at")
    return [msgpack.decode(body, type=Corrected) for (body,) in rows]


def judged_before(store: Store, edition: int, since: float, until: float) -> list[CallRef]:
    """The calls of a period whose verdicts come from earlier rules."""
    where = "WHERE at BETWEEN ?1 AND ?2 AND edition < ?3"
    query = f"SELECT at, key FROM verdicts {where} UNION SELECT at, key FROM corrections {where}"
    return list(map(CallRef._make, store.rows(query, (since, until, edition))))


class Reviser:
    """Changes verdicts as one batch. Make it inside the transaction that is to hold them."""

    def __init__(self, store: Store, grounds: Grounds, since: float) -> None:
        """No call that the batch adds is older than `since`."""
        self.store, self.grounds = store, grounds
        self.batch = positions.begin_batch(store, since)
        self.edition: int = store.get("edition", 0)
        self._seen_through = positions.furthest(store)

    def add(self, verdicts: Iterable[Verdict]) -> None:
        """Those on calls of this very batch, which nobody has seen."""
        verdicts = list(verdicts)
        self.store.db.executemany(_PUT, [(self.edition, *astuple(each)) for each in verdicts])
        work.enlist(self.store, verdicts)

    def revise(self, ref: CallRef, before: Verdict | None, after: Verdict | None) -> None:
        if found := corrected(self.store, ref):
            self._keep(Corrected(found.correction, after or found.verdict, after is not None))
        else:
            self._replace(ref, before, after)

    def correct(self, verdict: Verdict, correction: Correction) -> None:
        """`verdict` is the judged one, or else what the call would get as a failure."""
        self._keep(Corrected(correction, verdict, get(self.store, verdict.ref) is not None))

    def uncorrect(self, ref: CallRef) -> None:
        judged = get(self.store, ref)
        self.store.db.execute(f"DELETE FROM corrections {_ONE}", ref)
        self._replace(ref, standing(self.store, ref), judged)

    def remove_call(self, ref: CallRef) -> None:
        """It has turned out not to be a call at all. A person's word outweighs new rules."""
        if self.grounds == "rules" and corrected(self.store, ref):
            return
        self._replace(ref, standing(self.store, ref), None)
        for table in ("calls", "corrections", "work"):
            self.store.db.execute(f"DELETE FROM {table} {_ONE}", ref)

    def _keep(self, corrected: Corrected) -> None:
        ref, after = corrected.verdict.ref, corrected.correction.applied_to(corrected.verdict)
        row = (*ref, self.edition, msgpack.encode(corrected))
        self.store.db.execute("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?, ?)", row)
        self._replace(ref, standing(self.store, ref), after)

    def _replace(self, ref: CallRef, before: Verdict | None, after: Verdict | None) -> None:
        work.strike(self.store, ref, before, after)
        if after:
            self.add([after])
        else:
            self.store.db.execute(f"DELETE FROM verdicts {_ONE}", ref)
        if (before and before.gist) != (after and after.gist):
            self._log(ref, before)

    def _log(self, ref: CallRef, before: Verdict | None) -> None:
        ((call_batch, *row),) = self.store.rows(
            f"SELECT batch, {columns(Call)} FROM calls {_ONE}", ref
        )
        if call_batch <= self._seen_through:
            body = msgpack.encode((row, before and replace(before, **dict.fromkeys(EXCERPTS, ""))))
            self.store.db.execute(
                "INSERT INTO revisions (batch, call_batch, grounds, body) VALUES (?, ?, ?, ?)",
                (self.batch, call_batch, self.grounds, body),
            )


def _standing(store: Store, ref: CallRef) -> tuple[Verdict | None, int]:
    row = store.db.execute(_GET, ref).fetchone()
    return (verdict_of(row[1:]), row[0]) if row else (None, 0)


def _corrected(store: Store, ref: CallRef) -> tuple[Corrected | None, int]:
    row = store.db.execute(f"SELECT edition, body FROM corrections {_ONE}", ref).fetchone()
    return (msgpack.decode(row[1], type=Corrected), row[0]) if row else (None, 0)
