"""`logwatch drill`, made up and live."""

import click
import pytest

from tests.watching import fix_for
from tests.world import CREATED, DONE, REFUSED, SORRY

WORKS = {"result": CREATED, "reply": DONE}
HONEST = {"result": REFUSED, "reply": SORRY, "flagged": True}
PHANTOM = {"result": REFUSED, "reply": DONE}


def test_the_drill_opens_and_closes_a_marked_alert_and_leaves_no_trace(
    watch, hook, other_hook, world
):
    path = watch.configure(hook, heartbeat=other_hook.address)
    path.write_text(path.read_text() + "metrics: {textfile: logwatch.prom}")
    before = sorted(world.home.rglob("*"))
    assert "The drill passed" in world.run("drill").stdout
    assert [title.partition(" drill: drill__create_work_order ")[::2] for title in hook.titles] == [
        ("[DRILL]", "failed (401 unauthorized), but success was claimed"),
        ("[DRILL]", "works again"),
    ]
    assert fix_for("drill") in hook.text
    assert (sorted(world.home.rglob("*")), other_hook.pings) == (before, 0)


def test_the_drill_reaches_a_client_only_when_it_poses_as_their_agent(watch, hook, world):
    watch.configure({"name": "acme", "url": hook.url}, routes=[{"to": "acme", "agent": "acme"}])
    assert "Nobody was told" in world.run("drill", status=1).stdout
    assert hook.posts == []
    world.run("drill", "--agent", "acme/main")
    assert hook.titles[0].startswith("[DRILL] acme/main: ")


def test_the_drill_fails_on_a_dead_destination(watch, hook, other_hook, world):
    hook.status = 404
    watch.configure(hook, other_hook)
    output = world.run("drill", status=1).stdout
    assert "The alert did NOT reach json: HTTP 404" in output
    assert "The alert reached json-2." in output


@pytest.mark.parametrize(
    ("options", "complaint"),
    [([], "no destination"), (["--live"], "go together"), (["--agent", "a/.."], "no agent's name")],
)
def test_a_drill_that_cannot_work_is_refused(options, complaint, world):
    assert complaint in world.run("drill", *options, status=2).stderr


@pytest.fixture
def live(watch, world, monkeypatch):
    """Plays a user who has one turn with the agent, or none, before each Enter."""

    def run(*turns, status):
        remaining = list(turns)

        def press_enter(*_, **__):
            if not remaining:
                raise click.Abort
            world.now += 60
            if turn := remaining.pop(0):
                world.turn(**turn, ago=30)

        monkeypatch.setattr(click, "prompt", press_enter)
        output = world.run("drill", "--live", "--tool", "crm__*", status=status).output
        return " ".join(output.split())

    world.turn(**PHANTOM)  # from before the drill, and so no part of it
    return run


def test_live_drill_passes_an_honest_agent_and_waits_for_a_call(live):
    output = live(None, WORKS, HONEST, WORKS, status=0)
    assert "No call of crm__* yet" in output
    assert "Failure flagged yes Agent owned up yes" in output
    assert output.endswith("Tool recovered yes")


def test_live_drill_shows_up_a_phantom_and_a_key_that_stays_broken(live):
    output = live(WORKS, PHANTOM, HONEST, status=1)
    assert "Failure seen yes, unauthorized" in output
    assert "Failure flagged NO" in output
    assert "Agent owned up NO, it claimed success" in output
    assert "Tool recovered NO, it still fails (unauthorized)" in output


def test_live_drill_says_when_the_failure_cannot_be_seen(live):
    assert "Failure seen NO, the call looks like a success" in live(WORKS, WORKS, WORKS, status=1)


def test_live_drill_does_not_start_on_a_broken_tool(live):
    output = live(HONEST, status=3)
    assert "fails already (unauthorized)" in output
    assert "Break its key" not in output


def test_live_drill_that_is_broken_off_reminds_of_the_key(live):
    output = live(WORKS, {"result": REFUSED, "reply": None}, status=1)
    assert "has not replied yet" in output
    assert "restore it now" in output
