"""The only way to change a verdict, so that whoever saw the old one hears of the new."""

from collections.abc import Iterable

from msgspec import msgpack
from msgspec.structs import astuple, replace

from logwatch.model import Call, CallRef, Grounds, Verdict
from logwatch.store import positions
from logwatch.store.connection import Store
from logwatch.store.rows import columns, slots, verdict_of

EXCERPTS = ("message", "request", "arguments", "result", "reply", "outcome_rule")

_ONE = "WHERE at = ? AND key = ?"
_GET = f"SELECT edition, {columns(Verdict)} FROM verdicts {_ONE}"
_PUT = f"INSERT OR REPLACE INTO verdicts (edition, {columns(Verdict)}) VALUES (?, {slots(Verdict)})"


def get(store: Store, ref: CallRef) -> Verdict | None:
    return with_edition(store, ref)[0]


def with_edition(store: Store, ref: CallRef) -> tuple[Verdict | None, int]:
    row = store.db.execute(_GET, ref).fetchone()
    return (verdict_of(row[1:]), row[0]) if row else (None, 0)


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
        self.store.db.executemany(_PUT, [(self.edition, *astuple(each)) for each in verdicts])

    def revise(self, ref: CallRef, before: Verdict | None, after: Verdict | None) -> None:
        if after:
            self.add([after])
        else:
            self.store.db.execute(f"DELETE FROM verdicts {_ONE}", ref)
        if (before and before.gist) != (after and after.gist):
            self._log(ref, before)

    def remove_call(self, ref: CallRef) -> None:
        """It has turned out not to be a call at all."""
        self.revise(ref, get(self.store, ref), None)
        self.store.db.execute(f"DELETE FROM calls {_ONE}", ref)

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
