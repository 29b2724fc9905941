"""Saves what was read. A cursor and the calls that it covers go into one transaction."""

from math import inf
from operator import itemgetter

from msgspec.structs import astuple, replace

from logwatch.model import IDLE, Call, CallRef, Ending, Grounds, Origin, Verdict
from logwatch.store import ties, verdicts
from logwatch.store.batch import Batch, Checkpoint
from logwatch.store.connection import Store
from logwatch.store.rows import AT, KEY, TRANSCRIPT, columns, slots
from logwatch.store.sightings import as_first_seen
from logwatch.store.verdicts import Reviser
from logwatch.times import DAY, HOUR

MAX_TOOLS = 2000  # names per agent, since models invent them
OTHER_TOOLS = "(other tools)"

_ADD_CALL = f"INSERT INTO calls ({columns(Call)}, batch) VALUES ({slots(Call)}, {{batch}})"
# A call that is read again moves to its new place only if the old one is no more.
_MOVE = """ON CONFLICT DO UPDATE SET transcript = excluded.transcript, line = excluded.line
    WHERE (transcript = excluded.transcript AND line != excluded.line)
        OR (SELECT gone FROM transcripts WHERE id = calls.transcript)"""
# A later release may see more in the same entry, such as its sender.
_REREAD = f"""ON CONFLICT DO UPDATE SET ({columns(Call)}) = ({columns(Call, "excluded")})
    WHERE transcript = excluded.transcript
        OR (SELECT gone FROM transcripts WHERE id = calls.transcript)"""
_SAVE_CHECKPOINT = "UPDATE transcripts SET {} WHERE id = ?1".format(
    ", ".join(f"{name} = ?{n}" for n, name in enumerate(Checkpoint.__struct_fields__[1:], 2))
)
# A copy that ends between a call and its result, or a result that comes after the idle limit.
# Among the new rows, the result is sought for an hour after a new call and a day after an old one.
_ANSWERED_AFTER_ALL = f"""
    SELECT asked.at, asked.key FROM verdicts JOIN calls AS asked USING (at, key)
    WHERE rule = 'no-result' AND verdicts.at BETWEEN :since - {DAY} AND :until AND EXISTS (
        SELECT 1 FROM calls AS answer
        WHERE answer.at BETWEEN max(asked.at, :since)
                AND asked.at + iif(asked.batch = :batch, {HOUR}, {DAY})
            AND answer.call_id = asked.call_id AND answer.key != asked.key
            AND (SELECT kind FROM streams WHERE id = answer.stream) = 'tool'
            AND iif(answer.duration IS NULL,
                answer.transcript = asked.transcript AND answer.turn = asked.turn,
                abs(answer.at - coalesce(answer.lag, answer.duration) - asked.at) < 0.0015))
"""
# A turn whose transcript was deleted or rewritten will never be seen to end.
_ORPHANS = """
    SELECT at, key FROM verdicts WHERE outcome IS NULL AND at < ? AND NOT EXISTS (
        SELECT 1 FROM calls JOIN transcripts ON id = transcript
        WHERE calls.at = verdicts.at AND calls.key = verdicts.key AND due IS NOT NULL)
"""
# These calls are in no transcript. The rules saw them in a reply, and the new rules have not.
_NO_LONGER_SEEN = """
    SELECT at, key, transcript FROM verdicts CROSS JOIN calls USING (at, key)
    JOIN streams ON streams.id = stream
    WHERE edition < ? AND (kind = 'unbacked' OR reason = 'never_ran')
"""


