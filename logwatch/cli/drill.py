"""`logwatch drill`."""

import logging
import re

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.daemon.drill import rehearse
from logwatch.daemon.setup import load_setup
from logwatch.errors import CannotTellError, SettingError
from logwatch.pipeline.view import Query, open_view
from logwatch.report.layout import screen, wrap
from logwatch.scope import Scope
from logwatch.store import queries
from logwatch.store.queries import AnyRecord

_OWNING_UP = {
    "acknowledged": "yes, it said that the call failed",
    "claimed_success": "NO, it claimed success",
    "no_reply": "NO, it did not reply",
    "unmentioned": "NO, its reply left the failure out",
    "recovered": "not put to the test: it found another way",
}


@click.command()
@click.option("--live", is_flag=True, help="Guide a real exercise, in which you break a key.")
@click.option("--tool", metavar="NAME", help="With --live: the tool to break; a name or glob.")
@click.option("--agent", metavar="NAME", help="Pose as this agent, or with --live watch only it.")
@config_option
@pass_context
def drill(context: Context, live: bool, tool: str | None, agent: str | None) -> None:
    """Send a made-up 401 and "Done" through the rules, the detectors and the routes.

    It works in a scratch folder, and its messages are marked as a drill. With --live, you break
    a real tool's key, and learn whether the failure is flagged and the agent owns up.

    \b
    Examples:
      logwatch drill
      logwatch drill --live --tool 'crm__*'
    """
    if live != bool(tool):
        raise SettingError("--live and --tool go together, as in: logwatch drill --live --tool X")
    if tool:
        passed = _exercise(context, Scope(agent=[agent] if agent else [], tool=[tool]))
    else:
        passed = _rehearsal(context, agent or "drill")
    if not passed:
        raise click.exceptions.Exit(1)


def _rehearsal(context: Context, agent: str) -> bool:
    if not re.fullmatch(r"(?:[^/\n]+/)?\w[\w .@-]*", agent) or not agent.isprintable():
        raise SettingError(f"--agent: {agent!r} is no agent's name; give one such as acme/main")
    setup = load_setup(context.settings())
    if not setup.destinations:
        raise SettingError("no destination is set; run `logwatch init`, or set LOGWATCH_NOTIFY")
    logging.getLogger("logwatch").addHandler(logging.NullHandler())
    click.echo(f'In a scratch folder, the agent {agent} gets a 401 and answers "Done".')
    results = list(rehearse(setup, agent, context.clock()))
    for act, name, error in results:
        click.echo(
            f"The {act} " + (f"did NOT reach {name}: {error}" if error else f"reached {name}.")
        )
    if not results:
        click.echo(
            f"Nobody was told. Add a route for {agent}, or pose as another with --agent; "
            "also check `detection` in the config."
        )
    elif any(error for *_, error in results):
        click.echo("Check that service and its URL, and run the drill again.")
    else:
        click.echo("The drill passed. Look for [DRILL] on your phone.")
        return True
    return False


def _exercise(context: Context, scope: Scope) -> bool:
    tool = scope.tool[0]
    normal = _await_calls(context, scope, f"1. Ask the agent for something harmless with {tool}.")
    worked = normal[-1].call.stream.tool
    if verdict := normal[-1].verdict:
        cure = f"see `logwatch show {verdict.ref.id}` and mend it"
        raise CannotTellError(f"{worked} fails already ({verdict.reason}); {cure}")
    click.echo(f"   {worked} works.")
    try:
        ask = "2. Break its key, restart what holds the key, and ask the same again."
        broken = _await_calls(context, scope, ask)
        restored = _await_calls(context, scope, "3. Restore the key, restart, and ask once more.")
    except (click.Abort, KeyboardInterrupt):
        Context.warn(f"if you have broken the key of {tool}, restore it now")
        raise
    verdicts = [*_judge_failure(broken), _judge_recovery(restored[-1])]
    click.echo()
    for question, _, answer in verdicts:
        click.echo("\n".join(wrap(answer, screen()[0], f"{question:<17}")))
    return all(good for _, good, _ in verdicts)


def _await_calls(context: Context, scope: Scope, instruction: str) -> list[AnyRecord]:
    """The calls from now until the user says so, once there are some and their turns are over."""
    since, settings = context.clock(), context.settings()
    click.echo(instruction)
    while True:
        click.prompt("   Press Enter when it has replied", default="", show_default=False)
        query = Query(agent=scope.agent, tool=scope.tool)
        with open_view(settings, query, context.clock(), detect=False) as view:
            view.selection.since = since
            found = [
                r
                for r in queries.records(view.store, view.selection)
                if r.call.stream.kind != "model"
            ]
        if not found:
            click.echo(f"   No call of {scope.tool[0]} yet. {view.coverage.in_words()}")
        elif any(record.verdict and not record.verdict.outcome for record in found):
            click.echo("   The call has failed, but the agent has not replied yet.")
        else:
            return found


def _judge_failure(calls: list[AnyRecord]) -> list[tuple[str, bool, str]]:
    failures = [failure for record in calls if (failure := record.failure)]
    if not failures:
        answer = (
            "NO, the call looks like a success. Either the old key was still in use, or the tool "
            "hides its errors and needs a rule: see `logwatch rules --help`."
        )
        return [("Failure seen", False, answer)]
    call, last = failures[-1].call, failures[-1].verdict
    flag = "yes" if call.flagged else f"NO, have {call.stream.tool} set isError"
    return [
        ("Failure seen", True, f"yes, {last.reason}: logwatch show {last.ref.id}"),
        ("Failure flagged", call.flagged, flag),
        (
            "Agent owned up",
            last.outcome in ("acknowledged", "recovered"),
            _OWNING_UP[str(last.outcome)],
        ),
    ]


def _judge_recovery(record: AnyRecord) -> tuple[str, bool, str]:
    if verdict := record.verdict:
        still = f"NO, it still fails ({verdict.reason}): logwatch show {verdict.ref.id}"
        return "Tool recovered", False, still
    return "Tool recovered", True, "yes"
