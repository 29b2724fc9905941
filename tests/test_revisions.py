"""A verdict that changes reaches reports, incidents, metrics and alerts."""

import json

from logwatch.times import HOUR
from tests.watching import PHANTOM
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY

NORMAL = "results: [{id: fine, match: invalid_api_key, failed: false}]"


def incidents(world):
    return json.loads(world.run("incidents", "--format", "json").stdout)


def test_those_who_were_told_hear_of_a_false_alarm(watch, hook, world):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    world.rules(NORMAL)
    assert "closes" in world.run("rules", "apply").stdout
    watch.minutes(2)
    assert hook.titles == [PHANTOM, PHANTOM.replace("main: ", "main: false alarm: ")]
    assert hook.posts[1]["type"] == "success"
    report = world.report()
    assert (report["verdict"], report["incidents"], report["totals"]["failed"]) == ("ok", [], 0)
    assert [each["state"] for each in incidents(world)] == ["withdrawn"]
    assert world.run("redo", "--format", "jsonl").stdout == ""


def test_a_false_alarm_that_never_got_out_is_not_sent_at_all(watch, hook, world):
    watch.configure(hook)
    watch.start()
    hook.status = 503
    watch.phantom()
    watch.step()
    world.rules(NORMAL)
    world.run("rules", "apply")
    hook.status = 200
    hook.posts.clear()
    watch.minutes(6)
    assert (hook.titles, watch.pulse().waiting) == ([], 0)


def test_an_alert_that_waits_says_only_what_still_stands(watch, hook, world):
    watch.configure(hook)
    watch.start()
    hook.status = 503
    world.turn('{"error":"invalid_api_key","note":"sandbox"}', DONE, ago=30)
    watch.step()
    for _ in range(2):
        world.turn(REFUSED, SORRY, ago=5)
    watch.step()
    world.rules("results: [{id: sandbox, match: sandbox, failed: false}]")
    world.run("rules", "apply")
    hook.status = 200
    hook.posts.clear()
    watch.minutes(6)
    assert hook.titles == [f"main: {CRM} failing (401 unauthorized)"]
    assert [(each["failed"], each["phantoms"]) for each in incidents(world)] == [(2, 0)]


def test_failures_found_in_hindsight_page_only_if_they_go_on(watch, hook, world):
    watch.configure(hook)
    world.turn('{"phase":"moon"}', DONE, ago=HOUR)
    watch.start()
    world.rules("results: [{id: moon, match: moon, failed: true, reason: astronomy}]")
    world.run("rules", "apply")
    watch.minutes(3)
    watch.step(5 * HOUR)
    assert (hook.titles, [each["state"] for each in incidents(world)]) == ([], ["open"])
    world.turn('{"phase":"moon"}', DONE, ago=5)
    watch.step()
    assert len(hook.titles) == 1


def test_what_was_new_when_the_rules_were_applied_still_alerts(watch, hook, world):
    watch.configure(hook)
    watch.start()
    watch.stop()
    watch.phantom()
    world.run("rules", "apply")
    watch.start()
    assert hook.titles == [PHANTOM]


def test_a_dry_run_prints_the_changes_and_makes_none(world):
    world.turn(REFUSED, DONE)
    before = world.report()
    world.rules(NORMAL)
    printed = world.run("rules", "apply", "--dry-run").stdout
    assert " ".join(printed.split("\n")[1].split()[:-1]) == (
        f"1 main {CRM} unauthorized, phantom success not failed"
    )
    assert "1 verdict would change" in printed
    assert world.report() | {"notes": []} == before


def test_a_new_rule_clears_maybe_done_twice(world):
    session = world.session()
    session.user("Charge the card.")
    session.call("pay__charge_card", {"amount": 5}, "Request timed out", flagged=True)
    session.call("pay__charge_card", {"amount": 5}, '{"id":"ch_1"}')
    session.reply("Charged.")
    world.save(session)
    assert world.calls()[0]["unsafe_retry"]
    world.rules("tools: [{id: keyed, tool: pay__charge_card, means: repeatable}]")
    assert "1 verdict changed" in world.run("rules", "apply").stdout
    assert not world.calls()[0]["unsafe_retry"]


