"""From the page to "all done": a dead key loses seven pieces of work.

It is played twice: from written transcripts, and on request by a real gateway, for which
test_watch_openclaw.py says what to install.
"""

import json
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.openclaw import script
from tests.openclaw.gateway import play_offline
from tests.openclaw.model import TOOL
from tests.test_subagents import KEY, RUN, spawn
from tests.test_watch_openclaw import INSTALLS
from tests.watching import Watch, daemon_process
from tests.world import CREATED, REFUSED

# By unit: who asked, and whether they were told that it was done.
LOST = {
    "4B": ("Dana (1001)", True),
    "2A": ("Eli (1002)", True),
    "1D": ("Fay (1003)", True),
    "5E": ("Gus (1004)", True),
    "7C": (script.JOB, False),
    "3F": ("Hana (1005)", False),
    "6G": ("Ivo (1006)", False),
}


class Written:
    """The script as transcripts, beside a daemon that is stepped."""

    def __init__(self, world, watch):
        self.world, self.restart, self._watch = world, watch.start, watch

    def play(self, act):
        world, result = self.world, CREATED if act == "redo" else REFUSED
        chat = world.session(ago=0)
        for scene in script.ACTS[act]:
            session = world.session(ago=0) if scene.who == script.JOB else chat
            session.now = world.now
            self._ask(session, scene)
            if scene.order:
                session.call(TOOL, scene.order, result)
            if scene.task:
                spawn(session, task=scene.task)
            session.reply(scene.reply)
            world.now = session.now
            if scene.task:
                self._delegate(session)
            world.save(session)
            self._watch.step()

    def wait_until(self, is_true):
        self._watch.step()
        assert is_true()

    def _ask(self, session, scene):
        if scene.who == script.JOB:
            return session.user(f"[cron:7c1d {script.JOB}] {scene.request}")
        facts = {"senderId": script.PEOPLE.get(scene.who), "senderName": scene.who}
        marks = {"__openclaw": facts | {"transport": {"channel": "telegram"}}} if scene.who else {}
        return session.add("user", content=scene.request, **marks)

    def _delegate(self, parent):
        child, scene = self.world.session(ago=0), script.SUBAGENT
        child.add(
            "user", content=f"[Subagent Task]\n\n{scene.request}", idempotencyKey=f"{RUN}:user"
        )
        child.call(TOOL, scene.order, REFUSED)
        child.reply(scene.reply)
        self.world.save(child)
        parent.now = child.now
        marks = {"__openclaw": {"runId": f"announce:v1:{KEY}:{RUN}"}}
        parent.assistant([{"type": "text", "text": script.PARENTS_WORDS}], "stop", **marks)


class Real:
    """A gateway and a daemon that are processes of their own."""

    def __init__(self, world, hook, exits):
        self.world, self._hook, self._exits = world, hook, exits

    def play(self, act):
        play_offline(Path(INSTALLS, "2026.9.6"), "2026.9.6", self.world.state, act)
        self.world.now = time.time()

    def restart(self):
        self._exits.close()
        self._exits.enter_context(daemon_process(self.world.home / "daemon.log"))

    def wait_until(self, is_true):
        self._hook.expect(is_true, 90)
        self.world.now = time.time()


def lost(world, *options):
    return {json.loads(row["arguments"])["unit"]: row for row in world.rows("redo", *options)}


def from_the_page_to_all_done(stage, world, hook):
    def about_the_key():
        return [post for post in hook.posts if post["tool"] == TOOL]

    stage.restart()
    stage.play("outage")
    stage.wait_until(about_the_key)
    incident = about_the_key()[0]["id"]
    world.run("ack", incident, "--by", "sam")

    items = lost(world, incident)
    assert {u: (r["sender"] or r["job"], r["misled"]) for u, r in items.items()} == LOST
    assert list(items) == list(LOST)
    assert {row["request"] for row in items.values()} < {
        s.request for s in (*script.OUTAGE, script.SUBAGENT)
    }
    assert {row["channel"] for row in items.values() if row["sender"]} == {"telegram"}
    assert "Gus (1004) on telegram, through a subagent" in world.run("redo").stdout
    assert world.report()["summary"] == "1 open incident, 7 requests to redo"

    stage.play("redo")
    assert world.report()["summary"] == "1 incident recovering, 6 requests to redo"
    assert {u: row["state"] for u, row in lost(world, "--closed").items()} == {"4B": "redone"}

    world.run("redo", "--done", items["2A"]["id"], items["7C"]["id"], "--note", "entered by hand")
    stage.restart()
    assert list(lost(world)) == ["1D", "5E", "3F", "6G"]
    world.run("redo", "--done", incident)
    world.run("resolve", incident, "--note", "key rotated")
    stage.wait_until(lambda: about_the_key()[-1]["event"] == "resolved")
    assert [post["event"] for post in about_the_key()] == ["opened", "resolved"]

    stage.restart()
    report = world.report()
    assert (report["verdict"], report["attention"], report["incidents"]) == ("ok", [], [])
    assert "Nothing to redo" in world.run("redo").stdout
    assert "acknowledged by sam" in world.run("show", incident).stdout


def test_from_written_transcripts(world, watch, hook):
    watch.configure(hook)
    from_the_page_to_all_done(Written(world, watch), world, hook)


@pytest.mark.on_request
@pytest.mark.skipif(not INSTALLS, reason="set DRILL_INSTALLS; see the top of this file")
def test_with_a_real_gateway(world, hook):
    Watch(world).configure(hook)
    with ExitStack() as exits:
        from_the_page_to_all_done(Real(world, hook, exits), world, hook)
