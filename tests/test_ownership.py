"""No command harms another config's store, and an agent stays itself when its folder moves."""

import shutil

import pytest

from logwatch.times import DAY, HOUR
from tests.test_subagents import KEY, PARENTS_WORDS, family
from tests.watching import PHANTOM
from tests.world import CREATED, CRM, DONE, REFUSED, World


@pytest.fixture
def zenith(world):
    other = World(world.home)
    other.state = world.home / "zenith"
    other.turn(REFUSED, DONE, tool="bank__pay")
    return other


def with_history(world):
    """Calls whose transcript OpenClaw has since deleted."""
    old = world.turn(REFUSED, DONE, tool="shop__refund", ago=40 * DAY)
    world.turn(CREATED, DONE)
    calls = ids(world)
    old.unlink()
    return calls


def ids(world, *arguments):
    return [(call["agent"], call["id"]) for call in world.calls(*arguments)]


@pytest.mark.parametrize("sources", ["[~/zenith]", "[~/.openclaw]"])
def test_another_config_prunes_nothing(world, zenith, sources):
    calls = with_history(world)
    other = world.configure(f"sources: {sources}\nretention: 7d", "other.yaml")
    world.run("report", "--config", other)
    assert ids(world) == calls


def test_a_report_on_another_directory_neither_sends_nor_takes_an_alert(
    watch, hook, world, zenith, monkeypatch
):
    watch.configure(hook)
    watch.start()
    watch.stop()
    watch.phantom()
    world.calls()
    with monkeypatch.context() as patch:
        patch.setenv("OPENCLAW_STATE_DIR", str(zenith.state))
        assert world.report()["failures"][0]["tool"] == "bank__pay"
    watch.start()
    assert hook.titles == [PHANTOM]


def test_a_plain_command_judges_by_the_rules_of_the_daemon(watch, hook, world, monkeypatch):
    config = world.configure(f"alerts: {{destinations: ['{hook.url}']}}", "daemon/config.yaml")
    world.configure("results: [{id: moon, match: moon, failed: true}]", "daemon/rules/own.yaml")
    with monkeypatch.context() as patch:
        patch.setenv("LOGWATCH_CONFIG", str(config))
        watch.start()
        watch.stop()
    world.turn('{"phase":"moon"}', DONE, ago=5)
    assert world.report()["totals"]["failed"] == 1
    monkeypatch.setenv("LOGWATCH_CONFIG", str(config))
    watch.start()
    assert hook.posts[0]["message"].endswith(f" --config {config}")


def test_a_new_config_starts_with_the_history_of_its_own_agents_only(world, zenith):
    world.configure("sources: [{path: ~/.openclaw, label: acme}, {path: ~/zenith, label: zenith}]")
    calls = [each for each in with_history(world) if each[0] == "acme/main"]
    other = world.configure("sources: [{path: ~/.openclaw, label: acme}]", "other.yaml")
    assert ids(world, "--config", other) == calls
    (copy,) = world.store.parent.glob("store-*.sqlite")
    assert b"bank__pay" not in copy.read_bytes()


@pytest.mark.parametrize("is_tried_first", [False, True])
def test_a_first_config_keeps_the_notes_and_pages_for_nothing_resolved(
    world, watch, hook, monkeypatch, is_tried_first
):
    world.turn(REFUSED, DONE)
    id = world.report()["incidents"][0]["id"]
    world.run("resolve", id, "--note", "key rotated")
    config = world.configure(f"alerts: {{destinations: ['{hook.url}']}}", "daemon/config.yaml")
    monkeypatch.setenv("LOGWATCH_CONFIG", str(config))
    if is_tried_first:
        world.report()
    watch.start()
    watch.minutes(2)
    assert hook.titles == []
    assert "key rotated" in world.run("show", id).stdout
    watch.phantom()
    watch.minutes(2)
    assert hook.titles == [PHANTOM]


