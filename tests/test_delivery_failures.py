"""Destinations that are slow, have moved, or refuse: an alert arrives once, or somebody is told."""

import re
import socket
import ssl
import subprocess

import pytest

from logwatch.alerts import services
from logwatch.alerts.sender import LONGEST_RETRY
from logwatch.times import HOUR
from tests.receivers import TOKEN, free_port, stand_in_for_services
from tests.watching import PHANTOM

SLACK_BOT = "slack://xoxb-1234-5678-madeup/#alerts"


def fail(watch, *servers):
    for server in servers:
        watch.phantom(tool=f"{server}__create_order")


def retry(watch, times=8):
    for _ in range(times):
        watch.step(LONGEST_RETRY)


def servers_told(hook):
    """Once for each time that an alert came, alone or in a summary."""
    alerts = [alert for post in hook.posts for alert in post["alerts"] or [post]]
    return [alert["tool"].partition("__")[0] for alert in alerts if alert["tool"]]


def complaint(world, url):
    output = world.run("init", "--notify", url, status=3).stderr
    assert TOKEN not in output
    return re.search("did not reach ops: (.*); mend", output)[1]


@pytest.mark.parametrize(("option", "seconds"), [("", 100), ("?rto=7", 7)])
def test_a_slow_answer_is_waited_for_unless_the_url_sets_a_limit(option, seconds, hook):
    assert services.AppriseDestination(hook.url + option).service.request_timeout[1] == seconds


@pytest.mark.parametrize("status", [400, 403, 413, 500])
def test_a_message_that_is_refused_for_good_gives_way_and_both_ends_are_told(
    status, watch, hook, other_hook, world
):
    hook.rule = lambda _, text: status * ("poison" in text)
    watch.configure({"name": "tickets", "url": hook.url, "group": False}, other_hook)
    watch.start()
    fail(watch, "poison")
    watch.step()
    fail(watch, "crm")
    retry(watch)
    stand_in, alert = hook.posts
    assert stand_in["title"].endswith("an alert could not be delivered")
    assert f"logwatch show {other_hook.posts[0]['id']}" in stand_in["message"]
    assert alert["tool"] == "crm__create_order"
    assert other_hook.text.count("tickets refused a message") == 1
    assert f"HTTP {status}" in other_hook.text
    assert (watch.pulse().waiting, watch.pulse().dropped) == (0, 1)


def test_a_refused_end_blocks_nothing_even_if_its_stand_in_is_refused_too(watch, hook):
    hook.rule = lambda _, text: 404 * ('"success"' in text)
    watch.configure({"url": hook.url, "group": False})
    watch.start()
    watch.phantom()
    watch.step()
    watch.step(HOUR)
    watch.success()
    retry(watch)
    assert watch.pulse().waiting == 1
    fail(watch, "billing")
    retry(watch, 2)
    assert servers_told(hook) == ["crm", "billing"]
    assert (watch.pulse().waiting, watch.pulse().dropped) == (0, 1)


@pytest.mark.parametrize("status", [400, 401, 403, 404, 429, 500])
@pytest.mark.parametrize("group", [True, False])
def test_a_destination_that_refuses_everything_loses_nothing(
    status, group, watch, hook, other_hook
):
    hook.status = status
    watch.configure({"name": "chat", "url": hook.url, "group": group}, other_hook)
    watch.start()
    fail(watch, *"abcde")
    retry(watch, 12)
    assert "alerts do not reach chat" in other_hook.text
    hook.status = 200
    retry(watch, 1)
    assert sorted(servers_told(hook)) == [*"abcde"]
    assert len(hook.posts) == (1 if group else 5)
    assert watch.pulse().dropped == 0


@pytest.mark.parametrize("refusals", range(1, 7))
def test_an_alert_arrives_once_whenever_the_refusals_stop(refusals, watch, hook):
    hook.rule = lambda *_: 403 * (hook.attempts <= refusals)
    watch.configure(hook)
    watch.start()
    watch.phantom()
    retry(watch)
    assert hook.titles.count(PHANTOM) == 1
    assert watch.pulse().dropped == 0


@pytest.mark.parametrize(
    ("rule", "lost"),
    [
        (lambda _, text: 400 * ("s7__" in text), {"s7"}),
        (lambda _, text: 413 * (len(text) > 2000), set()),
        (lambda _, text: 400 * ("summary" in text), set()),
    ],
)
def test_a_refused_summary_goes_in_parts(rule, lost, watch, hook):
    servers = {f"s{number}" for number in range(20)}
    hook.rule = rule
    watch.configure(hook)
    watch.start()
    fail(watch, *sorted(servers))
    watch.step()
    watch.step(2)
    assert sorted(servers_told(hook)) == sorted(servers - lost)
    assert (watch.pulse().waiting, watch.pulse().dropped) == (0, len(lost))


def test_a_recipient_that_fails_repeats_nothing_for_the_others(watch, mailbox):
    mailbox.unknown.add("left@example.test")
    watch.configure({"name": "mail", "url": f"{mailbox.url},left@example.test&cc=cc@example.test"})
    watch.start()
    watch.phantom()
    retry(watch, 3)
    subjects = [(mail["To"], mail["Subject"]) for mail in mailbox.mails]
    assert sorted(to for to, subject in subjects if subject == PHANTOM) == [
        "cc@example.test",
        "ops@example.test",
    ]
    (failing,) = [each for each in watch.pulse().destinations if each.error]
    assert (failing.waiting, failing.error) == (1, "SMTP 550: recipient refused")
    assert sum(subject.endswith(f"not reach {failing.name}") for _, subject in subjects) == 2


