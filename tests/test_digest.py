"""The daily and weekly digest. The world's clock starts on a Wednesday at noon."""

import time
from datetime import datetime

import pytest

from logwatch.times import DAY, HOUR, local
from tests.world import CREATED, DONE, REFUSED, SORRY

MISSING = "ENOENT: no such file or directory, open 'a.md'"


def digests(hook):
    return [post for post in hook.posts if post["title"].startswith("Digest")]


def subscribe(watch, hook, digest="daily", **route):
    routes = [{"to": "ops", "digest": digest, **route}]
    watch.configure({"name": "ops", "url": hook.url}, routes=routes)


def test_it_arrives_once_a_day_when_all_is_well_and_across_restarts(watch, hook):
    subscribe(watch, hook)
    watch.start()
    watch.step(20 * HOUR - 1)
    assert hook.posts == []
    watch.step()
    watch.start()
    watch.step(HOUR)
    assert hook.titles == ["Digest for main: no failure in 1 call"]
    assert "Last 24 h: 0 of 1 call failed (0%). Before: no tool calls." in hook.text
    assert "Read: 1 agent, 1 file" in hook.text


def test_it_says_what_changed(world, watch, hook):
    subscribe(watch, hook, kind="digest")
    world.turn(CREATED, DONE, tool="mail__send", agent="night", ago=10 * HOUR)
    world.turn(MISSING, SORRY, tool="read", flagged=True, ago=10 * HOUR)
    world.turn(MISSING, SORRY, tool="read", flagged=True)
    watch.phantom()
    watch.start()
    world.run("mute", "--agent", "night", "--for", "2d")
    watch.step(20 * HOUR)
    (post,) = hook.posts
    lines = dict(line.split(": ", 1) for line in post["message"].splitlines())
    assert "1 request to redo" in post["title"]
    assert lines["Last 24 h"] == "2 of 3 calls failed (67%). Before: 1 of 2 calls failed (50%)."
    assert "401 unauthorized" in lines["Needs attention"]
    assert lines["New reasons"] == "1 unauthorized in crm__create_work_order."
    assert lines["Paged nobody"] == "1 not found."
    assert lines["Quiet or unseen"] == "night (idle)."
    assert lines["No longer called"] == "mail__send."
    assert lines["Muted"] == "night until Mar 06 12:00."


def test_a_clients_digest_names_only_its_own_agents(world, watch, hook):
    subscribe(watch, hook, agent="acme")
    for agent in ("acme", "rival"):
        watch.phantom(agent=agent)
    watch.phantom(agent="rival", tool="rival__pay").with_name("torn.jsonl").write_text("x\n")
    watch.start()
    world.run("mute", "--agent", "rival", "--agent", "acme", "--for", "2d", "--note", "rival moves")
    world.run("mute", "--tool", "rival__*", "--for", "2d")
    watch.step(20 * HOUR)
    (post,) = digests(hook)
    assert "1 of 1 call failed" in post["message"]
    assert "Muted: acme until Mar 06 12:00." in post["message"]
    assert [name for name in ("rival", "main", str(world.home)) if name in hook.text] == []


def test_a_waiting_digest_is_dropped_when_its_reader_becomes_a_client(watch, hook):
    subscribe(watch, hook)
    hook.status = 500
    watch.start()
    watch.step(DAY)
    assert watch.pulse().waiting == 1
    subscribe(watch, hook, agent="acme")
    hook.status = 200
    watch.start()
    assert (hook.posts, watch.pulse().waiting) == ([], 0)


def test_downtime_gives_one_digest_that_covers_it(world, watch, hook):
    subscribe(watch, hook, kind="digest")
    watch.start()
    watch.stop()
    world.now += 5 * DAY
    world.turn(REFUSED, SORRY, ago=4 * DAY)
    watch.start()
    watch.minutes(2)
    (post,) = hook.posts
    assert post["message"].startswith("Last 5 d: 1 of 2 calls failed")


@pytest.mark.parametrize(
    ("digest", "moments"),
    [
        ("weekly", ["2026-03-09 08:00"]),
        ({"every": "Friday", "at": "17:00"}, ["2026-03-06 17:00"]),
        # Summer time begins on the 8th.
        ({"every": "daily", "at": "6:00"}, [f"2026-03-0{day} 06:00" for day in range(5, 10)]),
    ],
)
def test_it_keeps_to_the_wall_clock(world, watch, hook, monkeypatch, digest, moments):
    monkeypatch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
    time.tzset()
    subscribe(watch, hook, digest)
    watch.start()
    arrivals = []
    while world.now < datetime.fromisoformat("2026-03-10").timestamp():
        watch.step(HOUR)
        if len(digests(hook)) > len(arrivals):
            arrivals.append(f"{local(world.now):%Y-%m-%d %H:%M}")
    assert arrivals == moments


def test_a_busy_day_fits_one_chat_message(world, watch, hook):
    subscribe(watch, hook, kind="digest")
    for number in range(30):
        watch.phantom(agent=f"{'a' * 60}{number}", tool=f"s{number}__create_{'t' * 100}")
        world.turn(
            CREATED, DONE, agent=f"{'q' * 60}{number}", tool=f"old{number}" * 9, ago=9 * HOUR
        )
    watch.start()
    world.run("mute", "--agent", "*", "--for", "2d")
    watch.step(20 * HOUR)
    assert hook.text.count(" more.\n") == 5
    assert len(hook.text) < 1900


@pytest.mark.parametrize(
    ("digest", "cure"),
    [
        (None, "add 'digest: daily'"),
        ("dayly", "did you mean"),
        ({"every": "daily", "at": "8am"}, "08:30"),
    ],
)
def test_mistakes_name_the_cure(world, watch, hook, digest, cure):
    subscribe(watch, hook, digest, kind="digest")
    assert cure in world.run("report", status=2).stderr
