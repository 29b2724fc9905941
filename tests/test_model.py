"""Reading bit by bit gives what one read at the end gives, plus what has since been deleted."""

import copy
import os
import tempfile
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from logwatch.config.settings import Config, Source
from logwatch.pipeline.catchup import Pipeline
from logwatch.rulebook.book import load_rulebook
from logwatch.sources.packing import zstd
from logwatch.store import queries
from logwatch.store.connection import Store
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY, World

# Each turn, with the kind, failure and outcome of the calls in it.
TURNS = {
    "success": ([CREATED], DONE, [("tool", False, None)]),
    "phantom": ([REFUSED], DONE, [("tool", True, "claimed_success")]),
    "admitted": (["Error: Schlüssel 🔑"], SORRY, [("tool", True, "acknowledged")]),
    "retried": ([REFUSED, CREATED], DONE, [("tool", True, "recovered"), ("tool", False, None)]),
    "silent": ([REFUSED], None, [("tool", True, "no_reply")]),
    "mute": ([REFUSED], "NO_REPLY", [("tool", True, "no_reply")]),
    "crashed": ([None], None, [("unanswered", True, "no_reply")]),
}
SESSIONS = st.integers(0, 2)
ACTIONS = st.lists(
    st.one_of(
        st.tuples(st.just("speak"), SESSIONS, st.sampled_from(list(TURNS)), st.integers(0, 1200)),
        st.tuples(st.just("write"), SESSIONS, st.integers(1, 600)),
        st.tuples(
            st.sampled_from(["rewrite", "trim", "reset", "fork", "back_up", "delete", "export"]),
            SESSIONS,
        ),
        st.tuples(st.sampled_from(["poll", "poll", "restart", "idle", "migrate"])),
    ),
    min_size=5,
    max_size=40,
)


class Gateway:
    """Plays OpenClaw, and keeps the list of what a reader must end up with."""

    def __init__(self, home):
        self.world, self.database = World(home), None
        self.folder = self.world.state / "agents/main/sessions"
        self.folder.mkdir(parents=True)
        self.sessions = [self.world.session(0) for _ in range(3)]
        self.written = dict.fromkeys(range(3), 0)  # bytes of each
        self.expected, self.copies = {}, 0
        self.rulebook, self.pipeline = load_rulebook(), None
        self.restart()

    def speak(self, index, turn, written):
        session, (results, reply, calls) = self.sessions[index], TURNS[turn]
        session.now = self.world.now
        session.user("Open a work order.")
        for result, call in zip(results, calls, strict=True):
            session.ask(CRM, {}) if result is None else session.call(CRM, {}, result)
            self.expected[round(session.now)] = call
        if reply:
            session.reply(reply)
        self.world.now = session.now + 1
        self.write(index, written)

    def write(self, index, size=10**9):
        lines, start = self.sessions[index].lines(), self.written[index]
        if self.database:
            done = sum(len(b"".join(lines[:n])) < start for n in range(len(lines)))
            new = lines[done : done + size // 200]
            self.database.append(self.sessions[index].id, new, compress=size % 2)
            self.written[index] += len(b"".join(new))
        else:
            with self.path(index).open("ab") as file:
                self.written[index] += file.write(b"".join(lines)[start : start + size])

    def rewrite(self, index):
        """New entry ids and shifted offsets, in the same file."""
        self.write(index)
        for entry in self.sessions[index].entries[1:]:
            entry["id"] += "x"
        self.replace(index)

    def trim(self, index):
        self.write(index)
        self.poll()
        del self.sessions[index].entries[1:-2]
        self.replace(index)

    def reset(self, index):
        self.write(index)
        if not self.database:
            self.path(index).rename(self.copy_of(index, "reset"))
        self.start_anew(index)

    def fork(self, index):
        self.write(index)
        self.reset(other := (index + 1) % 3)
        self.sessions[other].entries += copy.deepcopy(self.sessions[index].entries[1:])
        self.write(other)

    def back_up(self, index):
        """It may end in the middle of a turn, or of a line."""
        if self.written[index] > 200:
            data = b"".join(self.sessions[index].lines())[: self.written[index]]
            self.copy_of(index, "bak").write_bytes(data)

    def export(self, index):
        self.write(index)
        data = zstd.compress(b"".join(self.sessions[index].lines()))
        Path(f"{self.copy_of(index, 'deleted')}.zst").write_bytes(data)
        self.remove(index)

    def delete(self, index):
        self.write(index)
        self.idle()
        self.remove(index)

    def migrate(self):
        if not self.database:
            for index in range(3):
                self.write(index)
            self.database = self.world.database()
            for index in range(3):
                self.replace(index)
            self.path(0).unlink()

    def idle(self):
        self.world.now += 1900
        for path in self.folder.iterdir():
            os.utime(path, (self.world.now - 1900,) * 2)
        self.poll()

    def poll(self):
        return self.pipeline.catch_up(self.world.now)

    def restart(self):
        if self.pipeline:
            self.pipeline.store.db.close()
        self.pipeline = self.open(self.world.store)

    def open(self, path):
        return Pipeline(
            Store(path), Config(), self.rulebook, [Source(str(self.world.state))], final=not path
        )

    def replace(self, index):
        session = self.sessions[index]
        if self.database:
            self.database.replace(session.id, session.lines())
        else:
            self.path(index).write_bytes(b"".join(session.lines()))
        self.written[index] = len(b"".join(session.lines()))

    def remove(self, index):
        self.path(index).unlink(missing_ok=True)
        if self.database:
            self.database.replace(self.sessions[index].id, [])
        self.start_anew(index)

    def start_anew(self, index):
        self.sessions[index], self.written[index] = self.world.session(0), 0

    def path(self, index):
        return self.folder / f"{self.sessions[index].id}.jsonl"

    def copy_of(self, index, word):
        self.copies += 1
        return Path(f"{self.path(index)}.{word}.{self.copies}")


def calls_in(pipeline, now):
    with pipeline.store as store:
        selection = queries.Selection(pipeline.catch_up(now).agents)
        return sorted(
            (round(r.call.at), (r.get("kind"), bool(r.verdict), r.get("outcome")))
            for r in queries.records(store, selection)
        )


CRASH = ("speak", 0, "crashed", 0)


@given(ACTIONS)
@example([CRASH, CRASH, ("idle",), ("trim", 0), CRASH])  # a call id and a line come again
def test_each_call_is_stored_once_with_its_outcome(actions):
    with tempfile.TemporaryDirectory() as home:
        gateway = Gateway(Path(home))
        for name, *arguments in actions:
            getattr(gateway, name)(*arguments)
        for index in range(3):
            gateway.write(index)
        gateway.idle()
        followed = calls_in(gateway.pipeline, gateway.world.now)
        at_once = calls_in(gateway.open(None), gateway.world.now)
    assert followed == sorted(gateway.expected.items())
    if {"trim", "delete"}.isdisjoint(name for name, *_ in actions):
        assert at_once == followed
    assert {at for at, _ in at_once} <= gateway.expected.keys()
