"""`logwatch calls`."""

import sys
from typing import get_args

import click

from logwatch.cli.context import Context, format_option
from logwatch.cli.reading import origin_options, outcome_word, query_options, reading
from logwatch.model import Kind
from logwatch.pipeline.view import Query
from logwatch.report import records
from logwatch.report.formats import write_rows
from logwatch.store import queries


@click.command()
@query_options
@click.option("--failed", is_flag=True, help="Only failures.")
@click.option("--unflagged", is_flag=True, help="Only failures without isError.")
@click.option(
    "--reason",
    multiple=True,
    type=records.reason_named,
    metavar="NAME",
    help="Only failures for this reason.",
)
@click.option(
    "--outcome",
    multiple=True,
    type=outcome_word,
    metavar="WORD",
    help=records.OUTCOME_HELP,
)
@click.option("--kind", multiple=True, type=click.Choice(get_args(Kind)))
@click.option("--model", multiple=True, help="Only calls by this model.")
@origin_options
@format_option("jsonl", "json", "csv")
def calls(
    context: Context,
    query: Query,
    failed: bool,
    unflagged: bool,
    format: str,
    **wanted: tuple[str, ...],
) -> None:
    """List the single calls behind any figure, oldest first.

    \b
    Example:
      logwatch calls --since 2h --reason unauthorized
    """
    with reading(context, query, detect=False, **wanted) as view:
        found = queries.matching(view.store, view.selection, failed, unflagged, wanted)
        if format != "terminal":
            write_rows(map(records.call_row, found), records.CALL_COLUMNS, format, sys.stdout)
        elif listed := list(found):
            click.echo("\n".join(records.calls_table(listed, view.now)))
        else:
            click.echo(f"No such calls in this period. {view.coverage.in_words()}")
