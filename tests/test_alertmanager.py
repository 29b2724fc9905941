"""What an Alertmanager is sent. test_fleet.py shows what a real one makes of it."""

import time

import pytest

from logwatch.errors import SettingError
from logwatch.times import HOUR, MINUTE, iso
from tests.receivers import TOKEN
from tests.world import DONE, SORRY

PHANTOM = {
    "alertname": "LogwatchIncident", "host": "srv1", "agent": "main", "kind": "phantom",
    "integration": "crm", "reason": "unauthorized", "severity": "critical",
}  # fmt: skip


def url(hook):
    return f"alertmanager://ops:{TOKEN}@127.0.0.1:{hook.server_port}?host=srv1"


def step(watch, hook):
    """The alerts that arrive within a minute, as their labels and their end."""
    hook.posts.clear()
    watch.step()
    assert all(task.over(30) for task in watch.daemon.renewals.tasks.values())
    return [(alert["labels"], alert.get("endsAt")) for post in hook.posts for alert in post]


def test_an_alert_is_renewed_until_it_ends_even_across_a_restart(world, watch, hook):
    watch.configure(url(hook))
    watch.start()
    assert step(watch, hook) == []
    watch.phantom()
    step(watch, hook)
    assert "Do: Rotate the key" in hook.posts[0][0]["annotations"]["description"]
    assert step(watch, hook) == [(PHANTOM, None)]
    watch.start(step=False)
    assert step(watch, hook) == [(PHANTOM, None)]
    world.now += HOUR
    watch.success()
    ((labels, end),) = step(watch, hook)
    assert labels == PHANTOM
    assert iso(time.time() - MINUTE) < end <= iso(time.time())
    assert step(watch, hook) == []


def test_an_alert_whose_labels_change_ends_under_the_old_ones(world, watch, hook):
    limit = "detection: {rules: [{failures: 1, within: 1h, severity: warning}]}"
    world.configure(f"{limit}\nalerts: {{destinations: '{url(hook)}'}}")
    watch.start()
    world.turn("HTTP 429: Too Many Requests", SORRY, flagged=True, ago=5)
    sent = step(watch, hook)
    assert {labels["severity"] for labels, _ in sent} == {"warning"}
    world.turn("HTTP 429: Too Many Requests", DONE, flagged=True, ago=5)
    sent = step(watch, hook)
    assert {(labels["severity"], bool(end)) for labels, end in sent} == {
        ("warning", True),
        ("critical", False),
    }


def test_only_routed_and_unmuted_agents_are_renewed(world, watch, hook):
    watch.configure({"name": "am", "url": url(hook)}, routes=[{"to": "am", "agent": "acme-*"}])
    watch.start()
    for agent in ("acme-desk", "acme-shop", "rival"):
        watch.phantom(agent=agent)
    assert {labels["agent"] for labels, _ in step(watch, hook)} == {"acme-desk", "acme-shop"}
    assert "rival" not in str(hook.posts)
    world.run("mute", "--agent", "acme-shop", "--for", "1h")
    assert [labels["agent"] for labels, _ in step(watch, hook)] == ["acme-desk"]


@pytest.mark.parametrize("status", [302, 503])
def test_a_refusal_keeps_the_alert_waiting_and_the_password_unlogged(watch, hook, caplog, status):
    watch.configure(url(hook))
    watch.start()
    hook.status = status
    watch.phantom()
    step(watch, hook)
    step(watch, hook)
    assert watch.pulse().waiting == 1
    assert f"cannot renew the alerts in alertmanager: HTTP {status}" in caplog.text
    assert TOKEN not in caplog.text
    hook.status = 200
    assert (PHANTOM, None) in step(watch, hook)
    assert watch.pulse().waiting == 0


def test_a_notice_fires_until_its_closing_message(world, watch, hook):
    watch.configure(url(hook))
    daemon, news = watch.start(), []
    for rules in ("results: [", ""):
        world.rules(rules)
        daemon.reload()
        news += [(labels, end > iso(time.time())) for labels, end in step(watch, hook)]
    labels = {"alertname": "LogwatchNotice", "host": "srv1", "topic": "edit", "severity": "warning"}
    assert news == [(labels, True), (labels, False)]


def test_no_alert_is_backdated_and_one_from_a_backlog_fires_before_it_ends(world, watch, hook):
    began = iso(time.time())
    watch.configure(url(hook))
    watch.start()
    hook.status = 503
    watch.phantom()
    step(watch, hook)
    world.now += HOUR
    watch.success()
    step(watch, hook)
    hook.status = 200
    world.now += HOUR
    (_, no_end), (_, end) = step(watch, hook)
    assert no_end is None
    assert end > iso(time.time() + 2 * MINUTE)
    assert all(alert.get("startsAt", began) >= began for post in hook.posts for alert in post)


@pytest.mark.parametrize("rest", ["", f"ops:{TOKEN}@127.0.0.1:x", "127.0.0.1?my-label=1"])
def test_a_bad_url_is_refused_without_quoting_it(watch, rest):
    watch.configure(f"alertmanager://{rest}")
    with pytest.raises(SettingError, match="write it as alertmanager://HOST:PORT") as refusal:
        watch.start()
    assert TOKEN not in str(refusal.value)
