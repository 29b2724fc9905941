"""`logwatch rules explain`."""

import sys
from collections.abc import Iterator

import click
from msgspec.structs import replace

from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, SessionJudge
from logwatch.classify.memory import Memory
from logwatch.cli.context import Context, config_option, pass_context
from logwatch.model import Ending, Origin, Step
from logwatch.report.layout import numbered, screen, wrap
from logwatch.rulebook.book import load_rulebook
from logwatch.text import printable
from logwatch.transcripts.fields import without_envelope
from logwatch.transcripts.turns import Prose, Turn


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("text", required=False)
@click.option("--tool", default="", help="The tool that gave it.")
@click.option("--agent", default="main", help="The agent that called.")
@click.option("--command", default="", help="For a shell tool, the command.")
@click.option("--model", is_flag=True, help="It is the error of a request to the model.")
@click.option("--flagged", is_flag=True, help="It came with isError.")
@click.option("--reply", help="What the agent then said, to explain the outcome too.")
@click.option("--request", default="", help="What the user had asked, with --reply.")
@config_option
@pass_context
def explain(
    context: Context,
    text: str | None,
    tool: str,
    agent: str,
    command: str,
    model: bool,
    flagged: bool,
    reply: str | None,
    request: str,
) -> None:
    """Say how a tool result would be judged, and by which rule. With -, read it from stdin.

    With --reply, also say what would come of it. A reply alone is one for which no call was made.

    \b
    Example:
      logwatch rules explain 'HTTP 429' --tool crm__create_contact
      logwatch rules explain 'HTTP 503' --tool diary__book --reply 'See you at 3!'
    """
    if request and reply is None:
        raise click.UsageError("--request only helps to read a reply; add --reply")
    if text is None and reply is None:
        raise click.UsageError("give the TEXT of a result, a --reply, or both")
    judge = Judge(load_rulebook(context.settings().rules_folder))
    steps: tuple[Step, ...] = ()
    if text is not None:
        step = Step(
            "model" if model else "tool",
            tool or "a-server__a_tool",
            arguments={"command": command} if command else {},
            text=without_envelope(printable(sys.stdin.read() if text == "-" else text)),
            flagged=flagged,
        )
        _explain_result(judge, agent, tool, step)
        steps = (step,)
    if reply is not None:
        said = (Prose(printable(reply), after=len(steps)),)
        turn = Turn(Origin(""), printable(request), steps, said, Ending.REPLIED)
        click.echo("\n" * len(steps) + "\n".join(_explain_reply(judge, agent, turn)))


def _explain_result(judge: Judge, agent: str, tool: str, step: Step) -> None:
    if found := judge.diagnoser.diagnose(agent, step):
        advice = judge.rulebook.advice(found.reason, agent, tool, remedy=found.remedy)
        click.echo(f"failed: {found.reason} ({advice.title}, {advice.severity})")
        click.echo(printable(f"decided by: {found.rule}"))
        if found.remedy:
            click.echo(f"remedy: {found.remedy}")
        click.echo("\n".join(numbered(advice.steps, advice.link, screen()[0])))
        return
    click.echo("not failed: no field or rule shows a failure, or a rule of yours calls it normal")
    if found := judge.diagnoser.diagnose(agent, replace(step, flagged=True)):
        click.echo(f"with isError, its reason would be {found.reason}")


def _explain_reply(judge: Judge, agent: str, turn: Turn) -> Iterator[str]:
    width, tool = screen()[0], turn.steps[0].tool if turn.steps else ""
    verdicts = SessionJudge(judge, Provenance(agent), Memory()).take(turn).verdicts
    for verdict in verdicts:
        strength = f", on {'strong' if verdict.strong else 'weak'} evidence"
        yield f"outcome: {verdict.outcome}" + strength * (verdict.outcome == "claimed_success")
        yield from wrap(verdict.outcome_rule or "", width, "decided by: ")
    if not verdicts:
        yield "outcome: none, since nothing failed and no claim lacks its call"
    for clause in judge.phrasebooks.of(agent, tool).read(turn.prose[0].text).clauses:
        rules = ", ".join(f"{rule.means} ({rule.id})" for rule in clause.rules)
        yield from wrap(clause.text, width, "  > ") + wrap(rules or "no rule", width, "    ")
