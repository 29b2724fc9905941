"""Shows single calls: as rows, as a table, and one at a time with all the evidence."""

from collections.abc import Iterable
from typing import Any

from logwatch.report.layout import side_by_side, table, wrap
from logwatch.rulebook.book import Advice, Rulebook
from logwatch.store.queries import Record
from logwatch.text import one_line
from logwatch.times import clock_time, iso, local

CALL_COLUMNS = (
    "at", "kind", "agent", "session", "call_id", "tool", "flagged", "failed", "reason", "outcome",
    "source", "line", "id", "integration", "host", "model", "duration_ms", "status", "message",
    "rule", "unsafe_retry",
)  # fmt: skip
REDO_COLUMNS = (
    "at", "id", "problem", "agent", "tool", "reason", "request", "arguments", "result", "reply",
    "session", "source", "line",
)  # fmt: skip
_WIDE = 160  # a list is for looking things up, so names stay whole
OUTCOMES = {
    None: "turn still open",
    "recovered": "recovered",
    "claimed_success": "phantom success",
    "acknowledged": "admitted",
    "no_reply": "no reply",
    "unmentioned": "not mentioned",
}


def call_row(record: Record) -> dict[str, Any]:
    row = {column: getattr(record, column) for column in CALL_COLUMNS}
    row["at"] = iso(record.at)
    return row


def redo_row(record: Record) -> dict[str, Any]:
    special = {"at": iso(record.at), "problem": problem_of(record)}
    return {column: special.get(column) or getattr(record, column) for column in REDO_COLUMNS}


def problem_of(record: Record) -> str:
    if record.unsafe_retry:
        return "maybe done twice"
    return "not done" if record.acted else "made up" if record.kind == "tool" else "unknown"


def to_redo(failures: Iterable[Record]) -> list[Record]:
    """A call that was tried three times is one thing to redo."""
    found = {
        (record.session, record.request, record.tool, record.arguments, record.reply): record
        for record in failures
        if record.outcome == "claimed_success" or record.unsafe_retry
    }
    return list(found.values())


def calls_table(records: Iterable[Record], now: float) -> list[str]:
    rows = []
    for record in records:
        result = record.reason or "ok"
        result += "*" if record.kind == "tool" and record.failed != record.flagged else ""
        id, outcome = (record.id, OUTCOMES[record.outcome]) if record.failed else ("", "")
        rows.append((id, clock_time(record.at, now), record.agent, record.tool, result, outcome))
    lines = table(("ID", "TIME", "AGENT", "TOOL", "RESULT", "OUTCOME"), rows, _WIDE)
    starred = any(row[4].endswith("*") for row in rows)
    return [*lines, "* isError says otherwise"] if starred else lines


def redo_list(records: Iterable[Record], now: float, width: int) -> list[str]:
    lines = []
    for record in records:
        title = f"{clock_time(record.at, now)}  {record.agent}  {record.tool}"
        lines += wrap(f"{title}: {problem_of(record)}", width, f"{record.id}  ")
        for label, text in (
            ("asked", record.request),
            ("call", record.arguments),
            ("told", record.reply),
        ):
            if text:
                lines += wrap(" ".join(text.split()), width, f"{label:>8}  ")[:2]
        lines.append("")
    return lines


def evidence(record: Record, width: int) -> list[str]:
    """What was asked beside what was tried, and what happened beside what was said."""
    reason = f"{record.reason} ({record.status})" if record.status else record.reason
    flag = "" if record.kind != "tool" else ", flagged" if record.flagged else ", not flagged"
    twice = ", then repeated" if record.unsafe_retry else ""
    title = f"{record.agent}: {record.tool} failed, {reason}{flag}; {OUTCOMES[record.outcome]}"
    rule = "─" * width
    request, call = record.request or "(not recorded)", f"{record.tool} {record.arguments}"
    facts = {
        "When": f"{local(record.at):%Y-%m-%d %H:%M:%S %Z}"
        + f", {record.model}" * bool(record.model),
        "Failed by": record.rule,
        "Outcome by": record.outcome_rule,
        "Session": record.session,
    }
    return [
        *wrap(title + twice, width, f"{record.id} "),
        rule,
        *side_by_side(f"REQUEST\n{request}", f"CALL\n{call}", width),
        rule,
        *side_by_side(
            f"RESULT\n{record.result or record.message}",
            f"REPLY\n{record.reply or '(none)'}",
            width,
        ),
        rule,
        *(line for k, v in facts.items() if v for line in wrap(v, width, f"{k:<11}")),
        # A path stays on one line, so that it can be clicked or pasted.
        f"{'Where':<11}{one_line(record.source)}:{record.line}",
    ]


def runbook(record: Record, rulebook: Rulebook, width: int) -> list[str]:
    flaws = {
        "unflagged": record.kind == "tool" and not record.flagged,
        "phantom": record.outcome == "claimed_success",
        "unsafe_retry": record.unsafe_retry,
    }
    also = [topic for topic, present in flaws.items() if present]
    server = record.host or record.integration
    advice = rulebook.advice(record.reason or "other", record.agent, record.tool, server, also)
    return ["What to do", *numbered(advice, width)]


def numbered(advice: Advice, width: int) -> list[str]:
    steps = [wrap(step, width, f"{number:>2}. ") for number, step in enumerate(advice.steps, 1)]
    link = [f"    {one_line(advice.link)}"] if advice.link else []
    return [line for step in steps for line in step] + link