def test_counters_never_fall_and_what_is_withdrawn_has_its_own(watch, world):
    config = world.configure("metrics: {textfile: m.prom}")
    watch.phantom()
    watch.start()
    world.rules(NORMAL)
    world.run("rules", "apply")
    watch.minutes(2)
    metrics = config.with_name("m.prom").read_text()
    for name in ("phantoms", "phantoms_withdrawn"):
        assert f'logwatch_{name}_total{{agent="main"}} 1.0' in metrics
    assert "logwatch_failures_withdrawn_total{" in metrics
    assert "logwatch_incidents_open{" not in metrics


def test_a_new_secrets_rule_masks_what_is_stored_though_its_transcript_is_gone(watch, hook, world):
    watch.configure(hook)
    hook.status = 503
    path = world.turn("HTTP 401 for ACCT-998877", DONE, tool="ACCT-998877__create", ago=5)
    watch.start()
    watch.stop()
    path.unlink()
    world.rules(r"secrets: [{id: account, match: 'ACCT-\d+'}]")
    hook.status = 200
    hook.posts.clear()
    watch.start()
    watch.stop()
    assert "HTTP 401 for [redacted]" in hook.posts[0]["message"]
    assert "998877" not in json.dumps(hook.posts)
    assert [p for p in world.store.parent.iterdir() if b"998877" in p.read_bytes()] == []


def test_a_late_result_withdraws_the_call_that_seemed_lost(world):
    sessions = [world.session(ago=HOUR) for _ in range(3)]
    for session in sessions:
        session.user("Open it.")
        session.call(CRM, {"id": session.id}, '{"id":1}')
        path = world.save(session)
        path.write_bytes(b"".join(session.lines()[:-1]))
    world.report()
    world.now += HOUR
    assert len(world.report()["incidents"]) == 1
    for session in sessions:
        world.save(session)
    assert world.report()["incidents"] == []
    assert [each["state"] for each in incidents(world)] == ["withdrawn"]


def test_personal_data_stays_in_the_store_and_out_of_alerts(watch, hook, world):
    watch.configure(hook)
    world.turn("HTTP 403 for dana@example.com, +44 20 7946 0958", DONE, ago=5)
    watch.start()
    assert "HTTP 403 for [redacted], [redacted]" in hook.posts[0]["message"]
    assert "dana@example.com" in world.run("show", hook.posts[0]["id"]).stdout


def test_an_incident_that_a_rule_makes_graver_pages_only_if_it_goes_on(watch, hook, world):
    pager = {"name": "pager", "url": hook.url}
    watch.configure(pager, routes=[{"to": "pager", "severity": "critical"}])
    busy = '{"error":"HTTP 503 Service Unavailable: plan"}'
    for number in range(150):
        world.turn(CREATED, DONE, ago=30 * HOUR - number)
    for number in range(14):
        world.turn(CREATED, DONE, ago=20 * HOUR - 600 * number)
        world.turn(busy, SORRY, ago=20 * HOUR - 600 * number - 100)
    watch.start()
    world.rules("results: [{id: plan, match: plan, reason: quota_exhausted}]")
    assert "restated, as critical" in world.run("rules", "apply").stdout
    watch.minutes(3)
    assert hook.titles == []
    world.turn(busy, SORRY, ago=5)
    watch.step()
    assert len(hook.titles) == 1


def test_two_incidents_that_turn_out_to_be_one_are_no_false_alarm(watch, hook, world):
    watch.configure(hook)
    for number in range(3):
        world.turn(
            "HTTP 403 Forbidden", SORRY, tool="crm__export", ago=3000 - number, is_error=True
        )
        world.turn(REFUSED, SORRY, ago=2000 - number)
    watch.start()
    world.rules("results: [{id: key, match: Forbidden, reason: unauthorized}]")
    world.run("rules", "apply")
    watch.minutes(2)
    assert [(each["state"], each["reason"]) for each in incidents(world)] == [
        ("open", "unauthorized")
    ] * 2


def test_a_false_alarm_that_began_and_ended_unsent_is_not_sent(watch, hook, world):
    watch.configure(hook)
    watch.start()
    hook.status = 503
    watch.phantom()
    watch.step()
    world.now += HOUR
    watch.success()
    watch.step()
    assert watch.pulse().waiting == 2
    world.rules(NORMAL)
    world.run("rules", "apply")
    hook.status = 200
    hook.posts.clear()
    watch.minutes(20)
    assert (hook.titles, watch.pulse().waiting) == ([], 0)
