"""`kill -9` at random moments, while both stores change and a destination comes and goes."""

import random
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from subprocess import TimeoutExpired

import pytest

from logwatch.store import outbox
from logwatch.store.connection import Store
from tests.watching import daemon_process
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED


class Gateway:
    """Writes as OpenClaw does, and knows what it wrote. Each phantom has a server of its own.

    It stays within two limits, past which alerts are pooled or dropped by design: 50 open incidents
    of an agent, and 1,000 messages that wait for a destination.
    """

    def __init__(self, world, flaky, seed):
        self.world, self.flaky, self.random = world, flaky, random.Random(seed)
        self.sessions, self.agent_of, self.databases, self.troubled = [], {}, {}, Counter()
        self.calls, self.phantoms, self.changes = [], [], Counter()
        self.stop = threading.Event()

    def run(self):
        actions = [self.turn, self.rename, self.rewrite, self.toggle]
        while not self.stop.wait(0.02):
            if len(self.sessions) < 6:
                self.begin()
            (action,) = self.random.choices(actions, [30, 2, 3, 1])
            self.changes[action.__name__] += 1
            action(*self.random.choice(self.sessions))

    def begin(self):
        self.world.now = time.time()
        session, kind = self.world.session(ago=0), self.random.choice(["jsonl", "sqlite"])
        agent = self.agent_of[session.id] = f"{kind}{len(self.phantoms) // 60}"
        if kind == "jsonl":
            self.sessions.append((session, session.save(self.world.state, agent)))
        else:
            self.databases[session.id] = self.world.database(agent)
            self.databases[session.id].append(session.id, session.lines())
            self.sessions.append((session, None))

    def turn(self, session, path):
        known, session.now = len(session.entries), time.time() - 4
        agent = self.agent_of[session.id]
        has_room = self.troubled[agent] < 45 and len(self.phantoms) < outbox.MAX_WAITING
        is_phantom = has_room and self.random.random() < (
            0.15 if len(self.phantoms) < 100 else 0.06
        )
        self.troubled[agent] += is_phantom
        tool = f"server{len(self.calls)}__create_order" if is_phantom else CRM
        session.user("Please open a work order.")
        session.call(tool, ORDER, REFUSED if is_phantom else CREATED)
        self.calls.append((session.entries[-1]["message"]["toolCallId"], is_phantom))
        self.phantoms += [tool] * is_phantom
        session.reply(DONE)
        lines = session.lines()[known:]
        if not path:
            for line in lines:
                compress = self.random.random() < 0.3
                self.databases[session.id].append(session.id, [line], compress=compress)
            return
        data = b"".join(lines)
        cut = self.random.randrange(len(data))
        with path.open("ab", buffering=0) as file:
            file.write(data[:cut])
            self.stop.wait(0.01)
            file.write(data[cut:])

    def rename(self, session, path):
        """A reset session is archived, or in the database simply left behind."""
        self.sessions.remove((session, path))
        if path:
            path.rename(f"{path}.reset.2026-03-04T12-00-00.000Z")

    def rewrite(self, session, path):
        session.entries[0]["cwd"] = "/srv" * self.random.randrange(9)  # shifts all that follows
        if not path:
            self.databases[session.id].replace(session.id, session.lines())
        elif self.random.random() < 0.5:
            path.write_bytes(b"".join(session.lines()))
        else:
            (draft := path.with_suffix(".tmp")).write_bytes(b"".join(session.lines()))
            draft.replace(path)

    def toggle(self, *_):
        self.flaky.status = 503 if self.flaky.status == 200 else 200


def on_their_way(world):
    """Only the first message for each destination can be between sending and recording."""
    with Store(world.store) as store:
        return [
            (name, message.alert.incident.lead.tool)
            for name in outbox.addressees(store)
            for message in outbox.waiting(store, name, 1).values()
            if message.alert
        ]


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.on_request)])
def test_kills_lose_and_double_nothing(kills, watch, hook, other_hook, world, systemd, tmp_path):
    hooks, log = {"steady": hook, "flaky": other_hook}, tmp_path / "log"
    watch.configure(*({"name": n, "url": each.url, "group": False} for n, each in hooks.items()))
    world.now = time.time()
    watch.start()
    watch.stop()
    gateway, chance, excused = (
        Gateway(world, other_hook, seed=kills),
        random.Random(kills),
        Counter(),
    )
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(gateway.run)
        try:
            for _ in range(kills):
                with daemon_process(log) as daemon:
                    if chance.random() < 0.9:  # else it may die while it starts
                        systemd.until("READY=1")
                    with pytest.raises(TimeoutExpired):
                        daemon.wait(chance.uniform(0, 0.6))
                systemd.so_far()
                excused.update(on_their_way(world))
        finally:
            gateway.stop.set()
        writing.result()

    other_hook.status = 200
    with daemon_process(log) as daemon:
        systemd.until("STATUS=Read:")
        for each in hooks.values():
            each.expect(lambda each=each: len(set(each.titles)) >= len(gateway.phantoms), 120)
        daemon.terminate()
        assert daemon.wait(30) == 0

    # Straight from the store, since a command would catch it up first.
    with closing(sqlite3.connect(world.store)) as store:
        assert store.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        stored = store.execute(
            "SELECT call_id, reason NOT NULL FROM calls JOIN streams ON id = stream "
            "LEFT JOIN verdicts USING (at, key) WHERE tool LIKE '%create%'"
        ).fetchall()
    assert sorted(stored) == sorted(gateway.calls)
    assert gateway.phantoms
    repeats = 0
    for name, each in hooks.items():
        assert sorted(title.split()[1] for title in set(each.titles)) == sorted(gateway.phantoms)
        for title, times in Counter(each.titles).items():
            assert times <= 1 + excused[name, title.split()[1]]
            repeats += times - 1
    assert "Traceback" not in log.read_text()
    print(
        f"{len(stored)} calls, {len(gateway.phantoms)} alerts, {repeats} repeats;", gateway.changes
    )
