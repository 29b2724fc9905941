"""A call keeps the time and key under which it was first seen.

That matters for a call without a believable time, which is dated by its file, and for one that
both OpenClaw and a back end have written down, each by its own clock.
"""

from typing import TypeVar

from msgspec.structs import replace

from logwatch.model import Amendment, CallRef, Verdict
from logwatch.store.batch import Batch
from logwatch.store.connection import Store
from logwatch.store.rows import AT, KEY, Row

OfCall = TypeVar("OfCall", Verdict, Amendment)


def as_first_seen(store: Store, batch: Batch) -> Batch:
    """A key of its own is the token of an undated call. Any other that differs is an alias."""
    db = store.db
    for key, (token, at) in batch.sightings.items():
        db.execute("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?)", (token, at, key))
        if token != key:  # so that an amendment in a later batch finds the call
            db.execute(
                "INSERT OR IGNORE INTO sightings "
                "SELECT ?1, at, key FROM sightings WHERE token = ?2 AND key != ?1",
                (key, token),
            )
    if not store.rows("SELECT 1 FROM sightings LIMIT 1"):
        return batch
    keys = [row[KEY] for row in batch.calls]
    keys += [each.key for each in batch.verdicts] + [each.key for each in batch.amendments]
    query = "SELECT * FROM sightings WHERE token IN (SELECT value FROM json_each(?))"
    first = {
        token: CallRef(*ref)
        for token, *ref in store.rows(query, [str(keys + list(batch.originals))])
    }
    if not first:
        return batch

    def moved(items: list[OfCall]) -> list[OfCall]:
        return [
            replace(each, at=ref.at, key=ref.key) if (ref := first.get(each.key)) else each
            for each in items
        ]

    def moved_row(row: Row) -> Row:
        return (*row[:AT], *ref, *row[KEY + 1 :]) if (ref := first.get(row[KEY])) else row

    return replace(
        batch,
        calls=list(map(moved_row, batch.calls)),
        verdicts=moved(batch.verdicts),
        amendments=moved(batch.amendments),
        originals={
            (ref := first.get(key, CallRef(at, key))).key: (ref.at, verdict and moved([verdict])[0])
            for key, (at, verdict) in batch.originals.items()
        },
    )
