"""`logwatch incidents`. It reads no transcripts, and so answers at once."""

import sys

import click

from logwatch.cli.context import (
    Context,
    agent_option,
    config_option,
    format_option,
    pass_context,
    tool_option,
)
from logwatch.config.period import parse_bound
from logwatch.errors import CannotTellError
from logwatch.model import RANK
from logwatch.pipeline.detecting import saved_clock
from logwatch.pipeline.filters import unmatched
from logwatch.report import incident as shown
from logwatch.report import standing
from logwatch.report.layout import screen
from logwatch.scope import Scope
from logwatch.store import incidents as stored
from logwatch.text import count
from logwatch.times import clock_time


@click.command()
@click.option(
    "--since", metavar="WHEN", default="7d", help="How far back to list past ones, or all. [7d]"
)
@click.option("--open", "only_open", is_flag=True, help="Leave out those that are over.")
@agent_option
@tool_option
@format_option("jsonl", "json", "csv")
@config_option
@pass_context
def incidents(
    context: Context,
    since: str,
    only_open: bool,
    agent: tuple[str, ...],
    tool: tuple[str, ...],
    format: str,
) -> None:
    """List open and past incidents, as the daemon or the latest report left them.

    \b
    Example:
      logwatch incidents --since 30d --agent property-desk
    """
    now, scope = context.clock(), Scope(agent=[*agent], tool=[*tool])
    start = parse_bound("--since", since, now, all_time=0)
    with context.store() as (store, titles), store.transaction("DEFERRED"):
        known, mutes = stored.incidents_since(store, titles, start), stored.mutes(store, now)
        judged_at, warnings = saved_clock(store).now, unmatched(store, titles, scope)
    if not known and not (titles and judged_at):
        raise CannotTellError("nothing has been judged yet; run `logwatch report` or `watch` first")
    for warning in warnings:
        context.warn(warning)
    found = [part for each in known if (part := each.within(scope))]
    lasting = sorted((i for i in found if i.state == "open"), key=lambda i: -RANK[i.lead.severity])
    over = [] if only_open else [each for each in reversed(found) if each.state != "open"]
    muted = {each.id: mute for each in lasting if (mute := standing.mute_of(each, mutes, now))}
    if format != "terminal":
        from logwatch.report.formats import write_rows

        rows = (shown.incident_row(each, each.id in muted, judged_at) for each in lasting + over)
        write_rows(rows, shown.INCIDENT_COLUMNS, format, sys.stdout)
        return
    for each in lasting + over:
        label = ", ".join([shown.status(each, now), *standing.marks(each, muted.get(each.id), now)])
        click.echo("\n".join(shown.entry(each, label, judged_at, screen()[0])))
    past = "" if only_open else f", {len(over):,} over"
    click.echo(f"{count(len(lasting), 'open incident')}{past}, as of {clock_time(judged_at, now)}.")
