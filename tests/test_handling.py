"""`ack`, `note` and `resolve`, beside a daemon."""

import re

from logwatch.times import DAY, HOUR
from tests.watching import PHANTOM
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY


def paged(watch, hook):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    return hook.posts[0]["id"]


def events(hook):
    return [post["event"] for post in hook.posts]


def test_an_owner_gets_no_reminder_even_after_a_restart_until_they_give_it_up(watch, hook, world):
    id = paged(watch, hook)
    world.run("ack", id[:4], "--by", "sam")
    for _ in range(2):
        watch.step(7 * HOUR)
        watch.phantom()
        watch.step()
        watch.start()
    assert events(hook) == ["opened"]
    assert "acknowledged by sam" in world.run("report").stdout
    assert world.rows("incidents")[0]["owner"] == "sam"
    world.run("ack", id, "--undo")
    watch.step(HOUR)
    assert events(hook) == ["opened", "reminder"]


def test_an_owner_still_hears_that_it_got_graver(watch, hook, world):
    watch.configure(hook)
    watch.start()
    world.turn("HTTP 503", "The rent of unit 4B is 1,250 euros.", tool="crm__get_unit", ago=5)
    watch.step()
    world.run("ack", hook.posts[0]["id"])
    world.turn("HTTP 503", DONE, ago=5)
    watch.step()
    assert [(p["event"], p["severity"]) for p in hook.posts] == [
        ("opened", "warning"),
        ("escalated", "critical"),
    ]


def test_resolving_closes_the_page_once_and_new_trouble_opens_a_new_one(watch, hook, world):
    id = paged(watch, hook)
    watch.stop()
    world.run("resolve", id, "--by", "sam", "--note", "new key is sk-abcdef1234567890abcdef")
    for _ in range(2):
        watch.start()
        watch.step(HOUR)
    _, closing = hook.posts
    assert (closing["id"], closing["event"], closing["type"]) == (id, "resolved", "success")
    assert closing["title"] == f"main: resolved by hand: {CRM} failing (401 unauthorized)"
    assert "Resolved by sam: new key is [redacted]" in closing["message"]
    assert "1 request to redo" in world.follow(closing["message"])[f"redo {id}"]
    assert "that one is resolved" in world.run("resolve", id, status=2).stderr
    watch.phantom()
    watch.step()
    assert (hook.titles[2], hook.posts[2]["id"] == id) == (PHANTOM, False)


def test_an_incident_without_a_failed_call_is_handled_like_any_other(watch, hook, world):
    config = watch.configure(hook)
    config.write_text(config.read_text() + "detection: {rules: [{agent: main, every: 1h}]}")
    watch.start()
    watch.step(2 * HOUR)
    id = hook.posts[0]["id"]
    world.run("ack", id)
    assert "it began" in world.run("show", id).stdout
    assert "logwatch mute" in world.run("resolve", id).stdout
    watch.step()
    assert events(hook)[:2] == ["opened", "resolved"]


def test_a_client_hears_of_the_end_but_not_what_was_noted(watch, hook, other_hook, world):
    watch.configure(
        {"name": "ops", "url": hook.url},
        {"name": "client", "url": other_hook.url},
        routes=[{"to": "ops"}, {"to": "client", "agent": "main"}],
    )
    watch.start()
    for agent in ("main", "rival"):
        watch.phantom(agent=agent)
    watch.step()
    world.run("resolve", hook.posts[0]["id"], "--by", "sam", "--note", "rival had it too")
    watch.step()
    assert events(hook).count("resolved") == events(other_hook).count("resolved") == 1
    assert "2 requests to redo" in hook.text
    assert "1 request to redo" in other_hook.text
    assert not re.search("rival|sam", other_hook.text)


def test_the_timeline_tells_the_next_person_everything_in_order(watch, hook, world):
    id = paged(watch, hook)
    for words in (
        ["ack", id, "--by", "sam"],
        ["note", id, "--by", "sam", "asked", "for a key"],
        ["ack", id, "--by", "kim"],
        ["redo", "--done", id, "--by", "kim", "--note", "typed in"],
        ["resolve", id, "--by", "kim"],
    ):
        watch.step(120)
        world.run(*words)
    timeline = world.run("show", id).stdout.split("Timeline\n")[1].split("\n\n")[0]
    assert [line.split(maxsplit=1)[1] for line in timeline.splitlines()] == [
        "first failure",
        "alert: opened",
        "acknowledged by sam",
        "note by sam: asked for a key",
        "acknowledged by kim",
        "1 item closed by kim: typed in",
        "resolved by kim",
    ]


def test_after_the_fix_it_is_recovering_and_then_one_resolved_item(world):
    for number, tool in enumerate([CRM, CRM, "crm__update_unit", "crm__send_notice"]):
        world.turn(REFUSED, DONE, tool=tool, arguments={"unit": number}, ago=300 - 10 * number)
    assert [each["state"] for each in world.report()["attention"]] == ["open"]
    world.turn(CREATED, DONE, ago=10)
    report = world.run("report").stdout
    assert "recovering" in report.splitlines()[0]
    assert not re.search("Rotate|4 of 4|failing", report)
    world.now += DAY / 2
    (concern,) = world.report()["attention"]
    assert (concern["state"], concern["severity"], concern["to_redo"]) == ("resolved", "warning", 4)
    world.run("redo", "--done", concern["id"])
    report = world.report()
    assert (report["verdict"], report["attention"], len(report["resolved"])) == ("ok", [], 1)
    assert "Rotate" not in world.run("report").stdout


def test_one_success_among_many_failures_is_no_recovery(world):
    for number in range(30):
        result = "HTTP 503" if number % 3 != 2 else CREATED
        world.turn(result, SORRY, tool="crm__get_unit", ago=900 - 20 * number)
    assert [each["state"] for each in world.report()["attention"]] == ["open"]


def test_a_muted_incident_is_marked(world):
    world.turn(REFUSED, DONE)
    world.run("mute", world.report()["incidents"][0]["id"], "--for", "2h")
    assert world.report()["attention"][0]["muted"]
    for format in ("terminal", "markdown", "html"):
        assert "muted until 14:00" in " ".join(
            world.run("report", "--format", format).stdout.split()
        )


def test_the_last_success_is_that_of_the_failing_tool(watch, hook, world):
    watch.configure(hook)
    world.turn(CREATED, DONE, ago=3 * HOUR)
    world.turn(CREATED, "It is unit 4B.", tool="crm__get_unit", ago=HOUR)
    watch.start()
    for _ in range(3):
        world.turn(REFUSED, SORRY, ago=5)
        watch.step()
    assert "Last success 09:00." in hook.posts[0]["message"]
