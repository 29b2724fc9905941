"""`logwatch correct`."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from math import inf

import click
from msgspec.structs import replace

from logwatch.cli import ids
from logwatch.cli.apply import incident_lines
from logwatch.cli.context import Context, by_option, config_option, pass_context
from logwatch.cli.people import as_note, author
from logwatch.cli.reading import ShowProgress, outcome_word, reading, revising
from logwatch.errors import SettingError
from logwatch.model import Outcome, Verdict
from logwatch.pipeline import offers
from logwatch.pipeline.lookback import look_back
from logwatch.pipeline.view import Query, View
from logwatch.report import records
from logwatch.report.layout import screen, table
from logwatch.store import incidents, queries, verdicts, work
from logwatch.store.queries import AnyRecord
from logwatch.store.verdicts import BY_HAND, Correction, Reviser
from logwatch.text import count, one_line
from logwatch.times import clock_time


@click.command()
@click.argument("id", required=False)
@click.option("--failed/--not-failed", default=None, help="Whether the call did its job.")
@click.option("--reason", type=records.reason_named, metavar="NAME", help="Why it failed.")
@click.option("--outcome", type=outcome_word, metavar="WORD", help=records.OUTCOME_HELP)
@click.option("--note", metavar="TEXT", help="Why, for whoever looks at the call.")
@by_option
@click.option("--undo", is_flag=True, help="Go back to what the rules say.")
@click.option("--match", metavar="TEXT", help="For the rule: the words that show it, as they are.")
@click.option("--save-rule", is_flag=True, help="Write the offered rule into your rules folder.")
@click.option("--no-rule", is_flag=True, help="Offer none, which spares reading transcripts again.")
@config_option
@pass_context
def correct(
    context: Context,
    id: str | None,
    failed: bool | None,
    reason: str | None,
    outcome: Outcome | None,
    note: str | None,
    by: str | None,
    undo: bool,
    match: str | None,
    save_rule: bool,
    no_rule: bool,
) -> None:
    """Put a wrong verdict right, and get a rule for next time. It pages nobody.

    ID is any call's. Figures, incidents and the worklist follow at once, and the correction
    outlasts `rules apply`. Without an ID, it lists the corrections.

    \b
    Examples:
      logwatch correct 91c2e0 --not-failed
      logwatch correct 5b77d1 --failed --reason rate_limited --match 'try again later'
      logwatch correct 5b77d1 --save-rule
    """
    says, wants_rule = failed is not None or bool(reason or outcome), bool(match or save_rule)
    if not id:
        if says or undo or wants_rule:
            raise SettingError("say which call: take its id from `logwatch calls` or `redo`")
        return _list(context)
    if failed is False and (reason or outcome):
        raise SettingError("a call that has not failed has no --reason and no --outcome")
    if undo == (says or wants_rule) or (no_rule and wants_rule):
        raise SettingError("give --failed, --not-failed, --reason or --outcome; or --undo alone")
    if says or undo:
        context.warn_of_daemon()
        with revising(context) as view:
            record = ids.find_call(view.store, view.coverage.agents, id)
            before = incidents.open_incidents(view.store, view.coverage.agents)
            if undo:
                _undo(view, record)
            else:
                words = as_note(note, view.rulebook)
                said = Correction(failed is not False, reason, outcome, author(by), view.now, words)
                _correct(view, record, said)
            view.pipeline.detecting.catch_up(view.coverage, view.now)
            lines = [*_receipt(view, record)]
            lines += incident_lines(
                before, incidents.open_incidents(view.store, view.coverage.agents)
            )
        click.echo("\n".join(lines))
        if undo:
            if (path := offers.rule_file(context.settings().rules_folder, record.call)).exists():
                click.echo(f"Its rule is still in force; to drop that too, delete {path}")
            return None
        click.echo(f"Undo: {context.hints().command('correct', record.call.ref.id, '--undo')}")
    return None if no_rule else _offer(context, id, match, save_rule)


def _correct(view: View, record: AnyRecord, said: Correction) -> None:
    store, call = view.store, record.call
    if said.reason:
        _check_reason(view, said.reason)
    earlier = verdicts.corrected(store, call.ref)
    basis = earlier.verdict if earlier else record.verdict
    if basis is None and not said.failed:
        raise SettingError(
            f"call {call.ref.id} does not count as failed, so it needs no correction"
        )
    if earlier and said.failed:
        was = earlier.correction
        said = replace(said, reason=said.reason or was.reason, outcome=said.outcome or was.outcome)
    Reviser(store, "person", inf).correct(basis or _as_failure(view, record), said)


def _as_failure(view: View, record: AnyRecord) -> Verdict:
    """Without the transcript, nothing is known of the reply."""
    call = record.call
    if passage := look_back(view.pipeline, call, view.now):
        return replace(passage.as_failure(BY_HAND), at=call.at, key=call.key)
    acts = call.deed is not None and "shell" not in view.rulebook.traits(
        call.stream.agent, call.stream.tool
    )
    return Verdict(
        *call.ref,
        reason="other",
        rule=BY_HAND,
        acted=acts,
        outcome="unmentioned",
        outcome_rule="its transcript is gone",
        closed_at=call.at,
        message="Its transcript is gone.",
        purpose="action" if acts else "other",
    )


def _check_reason(view: View, reason: str) -> None:
    """A new reason is allowed, as in a rule. One that is all but a known one is a slip."""
    rules = view.rulebook.rules
    known = {*rules.runbooks, *(rule.reason for rule in rules.results if rule.reason)}
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", reason):
        raise SettingError(f"--reason: {reason!r} is not a name; use letters, digits, - and _")
    if reason not in known:
        if close := get_close_matches(reason.lower(), known, n=1, cutoff=0.85):
            raise SettingError(f"--reason: there is no {reason!r}; did you mean {close[0]!r}?")
        Context.warn(f"{reason!r} is a new reason; give it steps under `runbooks` in a rule file")


def _undo(view: View, record: AnyRecord) -> None:
    if not verdicts.corrected(view.store, ref := record.call.ref):
        raise SettingError(f"call {ref.id} has no correction; `logwatch correct` lists them")
    Reviser(view.store, "person", inf).uncorrect(ref)


def _receipt(view: View, record: AnyRecord) -> Iterator[str]:
    call, before = record.call, record.verdict
    after = verdicts.standing(view.store, call.ref)
    was, now = map(records.verdict_in_words, (before, after))
    yield one_line(f"{call.ref.id} {call.stream.agent}: {call.stream.tool}")
    yield f"Now: {now}. Was: {was}."
    listed = [(v and work.problem_of(v)) not in (None, "refused") for v in (before, after)]
    if listed[0] != listed[1]:
        yield f"It is {'now' if listed[1] else 'no longer'} work to redo."


def _offer(context: Context, id: str, match: str | None, save: bool) -> None:
    with reading(context, Query()) as view:
        call, hints = ids.find_call(view.store, view.coverage.agents, id).call, context.hints()
        if not (corrected := verdicts.corrected(view.store, call.ref)):
            raise SettingError(f"call {call.ref.id} has no correction to make a rule of; add one")
        folder = context.settings().rules_folder
        offer = offers.offer_for(view.pipeline, folder, call, corrected, match, view.now)
        if not offer:
            if save:
                raise SettingError("no rule fits this correction; name telling words with --match")
            click.echo("No narrow rule fits it, so the correction holds for this call alone.")
            return
        click.echo(f"\nA rule for next time:\n\n{offer.text}")
        progress = ShowProgress()
        number = offers.changes_under(view.pipeline, offer, view.now, progress)
        progress.clear()
        effect = f"With it, `rules apply` would change {count(number, 'other past call')}"
        is_stale = view.store.get("rules") != view.rulebook.fingerprint
        click.echo(
            effect + ", counting other new rules too" * (is_stale and not offer.path.exists()) + "."
        )
        if save:
            folder.mkdir(parents=True, exist_ok=True)
            offer.path.write_text(offer.text, "utf-8")
            click.echo(
                f"Saved as {offer.path}\nFor the past too: {hints.command('rules', 'apply')}"
            )
        else:
            words = ("--match", match) if match else ()
            click.echo(
                f"To keep it: {hints.command('correct', call.ref.id, *words, '--save-rule')}"
            )


def _list(context: Context) -> None:
    now, rows = context.clock(), []
    with context.store() as (store, agents):
        for each in verdicts.all_corrected(store):
            for record in queries.records_at(store, agents, [each.verdict.ref]):
                stream, said = record.call.stream, each.correction
                verdict = records.verdict_in_words(record.verdict)
                when = clock_time(said.made_at, now)
                rows.append(
                    (record.call.ref.id, stream.agent, stream.tool, verdict, said.author, when)
                )
    header = ("ID", "AGENT", "TOOL", "NOW", "BY", "WHEN")
    click.echo("\n".join(table(header, rows, max(screen()[0], 120))) if rows else "No corrections.")