@pytest.mark.parametrize("is_abandoned", [False, True])
def test_no_table_of_a_copy_holds_another_clients_names_or_words(
    world, watch, monkeypatch, is_abandoned
):
    world.turn(REFUSED, DONE)
    other = World(world.home)
    other.state = world.home / "zenith"
    for session in family(other, "9.6"):
        other.save(session)
    both = world.configure("sources: [~/.openclaw, {path: ~/zenith, label: zenith}]", "both.yaml")
    (shared,) = world.report("--config", both)["incidents"]
    assert sorted(shared["agents"]) == ["main", "zenith/main"]
    marks = [b"zenith", KEY.encode(), PARENTS_WORDS.encode(), b"Dana"]
    assert all(mark in world.store.read_bytes() for mark in marks)
    if is_abandoned:
        monkeypatch.setenv("LOGWATCH_CONFIG", str(both))
        watch.start()
        watch.stop()
        both.unlink()
    own = world.configure("sources: [~/.openclaw]", "own.yaml")
    assert world.report("--config", own)["incidents"][0]["agents"] == ["main"]
    (copy,) = world.store.parent.glob("store-*.sqlite")
    assert [mark for mark in marks if mark in copy.read_bytes()] == []


def test_a_config_that_moves_keeps_its_store(world):
    first = world.configure("retention: 1y", "first.yaml")
    world.turn(REFUSED, DONE)
    world.run("mute", "--tool", "crm__*", "--for", "1h", "--config", first)
    world.run("report", "--config", first)
    moved = first.rename(first.with_name("second.yaml"))
    assert "crm__*" in world.run("mute", "--config", moved).stdout
    assert list(world.store.parent.glob("*.sqlite")) == [world.store]


@pytest.mark.parametrize("how", ["symlink", "environment", "config", "copy"])
def test_a_moved_directory_keeps_its_history_and_incidents(watch, hook, world, monkeypatch, how):
    watch.configure(hook, sources=["~/.openclaw"] if how in ("config", "copy") else None)
    with_history(world)
    watch.phantom()
    watch.start()
    watch.stop()
    calls, new = ids(world), world.home / "disk/openclaw"
    shutil.copytree(world.state, new)
    if how != "copy":
        shutil.rmtree(world.state)
    if how == "symlink":
        world.state.symlink_to(new)
    elif how == "environment":
        monkeypatch.setenv("OPENCLAW_STATE_DIR", str(new))
    else:
        watch.configure(hook, sources=[str(new)])
    watch.start()
    world.run("rules", "apply")
    watch.minutes(2)
    assert (ids(world), hook.titles) == (calls, [PHANTOM])


def test_an_unrelated_directory_inherits_no_history(world, zenith):
    world.configure("sources: [~/.openclaw]")
    with_history(world)
    shutil.rmtree(world.state)
    world.configure("sources: [~/zenith]")
    assert [call["tool"] for call in world.calls()] == ["bank__pay"]


def test_a_renamed_folder_doubles_no_call(world):
    session = world.session()
    session.call("crm__find", {}, CREATED)
    world.database().append(session.id, session.lines())
    ((_, id),) = ids(world)
    (world.state / "agents/main").rename(world.state / "agents/desk")
    assert ids(world) == [("desk", id)]


def test_a_second_source_does_not_rename_the_first_agent(world, zenith):
    world.turn(CREATED, DONE, ago=600)
    world.calls()
    world.configure("sources: [~/.openclaw, ~/zenith]")
    assert [agent for agent, _ in ids(world)] == ["main", "zenith/main"]
    world.state.rename(world.home / "unmounted")
    assert [call["agent"] for call in world.calls(status=3)] == ["main", "zenith/main"]


def test_a_clients_report_names_no_source_whose_path_only_starts_alike(world):
    world.turn(CREATED, DONE)
    world.configure("sources: [{path: ~/.openclaw, label: acme}, ~/.openclaw-zenith]")
    result = world.run("report", "--agent", "acme")
    assert "zenith" not in result.output


def test_a_new_config_judges_what_it_inherits_by_its_own_rules(world):
    trial = world.configure("retention: 1d", "trial/config.yaml")
    world.configure("results: [{id: fine, match: api_key, failed: false}]", "trial/rules/own.yaml")
    world.turn(CREATED, DONE, ago=10 * DAY)
    world.turn(REFUSED, DONE)
    assert [call["reason"] for call in world.calls("--config", trial)] == [None]
    assert [call["reason"] for call in world.calls()] == [None, "unauthorized"]
    assert (len(world.report()["incidents"]), world.report()["notes"]) == (1, [])


