"""The outbox, and the bytes that real apprise puts on the wire."""

import json
import re
import subprocess
import sys
from pathlib import Path

import apprise
import pytest
from apprise.plugins.custom_json import NotifyJSON

from logwatch.alerts import pacing, wording
from logwatch.alerts.sender import STORM_GAP, STORM_MESSAGES
from logwatch.alerts.services import AppriseDestination
from logwatch.config.places import host
from logwatch.store import outbox
from logwatch.times import DAY, HOUR
from tests.receivers import TOKEN, free_port, stand_in_for_services
from tests.watching import PHANTOM, fix_for
from tests.world import CRM, DONE

SLACK = "slack://T0/B0/madeup"
PAGERDUTY = "pagerduty://madeup@madeup"
HOSTILE = "<!channel> <@U1> @everyone [x](https://example.test) <img src=x>\r\nBcc: a@example.test"


def refused(message):
    return json.dumps({"status": 401, "error": message})


def start_against(watch, hook, url, monkeypatch):
    stand_in_for_services(hook, monkeypatch)
    watch.configure(url)
    watch.start()


def test_an_alert_has_the_evidence_and_the_runbook_but_no_conversation(watch, hook, world):
    watch.success()
    watch.configure(hook)
    watch.start()
    world.now += HOUR
    watch.phantom(arguments={"tenant": "Mrs Okafor"})
    watch.step()
    (incident,) = json.loads(world.run("incidents", "--format", "json").stdout)
    lines = hook.text.split("\n")
    assert lines[:5] == [
        PHANTOM,
        "1 of 1 call failed. Since 12:59. Last success 11:59.",
        "The agent claimed success once; that work may be missing.",
        "Error: invalid_api_key (not flagged)",
        fix_for(),
    ]
    assert lines[-1] == f"On {host()}: logwatch show {incident['id']}"
    assert len(hook.text) <= wording.ALERT_LENGTH
    assert not re.search("Okafor|4B|work order created", hook.text)


def test_a_call_written_as_text_keeps_its_arguments_out_of_the_alert(watch, hook, world):
    watch.configure(hook)
    watch.start()
    call = {"name": CRM, "arguments": {"tenant": "Mrs Okafor"}}
    for _ in range(6):
        session = world.session(ago=5)
        session.user("Please open a work order.")
        session.reply(f"<tool_call>{json.dumps(call)}</tool_call>")
        world.save(session)
        watch.step()
    assert "never ran" in hook.text
    assert "Okafor" not in hook.text


def test_a_long_tool_name_leaves_the_agent_and_the_cause_in_the_title(watch, hook):
    watch.configure(hook)
    watch.start()
    watch.phantom(tool="crm__create_" + "very_" * 22 + "long")
    watch.step()
    (title,) = hook.titles
    assert len(title) <= 150
    assert re.fullmatch(r"main: crm__create.*\(401 unauthorized\), but success was claimed", title)


def test_mail_is_plain_text_with_no_header_from_the_transcript(watch, mailbox, world):
    watch.configure(mailbox)
    watch.start()
    world.turn(refused(HOSTILE), DONE, tool="crm__create\r\nBcc: a@example.test")
    watch.step()
    (mail,) = mailbox.mails
    assert mail["Subject"].startswith("main: crm__create")
    assert (mail["Bcc"], mailbox.recipients) == (None, ["ops@example.test"])
    assert mail.get_content_type() == "text/plain"
    assert fix_for() in mail.get_content()


@pytest.mark.parametrize(
    "url", [SLACK, "discord://1234567890/" + "madeup" * 8, "tgram://123456789:madeup/1001"]
)
def test_transcript_text_stays_text_in_chat(url, watch, hook, world, monkeypatch):
    start_against(watch, hook, url, monkeypatch)
    world.turn(refused(HOSTILE), DONE)
    watch.step()
    (post,) = hook.posts
    sent = json.dumps(post)
    assert "everyone" in sent
    assert fix_for() in sent
    assert not re.search(r"<!channel|<@U1|@everyone|\]\(|github", sent)
    assert "<img" not in sent or url.startswith("discord")  # which shows no HTML


def test_each_documented_url_means_what_it_means_to_apprise():
    page = Path(__file__).parents[1] / "docs/alerts.md"
    urls = re.findall(r"(?m)^\|[^|]+\| `(\w+://[^`]+)`", page.read_text())
    assert len(urls) >= 7
    for url in urls:
        ours, theirs = AppriseDestination(url).service, apprise.Apprise.instantiate(url)
        assert (ours.url_id(), len(ours)) == (theirs.url_id(), len(theirs))


def test_ntfy_gets_the_title_and_the_text(watch, hook):
    watch.configure(f"ntfy://127.0.0.1:{hook.server_port}/alerts?mode=private")
    watch.start()
    watch.phantom()
    watch.step()
    assert (hook.titles, hook.posts[0]["topic"]) == ([PHANTOM], "alerts")
    assert fix_for() in hook.text


