"""`logwatch check`."""

from pathlib import Path

import click

from logwatch.cli.context import Context
from logwatch.cli.reading import query_options, reading, warn_of_gaps
from logwatch.errors import CannotTellError, SettingError
from logwatch.model import Trouble
from logwatch.pipeline.view import Query
from logwatch.report.evidence import evidence
from logwatch.report.gate import Gate
from logwatch.report.layout import screen
from logwatch.store import queries
from logwatch.text import count, percent


@click.command()
@query_options
@click.option(
    "--fail-on",
    multiple=True,
    metavar="WHAT",
    help="Also fail on unmentioned, no_reply, unflagged, unsafe_retry or rate=5%.",
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML.")
def check(context: Context, query: Query, fail_on: tuple[str, ...], junit: Path | None) -> None:
    """Exit with 1 on a phantom success, and with 3 if there are no calls to judge.

    \b
    Example:
      logwatch check runs/ --fail-on unmentioned,rate=5% --junit logwatch.xml
    """
    try:
        gate = Gate.parse(fail_on)
    except ValueError as error:
        raise SettingError(f"--fail-on: {error}") from None
    cases: dict[str, list[tuple[str, str]]] = {}
    total = failed = unbacked = 0
    with reading(context, query, detect=False) as view:
        for record in queries.records(view.store, view.selection):
            if record.call.stream.kind in ("tool", "unanswered"):
                total, failed = total + 1, failed + (record.verdict is not None)
            unbacked += record.call.stream.kind == "unbacked"
            findings = cases.setdefault(record.source, [])
            if (failure := record.failure) and (offence := gate.offence(failure)):
                findings.append((offence, "\n".join(evidence(failure, screen()[0]))))
                click.echo(findings[-1][1] + "\n")
        if gate.rate is not None and total and failed / total > gate.rate:
            excess = f"{percent(failed / total)} of the calls failed; the limit is {gate.rate:.1%}"
            cases["failure rate"] = [(excess, excess)]
            click.echo(excess)
        troubles = view.coverage.troubles
        if not (total or unbacked or troubles):
            cure = "check the PATH and the filters, and that the agent calls its tools"
            troubles.append(Trouble(None, ", ".join(view.coverage.sources), "no tool calls", cure))
        unmatched = view.unmatched()
        if junit:
            from logwatch.report.junit import junit as to_xml

            junit.write_bytes(
                to_xml(cases, troubles + [_filter_trouble(each) for each in unmatched])
            )
        found = sum(map(len, cases.values()))
        verdict = "FAILED" if found else "COULD NOT TELL" if troubles or unmatched else "PASSED"
        figures = f"{failed:,} of {count(total, 'call')} failed"
        figures += f", and {count(unbacked, 'claim')} had no call" * bool(unbacked)
        click.echo(f"{verdict}: {count(found, 'finding')}; {figures}.")
        if found:
            warn_of_gaps(view.coverage)
            raise click.exceptions.Exit(1)
    if unmatched:
        raise click.exceptions.Exit(CannotTellError.exit_status)


def _filter_trouble(warning: str) -> Trouble:
    problem, _, cure = warning.partition("; ")
    return Trouble(None, "the filters", problem, cure)
