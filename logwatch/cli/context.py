"""What every command starts from. It imports little, since `--help` pays for it too."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from logwatch.config.settings import Settings
    from logwatch.pipeline.view import Query
    from logwatch.report.hints import Hints
    from logwatch.store.connection import Store


class Context:
    """Tests hand in one with a clock of their own."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self.config: str | None = None

    def settings(self) -> "Settings":
        from logwatch.pipeline.ownership import settings_in_force

        return settings_in_force(self.config)

    def hints(self, query: "Query | None" = None) -> "Hints":
        from logwatch.config.settings import config_path
        from logwatch.report.hints import Hints

        return Hints.of(config_path(self.config), query.paths if query else (), query)

    def follow_daemon(self) -> None:
        """With no config at all, take that of a daemon that watches more than the default place.

        It is for what concerns the alerts. A report must not show agents that nobody asked for.
        """
        from logwatch.pipeline.ownership import settings_in_force

        if (path := settings_in_force(self.config, set.issuperset).path) != self.settings().path:
            self.config = str(path)
        self.warn_of_daemon()

    def warn_of_daemon(self) -> None:
        from logwatch.pipeline.ownership import daemon_elsewhere

        if other := daemon_elsewhere(self.settings()):
            self.warn(f"the daemon will not know of this; for that, add --config {other}")

    @contextmanager
    def store(self) -> Iterator[tuple["Store", dict[int, str]]]:
        """As it is, with the titles of this config's agents. No transcript is read."""
        from logwatch.pipeline.ownership import open_store
        from logwatch.store.agents import titles

        with open_store(settings := self.settings()) as store:
            yield store, titles(store, settings.owner().sources)

    @staticmethod
    def warn(message: str) -> None:
        from logwatch.text import printable

        click.echo(f"logwatch: {printable(message)}", err=True)


def _remember_config(ctx: click.Context, _: click.Parameter, value: str | None) -> None:
    context = ctx.ensure_object(Context)
    context.config = value or context.config


def format_option(*formats: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    choice = click.Choice(["terminal", *formats], case_sensitive=False)
    return click.option("--format", type=choice, default="terminal", help="How to write it.")


pass_context = click.make_pass_decorator(Context, ensure=True)
agent_option = click.option(
    "--agent", multiple=True, metavar="NAME", help="A name, label or glob; repeatable."
)
tool_option = click.option(
    "--tool", multiple=True, metavar="NAME", help="A name or glob; repeatable."
)
by_option = click.option("--by", metavar="NAME", help="Who you are. [your login]")
config_option = click.option(
    "--config",
    metavar="FILE",
    type=click.Path(),
    expose_value=False,
    callback=_remember_config,
    help="The config file. Your rules are in rules/ beside it.",
)