def test_a_topic_that_fails_repeats_nothing_for_the_others(watch, hook):
    hook.rule = lambda _, text: 503 * ('"down"' in text)
    watch.configure(f"ntfy://127.0.0.1:{hook.server_port}/down/up?mode=private")
    watch.start()
    watch.phantom()
    watch.minutes(3)
    assert hook.titles == [PHANTOM]


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_counts_only_if_it_carries_the_message_along(status, watch, hook, world):
    hook.rule, hook.headers = lambda path, _: status * (path != "/new"), {"Location": "/new"}
    watch.configure(hook)
    if status < 307:
        assert f"HTTP {status}: it redirects" in world.run("drill", status=1).stdout
    watch.start()
    watch.phantom()
    watch.step()
    assert (len(hook.posts), watch.pulse().waiting) == ((0, 1) if status < 307 else (1, 0))


def test_a_webhook_that_redirects_after_taking_the_message_can_be_trusted(hook, world):
    hook.rule, hook.headers = lambda path, _: 302 * (path != "/done"), {"Location": "/done"}
    world.run("init", "--notify", f"{hook.url}?redirect=yes")


@pytest.mark.parametrize(
    ("url", "status", "answer", "cause"),
    [
        (SLACK_BOT, 200, '{"ok":false,"error":"not_in_channel"}', "refused: not_in_channel"),
        ("slack://T0/B0/madeup", 404, "no_service", "HTTP 404: no_service"),
        ("slack://T0/B0/madeup", 404, "no such hook: madeup", "HTTP 404"),
        (
            "tgram://123456789:madeup/1001",
            400,
            '{"ok":false,"error_code":400,"description":"Bad Request: chat not found"}',
            "HTTP 400: Bad Request: chat not found",
        ),
    ],
)
def test_a_refusal_is_named_in_the_services_words_unless_they_quote_the_url(
    url, status, answer, cause, hook, world, monkeypatch
):
    stand_in_for_services(hook, monkeypatch)
    hook.status, hook.answer = status, answer.encode()
    assert complaint(world, url) == cause


@pytest.mark.parametrize("scheme", ["json", "alertmanager", "mailto"])
def test_a_closed_port_and_an_unknown_name_are_told_apart(scheme, world, monkeypatch):
    url = f"{scheme}://127.0.0.1:{free_port()}" + "?from=a@example.test" * (scheme == "mailto")
    assert complaint(world, url) == "connection refused"

    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert "host name not found in DNS" in world.run("drill", status=1).stdout


def test_a_timeout_is_named(hook, world):
    hook.open.clear()
    assert complaint(world, f"{hook.url}?rto=0.05") == "timed out waiting for the answer"


def test_a_certificate_that_nobody_signed_is_named(hook, world, tmp_path):
    pem = tmp_path / "server.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost"
    subprocess.run([*command.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    hook.socket = context.wrap_socket(hook.socket, server_side=True)
    cause = complaint(world, hook.url.replace("json", "jsons"))
    assert re.fullmatch("TLS certificate not accepted: self.signed certificate", cause)


@pytest.mark.parametrize(
    ("answer", "moved", "cause"),
    [
        (b"OK (not found)", False, "the monitor ignored the ping: not found"),
        (b"<html>Sign in", True, "it redirects to a web page"),
    ],
)
def test_a_ping_that_the_monitor_did_not_count_fails(answer, moved, cause, hook, world):
    hook.rule = lambda path, _: 302 * (moved and path != "/login")
    hook.answer, hook.headers = answer, {"Location": "/login", "Content-Type": "text/html"}
    assert cause in world.run("init", "--notify", "", "--heartbeat", hook.address, status=3).stderr
    assert cause in " ".join(world.run("doctor", "--send", status=1).stdout.split())


@pytest.mark.parametrize(
    ("url", "key", "action", "actions"),
    [
        ("pagerduty://madeup@madeup", "dedup_key", "event_action", ["trigger", "resolve"]),
        ("splunk://madeup@madeup", "entity_id", "message_type", ["WARNING", "RECOVERY"]),
    ],
)
def test_a_test_message_leaves_no_page_open(url, key, action, actions, hook, world, monkeypatch):
    stand_in_for_services(hook, monkeypatch)
    world.run("init", "--notify", url)
    assert [post[action] for post in hook.posts] == actions
    (dedup,) = {post[key] for post in hook.posts}
    assert dedup.endswith("-test")


def test_a_test_page_on_opsgenie_is_really_sent_and_closed(hook, world, monkeypatch):
    stand_in_for_services(hook, monkeypatch)
    paths = []
    hook.rule, hook.answer = lambda path, _: paths.append(path), b'{"requestId": "r1"}'
    world.run("init", "--notify", "opsgenie://madeup")
    assert [path.partition(TOKEN)[2][:9] for path in paths] == ["", "/r1/close"]


def test_a_page_that_cannot_be_closed_fails_the_trial_and_is_pointed_out(
    watch, hook, world, monkeypatch
):
    stand_in_for_services(hook, monkeypatch)
    hook.rule = lambda _, text: 503 * ('"resolve"' in text)
    assert "close it by hand" in complaint(world, "pagerduty://madeup@madeup")
    assert "close it by hand" in world.run("drill", status=1).stdout
