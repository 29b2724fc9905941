"""`logwatch show`."""

from collections.abc import Mapping

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.errors import SettingError
from logwatch.report import records
from logwatch.report.layout import screen
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.store import incidents, queries
from logwatch.store.connection import Store


@click.command()
@click.argument("id")
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH]...")
@config_option
@pass_context
def show(context: Context, id: str, paths: tuple[str, ...]) -> None:
    """Show the evidence for a failed call or an incident. The start of an ID is enough.

    If the ID came from a command with a PATH, give the same PATH here.

    \b
    Example:
      logwatch show 7f3a
    """
    if paths:
        from logwatch.cli.reading import reading
        from logwatch.pipeline.view import Query

        with reading(context, Query(paths=paths)) as view:
            _show(id, view.store, view.coverage.agents, view.rulebook, view.now)
        return
    with context.store() as (store, agents):
        _show(id, store, agents, load_rulebook(context.settings().rules_folder), context.clock())


def _show(id: str, store: Store, agents: Mapping[int, str], rulebook: Rulebook, now: float) -> None:
    width = screen()[0]
    found = incidents.find_incidents(store, agents, id) if id else []
    # An incident's whole id is shorter than a call's, and so may be the start of one.
    failures = [] if any(i.id == id for i in found) else queries.find_failures(store, agents, id)
    ids = [each.id for each in found] + [each.call.ref.id for each in failures]
    if not ids:
        raise SettingError(
            f"no incident or failed call has the id {id!r}; take one from `logwatch report`, "
            "`incidents` or `calls --failed`, and add the PATH if you gave one there"
        )
    if len(set(ids)) > 1:
        raise SettingError(f"{id!r} starts several ids; give more of it: {', '.join(ids[:8])}")
    for record in failures:
        lines = [*records.evidence(record, width), "", *records.runbook(record, rulebook, width)]
        click.echo("\n".join(lines))
    for incident in found:
        from logwatch.report.incident import render

        click.echo("\n".join(render(incident, store, agents, rulebook, now, width)))
