"""Joins the tries at one piece of work into an item, and closes it when the action succeeds.

It looks at what is new in the order of time, whatever the order in which it was read. One success
closes one item at most.
"""

from collections import defaultdict
from hashlib import blake2b
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from logwatch.store import positions
from logwatch.store.connection import Store
from logwatch.store.work import REFUSALS
from logwatch.times import DAY

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

REACH = 14 * DAY  # after that, the same call is more likely the next month's
_COMPARED = 50  # items of one errand that a call is compared with, so that cost stays linear

_ONE = "WHERE at = ? AND key = ?"
_WAITS = "work.closed_at IS NULL AND problem NOT NULL"
_NAMES = "CROSS JOIN streams ON streams.id = stream CROSS JOIN origins ON origins.id = origin"
_FAILURES = f"CROSS JOIN verdicts USING (at, key) CROSS JOIN calls USING (at, key) {_NAMES}"
_SUCCEEDED = """kind = 'tool' AND NOT EXISTS (
    SELECT 1 FROM verdicts WHERE verdicts.at = calls.at AND verdicts.key = calls.key)"""
_UNSETTLED = f"""
    SELECT work.at, work.key, deed, agent, tool, arguments, request, reason,
        iif({_WAITS} AND made_good_at > reopened_at, made_good_at, NULL)
    FROM work INDEXED BY work_unsettled {_FAILURES} WHERE NOT settled"""
_RETRY = f"""SELECT key, deed FROM calls {_NAMES}
    WHERE at = ? AND agent = ? AND tool = ? AND {_SUCCEEDED} ORDER BY deed IS ? DESC"""
_TRIES = f"""
    SELECT work.at, work.key, item, deed, session, coalesce(job, session || coalesce(sender, '')),
        request, problem, reopened_at,
        made_good_at, success
    FROM work {_FAILURES} WHERE errand = ? AND {_WAITS}"""
_SUCCESSES = f"""
    SELECT at, key, deed, session, job, (SELECT title FROM agents WHERE id = agent), tool
    FROM calls {_NAMES} WHERE at >= ? AND deed NOT NULL
        AND substr(deed, 1, 6) IN (SELECT errand FROM work WHERE {_WAITS}) AND {_SUCCEEDED}
        AND NOT EXISTS (SELECT 1 FROM work WHERE success = calls.key)"""
_WAS_ROUTINE = f"""SELECT 1 FROM calls {_NAMES}
    WHERE at BETWEEN ? AND ? AND substr(deed, 1, 6) = ? AND job = ? AND {_SUCCEEDED} LIMIT 1"""


class _Try(NamedTuple):
    at: float
    key: int
    item: int | None
    deed: bytes | None
    session: str
    asker: str
    request: str
    problem: str
    reopened_at: float
    made_good_at: float | None
    success: int | None


class _Success(NamedTuple):
    at: float
    key: int
    deed: bytes
    session: str
    job: str | None
    agent: str
    tool: str


class _Retry(NamedTuple):
    """A success that the judge has tied to a try, in a later turn of its session."""

    at: float
    key: int
    of: int


class _Item(Struct, eq=False):
    id: int
    tries: list[_Try]

    def is_like(self, deed: bytes | None) -> bool:
        first = self.tries[0]
        return deed == self.tries[-1].deed or _is_alike(first.deed, deed, first.request)

    def may_close(self, at: float) -> bool:
        """What may have been done twice is not mended by a third time."""
        return all(t.reopened_at < at and t.problem != "maybe done twice" for t in self.tries[-9:])


def settle(store: Store, rulebook: "Rulebook") -> None:
    """Call it after calls or verdicts have changed."""
    with positions.follow(store, "worklist", with_history=True) as news:
        if news is None:
            return
        since, errands = _name_errands(store, news.since)
        successes = defaultdict(list)
        for each in map(_Success._make, store.rows(_SUCCESSES, [since])):
            successes[each.deed[:6]].append(each)
        for errand in errands | successes.keys():
            _Errand(store, rulebook, errand).settle(successes[errand])