@pytest.mark.parametrize(("option", "priority"), [("", "max"), ("&priority=low", "low")])
def test_a_critical_alert_is_urgent_on_ntfy_unless_the_url_says_otherwise(
    option, priority, watch, hook
):
    watch.configure(f"ntfy://127.0.0.1:{hook.server_port}/alerts?mode=private{option}")
    watch.start()
    watch.phantom()
    watch.step()
    watch.step(HOUR)
    watch.success()
    watch.step()
    sent = [headers["X-Priority"] for headers in hook.post_headers]
    assert sent == [priority, "low" if option else None]


def test_a_webhook_gets_the_facts_as_fields(watch, hook, world):
    watch.configure(f"{hook.url}?:team=ops")
    watch.start()
    watch.phantom()
    watch.step()
    (incident,) = json.loads(world.run("incidents", "--format", "json").stdout)
    facts = {
        "id": incident["id"], "event": "opened", "agent": "main", "agents": ["main"], "tool": CRM,
        "reason": "unauthorized", "severity": "critical", "kind": "phantom",
    }  # fmt: skip
    assert hook.posts[0].items() >= (facts | {"type": "failure", "team": "ops"}).items()
    watch.step(HOUR)
    watch.success()
    for server in "abcd":
        watch.phantom(tool=f"{server}__create_order")
    watch.step()
    summary = hook.posts[1]
    assert (summary["event"], len(summary["alerts"])) == ("summary", 5)
    assert summary.keys() == hook.posts[0].keys()
    assert facts | {"event": "resolved"} in summary["alerts"]


@pytest.mark.parametrize("limit", [160, 400, 1024])
@pytest.mark.parametrize("incidents", [1, 30])
def test_a_message_fits_the_services_limit_and_still_says_where_to_look(
    limit, incidents, watch, hook, monkeypatch
):
    monkeypatch.setattr(NotifyJSON, "body_maxlen", limit)
    watch.configure(hook)
    watch.start()
    for number in range(incidents):
        watch.phantom(tool=f"server{number}__create_order")
    watch.step()
    assert len(hook.posts) == 1
    assert len(hook.text) <= limit
    assert hook.text.split("\n")[-1].startswith(f"On {host()}: logwatch ")
    assert "Do: " in hook.text or limit == 160 or (limit, incidents) == (400, 30)


