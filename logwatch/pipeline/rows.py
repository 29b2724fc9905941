"""Writes the store's rows for a ruling."""

from logwatch.calls import SCHEDULED
from logwatch.classify.facts import REPLY, Provenance, digest
from logwatch.classify.judge import Ruling
from logwatch.store.intake import Batch


def record(batch: Batch, ruling: Ruling, agent: int, source: Provenance) -> None:
    for each in ruling.steps[ruling.new :]:
        c, s, at = each.call, each.call.stream, round(each.call.at * 1000)
        kind = REPLY if each.step.identity == REPLY else s.kind
        stream = digest(f"{agent} {(kind, each.step.tool, s.provider, s.model)}")
        batch.streams[stream] = agent, kind, s.tool, s.integration, s.provider, s.model
        batch.last_seen[stream] = max(at, batch.last_seen.get(stream, 0))
        batch.sessions[session := digest(c.origin.session)] = c.origin.session
        if not source.believes(each.step.at):
            batch.undated[c.key] = at
        took = None if c.duration is None else round(c.duration * 1000)
        host = c.host or (c.program and c.program + SCHEDULED)
        batch.calls.append((
            at, c.key, stream, int(c.flagged), int(each.diagnosis is not None), session, c.turn,
            c.transcript, c.line, took, host, c.call_id,
        ))  # fmt: skip
    for v in ruling.verdicts:
        at, closed_at = round(v.at * 1000), v.closed_at and round(v.closed_at * 1000)
        batch.failures.append((
            at, v.key, v.reason, v.status, v.signature, int(v.acted), v.outcome, closed_at,
            v.ending * 1_000_000 + v.extent, v.outcome_rule, v.rule, v.message, v.request,
            v.arguments, v.result or None, v.reply,
        ))  # fmt: skip
    repeats = [(a.at, a.key) for a in ruling.amendments if a.unsafe_retry]
    repeats += [v.ref for v in ruling.verdicts if v.unsafe_retry]
    batch.repeats += [(round(at * 1000), key) for at, key in repeats]
