"""Shows single calls: as rows, as a table, and one at a time with all the evidence."""

from collections.abc import Iterable
from typing import Any

from logwatch.model import Call, Origin
from logwatch.report.layout import side_by_side, table, wrap
from logwatch.rulebook.book import Advice, Rulebook, lasting_fixes
from logwatch.store.queries import AnyRecord, Failure
from logwatch.text import one_line
from logwatch.times import clock_time, iso, local

# A field that is added to a call or to its origin is a column by itself.
_NAMED = (
    "stream",
    "origin",
    "key",
    "turn",
    "transcript",
    "duration",
    "session",
    "host",
    "lag",
    "deed",
)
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


def redo_row(failure: Failure) -> dict[str, Any]:
    verdict = failure.verdict
    row = call_row(failure) | {
        "problem": problem_of(failure),
        "request": verdict.request,
        "arguments": verdict.arguments,
        "result": verdict.result or verdict.message,
        "reply": verdict.reply,
    }
    return {column: row[column] for column in REDO_COLUMNS}


def problem_of(failure: Failure) -> str:
    if failure.verdict.unsafe_retry:
        return "maybe done twice"
    is_tool = failure.call.stream.kind == "tool"
    return "not done" if failure.verdict.acted else "made up" if is_tool else "unknown"


def to_redo(failures: Iterable[Failure]) -> list[Failure]:
    """A call that was tried three times is one thing to redo."""
    found = {}
    for each in failures:
        call, verdict = each.call, each.verdict
        if verdict.outcome == "claimed_success" or verdict.unsafe_retry:
            texts = verdict.request, verdict.arguments, verdict.reply
            found[call.origin.session, call.stream.tool, texts] = each
    return list(found.values())


def calls_table(records: Iterable[AnyRecord], now: float) -> list[str]:
    rows = []
    for record in records:
        call, verdict, stream = record.call, record.verdict, record.call.stream
        result = verdict.reason if verdict else "ok"
        result += "*" if stream.kind == "tool" and bool(verdict) != call.flagged else ""
        id, outcome = (call.ref.id, OUTCOMES[verdict.outcome]) if verdict else ("", "")
        rows.append((id, clock_time(call.at, now), stream.agent, stream.tool, result, outcome))
    lines = table(("ID", "TIME", "AGENT", "TOOL", "RESULT", "OUTCOME"), rows, _WIDE)
    starred = any(row[4].endswith("*") for row in rows)
    return [*lines, "* isError says otherwise"] if starred else lines


def redo_list(failures: Iterable[Failure], now: float, width: int) -> list[str]:
    lines = []
    for each in failures:
        call, verdict = each.call, each.verdict
        title = f"{clock_time(call.at, now)}  {call.stream.agent}  {call.stream.tool}"
        lines += wrap(f"{title}: {problem_of(each)}", width, f"{call.ref.id}  ")
        for label, text in (
            ("asked", verdict.request),
            ("call", verdict.arguments),
            ("told", verdict.reply),
        ):
            if text:
                lines += wrap(" ".join(text.split()), width, f"{label:>8}  ")[:2]
        lines.append("")
    return lines


def evidence(failure: Failure, width: int) -> list[str]:
    """What was asked beside what was tried, and what happened beside what was said."""
    call, verdict, stream = failure.call, failure.verdict, failure.call.stream
    reason = f"{verdict.reason} ({verdict.status})" if verdict.status else verdict.reason
    flag = ", not flagged" if call.unflagged else ", flagged" if call.flagged else ""
    twice = ", then repeated" if verdict.unsafe_retry else ""
    title = f"{stream.agent}: {stream.tool} failed, {reason}{flag}; {OUTCOMES[verdict.outcome]}"
    rule, request = "─" * width, verdict.request or "(not recorded)"
    result, reply = verdict.result or verdict.message, verdict.reply or "(none)"
    facts = {
        "When": f"{local(call.at):%Y-%m-%d %H:%M:%S %Z}" + f", {stream.model}" * bool(stream.model),
        "Failed by": verdict.rule,
        "Outcome by": verdict.outcome_rule,
        "Session": call.origin.session,
    }
    return [
        *wrap(title + twice, width, f"{call.ref.id} "),
        rule,
        *side_by_side(f"REQUEST\n{request}", f"CALL\n{stream.tool} {verdict.arguments}", width),
        rule,
        *side_by_side(f"RESULT\n{result}", f"REPLY\n{reply}", width),
        rule,
        *(line for k, v in facts.items() if v for line in wrap(v, width, f"{k:<11}")),
        # A path stays on one line, so that it can be clicked or pasted.
        f"{'Where':<11}{one_line(failure.source)}:{call.line}",
    ]


def runbook(failure: Failure, rulebook: Rulebook, width: int) -> list[str]:
    call, verdict, stream = failure.call, failure.verdict, failure.call.stream
    advice = rulebook.advice(
        verdict.reason,
        stream.agent,
        stream.tool,
        call.host or call.program or stream.integration,
        lasting_fixes(call.unflagged, verdict.outcome == "claimed_success", verdict.unsafe_retry),
        remedy=verdict.remedy,
        of_model=stream.kind == "model",
    )
    return ["What to do", *numbered(advice, width)]


def numbered(advice: Advice, width: int) -> list[str]:
    steps = [wrap(step, width, f"{number:>2}. ") for number, step in enumerate(advice.steps, 1)]
    link = [f"    {one_line(advice.link)}"] if advice.link else []
    return [line for step in steps for line in step] + link
