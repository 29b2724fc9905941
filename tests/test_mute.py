"""`logwatch mute`, and what it does to alerts."""

import pytest

from logwatch.times import HOUR, MINUTE
from tests.test_incidents import UNAVAILABLE, a_daemon_has_run, listed, raised, rows, turns  # noqa: F401
from tests.world import CREATED, DONE, REFUSED, SORRY


def told(world):
    world.run("report")
    return [(row["event"], row["agents"]) for row in raised(world)]


def test_incident_that_outlasts_its_mute_is_announced_then(world):
    world.run("mute", "--agent", "main", "--for", "2h")
    turns(world, 3, REFUSED, DONE)
    assert told(world) == []
    assert [row["muted"] for row in listed(world)] == [True]
    world.now += 2 * HOUR
    assert told(world) == [("opened", ["main"])]
    assert raised(world)[0]["at"] == "2026-03-04T14:00:00.000Z"
    assert rows(world, "mute") == []


def test_incident_that_ends_within_its_mute_is_never_heard_of(world):
    world.run("mute", "--tool", "crm__*", "--for", "2h")
    turns(world, 3, REFUSED, SORRY)
    turns(world, 3, CREATED, DONE, gap=20 * MINUTE)
    world.now += 3 * HOUR
    assert told(world) == []
    assert [row["state"] for row in listed(world)] == ["resolved"]


def test_muted_agent_does_not_silence_the_others_of_its_incident(world):
    world.run("mute", "--agent", "desk", "--for", "1d")
    for agent in ("desk", "shop"):
        turns(world, 3, UNAVAILABLE, SORRY, flagged=True, agent=agent)
    assert told(world) == [("opened", ["shop"])]
    assert [(row["agents"], row["muted"]) for row in listed(world)] == [(["desk", "shop"], False)]


def test_muted_incident_sends_no_reminder_until_the_mute_is_lifted(world):
    turns(world, 2, REFUSED, SORRY)
    (incident,) = listed(world)
    world.run("mute", incident["id"][:4], "--for", "3d", "--note", "new key ordered")
    assert "new key ordered" in world.run("mute", "--list").stdout
    assert "Muted" in world.run("show", incident["id"]).stdout
    world.now += 30 * HOUR
    assert told(world) == [("opened", ["main"])]
    world.run("mute", "--lift", incident["id"])
    assert told(world) == [("opened", ["main"]), ("reminder", ["main"])]
    assert world.run("mute").stdout == "Nothing is muted.\n"


def test_mute_of_one_incident_leaves_the_next_alone(world):
    turns(world, 2, REFUSED, SORRY)
    world.run("mute", listed(world)[0]["id"], "--for", "1d")
    turns(world, 2, REFUSED, SORRY, tool="billing__charge_card")
    assert told(world) == [("opened", ["main"])] * 2


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--agent main", "--for 4h"),
        ("--for 2h", "needs an incident, --agent or --tool"),
        ("--agent main --for ever", "is not a duration"),
        ("--agent main --for 1y", "at most 90d"),
        ("abc123 --for 2h", "no open incident"),
        ("--lift abc123", "not the id of one mute"),
        ("--list --lift abc123", "only one of these"),
    ],
)
def test_mistakes_are_refused_and_mute_nothing(world, arguments, complaint):
    assert complaint in world.run("mute", *arguments.split(), status=2).stderr
    assert rows(world, "mute", "--list") == []
