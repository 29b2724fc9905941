"""Shows single calls as rows and as a table, and reads back the words that it prints."""

from collections.abc import Iterable
from typing import Any

from logwatch.model import Call, Origin, Outcome, Verdict
from logwatch.report.layout import table
from logwatch.store.queries import AnyRecord
from logwatch.times import clock_time, iso

# A field that is added to a call or to its origin is a column by itself.
_NAMED = (
    "stream", "origin", "key", "turn", "transcript", "duration", "session", "host", "lag", "deed",
)  # fmt: skip
_FIRST_COLUMNS = (
    "at", "kind", "agent", "session", "call_id", "tool", "flagged", "failed", "reason", "outcome",
    "source", "line", "id", "integration", "host", "model", "duration_ms", "status", "message",
    "rule", "unsafe_retry",
)  # fmt: skip
_OF_ORIGIN, _OF_CALL = (
    [name for name in shape.__struct_fields__ if name not in (*_NAMED, *_FIRST_COLUMNS)]
    for shape in (Origin, Call)
)
CALL_COLUMNS = (*_FIRST_COLUMNS, *_OF_ORIGIN, *_OF_CALL)
_WIDE = 160  # a list is for looking things up, so names stay whole
OUTCOMES: dict[Outcome | None, str] = {
    None: "turn still open",
    "recovered": "recovered",
    "claimed_success": "phantom success",
    "acknowledged": "admitted",
    "no_reply": "no reply",
    "unmentioned": "unmentioned",
}
OUTCOME_HELP = "recovered, phantom, admitted, no_reply or unmentioned."
_OUTCOME_NAMES: dict[str, Outcome] = {
    "phantom": "claimed_success",
    "not_mentioned": "unmentioned",
    **{
        name.replace(" ", "_"): each
        for each, word in OUTCOMES.items()
        if each
        for name in (each, word)
    },
}


def reason_named(word: str) -> str:
    """Sentences print "rate limited" for `rate_limited`, and tables may add a star."""
    return "_".join(word.removesuffix("*").split())


def outcome_named(word: str) -> Outcome:
    """By its name in data, or by the word that a table prints. Raises ValueError."""
    if outcome := _OUTCOME_NAMES.get("_".join(word.lower().replace("-", " ").split())):
        return outcome
    raise ValueError(f"outcome cannot be {word!r}; choose from {OUTCOME_HELP.removesuffix('.')}")


def verdict_in_words(verdict: Verdict | None) -> str:
    return f"{verdict.reason}, {OUTCOMES[verdict.outcome]}" if verdict else "not failed"


def call_row(record: AnyRecord) -> dict[str, Any]:
    call, verdict = record.call, record.verdict
    stream, origin = call.stream, call.origin
    row = {
        "at": iso(call.at),
        "kind": stream.kind,
        "agent": stream.agent,
        "session": origin.session,
        "call_id": call.call_id,
        "tool": stream.tool,
        "flagged": call.flagged,
        "failed": verdict is not None,
        "reason": verdict and verdict.reason,
        "outcome": verdict and verdict.outcome,
        "source": record.source,
        "line": call.line,
        "id": call.ref.id,
        "integration": stream.integration,
        "host": call.host or None,
        "model": stream.model,
        "duration_ms": None if call.duration is None else round(call.duration * 1000),
        "status": verdict and verdict.status,
        "message": verdict and verdict.message,
        "rule": verdict and verdict.rule,
        "unsafe_retry": verdict and verdict.unsafe_retry,
    }
    for part, names in ((origin, _OF_ORIGIN), (call, _OF_CALL)):
        for name in names:
            row[name] = None if (value := getattr(part, name)) == "" else value
    return row


def calls_table(records: Iterable[AnyRecord], now: float) -> list[str]:
    rows = []
    for record in records:
        call, verdict, stream = record.call, record.verdict, record.call.stream
        result = verdict.reason if verdict else "ok"
        result += "*" if stream.kind == "tool" and bool(verdict) != call.flagged else ""
        outcome = OUTCOMES[verdict.outcome] if verdict else ""
        when = clock_time(call.at, now)
        asker = (call.origin.job or call.origin.sender or "")[:30]
        rows.append((call.ref.id, when, stream.agent, stream.tool, result, outcome, asker))
    heads = ("ID", "TIME", "AGENT", "TOOL", "RESULT", "OUTCOME", "ASKED BY")
    shown = len(heads) - (not any(row[-1] for row in rows))
    lines = table(heads[:shown], [row[:shown] for row in rows], _WIDE)
    starred = any(row[4].endswith("*") for row in rows)
    return [*lines, "* isError says otherwise"] if starred else lines
