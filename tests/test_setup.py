"""`logwatch init` and `logwatch doctor`."""

import os
import re

import pytest

from logwatch.config.settings import load_settings
from logwatch.daemon import checks, units
from logwatch.times import HOUR
from tests.receivers import TOKEN
from tests.watching import phantom_lines
from tests.world import CREATED, DONE


@pytest.fixture(autouse=True)
def bare_host(tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "DEBIAN_LOGWATCH", str(tmp_path / "sbin-logwatch"))
    monkeypatch.setattr(units, "LINGERING", tmp_path / "linger")
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def healthy(watch, hook, other_hook, world):
    world.run("init", "--notify", hook.url, "--heartbeat", other_hook.address)
    watch.start()
    return watch


def problems(world, *options):
    """Each on one line, with its cure."""
    output = world.run("doctor", *options, status=1).stdout
    entries = [" ".join(entry.split()) for entry in re.split(r"\n(?! )", output)]
    found = [entry for entry in entries if entry.startswith("PROBLEM")]
    assert all(" -> " in entry for entry in found)
    return found


def test_init_asks_writes_a_private_config_and_sends_a_test(world, hook, other_hook):
    url = f"{hook.url}?:note=it's#1"
    result = world.run("init", input=f"{url}\n{other_hook.address}\n")
    settings = load_settings()
    assert settings.config.alerts.destinations[0].url == url
    assert settings.config.alerts.heartbeat.url == other_hook.address
    assert settings.path.stat().st_mode & 0o777 == 0o600
    assert hook.titles[0].endswith("test message")
    assert TOKEN not in result.output


def test_every_example_in_the_new_config_works_when_uncommented(world):
    assert "daemon's log" in world.run("init", input="\n\n").stdout
    path = load_settings().path
    path.write_text(re.sub(r"(?m)^( *)# ([ -].*|\w+:.*)$", r"\1\2", path.read_text()))
    config = load_settings().config
    assert (config.sources[0].label, config.alerts.routes[0].to) == ("acme", ["ops"])
    assert config.alerts.heartbeat


def test_init_writes_nothing_for_a_bad_url_and_replaces_nothing_unasked(world, hook):
    assert TOKEN not in world.run("init", "--notify", f"slak://{TOKEN}", status=2).output
    assert not load_settings().path.exists()
    path = world.configure("retention: 30d")
    assert "--force" in world.run("init", "--notify", hook.url, status=2).stderr
    assert path.read_text() == "retention: 30d"
    world.run("init", "--notify", hook.url, "--force")
    assert path.stat().st_mode & 0o777 == 0o600


def test_init_says_when_the_test_message_is_refused(world, hook):
    hook.status = 404
    assert "did not reach ops: HTTP 404" in world.run("init", "--notify", hook.url, status=3).stderr


def test_doctor_passes_a_healthy_host_and_sends_only_when_asked(healthy, world, hook, other_hook):
    assert world.run("doctor").stdout.endswith("No problems.\n")
    assert (len(hook.posts), other_hook.pings) == (1, 2)
    world.run("doctor", "--send")
    assert (len(hook.posts), other_hook.pings) == (2, 3)


def test_doctor_names_all_that_a_new_host_lacks(world):
    assert [entry.split()[1] for entry in problems(world)] == ["sources", "daemon", "destinations"]


def test_doctor_finds_a_dead_destination_and_a_stalled_daemon(healthy, world, hook):
    hook.status = 410
    healthy.phantom()
    healthy.step()
    world.now += HOUR
    stalled, outbox, test = problems(world, "--send")
    assert "stalled, polled 60 min ago. Alerts waiting: 1." in stalled
    assert "ops has failed for 60 min: HTTP 410" in outbox
    assert "ops: HTTP 410" in test


def test_doctor_finds_an_open_secret_and_an_agent_without_a_route(healthy, world, hook):
    path = healthy.configure({"name": "a", "url": hook.url}, routes=[{"to": "a", "agent": "acme"}])
    path.chmod(0o644)
    nobody, route, secret = problems(world)
    assert "the route to a is for 'acme', and no agent is called that" in nobody
    assert "none covers main" in route
    assert "chmod 600" in secret


def test_doctor_names_each_setting_for_an_agent_that_does_not_exist(world):
    world.configure("""
        sources: [{path: ~/.openclaw, label: acme}]
        detection:
          overrides: [{agent: acme, sensitivity: low}, {agent: main, sensitivity: low}]
          rules: [{agent: ['acme/*', acme/mian], every: 1d}]""")
    world.rules("results: [{id: mine, agent: zenith, match: x, reason: y}]")
    world.turn(CREATED, DONE)
    override, limit, rule = [each for each in problems(world) if "no agent is called" in each]
    assert "override 2 is for 'main'" in override
    assert "rule 1 is for 'acme/mian'" in limit
    assert all("did you mean 'acme/main'?" in each for each in (override, limit))
    assert "rule mine in" in rule


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("config.yaml", "alert: {}", "did you mean 'alerts'?"),
        ("rules/own.yaml", "result: []", "did you mean 'results'?"),
        ("rules/own.yaml", "secrets: [{id: a, match: abc, examples: xyz}]", "misses its example"),
    ],
)
def test_doctor_finds_a_mistake_in_a_file(name, text, complaint, healthy, world):
    world.configure(text, name)
    (problem,) = problems(world)
    assert complaint in problem


def test_doctor_finds_a_damaged_store_and_still_checks_the_rest(world):
    world.store.parent.mkdir(parents=True)
    world.store.write_bytes(b"no database" * 100)
    world.store.chmod(0o600)
    assert [entry.split()[1] for entry in problems(world)] == ["store", "destinations"]


def test_doctor_finds_a_database_of_another_user(healthy, world, monkeypatch):
    world.database().append("s", phantom_lines(world))
    stranger = os.geteuid() + 1
    monkeypatch.setattr(os, "geteuid", lambda: stranger)
    (problem,) = problems(world)
    assert "run logwatch as its owner" in problem


def test_doctor_finds_debians_command_and_a_unit_that_stops_at_logout(healthy, world, tmp_path):
    (tmp_path / "logwatch").write_text("#!/usr/bin/perl -w\n")
    (tmp_path / "logwatch").chmod(0o755)
    units.unit_path(system=False).parent.mkdir(parents=True)
    units.unit_path(system=False).touch()
    linger, clash = problems(world)
    assert "enable-linger" in linger
    assert "type openclaw-logwatch" in clash