@pytest.mark.parametrize("how", ["moved", "behind a symlink"])
def test_a_daemon_whose_config_has_moved_repeats_no_alert(watch, hook, world, monkeypatch, how):
    text = f"alerts: {{destinations: ['{hook.url}']}}"
    first, second = (world.configure(text, f"{name}/config.yaml") for name in "12")
    (link := world.home / "current").symlink_to(first.parent)
    watch.phantom()
    with monkeypatch.context() as patch:
        patch.setenv("LOGWATCH_CONFIG", str(first if how == "moved" else link / first.name))
        watch.start()
        watch.stop()
    link.unlink()
    link.symlink_to(second.parent)
    if how == "moved":
        first.unlink()
    world.run("report")
    monkeypatch.setenv("LOGWATCH_CONFIG", str(second if how == "moved" else link / first.name))
    watch.start()
    assert hook.titles == [PHANTOM]


def test_a_plain_mute_reaches_a_daemon_that_watches_more(watch, hook, world, zenith, monkeypatch):
    text = f"""{{sources: [~/.openclaw, {{path: ~/zenith, label: zenith}}],
        alerts: {{destinations: ['{hook.url}']}}}}"""
    monkeypatch.setenv("LOGWATCH_CONFIG", str(world.configure(text, "daemon/config.yaml")))
    watch.start()
    with monkeypatch.context() as patch:
        patch.delenv("LOGWATCH_CONFIG")
        world.run("mute", "--tool", "crm__*", "--for", "1h")
        assert "zenith" not in world.run("report").stdout
    other = world.configure("retention: 1y", "other.yaml")
    warning = world.run("mute", "--tool", "x", "--for", "1h", "--config", other).stderr
    assert "daemon will not know" in warning
    watch.phantom()
    watch.minutes(2)
    assert PHANTOM not in hook.titles


def test_a_plain_ack_reaches_it_too_and_what_cannot_says_so(
    watch, hook, world, zenith, monkeypatch
):
    text = f"""{{sources: [~/.openclaw, {{path: ~/zenith, label: zenith}}],
        alerts: {{destinations: [{{url: '{hook.url}', group: false}}]}}}}"""
    monkeypatch.setenv("LOGWATCH_CONFIG", str(world.configure(text, "daemon/config.yaml")))
    watch.start()
    watch.phantom()
    watch.minutes(2)
    (id,) = [post["id"] for post in hook.posts if post["tool"] == CRM]
    with monkeypatch.context() as patch:
        patch.delenv("LOGWATCH_CONFIG")
        (item,) = world.rows("redo")
        world.run("ack", id, "--by", "sam")
        world.run("note", id, "a new key is on its way")
        for words in (("redo", "--done"), ("correct", "--not-failed", "--no-rule")):
            assert "daemon will not know" in world.run(*words, item["id"]).stderr
    watch.step(5 * HOUR)
    assert [post["event"] for post in hook.posts if post["id"] == id] == ["opened"]
    assert "a new key is on its way" in world.run("show", id).stdout


def test_a_new_label_repeats_no_alert_and_lifts_no_mute(watch, hook, world):
    watch.configure(hook, sources=["~/.openclaw"])
    watch.phantom()
    watch.start()
    world.run("mute", "--agent", "main", "--tool", "shop__*", "--for", "1d")
    watch.configure(hook, sources=[{"path": "~/.openclaw", "label": "acme"}])
    watch.start()
    watch.phantom(tool="shop__pay")
    watch.minutes(2)
    assert hook.titles == [PHANTOM]


def test_a_label_on_the_wrong_directory_mixes_no_agents(world, zenith):
    world.turn(CREATED, DONE)
    for path in ("~/.openclaw", "~/zenith", "~/.openclaw"):
        world.configure(f"sources: [{{path: {path}, label: acme}}]")
        calls = world.calls()
    assert [call["tool"] for call in calls] == [CRM]


def test_a_source_that_returns_finds_its_part_of_a_shared_incident(world, zenith):
    both = "sources: [~/.openclaw, {path: ~/zenith, label: zenith}]"
    world.turn(REFUSED, DONE, tool="bank__pay")
    for config in (both, "sources: [~/.openclaw]", both):
        world.configure(config)
        world.turn(REFUSED, DONE, tool="bank__pay", ago=5)
        world.run("report")
    assert "zenith/main" in world.run("incidents").stdout
