"""Shows one call with all that the store knows of it."""

from collections.abc import Mapping

from logwatch.report import work
from logwatch.report.hints import Hints
from logwatch.report.layout import labelled, numbered, side_by_side, wrap
from logwatch.report.records import OUTCOMES, verdict_in_words
from logwatch.rulebook.book import Rulebook, lasting_fixes
from logwatch.store import verdicts, worklist
from logwatch.store.connection import Store
from logwatch.store.queries import AnyRecord, Failure, Selection
from logwatch.text import one_line
from logwatch.times import clock_time, local


def render(
    record: AnyRecord,
    store: Store,
    agents: Mapping[int, str],
    rulebook: Rulebook,
    hints: Hints,
    now: float,
    width: int,
) -> list[str]:
    call, failure = record.call, record.failure
    asker = call.origin
    facts = {"Asked by": work.who_asked(asker) if asker.sender or asker.job or asker.parent else ""}
    if found := verdicts.corrected(store, call.ref):
        correction = found.correction
        facts["Corrected"] = (
            f"{clock_time(correction.made_at, now)} by {correction.author}; the rules say: "
            f"{verdict_in_words(found.judged)}" + f". {correction.note}" * bool(correction.note)
        )
    if not failure:
        flag = ", though flagged" if call.flagged else ""
        ending = "succeeded" if call.stream.kind == "tool" else "is no failure"
        title = f"{call.stream.agent}: {call.stream.tool} {ending}{flag}"
        lines = [*wrap(title, width, f"{call.ref.id} "), *_facts(record, facts, width)]
        if not (found or hints.paths):
            lines.append(f"If it failed: {hints.command('correct', call.ref.id, '--failed')}")
        return lines
    for item in worklist.items(
        store, Selection(agents, since=call.at, until=call.at + 0.001), True
    ):
        if any(each.key == call.key for each in item.attempts):
            closure = item.closure
            facts["Work"] = f"closed {work.how_closed(closure, now)}" if closure else "to redo"
    return [*evidence(failure, width, facts), "", *_runbook(failure, rulebook, hints, width)]


def evidence(failure: Failure, width: int, more: Mapping[str, str] = {}) -> list[str]:
    """What was asked beside what was tried, and what happened beside what was said."""
    call, verdict, stream = failure.call, failure.verdict, failure.call.stream
    reason = f"{verdict.reason} ({verdict.status})" if verdict.status else verdict.reason
    flag = ", not flagged" if call.unflagged else ", flagged" if call.flagged else ""
    title = f"{stream.tool} failed, {reason}{flag}; {OUTCOMES[verdict.outcome]}"
    title += ", then repeated" * verdict.unsafe_retry
    tried = f"{stream.tool} {verdict.arguments}"
    if stream.kind == "unbacked":
        title, tried = f"made no call to {stream.tool} it; {OUTCOMES[verdict.outcome]}", "(none)"
    rule, request = "─" * width, verdict.request or "(not recorded)"
    result, reply = verdict.result or verdict.message, verdict.reply or "(none)"
    facts = {"Failed by": verdict.rule, "Outcome by": verdict.outcome_rule or "", **more}
    return [
        *wrap(f"{stream.agent}: {title}", width, f"{call.ref.id} "),
        rule,
        *side_by_side(f"REQUEST\n{request}", f"CALL\n{tried}", width),
        rule,
        *side_by_side(f"RESULT\n{result}", f"REPLY\n{reply}", width),
        rule,
        *_facts(failure, facts, width),
    ]


def _facts(record: AnyRecord, more: Mapping[str, str], width: int) -> list[str]:
    call, model = record.call, record.call.stream.model
    when = f"{local(call.at):%Y-%m-%d %H:%M:%S %Z}" + f", {model}" * bool(model)
    facts = {"When": when, **more, "In": call.origin.conversation or ""}
    facts["Session"] = call.origin.session
    # A path stays on one line, so that it can be clicked or pasted.
    return [*labelled(facts.items(), width), f"{'Where':<11}{one_line(record.source)}:{call.line}"]


def _runbook(failure: Failure, rulebook: Rulebook, hints: Hints, width: int) -> list[str]:
    call, verdict, stream = failure.call, failure.verdict, failure.call.stream
    is_phantom = verdict.outcome == "claimed_success" and stream.kind != "unbacked"
    advice = rulebook.advice(
        verdict.reason,
        stream.agent,
        stream.tool,
        call.host or call.program or stream.integration,
        lasting_fixes(call.unflagged, is_phantom, verdict.unsafe_retry),
        remedy=verdict.remedy,
        of_model=stream.kind == "model",
    )
    steps = [hints.within(step, call.ref.id) for step in advice.steps]
    return ["What to do", *numbered(steps, advice.link, width)]
