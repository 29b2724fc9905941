"""The report as JSON, CSV and Markdown."""

import re
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from logwatch.detect import explain
from logwatch.report import standing, tables
from logwatch.report.formats import markdown, markdown_table
from logwatch.report.headlines import cause_of, period, subject_of, verdict, work_line
from logwatch.report.shapes import Counts, FailureGroup, Group, Summary
from logwatch.sources.database import Databases
from logwatch.sources.jsonl import Files
from logwatch.text import one_line
from logwatch.times import iso

_NUMBERS = ("calls", "failed", "flagged", "unflagged", "phantom", "recovered", "acknowledged")
_FAILURE_COLUMNS = (
    "agent", "tool", "reason", "count", "kind", "calls", *_NUMBERS[2:], "unsafe_retries",
    "usual_rate", "severity", "last_at", "id", "message", "runbook",
)  # fmt: skip


def as_json(summary: Summary) -> dict[str, Any]:
    def failures(kind: str) -> list[dict[str, Any]]:
        return [_failure_row(group) for group in summary.failures if group.kind == kind]

    word, phrase = verdict(summary)
    coverage = summary.coverage
    return {
        "verdict": word,
        "summary": phrase,
        "host": summary.host,
        "since": summary.since and iso(summary.since),
        "until": iso(summary.until or summary.now),
        "totals": _counts(summary.totals) | {"harmless_flags": summary.totals.harmless_flags},
        "before": summary.before and _counts(summary.before),
        "attention": to_builtins(summary.attention),
        "resolved": to_builtins(summary.resolved),
        "redo": to_builtins(summary.work),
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
                "state": standing.state_of(incident),
                "owner": incident.owner,
            }
            for incident in summary.incidents
        ],
        "failures": failures("tool"),
        "model_failures": failures("model"),
        "unanswered": failures("unanswered"),
        "unbacked": failures("unbacked"),
        "agents": [
            {"agent": agent.agent}
            | _counts(agent)
            | {"last_call": agent.last_call and iso(agent.last_call)}
            for agent in summary.agents
        ],
        "clients": _groups(summary.clients),
        "groups": _groups(summary.groups),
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
        more = ("owned_up", "rate", "rate_before", "median_ms", "p95_ms")
        return _groups(summary.groups), (*summary.groups[0].key, *_NUMBERS, *more)
    return [_failure_row(group) for group in summary.failures], _FAILURE_COLUMNS


def as_markdown(summary: Summary) -> list[str]:
    lines = [f"# Tool calls on {markdown(summary.host)}, {period(summary)}", ""]
    lines += [f"**{verdict(summary)[1].capitalize()}.** {tables.totals_line(summary)}"]
    if summary.attention:
        lines += ["", "## Needs attention", ""]
    for each in summary.attention:
        who, what = map(markdown, (", ".join(each.agents), each.headline))
        detail = markdown(", ".join([each.detail, *each.marks]))
        work = f"; {_with_code(work_line(each))}" if each.to_redo else ""
        lines.append(
            f"- **{who}: {what}** ({each.id}), {detail}{work}. {_with_code(each.fix)}".rstrip()
        )
    if summary.resolved:
        lines += ["", "## Over", ""]
    for each in summary.resolved:
        who = ", ".join(each.agents)
        lines.append(f"- {markdown(f'{who}: {each.headline}, {each.detail}')}")
    sections = {
        "Comparison": summary.groups and tables.groups_table(summary),
        "Agents": summary.agents and tables.agents_table(summary, summary.agents),
        "Failures": summary.failures and tables.failures_table(summary, summary.failures),
    }
    for title, content in sections.items():
        if content:
            lines += ["", f"## {title}", "", *markdown_table(*content)]
    if pressing := [group for group in summary.failures if not (group.routine or group.is_over)]:
        lines += ["", "## What to do"]
    for group in pressing:
        lines += [
            "",
            f"### {markdown(f'{group.agent}: {subject_of(group)}, {cause_of(group)}')}",
            "",
        ]
        steps = [*group.runbook, *filter(None, [group.link])]
        lines += [f"{number}. {_with_code(step)}" for number, step in enumerate(steps, 1)]
    remarks = [summary.coverage.in_words(), *summary.notes]
    remarks += [f"{agent.agent}: {agent.note}." for agent in summary.agents if agent.note]
    remarks += [f"Cannot read {trouble}." for trouble in summary.coverage.troubles]
    return [*lines, "", "## What was read", "", *(f"- {markdown(remark)}" for remark in remarks)]


def _with_code(text: str) -> str:
    """A command stays as it is, so that it can be pasted."""
    parts = re.split(r"(`logwatch [^`\n]*`)", one_line(text))
    return "".join(
        p if n % 2 else p.replace(p.strip(), markdown(p), 1) for n, p in enumerate(parts)
    )


def _counts(counts: Counts) -> dict[str, Any]:
    return asdict(counts) | {"owned_up": counts.owned_up, "rate": counts.rate}


def _failure_row(group: FailureGroup) -> dict[str, Any]:
    names = {"agent": group.agent, "tool": group.tool, "reason": group.reason}
    row = names | {"count": group.failed} | asdict(group) | {"last_at": iso(group.last_at)}
    del row["failed"]
    return row


def _groups(groups: list[Group]) -> list[dict[str, Any]]:
    rows = [group.key | _counts(group) for group in groups]
    return [{name: value for name, value in row.items() if name != "key"} for row in rows]
