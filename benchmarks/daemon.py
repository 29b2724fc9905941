"""Measures `logwatch watch` as a whole process, with a webhook as its destination. Linux only.

    python -m benchmarks.daemon [latency] [idle] [lag] [memory] [--corpus DIR]

Each function makes its own data, and returns its figures by name, with the unit in the name.
"""

import argparse
import json
import math
import os
import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from copy import copy
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import bulk
from logwatch.samples.writer import Session
from tests.receivers import Mailbox, Systemd, Webhook, free_port
from tests.watching import daemon_process
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, Database

Figures = dict[str, float]
AGENTS = 10
CALLS_PER_TURN = 10


class Host:
    """A state directory that is written as OpenClaw would, and the daemon that follows it."""

    def __init__(self, home: Path, hook: Webhook) -> None:
        self.home, self.state, self.hook = home, home / ".openclaw", hook
        self.pid = 0
        self._numbers = count()
        self._written: dict[str, int] = {}
        self._probes: dict[str, float] = {}

    def session(self, now: float) -> Session:
        return Session(f"s{next(self._numbers)}", now)

    def fill(self, transcripts: int) -> None:
        """Spread over the last thirty days."""
        for number in range(transcripts):
            session = self.session(time.time() - 60 - 30 * 86400 * number / transcripts)
            _work(session, 3)
            path = session.save(self.state, f"agent{number % AGENTS}")
            os.utime(path, (session.now, session.now))

    def append(self, session: Session, agent: str, sqlite: bool = False) -> None:
        """Write the entries that the session has gained."""
        fresh, folder = copy(session), self.state / "agents" / agent
        fresh.entries = session.entries[self._written.get(session.id, 0) :]
        self._written[session.id], lines = len(session.entries), fresh.lines()
        if sqlite:
            Database(folder / "agent/openclaw-agent.sqlite").append(session.id, lines)
        else:
            with (folder / f"sessions/{session.id}.jsonl").open("ab") as file:
                file.write(b"".join(lines))

    def probe(self, session: Session, agent: str, sqlite: bool = False) -> None:
        """A phantom on a server of its own, timed from just before its reply is written.

        Callers take the agents in turn, since one agent's incidents are pooled past 50.
        """
        tool, session.now = f"probe{len(self._probes)}__create_order", time.time() - 4
        session.user("Please open an order.")
        session.call(tool, ORDER, REFUSED)
        self.append(session, agent, sqlite)
        session.reply(DONE)
        self._probes[tool] = time.monotonic()
        self.append(session, agent, sqlite)

    def delays(self) -> list[float]:
        """Wait for the alerts of all probes so far."""
        hook = self.hook
        hook.expect(lambda: all(tool in hook.text for tool in self._probes), 60)
        arrived = {t.split()[1]: at for t, at in zip(hook.titles, hook.arrivals, strict=False)}
        return [arrived[tool] - written for tool, written in self._probes.items()]

    @contextmanager
    def watched(self, *others: object, metrics: object = None, **alerts: object) -> Iterator[None]:
        targets = [{"name": "hook", "url": self.hook.url, "group": False}, *others]
        config = self.home / "config.yaml"
        config.write_text(
            json.dumps({"alerts": {"destinations": targets, **alerts}, "metrics": metrics})
        )
        address = f"@logwatch-benchmark-{os.getpid()}"
        environment = {
            **dict.fromkeys(("XDG_STATE_HOME", "XDG_CACHE_HOME"), str(self.home)),
            "OPENCLAW_STATE_DIR": str(self.state),
            "LOGWATCH_CONFIG": str(config),
            "LOGWATCH_NOTIFY": "",
            "NOTIFY_SOCKET": address,
            "no_proxy": "127.0.0.1",
        }
        with (
            Systemd(address) as systemd,
            daemon_process(self.home / "log", **environment) as daemon,
        ):
            self.pid = daemon.pid
            # The second pass follows the setting of the watches.
            systemd.until("STATUS=Read:")
            systemd.until("STATUS=Read:")
            systemd.close()
            yield

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def alert_latency(store: str, alerts: int = 100, transcripts: int = 1000) -> Figures:
    """From the deciding line to the webhook. `store` is "jsonl" or "sqlite"."""
    sqlite, pause = store == "sqlite", random.Random(0)
    agents = [f"agent{number}" for number in range(AGENTS)]
    with _host(transcripts) as host, ExitStack() as stack:
        for agent in agents:
            database = Database(host.state / "agents" / agent / "agent/openclaw-agent.sqlite")
            # Like the gateway's, this connection keeps the write-ahead log in place.
            owner = stack.enter_context(closing(database.connect()))
            owner.execute("SELECT count(*) FROM transcript_events").fetchall()
        stack.enter_context(host.watched())
        for number in range(alerts):
            host.probe(host.session(time.time()), agents[number % AGENTS], sqlite)
            delays = host.delays()
            time.sleep(pause.uniform(0, 0.3))
    return {"median_s": median(delays), "p95_s": _p95(delays), "max_s": max(delays)}


