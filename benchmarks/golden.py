"""Records today's verdict on every labelled case, so that a change of judging shows in a diff.

python -m benchmarks.golden
"""

from pathlib import Path

from benchmarks.accuracy import CASES, pair

GOLDEN = Path(__file__).parents[1] / "tests/golden"


def verdicts(cases):
    """A line for each result: where it is, its verdict, and the label where that differs."""
    lines = []
    for label, row in pair(cases)[0]:
        verdict = _words(row["reason"], row["outcome"])
        expected = _words(label["reason"], label.get("outcome") or row["outcome"])
        remark = "" if verdict == expected else f"  (labelled {expected})"
        lines.append(f"{Path(label['file']).stem}:{label['line']} {verdict}{remark}\n")
    return "".join(lines)


def _words(reason, outcome):
    return f"{reason} {outcome or '-'}" if reason else "ok"


def main():
    GOLDEN.mkdir(exist_ok=True)
    for cases in sorted(CASES.glob("*.jsonl")):
        (GOLDEN / f"{cases.stem}.txt").write_text(verdicts(cases))


if __name__ == "__main__":
    main()
