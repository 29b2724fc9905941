"""`logwatch doctor`."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.cli.reading import ShowProgress
from logwatch.daemon import checks
from logwatch.daemon.checks import Check
from logwatch.daemon.setup import load_setup
from logwatch.errors import LogwatchError
from logwatch.pipeline.view import Query, open_view
from logwatch.report.layout import screen, wrap
from logwatch.rulebook.book import load_rulebook
from logwatch.store.pulse import take_pulse
from logwatch.text import count


@click.command()
@click.option("--send", is_flag=True, help="Also try each destination and the heartbeat.")
@config_option
@pass_context
def doctor(context: Context, send: bool) -> None:
    """Check the sources, permissions, rules, destinations and daemon. Exit with 1 on a problem.

    \b
    Example:
      logwatch doctor --send
    """
    results, width = [*_examine(context, send), *checks.command()], screen()[0]
    for each in results:
        grade = "PROBLEM" if each.grade == "problem" else each.grade
        click.echo("\n".join(wrap(each.text, width, f"{grade:<8}{each.topic:<13}")))
        if each.cure:
            click.echo("\n".join(wrap(each.cure, width, " " * 21 + "-> ")))
    if problems := sum(each.grade == "problem" for each in results):
        click.echo(f"{count(problems, 'problem')}.")
        raise click.exceptions.Exit(1)
    click.echo("No problems.")


def _examine(context: Context, send: bool) -> list[Check]:
    """One problem hides only the checks that depend on it."""
    found: list[Check] = []

    @contextmanager
    def checking(topic: str) -> Iterator[None]:
        try:
            yield
        except LogwatchError as error:
            problem, _, cure = str(error).partition("; ")
            found.append(Check("problem", topic, problem, cure))

    with checking("config"):
        settings, agents = context.settings(), []
        absent = "" if settings.path.exists() else " is absent, so the defaults apply"
        found.append(Check("ok", "config", f"{settings.path}{absent}"))
        with checking("rules"):
            found += checks.rules(load_rulebook(settings.rules_folder))
            progress = ShowProgress()
            with (
                checking("store"),
                open_view(settings, Query(), context.clock(), progress, detect=False) as view,
            ):
                progress.clear()
                agents, now = list(view.coverage.agents.values()), context.clock()
                found += checks.sources(view.coverage)
                found += checks.scopes(settings, view.rulebook, agents)
                found += checks.daemon(take_pulse(view.store, now), now)
            with checking("destinations"):
                setup = load_setup(settings)
                found += checks.destinations(setup, agents)
                found += checks.trials(setup, context.clock()) if send else []
        found += checks.permissions(settings)
    return found