def idle(transcripts: int = 10_000, seconds: float = 180, corpus: Path | None = None) -> Figures:
    """With every feature on, after a first read of varied transcripts and an alert.

    Fewer seconds than 120 see too few scans.
    """
    with _host(0) as host, Mailbox() as mailbox, Webhook() as other, ExitStack() as stack:
        if corpus is None:
            bulk.write_corpus(corpus := host.home / "corpus")
        bulk.write_files(host.state, list(bulk.templates_in(corpus)), 30)
        host.fill(transcripts - len(list(host.state.rglob("*.jsonl"))))
        place = f"127.0.0.1:{other.server_port}"
        urls = {
            "mail": mailbox.url,
            "ntfy": f"ntfy://{place}/topic",
            "am": f"alertmanager://{place}",
        }
        stack.enter_context(
            host.watched(
                *({"name": name, "url": url} for name, url in urls.items()),
                routes=[{"to": ["hook", *urls], "digest": "daily"}],
                heartbeat=other.address,
                metrics={"listen": str(free_port()), "textfile": "m.prom", "log_failures": True},
            )
        )
        host.probe(host.session(time.time()), "agent0")
        host.hook.expect(lambda: "probe0" in host.hook.text, 600)
        before = host.cpu_seconds()
        time.sleep(seconds)
        return {
            "cpu_percent": 100 * (host.cpu_seconds() - before) / seconds,
            "memory_mb": host.megabytes(),
            "peak_mb": host.megabytes("VmHWM"),
        }


def lag(rate: int = 2000, seconds: int = 30, transcripts: int = 10_000) -> Figures:
    """How far behind it is while `rate` results a second go into twenty sessions."""
    with _host(transcripts) as host, host.watched():
        sessions = [host.session(time.time()) for _ in range(2 * AGENTS)]
        per_second, began, before = rate // CALLS_PER_TURN, time.monotonic(), host.cpu_seconds()
        for turn in range(seconds * per_second):
            time.sleep(max(began + turn / per_second - time.monotonic(), 0))
            session, agent = sessions[turn % len(sessions)], f"agent{turn % AGENTS}"
            _work(session, CALLS_PER_TURN, time.time())
            host.append(session, agent)
            if turn % (per_second // 2 + 1) == 0:
                host.probe(session, agent)
        took, delays = time.monotonic() - began, host.delays()
        return {
            "results_per_s": rate * seconds / took,
            "p95_s": _p95(delays),
            "max_s": max(delays),
            "cpu_percent": 100 * (host.cpu_seconds() - before) / took,
        }


def memory(calls: int = 1_000_000) -> Figures:
    """After each tenth of the calls. Sessions are deleted once read, to spare the disk."""
    figures, sessions = {}, 2 * AGENTS
    with _host(AGENTS) as host, host.watched():
        for step in range(1, 101):
            written = [(host.session(time.time()), f"agent{n % AGENTS}") for n in range(sessions)]
            for session, agent in written:
                for _ in range(calls // (100 * sessions * CALLS_PER_TURN)):
                    _work(session, CALLS_PER_TURN, time.time())
                host.append(session, agent)
            host.probe(*written[step % sessions])
            host.delays()
            for session, agent in written:
                (host.state / f"agents/{agent}/sessions/{session.id}.jsonl").unlink()
            if step % 10 == 0:
                figures[f"after_{step * calls // 100}_mb"] = host.megabytes()
        return figures | {"peak_mb": host.megabytes("VmHWM")}


@contextmanager
def _host(transcripts: int) -> Iterator[Host]:
    with TemporaryDirectory() as home, Webhook() as hook:
        host = Host(Path(home), hook)
        host.fill(transcripts)
        yield host


def _work(session: Session, calls: int, end: float | None = None) -> None:
    session.now = end - 2 * calls - 2 if end else session.now
    session.user("Please open the work orders for today.")
    for _ in range(calls):
        session.call(CRM, ORDER, CREATED)
    session.reply(DONE)


def _p95(values: list[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def main() -> None:
    measures = {
        "latency": lambda: {store: alert_latency(store) for store in ("jsonl", "sqlite")},
        "idle": lambda: idle(corpus=arguments.corpus),
        "lag": lag,
        "memory": memory,
    }
    parser = argparse.ArgumentParser(description="Measure the daemon.")
    parser.add_argument("names", nargs="*", default=list(measures), help=", ".join(measures))
    parser.add_argument("--corpus", type=Path, help="Transcripts for the idle daemon to read.")
    arguments = parser.parse_args()
    for name in arguments.names:
        print(name, json.dumps(measures[name]()), flush=True)


if __name__ == "__main__":
    main()
