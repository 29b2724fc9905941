"""`logwatch ack`, `note` and `resolve`. A running daemon takes them up at its next pass."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import click

from logwatch.cli import ids
from logwatch.cli.context import Context, by_option, config_option, pass_context
from logwatch.cli.people import as_note, author
from logwatch.cli.reading import revising
from logwatch.errors import SettingError
from logwatch.incidents.incident import Incident
from logwatch.pipeline.view import View
from logwatch.report.incident import title_of
from logwatch.report.shapes import client_of
from logwatch.report.work import to_redo
from logwatch.rulebook.book import load_rulebook
from logwatch.scope import Scope
from logwatch.store import notes, worklist
from logwatch.store.notes import Action, Note

_note_option = click.option("--note", "text", metavar="TEXT", help="For the timeline.")
_public_option = click.option("--public", is_flag=True, help="The client may read the note too.")
_to_option = click.option(
    "--to", multiple=True, metavar="NAME", help="Which client, if it hit several; implies --public."
)


@click.command()
@click.argument("incident")
@_note_option
@by_option
@click.option("--undo", is_flag=True, help="Give it up, so that reminders go out again.")
@config_option
@pass_context
def ack(context: Context, incident: str, text: str | None, by: str | None, undo: bool) -> None:
    """Acknowledge an incident: it is yours, and its reminders stop.

    You still hear if it gets graver, spreads or ends.

    \b
    Example:
      logwatch ack 7f3a --note 'asked Acme for a new key'
    """
    with _handling(context, incident, "released" if undo else "acknowledged", by, text) as (_, it):
        if undo and not it.owner:
            raise SettingError(f"nobody has acknowledged {it.id}; leave out --undo to do so")
        before, it.owner = it.owner, None if undo else author(by)
    if undo:
        click.echo(f"{it.id} has no owner now, and its reminders go out again.")
        return
    taken = f", who takes over from {before}" if before not in (None, it.owner) else ""
    click.echo(f"{it.id} {title_of(it)}\nAcknowledged by {it.owner}{taken}. Its reminders stop.")


@click.command()
@click.argument("incident")
@click.argument("text", nargs=-1, required=True)
@_public_option
@_to_option
@by_option
@config_option
@pass_context
def note(
    context: Context,
    incident: str,
    text: tuple[str, ...],
    public: bool,
    to: tuple[str, ...],
    by: str | None,
) -> None:
    """Add a note to the timeline of an incident, open or past.

    \b
    Examples:
      logwatch note 7f3a 'Acme rotates its keys every 90 days'
      logwatch note 7f3a --public 'We have replaced the expired key.'
    """
    context.follow_daemon()
    if not (words := as_note(" ".join(text), load_rulebook(context.settings().rules_folder))):
        raise SettingError("the note is empty; give its text after the id")
    with context.store() as (store, titles), store.transaction():
        found = ids.find_incident(store, titles, incident)
        readers = _readers(found, titles, public, to)
        notes.add(store, found, Note(context.clock(), "noted", author(by), words, readers))
    click.echo(f"Noted. The timeline: {context.hints().command('show', found.id)}")


@click.command()
@click.argument("incident")
@_note_option
@_public_option
@_to_option
@by_option
@config_option
@pass_context
def resolve(
    context: Context,
    incident: str,
    text: str | None,
    public: bool,
    to: tuple[str, ...],
    by: str | None,
) -> None:
    """Close an incident by hand. Whoever was alerted is told, which also closes their page.

    Its work stays on the worklist. If the trouble goes on, a new incident opens.

    \b
    Example:
      logwatch resolve 7f3a --note 'key rotated'
    """
    with _handling(context, incident, "resolved", by, text, public, to) as (view, it):
        title = title_of(it)
        view.monitor.ledger.resolve_by_hand(it, view.now)
        left = worklist.of_incident(view.store, view.selection, it)
    click.echo(f"{it.id} {title}\nResolved by {author(by)}.")
    if not it.lead.rests_on_failed_calls:
        agents = [word for agent in it.agents for word in ("--agent", agent)] or ["ID"]
        mute = context.hints().command("mute", *agents, "--for", "1d")
        click.echo(f"If it is not over, it may open again. To be left in peace: {mute}")
    if left:
        click.echo(f"{to_redo(len(left))}: {context.hints().command('redo', it.id)}")


@contextmanager
def _handling(
    context: Context,
    id: str,
    action: Action,
    by: str | None,
    text: str | None,
    public: bool = False,
    to: Sequence[str] = (),
) -> Iterator[tuple[View, Incident]]:
    """Gives the ledger's own incident, and saves what becomes of it together with the note."""
    context.follow_daemon()
    with revising(context) as view:
        found = ids.find_incident(view.store, view.coverage.agents, id, only_open=True)
        words = as_note(text, view.rulebook)
        readers = _readers(found, view.coverage.agents, public, to)
        notes.add(view.store, found, Note(view.now, action, author(by), words, readers))
        yield view, view.monitor.ledger.incidents[found.id]


def _readers(
    incident: Incident, titles: Mapping[int, str], public: bool, to: Sequence[str]
) -> list[int]:
    """What was written for one client reaches no other, nor one that is hit later."""
    if not (public or to):
        return []
    clients = sorted(set(map(client_of, incident.agents)))
    is_unknown = not all(any(map(Scope(agent=[name]).covers_agent, incident.agents)) for name in to)
    if is_unknown or (len(clients) > 1 and not to):
        raise SettingError(
            f"{incident.id} has hit {', '.join(clients) or 'no agent'}; say which of them may "
            "read the note with --to NAME, or --to '*' for all"
        )
    chosen = list(filter(Scope(agent=[*to]).covers_agent, incident.agents))
    return [id for id, title in titles.items() if title in chosen]
