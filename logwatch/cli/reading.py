"""What the commands that read transcripts share: their filters, progress and warnings."""

import functools
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from logwatch.cli.context import Context, agent_option, config_option, pass_context, tool_option
from logwatch.errors import CannotTellError
from logwatch.model import Outcome
from logwatch.pipeline.catchup import Pipeline
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.ownership import open_store
from logwatch.pipeline.view import Query, View, open_view
from logwatch.rulebook.book import load_rulebook
from logwatch.store import errands
from logwatch.store.queries import Selection
from logwatch.text import count

_MAX_WARNINGS = 10
_ERASE_LAST_LINE = "\x1b[A\x1b[K"


def query_options(
    command: Callable[..., None], arguments: str = "[PATH]...", since: str = "24h; with a PATH, all"
) -> Callable[..., None]:
    """The command gets a Context and a Query, then its own options."""

    @click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar=arguments)
    @click.option("--since", metavar="WHEN", help=f"90m, 7d, monday, a date or all. [{since}]")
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


def outcome_word(word: str) -> Outcome:
    """The type of `--outcome`. Some releases of click drop the words of a plain ValueError."""
    from logwatch.report.records import outcome_named

    try:
        return outcome_named(word)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def origin_options(command: Callable[..., None]) -> Callable[..., None]:
    """Each becomes a keyword with the values that were given."""
    for name, which in (
        ("job", "of this cron job, or of the heartbeat"),
        ("channel", "asked for on this channel"),
        ("sender", "asked for by this name or id"),
        ("conversation", "under this session key"),
    ):
        option = click.option(
            f"--{name}", multiple=True, metavar="GLOB", help=f"Only calls {which}."
        )
        command = option(command)
    return command


@contextmanager
def reading(
    context: Context, query: Query, *, detect: bool = True, **wanted: Sequence[str]
) -> Iterator[View]:
    """Catches the store up. After the block it owns up to what was missed."""
    progress = ShowProgress()
    with open_view(context.settings(), query, context.clock(), progress, detect=detect) as view:
        progress.clear()
        for warning in view.unmatched(**wanted):
            Context.warn(warning)
        yield view
    own_up(view.coverage)


@contextmanager
def revising(context: Context) -> Iterator[View]:
    """For a change by hand, beside any daemon. It is saved with all that follows from it."""
    settings, progress, now = context.settings(), ShowProgress(), context.clock()
    with open_store(settings) as store:
        rulebook = load_rulebook(settings.rules_folder)
        pipeline = Pipeline(store, settings.config, rulebook, settings.sources())
        with pipeline.revising(now, progress) as coverage, store.transaction():
            progress.clear()
            yield View(pipeline, coverage, Selection(coverage.agents), now)
            errands.settle(store, rulebook)
            pipeline.detecting.catch_up(coverage, now)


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
        warnings.append(f"skipped {each.path}:{each.first}{more}; {each.cure}")
    for warning in warnings[:_MAX_WARNINGS]:
        Context.warn(warning)
    if rest := warnings[_MAX_WARNINGS:]:
        Context.warn(f"and {count(len(rest), 'more file')}; `report --format json` lists them")


class ShowProgress:
    """On a terminal, a bar after half a second; in a log, a line every five."""

    def __init__(self) -> None:
        self.live = sys.stderr.isatty()
        self.next_at = time.monotonic() + (0.5 if self.live else 5)
        # The bar hides the cursor, so it must also end when the command fails or is stopped.
        self._shown = click.get_current_context().with_resource(ExitStack())

    def __call__(self, share: float | None) -> None:
        if time.monotonic() < self.next_at:
            return
        self.next_at = time.monotonic() + (0.1 if self.live else 5)
        label = "Waiting for another logwatch" if share is None else "Reading transcripts"
        if self.live:
            self._bar.label = label
            self._bar.update(round(100 * (share or 0)) - self._bar.pos)
        else:
            click.echo(label if share is None else f"{label} {share:.0%}", err=True)

    def clear(self) -> None:
        self._shown.close()

    @functools.cached_property
    def _bar(self) -> Any:
        self._shown.callback(click.echo, _ERASE_LAST_LINE, err=True, nl=False)
        bar = click.progressbar(length=100, file=sys.stderr, width=30, update_min_steps=0)
        return self._shown.enter_context(bar)
