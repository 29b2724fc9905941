"""The report as JSON, CSV and Markdown."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from logwatch.detect import explain
from logwatch.report import tables
from logwatch.report.attention import cause_of, period, phantom_line, verdict
from logwatch.report.figures import Cause, Figures, Summary
from logwatch.report.formats import markdown, markdown_table
from logwatch.sources.database import Databases
from logwatch.sources.jsonl import Files
from logwatch.times import iso

_NUMBERS = ("calls", "failed", "flagged", "unflagged", "phantom", "recovered", "acknowledged")
_CAUSE_COLUMNS = (
    "agent", "tool", "reason", "count", "kind", "calls", *_NUMBERS[2:], "unsafe_retries",
    "usual_rate", "severity", "last_at", "id", "message", "runbook",
)  # fmt: skip


def as_json(summary: Summary) -> dict[str, Any]:
    def causes(kind: str) -> list[dict[str, Any]]:
        return [_cause(cause) for cause in summary.causes if cause.kind == kind]

    word, phrase = verdict(summary)
    coverage = summary.coverage
    return {
        "verdict": word,
        "summary": phrase,
        "host": summary.host,
        "since": summary.since and iso(summary.since),
        "until": iso(summary.until or summary.now),
        "totals": _figures(summary.totals) | {"harmless_flags": summary.totals.harmless_flags},
        "attention": to_builtins(summary.attention),
        "incidents": [
            {
                "id": incident.id,
                "opened_at": iso(incident.opened_at),
                "agents": incident.agents,
                **{
                    key: getattr(incident.lead, key)
                    for key in ("kind", "severity", "tool", "reason")
                },
                "headline": explain.headline(incident.lead),
            }
            for incident in summary.incidents
        ],
        "failures": causes("tool"),
        "model_failures": causes("model"),
        "unanswered": causes("unanswered"),
        "agents": [
            {"agent": agent.agent}
            | _figures(agent)
            | {"last_call": agent.last_call and iso(agent.last_call)}
            for agent in summary.agents
        ],
        "groups": _groups(summary),
        "read": {
            "sources": list(coverage.sources),
            "agents": len(coverage.agents),
            "databases": coverage.total(Databases.noun),
            "files": coverage.total(Files.noun),
            "ignored_files": coverage.ignored,
            "unreadable": to_builtins(coverage.troubles),
            "skipped": to_builtins(coverage.skipped),
        },
        "notes": summary.notes,
    }


def as_rows(summary: Summary) -> tuple[list[dict[str, Any]], tuple[str, ...]]:
    if summary.groups:
        return _groups(summary), (*summary.groups[0].key, *_NUMBERS, "owned_up")
    return [_cause(cause) for cause in summary.causes], _CAUSE_COLUMNS


def as_markdown(summary: Summary) -> list[str]:
    lines = [f"# Tool calls on {markdown(summary.host)}, {period(summary)}", ""]
    lines += [f"**{verdict(summary)[1].capitalize()}.** {tables.totals_line(summary)}"]
    if summary.attention:
        lines += ["", "## Needs attention", ""]
    for each in summary.attention:
        who, what, fix = map(markdown, (", ".join(each.agents), each.headline, each.fix))
        claims = f"; {phantom_line(each)}" if each.phantoms else ""
        lines.append(f"- **{who}: {what}** ({each.id}), {markdown(each.detail)}{claims}. {fix}")
    sections = {
        "Comparison": summary.groups and tables.groups_table(summary),
        "Failures": summary.causes and tables.causes_table(summary, summary.causes),
        "Agents": summary.agents and tables.agents_table(summary),
    }
    for title, content in sections.items():
        if content:
            lines += ["", f"## {title}", "", *markdown_table(*content)]
    if pressing := [cause for cause in summary.causes if not cause.routine]:
        lines += ["", "## What to do"]
    for cause in pressing:
        lines += ["", f"### {markdown(f'{cause.agent}: {cause.tool}, {cause_of(cause)}')}", ""]
        steps = [*cause.runbook, *filter(None, [cause.link])]
        lines += [f"{number}. {markdown(step)}" for number, step in enumerate(steps, 1)]
    remarks = [summary.coverage.in_words(), *summary.notes]
    remarks += [f"{agent.agent}: {agent.note}." for agent in summary.agents if agent.note]
    remarks += [f"Cannot read {trouble}." for trouble in summary.coverage.troubles]
    return [*lines, "", "## What was read", "", *(f"- {markdown(remark)}" for remark in remarks)]


def _figures(figures: Figures) -> dict[str, Any]:
    return asdict(figures) | {"owned_up": figures.owned_up}


def _cause(cause: Cause) -> dict[str, Any]:
    names = {"agent": cause.agent, "tool": cause.tool, "reason": cause.reason}
    row = names | {"count": cause.failed} | asdict(cause) | {"last_at": iso(cause.last_at)}
    del row["failed"]
    return row


def _groups(summary: Summary) -> list[dict[str, Any]]:
    rows = [group.key | _figures(group) for group in summary.groups]
    return [{name: value for name, value in row.items() if name != "key"} for row in rows]
