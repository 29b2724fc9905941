"""Joins turns of different transcripts, whichever of them is read first.

A follower's calls take what they lack of their origin from its leader, and a subagent's failures
are judged by what its parent told the user. Either is done again whenever either side is read.
"""

from collections.abc import Callable, Iterator

from msgspec.structs import astuple, replace

from logwatch.model import IDLE, Amendment, Call, Origin, Verdict
from logwatch.store import agents, verdicts
from logwatch.store.batch import Batch, Follower, Lead, Report
from logwatch.store.connection import Store
from logwatch.store.rows import CallReader, columns, id_of, read_origin, slots
from logwatch.store.verdicts import Reviser
from logwatch.times import DAY

ByParent = Callable[[Call, Verdict, str, float | None], Amendment | None]

_MAX_DEPTH = 12  # subagents nest five deep, and each may have a back end's turn
_ANY = "IN (SELECT value FROM json_each(?))"
_FOLLOWERS = f"SELECT {columns(Follower, 'f')} FROM followers AS f"
# A job's turns all have the same name, so each search is bounded in time on both sides.
_LED = f"""SELECT {columns(Follower, "f")} FROM leads AS l CROSS JOIN followers AS f
    ON f.name = l.name AND f.since <= l.until AND f.until BETWEEN l.since AND l.until + {DAY}"""
_CALLS = """calls.at BETWEEN :since AND :until
    AND (SELECT session FROM origins WHERE id = origin) = :session
    AND stream IN (SELECT streams.id FROM streams JOIN agents ON agents.id = agent
        WHERE root = (SELECT root FROM agents WHERE id = :agent))"""


def save(store: Store, batch: Batch) -> None:
    db = store.db
    db.executemany(
        f"""INSERT INTO followers VALUES ({slots(Follower)})
        ON CONFLICT DO UPDATE SET until = max(until, excluded.until)""",
        map(astuple, batch.followers),
    )
    db.executemany(f"REPLACE INTO leads VALUES ({slots(Lead)})", map(astuple, batch.leads))
    db.executemany(f"REPLACE INTO reports VALUES ({slots(Report)}, 0)", map(astuple, batch.reports))
    db.executemany(
        f"DELETE FROM reports WHERE name = ?1 AND at >= ?2 - {IDLE} AND at < ?2",
        [(each.name, each.at) for each in batch.reports if each.relayed],
    )


def forget_words(store: Store, now: float) -> None:
    """Text is kept only of failures. A day is time enough for a subagent's to be read."""
    store.db.execute("DELETE FROM reports WHERE NOT is_claim AND at < ?", [now - DAY])


