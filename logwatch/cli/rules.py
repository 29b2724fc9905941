"""`logwatch rules` and `logwatch runbook`."""

import click

from logwatch.classify.examples import check_examples
from logwatch.cli.apply import apply
from logwatch.cli.context import Context, config_option, pass_context
from logwatch.cli.explain import explain
from logwatch.errors import SettingError
from logwatch.report.layout import screen, table
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.rulebook.schema import SECTIONS
from logwatch.text import count, printable


@click.group()
def rules() -> None:
    """List, test, explain and apply the rules.

    \b
    Example:
      logwatch rules explain '{"error":"invalid_api_key"}'
    """


@rules.command("list")
@config_option
@pass_context
def list_rules(context: Context) -> None:
    """List the rules in the order in which they are tried.

    \b
    Example:
      logwatch rules list
    """
    rulebook, rows = _rulebook(context), []
    for section in SECTIONS:
        for rule in getattr(rulebook.rules, section):
            origin = rulebook.merged.origins[rule.id].rpartition("/")[2]
            effect = getattr(rule, "means", None) or getattr(rule, "reason", None)
            if section == "remedies":
                effect = rule.reason[0]
            if section == "results" and not effect:
                effect = "failed" if rule.failed else "normal"
            origin = f"yours: {origin}" if rulebook.is_own(rule) else origin
            rows.append((section, rule.id, effect or "masked", origin))
    click.echo("\n".join(table(("SECTION", "ID", "MEANS", "FILE"), rows, screen()[0])))


@rules.command()
@config_option
@pass_context
def test(context: Context) -> None:
    """Run every rule's examples and counterexamples. Exits with 2 if one fails.

    It also names each pattern that no example reaches.

    \b
    Example:
      logwatch rules test
    """
    findings = check_examples(_rulebook(context))
    for line in (*findings.faults, *(f"Note: {remark}" for remark in findings.remarks)):
        click.echo(printable(line))
    click.echo(f"{count(findings.tried, 'example')}, {len(findings.faults)} wrong.")
    if findings.faults:
        raise click.exceptions.Exit(SettingError.exit_status)


rules.add_command(explain)
rules.add_command(apply)


@click.command()
@click.argument("reason", required=False)
@config_option
@pass_context
def runbook(context: Context, reason: str | None) -> None:
    """Print the runbook, or the part for one REASON, as Markdown.

    \b
    Example:
      logwatch runbook unauthorized >> README.md
    """
    rulebook = _rulebook(context)
    special = [rule for rule in rulebook.rules.results if rule.reason and (rule.steps or rule.link)]
    reasons = [rule.reason for rule in rulebook.rules.results if rule.reason]
    remedies = {remedy.id: remedy for remedy in rulebook.rules.remedies}
    topics = list(dict.fromkeys([*rulebook.rules.runbooks, *reasons, *remedies]))
    if reason:
        if (reason := reason.lower().replace("-", "_")) not in map(str.lower, topics):
            raise SettingError(
                f"there is no runbook for {reason!r}; choose from {', '.join(topics)}"
            )
        topics = [topic for topic in topics if topic.lower() == reason]
    else:
        click.echo("# Runbook\n")
    for topic in topics:
        # A rule for some tools or agents has a runbook of its own.
        scopes = [("", "")] + [
            (next(iter(rule.agent), ""), next(iter(rule.tool), ""))
            for rule in special
            if rule.reason == topic and (rule.agent or rule.tool)
        ]
        if len(scopes) > 1 and topic not in rulebook.rules.runbooks:
            del scopes[0]
        for agent, tool in scopes:
            general = remedies[topic].reason[0] if topic in remedies else topic
            advice = rulebook.advice(general, agent, tool, remedy=topic)
            scope = "".join(f", `{name}`" for name in (agent, tool) if name)
            lines = [f"## `{topic}`{scope}: {advice.title} ({advice.severity})", ""]
            lines += [f"{number}. {step}" for number, step in enumerate(advice.steps, 1)]
            lines += ["", f"More: <{advice.link}>"] if advice.link else []
            click.echo(printable("\n".join(lines)) + "\n")


def _rulebook(context: Context) -> Rulebook:
    return load_rulebook(context.settings().rules_folder)