@pytest.mark.parametrize(
    "url", ["pover://user@token", "https://hooks.slack.com/services/T0/B0/madeup"]
)
def test_no_plugin_is_loaded_but_the_one_that_is_needed(url):
    code = f"""
import sys
from logwatch.alerts.services import AppriseDestination
AppriseDestination({url!r}).by_recipient()
print(*(name for name in sys.modules if name.startswith("apprise.plugins.")))"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[2] for name in loaded} in ({"base", "pushover"}, {"base", "slack"})


def test_a_page_is_closed_by_the_key_that_opened_it(watch, hook, monkeypatch):
    start_against(watch, hook, PAGERDUTY, monkeypatch)
    for server in "abcde":
        watch.phantom(tool=f"{server}__create_order")
    watch.step()
    watch.step(HOUR)
    watch.success(tool="c__create_order")
    watch.step()
    *pages, closing = hook.posts
    assert len({page["dedup_key"] for page in pages}) == 5
    (page,) = [page for page in pages if "c__create_order" in page["payload"]["summary"]]
    assert (page["event_action"], page["payload"]["severity"]) == ("trigger", "critical")
    assert (closing["event_action"], closing["dedup_key"]) == ("resolve", page["dedup_key"])


def test_field_case_18_a_huge_error_page_arrives_short_after_an_outage_and_a_restart(
    watch, hook, other_hook, world
):
    page = "<html><head><title>502 Bad Gateway</title></head>" + "<p>upstream</p>" * 1400
    watch.configure({"name": "chat", "url": hook.url}, other_hook)
    watch.start()
    hook.status = 502
    world.turn(page, DONE, flagged=True)
    watch.minutes(5)
    watch.start()
    watch.minutes(5)
    assert hook.posts == []
    assert hook.attempts <= 11
    hook.status = 200
    watch.minutes(5)
    (title,) = hook.titles
    assert "502 server error" in title
    assert len(hook.text) < 600
    assert "Delayed by" in hook.text
    assert other_hook.titles == [
        title,
        f"logwatch on {host()}: alerts do not reach chat",
        f"logwatch on {host()}: alerts reach chat again",
    ]
    assert "HTTP 502" in other_hook.posts[1]["message"]


def test_field_case_21_no_secret_reaches_an_alert_the_log_or_the_store(
    watch, hook, other_hook, world, journal
):
    secrets = ["made.up.bearer.1234", "madeuppassword", "madeupkey99", TOKEN]
    error = "Bearer {} refused by https://app:{}@crm.example.test/v1?key={}".format(*secrets)
    other_hook.status = 403
    nobody = f"127.0.0.1:{free_port()}/{TOKEN}"
    watch.configure(hook, other_hook, f"json://u:{TOKEN}@{nobody}", heartbeat=f"http://{nobody}")
    watch.start()
    world.turn(refused(error), DONE)
    watch.minutes(8)
    assert "[redacted]" in hook.text
    assert hook.text.count("alerts do not reach") == 2
    assert "heartbeat: connection refused" in journal.getvalue()
    outputs = [world.run("report").output, world.run("doctor", "--send", status=1).output]
    stored = [file.read_bytes().decode("latin-1") for file in world.store.parent.iterdir()]
    for text in (hook.text, journal.getvalue(), *outputs, *stored):
        assert not [secret for secret in secrets if secret in text]


def test_a_hanging_destination_delays_no_other_and_is_given_up_on(
    watch, hook, other_hook, world, monkeypatch
):
    hook.open.clear()
    watch.configure(hook, other_hook)
    daemon = watch.start()
    watch.phantom()
    world.now += 60
    daemon.step()
    other_hook.expect(lambda: other_hook.titles == [PHANTOM])
    assert hook.posts == []
    later = pacing.time.monotonic() + pacing.PATIENCE
    with monkeypatch.context() as patch:
        patch.setattr(pacing.time, "monotonic", lambda: later)
        daemon.delivery.finish(world.now, 0)
    assert watch.pulse().destinations[0].error == "timed out waiting for the answer"


def test_retries_back_off_to_five_minutes(watch, hook):
    hook.status = 503
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    for wait in (2, 4, 8, 16, 32, 64, 128, 256, 300, 300):
        attempts = hook.attempts
        watch.step(wait - 1)
        assert hook.attempts == attempts
        watch.step(1)
        assert hook.attempts == attempts + 1


def test_the_heartbeat_stops_when_no_destination_can_be_reached(watch, hook, other_hook):
    hook.status = 500
    watch.configure(hook, heartbeat=other_hook.address)
    watch.start()
    watch.phantom()
    watch.minutes(7)
    pings = other_hook.pings
    watch.minutes(3)
    assert other_hook.pings == pings
    hook.status = 200
    watch.minutes(6)
    assert other_hook.pings > pings


def test_a_backlog_arrives_as_one_summary_of_the_latest_news(watch, hook):
    hook.status = 503
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    watch.step(HOUR)
    watch.success()
    watch.phantom(tool="billing__send_invoice")
    watch.step()
    hook.status = 200
    watch.minutes(5)
    (post,) = hook.posts
    assert post["title"].endswith("but success was claimed (+1 more)")
    assert post["message"].startswith("3 alerts since 12:00: 1 open, 1 over.")
    assert fix_for("billing") in post["message"]
    assert f"{CRM} works again" in post["message"]
    assert f"{CRM} failed" not in post["message"]


def test_forty_incidents_at_once_are_one_message_unless_grouping_is_off(watch, hook, other_hook):
    watch.configure(hook, {"url": other_hook.url, "group": False})
    watch.start()
    for number in range(40):
        watch.phantom(tool=f"server{number}__create_order")
    watch.step()
    assert (len(hook.posts), len(other_hook.posts)) == (1, 40)
    assert "40 open" in hook.text
    assert re.search(r"And \d+ more\.", hook.text)
    assert len(hook.text) < 2000


def test_a_storm_that_trickles_in_is_paced_and_nothing_is_left_out(watch, hook):
    watch.configure(hook)
    watch.start()
    for number in range(15):
        watch.phantom(tool=f"server{number}__create_order")
        watch.daemon.reload()  # brings a scan at once
        watch.step(5)
    assert len(hook.posts) == STORM_MESSAGES
    watch.step(STORM_GAP)
    assert len(hook.posts) == STORM_MESSAGES + 1
    assert all(f"server{number}__create_order failed" in hook.text for number in range(15))


def test_a_full_outbox_drops_the_least_grave_and_counts_them(watch, hook, world, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING", 3)
    watch.configure({"name": "ops", "url": hook.url})
    delivery = watch.start().delivery
    for number, severity in enumerate(["critical", "warning", "info", "warning", "warning"]):
        message = outbox.Message(at=world.now, title=str(number), body="News.", severity=severity)
        delivery.post(message, ["ops"])
    assert (watch.pulse().waiting, watch.pulse().dropped) == (3, 2)
    watch.step()
    assert hook.titles == ["0", "3", "4"]
    assert hook.text.count("The outbox dropped 2 other messages.") == 1


@pytest.mark.parametrize(("away", "dropped"), [(DAY, 0), (8 * DAY, 1)])
def test_a_backlog_waits_a_week_for_a_destination_that_left(away, dropped, watch, hook, world):
    hook.status = 503
    path = watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.step()
    path.unlink()
    world.now += away
    watch.start()
    assert (len(outbox.waiting(watch.store, "json")), watch.pulse().dropped) == (
        1 - dropped,
        dropped,
    )
