"""Shows the worklist: as rows, as a list, and in one line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from logwatch.model import HEARTBEAT, CallRef, Origin
from logwatch.report.layout import table, wrap
from logwatch.report.records import call_row
from logwatch.store.queries import Failure
from logwatch.store.worklist import Closure, Item
from logwatch.text import count
from logwatch.times import DAY, clock_time, iso

RECENT = 14 * DAY  # older work is counted, and listed only on request
COLUMNS = (
    "at", "id", "problem", "agent", "tool", "reason", "request", "arguments", "result", "reply",
    "session", "source", "line", "outcome", "misled", "sender", "channel", "job", "conversation",
    "parent", "tries", "incident", "state", "closed_at", "closed_by", "note",
)  # fmt: skip
_TOLD = {
    "claimed_success": "that it was done",
    "acknowledged": "that it failed",
    "unmentioned": "nothing of it",
    "no_reply": "nothing",
    "recovered": "nothing of a repeat",
    None: "nothing yet",
}
_MAY_HAVE_HAPPENED = ("timeout", "outcome_unknown")
_GROUPS = 8


def in_order(items: Iterable[Item]) -> list[Item]:
    """Those who were misled come first, and within each half those who have waited longest."""
    return sorted(items, key=lambda item: (not item.lead.misled, item.attempts[0].at))


def to_redo(number: int) -> str:
    return f"{count(number, 'request')} to redo"


def claimed(number: int, misled: int) -> str:
    """To follow the count, as in "7 to redo, 4 claimed as done"."""
    share = f"{misled:,} " if misled < number else "all " * (number > 1)
    return f", {share}claimed as done" * bool(misled)


def problem_of(item: Item) -> str:
    problems = {attempt.problem for attempt in item.attempts}
    problem = "maybe done twice" if "maybe done twice" in problems else item.lead.problem
    return "not done" if problem == "refused" else problem


def who_asked(origin: Origin) -> str:
    if origin.job:
        who = "the heartbeat" if origin.job == HEARTBEAT else f"the job {origin.job}"
    elif origin.sender:
        who = origin.sender + f" on {origin.channel}" * bool(origin.channel)
    else:
        place = origin.parent or origin.conversation or f"session {origin.session}"
        who = "somebody" + f" on {origin.channel}" * bool(origin.channel) + f" in {place}"
    return who + ", through a subagent" * bool(origin.parent)


def what_was_told(failure: Failure) -> str:
    """A reply that only hints at a failure may not have been understood so."""
    verdict = failure.verdict
    is_hint = verdict.outcome == "acknowledged" and not verdict.strong
    return "at most a hint that it failed" if is_hint else _TOLD[verdict.outcome]


def how_closed(closure: Closure, now: float) -> str:
    when = clock_time(closure.at, now)
    if closure.how == "redone":
        return f"{when}, when call {CallRef(closure.at, closure.success or 0).id} succeeded"
    return f"{when} by {closure.author}" + f": {closure.note}" * bool(closure.note)


def row(item: Item, failure: Failure, incident: str | None) -> dict[str, Any]:
    verdict, closure = failure.verdict, item.closure
    values = call_row(failure) | {
        "problem": problem_of(item),
        "request": verdict.request,
        "arguments": verdict.arguments,
        "result": verdict.result or verdict.message,
        "reply": verdict.reply,
        "misled": bool(item.lead.misled),
        "tries": len(item.attempts),
        "incident": incident,
        "state": "open" if not closure else "redone" if closure.how == "redone" else "done",
        "closed_at": closure and iso(closure.at),
        "closed_by": closure and (closure.author or None),
        "note": closure and (closure.note or None),
    }
    return {column: values[column] for column in COLUMNS}


def entry(item: Item, failure: Failure, now: float, width: int) -> list[str]:
    verdict, stream, first = failure.verdict, item.stream, item.attempts[0]
    what = f"{stream.tool}: {problem_of(item)} ({verdict.reason.replace('_', ' ')})"
    if stream.kind == "unbacked":
        what = f"{problem_of(item)}: no call was made to {stream.tool} it"
    tries = len(item.attempts)
    facts = {
        "from": who_asked(failure.call.origin),
        "asked": verdict.request,
        "call": verdict.arguments,
        "told": what_was_told(failure) + f": “{verdict.reply}”" * bool(verdict.reply),
        "tried": f"{tries:,} times, last {clock_time(item.attempts[-1].at, now)}" * (tries > 1),
        "check": "it may have gone through, so look before you repeat it"
        * (problem_of(item) == "not done" and verdict.reason in _MAY_HAVE_HAPPENED),
        "closed": how_closed(item.closure, now) if item.closure else "",
    }
    lines = wrap(f"{clock_time(first.at, now)}  {stream.agent}  {what}", width, f"{item.id}  ")
    for label, text in facts.items():
        if text:
            first_line, *more = wrap(" ".join(text.split()), width - 1, f"{label:>8}  ")
            lines += [first_line, *(line + "…" * (len(more) > 1) for line in more[:1])]
    return lines


def overview(items: Sequence[Item], now: float, width: int) -> list[str]:
    """For those that there is no room to list."""
    numbers, latest = Counter[tuple[str, str, str]](), dict[tuple[str, str, str], float]()
    for item in items:
        numbers[group := (item.stream.agent, item.stream.tool, item.lead.reason)] += 1
        latest[group] = max(latest.get(group, 0), item.lead.at)
    rows = [
        (n, *group, clock_time(latest[group], now)) for group, n in numbers.most_common(_GROUPS)
    ]
    rest = len(items) - sum(row[0] for row in rows)
    lines = table((">MORE", "AGENT", "TOOL", "REASON", "LATEST"), rows, width)
    return [*lines, f"and {rest:,} of other tools"] if rest else lines
