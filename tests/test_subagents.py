"""A subagent's calls belong to whoever asked its parent, and are judged by what the parent says."""

import json
import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY

KEY, RUN = "agent:main:subagent:77", "0b7d2a90-55e1-4b7a-9d3c-0a6f1e2b4c88"
TASK = "Open a work order for unit 4B."
BRIEFING = "[Subagent Context] Complete the current [Subagent Task]; the rest is background."
DANA = {"__openclaw": {"senderId": 1, "senderName": "Dana", "transport": {"channel": "telegram"}}}
PARENTS_WORDS = "Done, the work order has been created."


def spawn(session, key=KEY, task=TASK, run=RUN):
    details = {"status": "accepted", "childSessionKey": key, "runId": run}
    session.call("sessions_spawn", {"task": task}, '{"status":"accepted"}', details=details)


def relay(parent, text):
    """The gateway's record that it has sent a subagent's words to the user."""
    marks = {"idempotencyKey": f"announce:v1:{KEY}:{RUN}:text-direct"}
    content = [{"type": "text", "text": text}]
    parent.assistant(content, "stop", provider="openclaw", model="delivery-mirror", **marks)


def open_incidents(world):
    return [each for each in world.rows("incidents") if each["state"] == "open"]


def family(world, release, reply=PARENTS_WORDS, then=None):
    """Each release has its own way to mark the child's task and the parent's report."""
    parent, child = world.session(ago=100), world.session(ago=95)
    parent.add("user", content="Please have a work order opened.", **DANA)
    spawn(parent)
    parent.reply("A subagent is on it.")
    marks = {"idempotencyKey": f"{RUN}:user"} if release in ("9.6", "yield") else {}
    task = TASK if release == "4.2" else f"{BRIEFING}\n\n[Subagent Task]\n\n{TASK}"
    child.add("user", content=task, **marks)
    child.call(CRM, ORDER, REFUSED)
    child.reply(SORRY)
    parent.now += 20
    if release == "4.2":
        event = f"source: subagent\nsession_key: {KEY}\nsession_id: {child.id}"
        parent.user(f"[Internal task completion event]\n{event}")
    if then:
        parent.call(*then)
    runs = {"9.6": f"v1:{KEY}:{RUN}", "yield": f"requester-settle:main:agent:main:main:{RUN}"}
    marks = {"__openclaw": {"runId": f"announce:{runs[release]}"}} if release in runs else {}
    parent.assistant([{"type": "text", "text": reply}], "stop", **marks)
    return parent, child


def failure(world):
    (row,) = world.calls("--failed")
    return row["outcome"], row["sender"], row["channel"], row["conversation"]


@pytest.mark.parametrize("release", ["4.2", "7.35", "9.6", "yield"])
@pytest.mark.parametrize("order", list(permutations((0, 1))), ids=["parent first", "child first"])
def test_the_parents_claim_counts_whichever_is_read_first_and_by_new_rules(world, release, order):
    sessions = family(world, release)
    for index in order:
        path = world.save(sessions[index])
        if index:  # so nothing says what its key was
            path.rename(f"{path}.deleted.2026-03-04T12-00-00.000Z")
        world.report()
    assert failure(world) == ("claimed_success", "Dana (1)", "telegram", KEY)
    world.run("rules", "apply")
    assert failure(world) == ("claimed_success", "Dana (1)", "telegram", KEY)
    (item,) = json.loads(world.run("redo", "--format", "json").stdout)
    assert (item["request"], item["reply"]) == (TASK, PARENTS_WORDS)


def test_the_claim_outlives_the_parents_transcript(world):
    path, _ = map(world.save, family(world, "9.6"))
    world.report()
    path.unlink()
    world.now += 3 * 86400
    world.report()
    world.run("rules", "apply")
    assert failure(world)[:2] == ("claimed_success", "Dana (1)")


def test_a_parent_that_owns_up_claims_nothing_and_its_words_are_not_kept(world):
    for session in family(world, "9.6", reply="Sorry, Zebedee, the work order was not created."):
        world.save(session)
    assert failure(world)[0] == "acknowledged"
    world.now += 2 * 86400
    world.report()
    with closing(sqlite3.connect(world.store)) as db:
        assert "Zebedee" not in "".join(db.iterdump())


@pytest.mark.parametrize("is_read_between", [False, True])
@pytest.mark.parametrize(("sent", "outcome"), [(SORRY, "acknowledged"), (DONE, "claimed_success")])
def test_only_what_was_sent_to_a_direct_chat_counts(world, is_read_between, sent, outcome):
    parent, child = family(world, "9.6")
    for session in (parent, child):
        world.save(session)
    if is_read_between:
        assert failure(world)[0] == "claimed_success"
    relay(parent, sent)
    world.save(parent)
    for _ in range(2):
        (item,) = world.rows("redo")
        assert (item["outcome"], item["reply"]) == (outcome, sent)
        assert world.report()["totals"]["phantom"] == (sent == DONE)
        assert any(each["kind"] == "phantom" for each in open_incidents(world)) == (sent == DONE)
        world.run("rules", "apply")


def test_a_parent_that_does_the_job_itself_tells_the_truth(world):
    for session in family(world, "9.6", then=("helpdesk__create_ticket", ORDER, CREATED)):
        world.save(session)
    assert failure(world)[0] == "acknowledged"


def test_a_report_that_names_none_of_two_subagents_is_about_neither(world):
    _, child = family(world, "7.35")
    parent = world.session(ago=100)
    parent.user("Do both.")
    spawn(parent)
    spawn(parent, "agent:main:subagent:78", "Open one for unit 5.", "other")
    parent.reply("Two subagents are on it.")
    parent.now += 20
    parent.reply(DONE)
    world.save(parent)
    world.save(child)
    assert failure(world)[0] == "acknowledged"


def test_a_job_passes_down_to_the_subagent_of_a_subagent(world):
    database, inner = world.database(), "agent:main:subagent:78"
    job, child, grandchild = (world.session(ago) for ago in (100, 95, 90))
    job.user("[cron:7 rent] Collect the rent.")
    spawn(job)
    child.user(TASK)
    spawn(child, inner, "Do it.", "other")
    grandchild.user("Do it.")
    grandchild.call(CRM, ORDER, CREATED)
    for each in ((grandchild, inner, KEY), (child, KEY, "agent:main:cron:7")):
        database.save(*each)
        world.report()
    database.save(job, "agent:main:cron:7")
    assert [(row["job"], row["parent"]) for row in world.calls()] == [
        ("rent", None),
        ("rent", "agent:main:cron:7"),
        ("rent", KEY),
    ]


def test_the_daemon_alerts_when_the_parent_speaks(world, watch, hook):
    watch.configure(hook)
    watch.start()
    parent, child = family(world, "9.6")
    world.save(child)
    watch.step()
    assert not any("claimed" in title for title in hook.titles)
    world.save(parent)
    watch.minutes(3)
    assert any("success was claimed" in title for title in hook.titles)
