"""Writes rows for other programs, so that transcript text stays text in each of them."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TextIO

import orjson

from logwatch.text import one_line

Row = Mapping[str, Any]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&!#$@:]|(?<=www)\.")


def write_rows(rows: Iterable[Row], columns: Sequence[str], format: str, out: TextIO) -> None:
    """In the format csv, json or jsonl."""
    if format == "csv":
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([_cell(row[column]) for column in columns] for row in rows)
    elif format == "json":
        out.write(to_json(list(rows)))
    else:
        out.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE).decode() for row in rows)


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE).decode()


def markdown(text: object) -> str:
    """An underscore inside a word is no markup, and tool names are full of them."""

    def escape(found: re.Match[str]) -> str:
        before, after = line[: found.start()].rstrip("_"), line[found.end() :].lstrip("_")
        harmless = found[0] == "_" and before[-1:].isalnum() and after[:1].isalnum()
        return found[0] if harmless or (found[0] == ":" and after[:1] != "/") else f"\\{found[0]}"

    line = one_line(str(text))
    return _MARKUP.sub(escape, line)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = [[title.lstrip(">").capitalize() for title in header]]
    lines.append(["---:" if title.startswith(">") else "---" for title in header])
    lines += [[markdown(cell) for cell in row] for row in rows]
    return [f"| {' | '.join(line)} |" for line in lines]


def _cell(value: Any) -> Any:
    if type(value) is str:
        return f"'{value}" if _FORMULA.match(value) else value
    if type(value) is list:
        return _cell(" | ".join(map(str, value)))
    return str(value).lower() if type(value) is bool else value
