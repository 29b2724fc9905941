"""`logwatch report`."""

import sys
from typing import get_args

import click

from logwatch.cli.context import Context, format_option
from logwatch.cli.reading import query_options, reading
from logwatch.errors import SettingError
from logwatch.pipeline.view import Query, View
from logwatch.report import terminal
from logwatch.report.comparison import Dimension, add_durations
from logwatch.report.layout import screen
from logwatch.report.shapes import Summary
from logwatch.report.summary import summarise


@click.command()
@query_options
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(get_args(Dimension), case_sensitive=False),
    help="Compare along this; repeatable.",
)
@click.option("--all", "everything", is_flag=True, help="Do not stop at one screen.")
@click.option("--client", metavar="NAME", help="With --agent, the name on the client's page.")
@click.option("--internal", is_flag=True, help="With --agent, your own page and not the client's.")
@format_option("json", "csv", "markdown", "html")
def report(
    context: Context,
    query: Query,
    by: tuple[Dimension, ...],
    everything: bool,
    client: str | None,
    internal: bool,
    format: str,
) -> None:
    """Say what failed, why, and what to do about it.

    A PATH is a state directory, or any file or folder of transcripts. With --agent, HTML and
    Markdown are written for that client, with no commands, hosts or runbook steps.

    \b
    Examples:
      logwatch report --since 24h
      logwatch report --since 7d --agent 'shop-*' --by model
      logwatch report --since 30d --agent acme --format html > acme.html
    """
    for_client = bool(query.agent) and format in ("html", "markdown") and not internal
    if client and not for_client:
        raise SettingError(
            "--client names a client's page; add --agent and --format html or markdown"
        )
    width, height = screen()
    room = None if everything or by or format != "terminal" else height
    with reading(context, query) as view:
        dimensions = list(dict.fromkeys(by))
        summary = summarise(view, context.hints(query), dimensions, room)
        if dimensions:
            add_durations(view.store, view.selection, summary.groups, dimensions)
        if format == "terminal":
            click.echo("\n".join(terminal.render(summary, width, room)))
        else:
            _write(view, summary, format, for_client, client)


def _write(view: View, summary: Summary, format: str, for_client: bool, name: str | None) -> None:
    """The morning's report in a terminal should not wait for these imports."""
    from logwatch.report import client, documents
    from logwatch.report.formats import to_json, write_rows

    told = client.statement(view, summary, name) if for_client else None
    if format == "json":
        sys.stdout.write(to_json(documents.as_json(summary)))
    elif format == "csv":
        write_rows(*documents.as_rows(summary), format, sys.stdout)
    elif format == "markdown":
        lines = client.as_markdown(summary, told) if told else documents.as_markdown(summary)
        click.echo("\n".join(lines))
    else:
        from logwatch.report import page

        # As bytes, since the page says that it is UTF-8 whatever the locale is.
        click.echo(page.render(view, summary, told).encode(errors="replace"), nl=False)
