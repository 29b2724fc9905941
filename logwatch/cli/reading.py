"""What the commands that read transcripts share: their filters, progress and warnings."""

import atexit
import functools
import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from logwatch.cli.context import Context, agent_option, config_option, pass_context, tool_option
from logwatch.errors import CannotTellError
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.view import Query, View, open_view
from logwatch.text import count

_MAX_WARNINGS = 10


def query_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets a Context and a Query, then its own options."""

    @click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH]...")
    @click.option("--since", metavar="WHEN", help="90m, 7d, a date or all. [24h; with a PATH, all]")
    @click.option("--until", metavar="WHEN", help="The end of the period, in the same forms.")
    @agent_option
    @tool_option
    @config_option
    @pass_context
    @functools.wraps(command)
    def with_query(context: Context, /, **options: Any) -> None:
        query = Query(**{name: options.pop(name) for name in Query.__struct_fields__})
        command(context, query, **options)

    return with_query


@contextmanager
def reading(context: Context, query: Query, *, detect: bool = True) -> Iterator[View]:
    """Catches the store up. After the block it owns up to what was missed."""
    # Nearly all that a read makes is freed at once, and the collector's rounds would be wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # its last round would take a tenth of a later report's time
    progress = ShowProgress()
    with open_view(context.settings(), query, context.clock(), progress, detect=detect) as view:
        progress.clear()
        yield view
    own_up(view.coverage)


def own_up(coverage: Coverage) -> None:
    """Warn of what was missed, and exit with 3 if a source could not be read."""
    warn_of_gaps(coverage)
    if coverage.troubles:
        raise click.exceptions.Exit(CannotTellError.exit_status)


def warn_of_gaps(coverage: Coverage) -> None:
    sys.stdout.flush()
    warnings = [f"cannot read {trouble}" for trouble in coverage.troubles]
    for each in coverage.skipped:
        more = f", and {each.entries - 1:,} more" if each.entries > 1 else ""
        warnings.append(f"skipped {each.path}:{each.first}{more}; mend or remove such lines")
    for warning in warnings[:_MAX_WARNINGS]:
        Context.warn(warning)
    if rest := warnings[_MAX_WARNINGS:]:
        Context.warn(f"and {count(len(rest), 'more file')}; `report --format json` lists them")


class ShowProgress:
    """On a terminal after half a second; in a log, a line every five."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.next_at = time.monotonic() + (0.5 if self.live else 5)
        self.shown = False

    def __call__(self, share: float | None) -> None:
        if time.monotonic() < self.next_at:
            return
        self.next_at, self.shown = time.monotonic() + (0.1 if self.live else 5), True
        line = (
            "Waiting for another logwatch" if share is None else f"Reading transcripts {share:.0%}"
        )
        click.echo(f"\r{line}\x1b[K" if self.live else line, err=True, nl=not self.live)

    def clear(self) -> None:
        if self.shown and self.live:
            click.echo("\r\x1b[K", err=True, nl=False)