def _name_errands(store: Store, since: float) -> tuple[float, set[bytes]]:
    """For the rows that have changed. Returns from when on to look, and at which errands."""
    errands = set()
    for at, key, deed, agent, tool, arguments, request, reason, good in store.rows(_UNSETTLED):
        texts = repr((agent, tool, arguments, request)).encode()
        errand = deed[:6] if deed else blake2b(texts, digest_size=8).digest()
        retry = None
        for id, later in store.rows(_RETRY, (good, agent, tool, deed))[:1] if good else ():
            # The judge goes by a session's flow, and is more lenient about other words.
            is_comparable = later and later.startswith(errand) and reason not in REFUSALS
            retry = id if not is_comparable or _is_alike(deed, later, request) else None
        store.db.execute(
            f"UPDATE work SET errand = ?, success = coalesce(?, success), settled = 1 {_ONE}",
            (errand, retry, at, key),
        )
        errands.add(errand)
        since = min(since, at)
    return since, errands


def _is_alike(failed: bytes | None, later: bytes | None, request: str) -> bool:
    if failed == later or not (failed and later):
        return failed == later
    from logwatch.classify.deeds import is_reworded

    return is_reworded(failed, later, request)


class _Errand:
    """The open tries whose fingerprints begin alike."""

    def __init__(self, store: Store, rulebook: "Rulebook", errand: bytes) -> None:
        self._store, self._rulebook, self._errand = store, rulebook, errand
        self._open: dict[int, _Item] = {}
        self._of_try: dict[int, _Item] = {}
        self._by_asker: dict[str, dict[int, _Item]] = defaultdict(dict)
        self._by_deed: dict[bytes | None, dict[int, _Item]] = defaultdict(dict)
        self._is_routine: dict[str, bool] = {}

    def settle(self, successes: list[_Success]) -> None:
        tries = list(map(_Try._make, self._store.rows(_TRIES, [self._errand])))
        retries = [
            _Retry(t.made_good_at, t.success, t.key) for t in tries if t.success and t.made_good_at
        ]
        events: list[_Try | _Success | _Retry] = [*tries, *retries, *successes]
        for event in sorted(events, key=lambda each: (each.at, not isinstance(each, _Try))):
            if isinstance(event, _Try):
                self._join(event)
                continue
            item = self._of_try[event.of] if isinstance(event, _Retry) else self._item_for(event)
            if item and item.id in self._open and item.may_close(event.at):
                self._close(item, event.at, event.key)

    def _join(self, attempt: _Try) -> None:
        """Tries for one person in a session are one piece of work, as are those of one job."""
        theirs, id = self._by_asker[attempt.asker], attempt.item
        if id is None:
            id = next((i.id for i in _latest(theirs) if i.is_like(attempt.deed)), attempt.key)
            self._store.db.execute(f"UPDATE work SET item = ? {_ONE}", (id, *attempt[:2]))
        if id not in self._open:
            self._open[id] = theirs[id] = self._by_deed[attempt.deed][id] = _Item(id, [])
        self._open[id].tries.append(attempt)
        self._of_try[attempt.key] = self._open[id]

    def _item_for(self, success: _Success) -> _Item | None:
        """One of its own session, else one that is just the same, else the only one alike."""
        near = {i.id: i for i in (*_latest(self._open), *_latest(self._by_deed[success.deed]))}
        fitting = [
            item
            for item in sorted(near.values(), key=lambda item: item.tries[0].at)
            if success.at < item.tries[-1].at + REACH
            and item.may_close(success.at)
            and item.is_like(success.deed)
        ]
        fitting = [item for item in fitting if item.tries[-1].session == success.session] or [
            item for item in fitting if not self._is_its_own_work(success, item)
        ]
        same = [item for item in fitting if item.tries[-1].deed == success.deed]
        if same or len({item.tries[-1].deed for item in fitting}) == 1:
            return (same or fitting)[0]
        return None

    def _is_its_own_work(self, success: _Success, item: _Item) -> bool:
        """A job that does this on every run does not make up for the run that failed."""
        if not success.job or "repeatable" in self._rulebook.traits(success.agent, success.tool):
            return False
        if success.job not in self._is_routine:
            began = item.tries[0].at
            values = (began - REACH, began, self._errand, success.job)
            self._is_routine[success.job] = bool(self._store.rows(_WAS_ROUTINE, values))
        return self._is_routine[success.job]

    def _close(self, item: _Item, at: float, success: int) -> None:
        self._store.db.executemany(
            f"UPDATE work SET closed_at = ?, closing = 'redone', success = ? {_ONE}",
            [(at, success, each.at, each.key) for each in item.tries],
        )
        first = item.tries[0]
        del self._open[item.id], self._by_deed[first.deed][item.id]
        del self._by_asker[first.asker][item.id]


def _latest(items: dict[int, _Item]) -> list[_Item]:
    return list(islice(reversed(items.values()), _COMPARED))
