"""Who hears of what, and the `alerts` section of the config."""

import re

import pytest

from logwatch.alerts.wording import notice
from logwatch.times import HOUR
from tests.receivers import TOKEN, Webhook
from tests.watching import PHANTOM, fix_for
from tests.world import REFUSED, SORRY

URL = f"json://127.0.0.1:9/{TOKEN}"


def named(**hooks):
    return [{"name": name, "url": hook.url} for name, hook in hooks.items()]


def fail_honestly(watch, result=REFUSED, **options):
    for _ in range(4):
        watch.world.turn(result, SORRY, ago=5, flagged=True, **options)
        watch.step()


@pytest.mark.parametrize(
    ("route", "heard"),
    [
        ({}, {"crm", "billing"}),
        ({"agent": "shop-*"}, {"billing"}),
        ({"tool": "crm__*"}, {"crm"}),
        ({"kind": "phantom"}, {"crm"}),
        ({"kind": ["spike", "loop"]}, {"billing"}),
        ({"severity": "critical"}, {"crm"}),
        ({"agent": "main", "tool": "billing__*"}, set()),
    ],
)
def test_a_route_chooses_by_agent_tool_kind_and_severity(route, heard, watch, hook):
    watch.configure(*named(ops=hook), routes=[{"to": "ops", **route}])
    watch.start()
    watch.phantom()
    fail_honestly(watch, "HTTP 404 Not Found", tool="billing__send_invoice", agent="shop-1")
    assert set(re.findall(r"(\w+)__", " ".join(hook.titles))) == heard


def test_info_interrupts_only_who_asks_for_it(watch, hook, other_hook, world):
    routes = [{"to": "ops"}, {"to": "curious", "severity": "info"}]
    watch.configure(*named(ops=hook, curious=other_hook), routes=routes)
    watch.start()
    for minutes in range(1, 7):
        session = world.session(ago=60 * minutes)
        session.user("Any news?")
        session.assistant([{"type": "text", "text": "None."}], "stop", provider="claude-cli")
        world.save(session)
    watch.step()
    assert (hook.titles, other_hook.titles) == ([], ["main: tool calls not visible for this agent"])


def test_two_routes_to_one_destination_send_once(watch, hook):
    watch.configure(*named(ops=hook), routes=[{"to": "ops"}, {"to": "ops", "kind": "phantom"}])
    watch.start()
    watch.phantom()
    watch.step()
    assert hook.titles == [PHANTOM]


def test_an_incident_reaches_a_route_once_it_fits(watch, hook):
    watch.configure(*named(ops=hook), routes=[{"to": "ops", "kind": "phantom"}])
    watch.start()
    fail_honestly(watch)
    assert hook.titles == []
    watch.phantom()
    watch.step()
    watch.step()
    assert len(hook.titles) == 1
    assert "The agent claimed success once" in hook.text


def test_the_end_goes_to_those_who_heard_of_the_start(watch, hook):
    watch.configure(*named(ops=hook), routes=[{"to": "ops", "kind": "spike"}])
    watch.start()
    fail_honestly(watch, "HTTP 500 Internal Server Error")
    watch.phantom()
    watch.step()
    watch.step(HOUR)
    for _ in range(12):
        watch.success()
    watch.step()
    assert "failing (500 server error)" in hook.titles[0]
    assert hook.titles[-1].endswith("works again")
    assert "claimed" not in " ".join(hook.titles)


def test_a_client_never_learns_of_another(watch, hook, other_hook, world):
    """Not by a shared incident, a storm, a backlog, a dead destination or the daemon's troubles."""
    ops, acme = hook, other_hook
    with Webhook() as zenith:
        zenith.status = 500
        routes = [{"to": "ops"}, {"to": "acme", "agent": "acme"}, {"to": "zenith", "agent": "zen*"}]
        sources = [str(world.state), "/nowhere/zenith"]
        watch.configure(*named(ops=ops, acme=acme, zenith=zenith), routes=routes, sources=sources)
        watch.start()
        for agent in ("zenith", "acme"):
            watch.phantom(agent=agent)
            watch.step()
        acme.status = 500
        for number in range(6):
            for agent in ("acme", "zenith"):
                watch.phantom(agent=agent, tool=f"server{number}__create_order")
            watch.phantom(agent="zenith", tool=f"zenith{number}__create_order")
        world.rules("zenith: typo")
        watch.minutes(8)
        acme.status = 200
        watch.step(5 * HOUR)
        for agent in ("zenith", "acme"):
            watch.success(agent=agent)
        watch.minutes(5)
    assert "works again" in acme.text
    assert re.search(r"\d+ alerts since", acme.text)
    assert not re.search("zenith|ops|Part of|logwatch on", acme.text)
    for news in ("Part of an open incident", "do not reach zenith", "bad edit", "/nowhere/zenith"):
        assert news in ops.text


OWN_RUNBOOK = """
results:
  - {id: crm-key, tool: 'crm__*', reason: unauthorized, steps: Ring the INTERNAL desk.}
runbooks:
  unauthorized: {link: 'https://wiki.example.test/INTERNAL'}
  phantom: {steps: Keep it INTERNAL.}
"""


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ({}, True),
        ({"own_steps": False}, False),
        ({"agent": "main"}, False),
        ({"agent": "main", "own_steps": True}, True),
    ],
)
@pytest.mark.parametrize("scheme", ["json", "alertmanager"])
def test_a_client_gets_the_operators_steps_only_if_its_route_asks(
    route, told, scheme, watch, hook, world
):
    world.rules(OWN_RUNBOOK)
    destination = {"name": "to", "url": hook.url.replace("json", scheme)}
    watch.configure(destination, routes=[{"to": "to", **route}])
    renewals = watch.start().renewals
    watch.phantom()
    watch.minutes(2)
    assert all(task.over(30) for task in renewals.tasks.values())
    assert ("INTERNAL" in str(hook.posts), fix_for() in str(hook.posts)) == (told, not told)