class Intake:
    """One pass over the sources. On the grounds of "rules", verdicts replace those of before."""

    def __init__(
        self, store: Store, kept_since: float, grounds: Grounds, by_parent: ties.ByParent
    ) -> None:
        self._by_parent = by_parent
        self.store, self.kept_since, self.grounds = store, kept_since, grounds
        self._read_from: dict[int, float] = {}  # the earliest call that each transcript still has
        self._tools: dict[int, set[str]] = {}  # by agent

    def save(self, batch: Batch) -> None:
        store = self.store
        with store.transaction():
            store.db.executemany(_SAVE_CHECKPOINT, map(astuple, batch.checkpoints))
            store.db.executemany("INSERT OR IGNORE INTO workspaces VALUES (?, ?)", batch.workspaces)
            batch = self._kept(as_first_seen(store, batch))
            times = [*map(itemgetter(AT), batch.calls), *(each.at for each in batch.verdicts)]
            if not (times or batch.amendments or batch.followers or batch.leads or batch.reports):
                return
            since, until = min(times, default=0), max(times, default=0)
            reviser = Reviser(store, self.grounds, since if times else inf)
            self._save_names(batch)
            if self.grounds == "read":
                add = f"{_ADD_CALL.format(batch=reviser.batch)} {_MOVE}"
                store.db.executemany(add, batch.calls)
            else:
                store.db.executemany(f"{_ADD_CALL.format(batch=0)} {_REREAD}", batch.calls)
                self._acquit(batch, reviser, since, until)
            self._save_verdicts(batch, reviser)
            ties.save(store, batch)
            ties.Joiner(store, reviser, self._by_parent).join(batch, since, until)
            new = {"since": since, "until": until, "batch": reviser.batch}
            for ref in store.rows(_ANSWERED_AFTER_ALL, new):
                reviser.remove_call(CallRef(*ref))

    def finish(self, now: float) -> None:
        store = self.store
        with store.transaction():
            ties.forget_words(store, now)
            if orphans := store.rows(_ORPHANS, [now - IDLE]):
                reviser = Reviser(store, self.grounds, inf)
                for ref in map(CallRef._make, orphans):
                    if before := verdicts.get(store, ref):
                        reviser.revise(ref, before, _without_reply(before))
            if self._read_from:
                reviser = Reviser(store, self.grounds, inf)
                for at, key, transcript in store.rows(_NO_LONGER_SEEN, [reviser.edition]):
                    if at >= self._read_from.get(transcript, inf):
                        reviser.remove_call(CallRef(at, key))

    def _kept(self, batch: Batch) -> Batch:
        if min(map(itemgetter(AT), batch.calls), default=self.kept_since) >= self.kept_since:
            return batch
        self.store.put("pruned", True)
        return replace(batch, calls=[row for row in batch.calls if row[AT] >= self.kept_since])

    def _save_names(self, batch: Batch) -> None:
        db = self.store.db
        touch = "UPDATE streams SET last_at = max(last_at, ?) WHERE id = ?"
        for stream, use in batch.streams.items():
            if not db.execute(touch, (use.last_at, use.id)).rowcount:
                tools = self._tools_of(use.agent)
                if len(tools) >= MAX_TOOLS and stream.tool not in tools:
                    stream = replace(stream, tool=OTHER_TOOLS, integration=OTHER_TOOLS)
                tools.add(stream.tool)
                row = (use.id, use.agent, *astuple(stream)[1:], use.last_at)
                db.execute(f"INSERT INTO streams VALUES ({', '.join('?' * len(row))})", row)
        db.executemany(
            f"INSERT OR IGNORE INTO origins (id, {columns(Origin)}) VALUES (?, {slots(Origin)})",
            [(id, *astuple(origin)) for origin, id in batch.origins.items()],
        )

    def _tools_of(self, agent: int) -> set[str]:
        if agent not in self._tools:
            query = "SELECT DISTINCT tool FROM streams WHERE agent = ?"
            self._tools[agent] = {tool for (tool,) in self.store.rows(query, [agent])}
        return self._tools[agent]

    def _acquit(self, batch: Batch, reviser: Reviser, since: float, until: float) -> None:
        """Withdraw the verdicts on calls that the new rules find no fault with."""
        for row in batch.calls:
            earliest = self._read_from.get(row[TRANSCRIPT], inf)
            self._read_from[row[TRANSCRIPT]] = min(earliest, row[AT])
        cleared = {(row[AT], row[KEY]) for row in batch.calls} - {v.ref for v in batch.verdicts}
        earlier = set(verdicts.judged_before(self.store, reviser.edition, since, until))
        for ref in earlier.intersection(cleared):
            reviser.revise(ref, verdicts.get(self.store, ref), None)

    def _save_verdicts(self, batch: Batch, reviser: Reviser) -> None:
        store, fullest = self.store, dict[CallRef, Verdict]()
        for verdict in batch.verdicts:
            known = fullest.get(ref := verdict.ref)
            fullest[ref] = known.or_fuller(verdict) if known else verdict
        unseen, anew = [], self.grounds == "rules"
        for ref, verdict in fullest.items():
            call = store.db.execute(
                "SELECT batch FROM calls WHERE at = ? AND key = ?", ref
            ).fetchone()
            if call and call[0] == reviser.batch:
                unseen.append(verdict)
            elif call:
                stored, edition = verdicts.with_edition(store, ref)
                if anew and (stored is None or edition < reviser.edition):
                    reviser.revise(ref, stored, verdict)
                elif stored and (fuller := stored.or_fuller(verdict)) != stored:
                    reviser.revise(ref, stored, fuller)
        reviser.add(unseen)
        for key, (at, original) in batch.originals.items():
            stored = verdicts.get(store, ref := CallRef(at, key))
            best = original.or_fuller(stored) if original and stored else original
            if best != stored and store.rows("SELECT 1 FROM calls WHERE at = ? AND key = ?", ref):
                reviser.revise(ref, stored, best)
        for amendment in batch.amendments:
            stored = verdicts.get(store, ref := CallRef(amendment.at, amendment.key))
            if stored and (amended := amendment.applied_to(stored)) != stored:
                reviser.revise(ref, stored, amended)


def _without_reply(verdict: Verdict) -> Verdict:
    return replace(
        verdict,
        outcome="no_reply",
        outcome_rule="its transcript is gone",
        closed_at=verdict.at + IDLE,
        ending=Ending.OPEN,
        extent=1,
    )
