"""`logwatch replay`."""

import sys
from collections import Counter

import click

from logwatch.cli.context import Context, format_option
from logwatch.cli.reading import query_options, reading
from logwatch.incidents.incident import Alert
from logwatch.pipeline.view import Query
from logwatch.report import incident as shown
from logwatch.report.formats import write_rows
from logwatch.report.layout import screen, wrap
from logwatch.text import count
from logwatch.times import clock_time


@click.command()
@query_options
@format_option("jsonl", "json", "csv")
def replay(context: Context, query: Query, format: str) -> None:
    """Print the alerts that past transcripts would have raised, and send nothing.

    It runs the daemon's own detectors, and learns from the history before --since too.

    \b
    Example:
      logwatch replay --since 7d
    """
    with reading(context, query, detect=False) as view:
        period = view.selection
        alerts = [
            Alert(alert.at, alert.event, part)
            for alert in view.pipeline.detecting.replay(view.coverage.agents)
            if period.since <= alert.at < period.until and (part := alert.incident.within(query))
        ]
        if format != "terminal":
            write_rows(map(shown.alert_row, alerts), shown.ALERT_COLUMNS, format, sys.stdout)
            return
        width = screen()[0]
        for alert in alerts:
            label = f"{clock_time(alert.at, view.now)}  {alert.event}"
            click.echo("\n".join(shown.entry(alert.incident, label, alert.at, width)))
        click.echo("\n".join(wrap(f"{_total(alerts)} {view.coverage.in_words()}", width)))


def _total(alerts: list[Alert]) -> str:
    if not alerts:
        return "No alerts in this period."
    events = ", ".join(f"{n:,} {event}" for event, n in Counter(a.event for a in alerts).items())
    return f"{count(len(alerts), 'alert')} ({events}); none was sent."
