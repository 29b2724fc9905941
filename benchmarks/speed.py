"""Times each command as a whole process, beside its rivals in the same run.

    python -m benchmarks.speed [--corpus DIR] [--mb 500] [--large]

It needs jq, and DuckDB from the dependency group `bench`. The rivals count `isError` by tool.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from benchmarks import bulk, fleet
from logwatch.samples.writer import Session

LOGWATCH = [str(Path(sys.executable).with_name("logwatch"))]
JQ = """find "$0/agents" -name '*.jsonl' -print0 | xargs -0 jq -r '
    select(.message.role? == "toolResult" and .message.isError == true) | .message.toolName
    ' | sort | uniq -c | sort -rn"""
DUCKDB = """import duckdb, sys; print(duckdb.execute('''
    SELECT message.toolName, count(*), count(*) FILTER (message.isError)
    FROM read_json(?, format = 'newline_delimited', maximum_object_size = 67108864, columns = {
        timestamp: 'VARCHAR', message: 'STRUCT(role VARCHAR, toolName VARCHAR, isError BOOLEAN)'})
    WHERE message.role = 'toolResult' GROUP BY 1''', [sys.argv[1] + '/agents/*/sessions/*.jsonl']
).fetchall())"""


class Bench:
    """One state directory, with a store of its own. The parsed rules stay cached."""

    def __init__(self, state, runs=3):
        self.state, self.runs, self.store = state, runs, state.with_name(f"{state.name}-store")
        self.peak = 0  # megabytes, of the largest process of the latest command
        self.env = os.environ | {
            "OPENCLAW_STATE_DIR": str(state),
            "XDG_STATE_HOME": str(self.store),
            "XDG_CONFIG_HOME": str(state.parent),
            "XDG_CACHE_HOME": str(state.parent),
        }
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)  # else each run would compile the source

    def time(self, command, before=lambda: None, runs=None):
        seconds = []
        for _ in range(runs or self.runs):
            before()
            start = time.perf_counter()
            process = subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds.append(time.perf_counter() - start)
            process.returncode, self.peak = status, usage.ru_maxrss / 1024
            if status:
                raise click.ClickException(f"{command} failed")
        return median(seconds)

    def jq(self):
        return self.time(["sh", "-c", JQ, str(self.state)])

    def duckdb(self):
        return self.time([sys.executable, "-c", DUCKDB, str(self.state)])

    def first(self, command="report"):
        forget = lambda: shutil.rmtree(self.store, ignore_errors=True)  # noqa: E731
        return self.time([*LOGWATCH, command, "--since", "all"], forget)

    def later(self, with_news=True):
        before = self.add_a_turn if with_news else lambda: None
        return self.time([*LOGWATCH, "report", "--since", "24h"], before, runs=7)

    def add_a_turn(self):
        session = Session(f"new-{time.time_ns()}", time.time() - 10)
        session.user("Where is order 7?")
        session.call("shop__get_order", {"id": 7}, "HTTP 429", flagged=True)
        session.call("shop__get_order", {"id": 7}, '{"id":7,"status":"shipped"}')
        session.reply("It has shipped.")
        session.save(self.state, "agent-0")

    def output(self, *arguments):
        return subprocess.check_output([*LOGWATCH, *arguments], env=self.env, text=True)


def show(work, seconds, **peers):
    ratios = ", ".join(f"{seconds / other:.2f} x {peer}" for peer, other in peers.items())
    print(f"{work:<44}{seconds:7.2f} s  {ratios}", flush=True)


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def main_input(bench):
    jq, duckdb = bench.jq(), bench.duckdb()
    show("jq", jq)
    show("DuckDB", duckdb)
    first = bench.first()
    show(f"first report ({bench.peak:.0f} MB)", first, jq=jq, DuckDB=duckdb)
    print(*bench.output("report", "--since", "all").splitlines()[-4:], sep="\n")
    print(f"the store is {size_of(bench.store) / size_of(bench.state):.1%} of the transcripts")
    show("later report, as beside a daemon", bench.later(with_news=False), DuckDB=duckdb)
    later = bench.later()
    show("later report, with a new failure to judge", later, DuckDB=duckdb)
    month = ["--since", "31d", "--format"]
    show("calls as JSONL", bench.time([*LOGWATCH, "calls", *month, "jsonl"]), jq=jq)
    show("HTML", bench.time([*LOGWATCH, "report", *month, "html"]), jq=jq)
    frame = "import logwatch; logwatch.load_calls(since='31d')"
    show("DataFrame", bench.time([sys.executable, "-c", frame]), jq=jq)
    bare = bench.time([sys.executable, "-c", "import click"], runs=11)
    show("import click", bare)
    failure = bench.output("calls", "--failed").splitlines()[1].split()[0]
    for command in (["--help"], ["incidents"], ["show", failure]):
        seconds = bench.time([*LOGWATCH, *command], runs=11)
        show(command[0], seconds, **{"(2 x import click + 50 ms)": 2 * bare + 0.05})
    return first, later


def other_inputs(scratch, templates):
    failing = [lines for lines in templates if len(lines) < 12]
    inputs = {
        "one file": lambda out: bulk.write_files(out, templates, 0.0001),
        "5 MB": lambda out: bulk.write_files(out, templates, 5),
        "one agent, 20 MB of short failing sessions": lambda out: bulk.write_files(
            out, failing or templates, 20, agents=1
        ),
    }
    for number, (name, write) in enumerate(inputs.items()):
        write(state := scratch / f"input-{number}")
        bench = Bench(state)
        show(name, bench.first(), jq=bench.jq(), DuckDB=bench.duckdb())
    fleet.write_fleet(scratch / "fleet", 1, 28, 12)
    bench = Bench(scratch / "fleet")
    show("replay of a fleet", bench.first("replay"), **{"its first report": bench.first()})


def large_inputs(scratch, templates, megabytes, first, later):
    bulk.write_one_file(scratch / "long", templates, 450)
    bench = Bench(scratch / "long", runs=1)
    seconds = bench.first()
    show(f"one file of 450 MB ({bench.peak:.0f} MB)", seconds, jq=bench.jq())
    bulk.write_files(scratch / "large", templates, 10 * megabytes)
    bench = Bench(scratch / "large", runs=1)
    seconds = bench.first()
    show(f"ten times the data: first report ({bench.peak:.0f} MB)", seconds, before=first)
    show("ten times the data: later report", bench.later(), before=later)


@click.command(help=__doc__)
@click.option("--corpus", type=click.Path(exists=True, path_type=Path), help="Transcripts to copy.")
@click.option("--mb", "megabytes", default=500, help="The size of the main input.")
@click.option("--large", is_flag=True, help="Also ten times as much, and one file of 450 MB.")
def main(corpus, megabytes, large):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if corpus is None:
            bulk.write_corpus(corpus := scratch / "corpus")
        templates = list(bulk.templates_in(corpus))
        bulk.write_files(scratch / "files", templates, megabytes)
        bulk.write_databases(scratch / "databases", scratch / "files")
        first, later = main_input(Bench(scratch / "files"))
        show("first report from SQLite", Bench(scratch / "databases").first(), JSONL=first)
        other_inputs(scratch, templates)
        if large:
            large_inputs(scratch, templates, megabytes, first, later)


if __name__ == "__main__":
    main()
