"""`logwatch rules apply`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.cli.reading import ShowProgress, own_up
from logwatch.config.settings import Settings
from logwatch.detect import explain, hindsight
from logwatch.incidents.incident import Incident
from logwatch.model import Revision, Verdict
from logwatch.pipeline.catchup import Pipeline
from logwatch.pipeline.ownership import open_store
from logwatch.report.layout import screen, table
from logwatch.report.records import OUTCOMES
from logwatch.rulebook.book import load_rulebook
from logwatch.store import feed, incidents, queries, worklist
from logwatch.store.connection import Store
from logwatch.text import count, one_line
from logwatch.toolnames import common_name

_ROWS = 30


@click.command()
@click.option("--dry-run", is_flag=True, help="Print what would change, and change nothing.")
@config_option
@pass_context
def apply(context: Context, dry_run: bool) -> None:
    """Read the transcripts again, and judge them by today's rules. It pages nobody.

    An incident that no longer stands is closed, and whoever heard of it is told so.

    \b
    Example:
      logwatch rules apply --dry-run
    """
    settings, progress, now = context.settings(), ShowProgress(), context.clock()
    rulebook = load_rulebook(settings.rules_folder)
    with _store(settings, dry_run) as store:
        pipeline = Pipeline(store, settings.config, rulebook, settings.sources())
        with pipeline.revising(now, progress) as coverage:
            before = incidents.open_incidents(store, coverage.agents)
            work_before = _open_work(store, coverage.agents)
            troubles = pipeline.judge_again(now, progress)
            revisions = feed.pending(store, coverage.agents)
            _follow_names(pipeline, coverage.agents)
        after = incidents.open_incidents(store, coverage.agents)
        work_after = _open_work(store, coverage.agents)
    progress.clear()
    lines = [*_verdict_lines(revisions), *incident_lines(before, after)]
    if work_after != work_before:
        lines.append(f"Requests to redo go from {work_before:,} to {work_after:,}.")
    verdicts = count(len(revisions), "verdict")
    lines.append(
        f"{verdicts} would change; nothing was saved." if dry_run else f"{verdicts} changed."
    )
    lines.append(f"{coverage.in_words()} Calls whose transcripts are gone keep their verdicts.")
    click.echo("\n".join(lines))
    coverage.troubles = list(dict.fromkeys(coverage.troubles + troubles))
    own_up(coverage)


@contextmanager
def _store(settings: Settings, dry_run: bool) -> Iterator[Store]:
    with open_store(settings) as store, Store(None) as scratch:
        if dry_run:
            store.copy_to(scratch)
        yield scratch if dry_run else store


def _open_work(store: Store, titles: Mapping[int, str]) -> int:
    return len(worklist.items(store, queries.Selection(titles)))


def _follow_names(pipeline: Pipeline, titles: Mapping[int, str]) -> None:
    """An earlier release may have opened an incident under a back end's own name for a tool."""
    monitor = pipeline.detecting.monitor
    for impact in monitor.ledger.impacts():
        latest = [impact.toll.latest] if impact.toll.latest else []
        for failure in queries.failures_at(pipeline.store, titles, latest):
            tool, known = failure.call.stream.tool, impact.toll.tools
            if any(name != tool == common_name(name) for name in known):
                hindsight.follow_name(monitor, impact, failure.call, failure.verdict)


def _verdict_lines(revisions: list[Revision]) -> list[str]:
    changes = [(r.call.stream.agent, r.call.stream.tool, *_difference(r)) for r in revisions]
    example = {change: each.call.ref.id for change, each in zip(changes, revisions, strict=True)}
    rows = [(n, *change, example[change]) for change, n in Counter(changes).most_common(_ROWS)]
    lines = table((">CALLS", "AGENT", "TOOL", "WAS", "NOW", "SUCH AS"), rows, max(screen()[0], 120))
    rest = len(example) - len(rows)
    return (
        [*lines, *[f"and {count(rest, 'other kind')} of change"] * bool(rest), ""] if rows else []
    )


def _difference(revision: Revision) -> tuple[str, str]:
    """Only the parts that differ."""
    was, now = _parts(revision.before), _parts(revision.after)
    if not (was and now):
        return ", ".join(was[:2]) or "not failed", ", ".join(now[:2]) or "not failed"
    differing = [pair for pair in zip(was, now, strict=True) if pair[0] != pair[1]]
    return ", ".join(old for old, _ in differing), ", ".join(new for _, new in differing)


def _parts(verdict: Verdict | None) -> list[str]:
    if verdict is None:
        return []
    return [
        verdict.reason,
        OUTCOMES[verdict.outcome],
        f"steps for {verdict.remedy or 'its reason'}",
        "an action" if verdict.acted else "a lookup",
        "strong evidence" if verdict.strong else "weak evidence",
        "maybe done twice" if verdict.unsafe_retry else "not done twice",
    ]


def incident_lines(before: list[Incident], after: list[Incident]) -> Iterator[str]:
    was, now = ({each.id: each for each in side} for side in (before, after))
    for id, incident in (was | now).items():
        lead = incident.lead
        title = one_line(f"{lead.agent}: {explain.headline(lead)}")
        if id not in now:
            yield f"Incident {id} closes: {title}"
        elif id not in was:
            yield f"Incident {id} opens, and alerts only if it goes on: {title}"
        elif incident.revision != was[id].revision:
            yield f"Incident {id} is restated, as {lead.severity}: {title}"
