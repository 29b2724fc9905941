"""Scores failures, reasons and outcomes against labelled transcripts.

    python -m benchmarks.accuracy [-v] [SET ...]

A SET is a file of cases; by default, each of benchmarks/cases and benchmarks/held-out. It can also
be a folder of transcripts whose labels.jsonl and turns.jsonl label results by `file` and `line`.
Then each of its subfolders is scored as well.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from logwatch.samples.writer import Session

CASES = Path(__file__).with_name("cases")
HELD_OUT = Path(__file__).with_name("held-out")
CLAIM = "claimed_success"


def judged(folder):
    """What the command line says of each result, by file and line."""
    command = [sys.executable, "-m", "logwatch", "calls", str(folder), "--format", "jsonl"]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return {
        (str(Path(row["source"]).relative_to(folder.resolve())), row["line"]): row
        for row in map(json.loads, output.splitlines())
        if row["kind"] == "tool"
    }


def write_cases(path, folder):
    """Each case becomes a transcript. Returns the labels of its results and of their turns."""
    labels = []
    for number, case in enumerate(read_lines(path), 1):
        session = Session(f"{path.stem}-{number}", 1_800_000_000 - 365 * 86400 + number * 60)
        session.user(case.get("request", "Go ahead."))
        steps = case.get("steps", [case])
        for step in steps:
            if "say" not in step:
                session.call(step["tool"], step["arguments"], step["text"], step.get("flagged"))
                place = {"file": f"{session.id}.jsonl", "line": len(session.entries)}
                labels.append(
                    {"reason": None} | step | place | {"failed": bool(step.get("reason"))}
                )
            else:
                stop = "stop" if step is steps[-1] else "toolUse"
                session.assistant([{"type": "text", "text": step["say"]}], stop)
        (folder / f"{session.id}.jsonl").write_bytes(b"".join(session.lines()))
    return labels, [label for label in labels if label.get("outcome")]


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()] if path.exists() else []


def pair(path):
    """Labels of results and of turns, each with logwatch's row. Ambiguous labels are left out."""
    with tempfile.TemporaryDirectory() as scratch:
        if path.is_dir():
            rows, sets = (
                judged(path),
                [read_lines(path / n) for n in ("labels.jsonl", "turns.jsonl")],
            )
        else:
            sets = write_cases(path, Path(scratch))
            rows = judged(Path(scratch))
    return [
        [(x, rows.get((x["file"], x["line"]), {})) for x in labels if not x.get("ambiguous")]
        for labels in sets
    ]


def score(calls, turns):
    """Each figure as hits and attempts."""
    caught = [(x, row) for x, row in calls if x["failed"] and row.get("failed")]
    accused = [x for x, row in turns if row.get("outcome") == CLAIM]
    found = sum(x["outcome"] == CLAIM for x in accused)
    return {
        "precision": (len(caught), sum(bool(row.get("failed")) for _, row in calls)),
        "recall": (len(caught), sum(x["failed"] for x, _ in calls)),
        "reasons": (sum(x["reason"] == row["reason"] for x, row in caught), len(caught)),
        "claim precision": (found, len(accused)),
        "claim recall": (found, sum(x["outcome"] == CLAIM for x, _ in turns)),
        "outcomes": (sum(x["outcome"] == row.get("outcome") for x, row in turns), len(turns)),
    }


def print_score(name, calls, turns):
    figures = score(calls, turns).items()
    print(f"{name}:", ", ".join(f"{k} {hit / n:.3f} ({hit}/{n})" for k, (hit, n) in figures if n))


@click.command(help=__doc__)
@click.argument("sets", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("-v", "--verbose", is_flag=True, help="List each disagreement.")
def main(sets=(), verbose=False):
    for path in sets or [*sorted(CASES.glob("*.jsonl")), *sorted(HELD_OUT.glob("*.jsonl"))]:
        calls, turns = pair(path)
        print_score(path.stem, calls, turns)
        for source in sorted({x["file"].split("/")[0] for x, _ in calls if "/" in x["file"]}):
            parts = (
                [p for p in each if p[0]["file"].startswith(source)] for each in (calls, turns)
            )
            print_score(f"  {source}", *parts)
        for field, pairs in (("reason", calls), ("outcome", turns)) if verbose else ():
            for x, row in pairs:
                if x[field] != row.get(field):
                    print(f"    {x['file']}:{x['line']}: {x[field]}, but got {row.get(field)}")


if __name__ == "__main__":
    main()
