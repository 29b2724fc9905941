"""`logwatch show`."""

from collections.abc import Mapping
from contextlib import suppress

import click

from logwatch.cli import ids
from logwatch.cli.context import Context, config_option, pass_context
from logwatch.cli.reading import reading
from logwatch.incidents.incident import Incident
from logwatch.pipeline.view import Query
from logwatch.report import evidence, incident
from logwatch.report.hints import Hints
from logwatch.report.layout import screen
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.store.connection import Store
from logwatch.store.queries import AnyRecord


@click.command()
@click.argument("id")
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH]...")
@click.option("--conversation", is_flag=True, help="Also read the turns around a failed call.")
@config_option
@pass_context
def show(context: Context, id: str, paths: tuple[str, ...], conversation: bool) -> None:
    """Show a call with its evidence, or an incident with its timeline.

    The start of an ID is enough. If it came from a command with a PATH, give that PATH here.

    \b
    Example:
      logwatch show 7f3a
    """
    query = Query(paths=paths)
    hints = context.hints(query)
    if not (paths or conversation):
        # What the store knows needs no look at the transcripts, and so no wait for one.
        with context.store() as (store, agents), suppress(ids.UnknownIdError):
            found = ids.find(store, agents, id)
            if isinstance(found, Incident) or found.verdict:
                rulebook = load_rulebook(context.settings().rules_folder)
                click.echo(
                    "\n".join(_stored(found, store, agents, rulebook, hints, context.clock()))
                )
                return
    with reading(context, query) as view:
        agents = view.coverage.agents
        found = ids.find(view.store, agents, id)
        lines = _stored(found, view.store, agents, view.rulebook, hints, view.now)
        if not isinstance(found, Incident) and (conversation or not found.verdict):
            from logwatch.pipeline.lookback import look_back
            from logwatch.report.conversation import render

            lines += ["", *render(look_back(view.pipeline, found.call, view.now), screen()[0])]
        click.echo("\n".join(lines))


def _stored(
    found: Incident | AnyRecord,
    store: Store,
    agents: Mapping[int, str],
    rulebook: Rulebook,
    hints: Hints,
    now: float,
) -> list[str]:
    if isinstance(found, Incident):
        return incident.render(found, store, agents, rulebook, hints, now, screen()[0])
    return evidence.render(found, store, agents, rulebook, hints, now, screen()[0])