class Joiner:
    def __init__(self, store: Store, reviser: Reviser, by_parent: ByParent) -> None:
        self._store, self._reviser, self._by_parent = store, reviser, by_parent
        self._calls: CallReader | None = None

    def join(self, batch: Batch, since: float, until: float) -> None:
        """Takes a batch that has been saved, and the period of its calls."""
        waiting, done = self._affected(batch, since, until), set()
        while waiting:
            follower = waiting.pop()
            if (turn := (follower.session, follower.since)) not in done:
                done.add(turn)
                self._settle(follower)
                condition = "l.session = ? AND l.at BETWEEN ? AND ?"
                waiting += self._followers(f"{_LED} WHERE {condition}", *turn, follower.until)

    def _affected(self, batch: Batch, since: float, until: float) -> list[Follower]:
        if not self._store.rows("SELECT 1 FROM followers LIMIT 1"):
            return []
        found = list(batch.followers)
        for session in {origin.session for origin in batch.origins}:
            query = f"{_FOLLOWERS} WHERE session = ? AND since BETWEEN ? AND ? AND until >= ?"
            found += self._followers(query, session, since - DAY, until, since)
        for lead in batch.leads:
            found += self._followers(f"{_LED} WHERE l.name = ? AND l.at = ?", lead.name, lead.at)
        for name in {report.name for report in batch.reports}:
            found += self._followers(f"{_FOLLOWERS} WHERE name = ?", name)
            same = "l.subagent IN (SELECT subagent FROM leads WHERE name = ?)"
            found += self._followers(f"{_LED} WHERE {same}", name)
        return found

    def _followers(self, query: str, *values: object) -> list[Follower]:
        return [Follower(*row) for row in self._store.rows(query, values)]

    def _settle(self, follower: Follower) -> None:
        store, leads, names = self._store, *self._chain(follower)
        turn = {name: getattr(follower, name) for name in ("agent", "session", "since", "until")}
        origins = f"SELECT DISTINCT origin FROM calls WHERE {_CALLS}"
        for (before,) in store.rows(origins, turn) if leads else ():
            origin = self._inherited(self._origin(before, follower.session), leads)
            if (after := id_of(*astuple(origin))) != before:
                row = (after, *astuple(origin))
                store.db.execute(f"INSERT OR IGNORE INTO origins VALUES (?, {slots(Origin)})", row)
                store.db.execute(
                    f"UPDATE calls SET origin = :after WHERE origin = :before AND {_CALLS}",
                    turn | {"before": before, "after": after},
                )
        query = f"SELECT {columns(Report)} FROM reports WHERE name {_ANY} ORDER BY at"
        if reports := [Report(*row) for row in store.rows(query, [str(names)])]:
            failed = f"""SELECT {columns(Call, "calls")} FROM calls JOIN verdicts USING (at, key)
                WHERE {_CALLS}"""
            self._calls = self._calls or CallReader(
                store, {agent.id: agent.title for agent in agents.everyone(store)}
            )
            for call in filter(None, map(self._calls.call, store.rows(failed, turn))):
                self._judge(call, reports)

    def _chain(self, follower: Follower) -> tuple[list[Lead], list[int]]:
        """Its leader, and that one's, and so on; and the names by which a parent speaks of it."""
        store, leads, names = self._store, list[Lead](), list[int]()
        session, at, is_below_parent = follower.session, follower.since, True
        while len(leads) < _MAX_DEPTH:
            query = f"""{_FOLLOWERS} WHERE session = ?1 AND since BETWEEN ?2 - {DAY} AND ?2
                AND until >= ?2 ORDER BY since DESC, rank"""
            own = self._followers(query, session, at)
            names += [each.name for each in own if is_below_parent]
            if not (lead := next(self._leads_of(own, leads), None)):
                break
            if lead.subagent and is_below_parent:
                query, is_below_parent = "SELECT name FROM leads WHERE subagent = ?", False
                names += [name for (name,) in store.rows(query, [lead.subagent])]
            leads.append(lead)
            session, at = lead.session, lead.at
        return leads, names

    def _leads_of(self, followers: list[Follower], seen: list[Lead]) -> Iterator[Lead]:
        """A fork holds a copy of the very call that spawned it."""
        query = f"""SELECT {columns(Lead)} FROM leads
            WHERE name = ? AND until >= ?2 AND since <= ?3 AND session != ?4
                AND at BETWEEN ?2 - {2 * DAY} AND ?3
            ORDER BY abs(since - ?2)"""
        for each in followers:
            for row in self._store.rows(query, (each.name, each.since, each.until, each.session)):
                if (lead := Lead(*row)) not in seen:
                    yield lead

    def _inherited(self, own: Origin, leads: list[Lead]) -> Origin:
        if not leads:
            return own
        lead = leads[0]
        leader = self._inherited(self._origin(lead.origin, lead.session), leads[1:])
        parent = own.parent or leader.parent
        if lead.subagent:
            parent = leader.conversation or own.parent or leader.session
        return Origin(
            own.session,
            own.conversation or lead.conversation or leader.conversation,
            own.sender or leader.sender,
            own.channel or leader.channel,
            own.job or leader.job,
            parent,
        )

    def _origin(self, id: int, session: str) -> Origin:
        return read_origin(self._store, id) or Origin(session)

    def _judge(self, call: Call, reports: list[Report]) -> None:
        """What the parent says after its first word on a failure is about later work."""
        for report in reports:
            if report.until < call.at or not (before := verdicts.get(self._store, call.ref)):
                continue
            after = _as_relayed(before, report) if report.relayed and before.followed_up else before
            if amendment := self._by_parent(call, after, report.reply, report.at):
                after = amendment.applied_to(after)
                query = "UPDATE reports SET is_claim = 1 WHERE name = ? AND at = ?"
                self._store.db.execute(query, (report.name, report.at))
            if after != before:
                self._reviser.revise(call.ref, before, after)
            if amendment or report.at >= call.at:
                return


def _as_relayed(verdict: Verdict, report: Report) -> Verdict:
    """The parent's claim was read before it turned out that nobody had received it."""
    return replace(
        verdict,
        outcome=report.relayed,
        outcome_rule="the subagent's words were sent in place of its parent's",
        reply=report.reply,
        strong=True,
        followed_up=False,
    )