def test_what_waited_loses_the_operators_steps_when_the_route_becomes_a_clients(watch, hook, world):
    world.rules(OWN_RUNBOOK)
    hook.status = 503
    watch.configure(*named(acme=hook))
    watch.start()
    watch.phantom()
    watch.step()
    watch.configure(*named(acme=hook), routes=[{"to": "acme", "agent": "main"}])
    hook.status = 200
    watch.start()
    assert hook.titles == [PHANTOM]
    assert "INTERNAL" not in hook.text


@pytest.mark.parametrize("value", ["", "[]", "''", "' '", "null", "['']", "[spike, ~]"])
@pytest.mark.parametrize("key", ["agent", "tool", "kind", "severity"])
def test_an_emptied_filter_is_refused_at_its_line(key, value, world):
    routes = f"  routes:\n    - to: acme\n      {key}: {value}\n"
    path = world.configure(f"alerts:\n  destinations: [{{name: acme, url: '{URL}'}}]\n{routes}")
    assert f"{path}:5: '{key}' is empty" in world.run("watch", status=2).output


def test_a_client_hears_that_its_own_other_destination_is_dead(watch, hook, other_hook):
    hook.status = 500
    routes = [{"to": ["chat", "mail"], "agent": "main"}]
    watch.configure(*named(chat=hook, mail=other_hook), routes=routes)
    watch.start()
    watch.phantom()
    watch.minutes(8)
    assert other_hook.titles[1].endswith("alerts do not reach chat")


def test_a_route_that_is_narrowed_withholds_what_was_waiting(watch, hook):
    hook.status = 500
    watch.configure(*named(acme=hook))
    daemon = watch.start()
    watch.phantom(agent="zenith")
    watch.phantom(agent="acme")
    daemon.delivery.post_notice(notice("edit", "bad edit", "zenith", "warning", watch.world.now))
    watch.step()
    watch.configure(*named(acme=hook), routes=[{"to": "acme", "agent": "acme"}])
    hook.status = 200
    watch.start()
    assert "acme" in hook.text
    assert not re.search("zenith|Part of", hook.text)


def test_a_new_destination_is_told_what_is_open_and_an_old_one_is_not(watch, hook, other_hook):
    watch.configure(*named(ops=hook))
    watch.start()
    watch.phantom()
    watch.step()
    watch.configure(*named(ops=hook, second=other_hook))
    watch.minutes(2)
    assert hook.titles == other_hook.titles == [PHANTOM]


def test_urls_come_from_the_environment_too(watch, hook, other_hook, monkeypatch):
    monkeypatch.setenv("ACME_URL", hook.url)
    monkeypatch.setenv("LOGWATCH_NOTIFY", f"{other_hook.url}  {other_hook.url}/2")
    watch.configure({"name": "acme", "env": "ACME_URL"}, routes=[{"to": "acme", "agent": "acme"}])
    assert list(watch.start().setup.destinations) == ["acme", "json", "json-2"]
    watch.phantom()
    watch.step()
    assert (hook.titles, other_hook.titles) == ([], [PHANTOM, PHANTOM])


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        (f"destinations: ['slak://{TOKEN}']", "apprise cannot use its URL"),
        (f"destinations: ['{TOKEN}']", "apprise cannot use its URL"),
        (f"destinations: ['{URL}?optional=yes']", "would hide a failed delivery"),
        (f"destinations: [{{'{URL}': ops}}]", "unknown key"),
        (f"destinations: [{{name: '{URL}', url: ops}}]", "one short word"),
        (f"destinations: [{{env: '{URL}'}}]", "put a URL in 'url'"),
        (f"destinations: [{{file: '{URL}'}}]", "put a URL in 'url'"),
        (f"destinations: [{{url: '{URL}', env: A}}]", "exactly one of"),
        ("destinations: [{env: UNSET}]", "$UNSET is empty or not set"),
        ("destinations: [{file: absent}]", "absent: No such file"),
        ("destinations: [{name: a, env: A}, {name: a, env: B}]", "two destinations are called a"),
        (f"routes: [{{to: '{URL}'}}]", "something that is no name"),
        ("routes: [{to: opps}]", "a route leads to 'opps'"),
        (
            "{destinations: [{name: a, env: A}, {name: b, env: B}], routes: [{to: a}]}",
            "no route leads to destination b",
        ),
        (f"destinations: ['{URL}']\n  routes:\n  #  - to: acme", "'routes' is empty"),
        (f"destinations: ['http://127.0.0.1/{TOKEN}']", "for a JSON webhook write json://"),
        (f"heartbeat: '{URL}'", "no web address"),
    ],
)
def test_a_mistake_is_named_without_the_url(section, complaint, world, journal):
    path = world.configure(f"alerts:\n  {section}\n")
    output = world.run("watch", status=2).output
    assert complaint in output
    assert str(path) in output
    assert TOKEN not in output + journal.getvalue()
