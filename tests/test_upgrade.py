"""A store that the last release wrote. Its home directory has moved since, as the test's own."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from logwatch.samples.writer import Session
from logwatch.store import pulse
from tests.watching import Watch
from tests.world import CREATED, CRM, ORDER, untar

# Dies in the upgrade's transaction, after a number of its statements.
KILLED_UPGRADE = """
import os, sys
from pathlib import Path
from logwatch.store import connection, format1

def upgrade(db, schema, real=format1.upgrade):
    statements = iter(range(int(sys.argv[2])))
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda _: next(statements, None) is None and os.kill(os.getpid(), 9))
    real(db, schema)

format1.upgrade = upgrade
connection.Store(Path(sys.argv[1]))
"""


@pytest.fixture
def before(world, hook):
    untar("stores/format-1", world.home)
    expected = json.loads((world.home / "expected.json").read_bytes())
    world.now = expected["now"] + 1
    world.configure(f"""
        alerts: {{destinations: [{{name: ops, url: '{hook.url}', group: false}}]}}
        metrics: {{textfile: m.prom}}""")
    return expected


def rows(world, *arguments):
    return json.loads(world.run(*arguments, "--format", "json").stdout)


def alike(found, expected, but=("source",)):
    keys = [key for key in expected[0] if key not in but]
    assert [[row[key] for key in keys] for row in found] == [
        [row[key] for key in keys] for row in expected
    ]


def test_calls_excerpts_incidents_mutes_and_rates_are_kept(world, before):
    alike(rows(world, "mute"), before["mutes"])
    alike(world.calls(), before["calls"])
    alike(rows(world, "incidents", "--since", "all"), before["incidents"])
    for work in before["redo"]:
        shown = world.run("show", work["id"]).stdout
        assert all(work[text][:20] in shown for text in ("request", "result", "reply"))
    refunds = next(each for each in before["incidents"] if each["tool"] == "shop__refund")
    assert "ACCT-998877" in world.run("show", refunds["id"]).stdout.partition("Error")[2][:60]
    usual = {each["agent"]: each["usual_rate"] for each in world.report()["agents"]}
    # This report has seen three more calls.
    assert usual["main"] == pytest.approx(before["usual"]["main"], rel=0.1)


def test_what_a_command_did_before_the_daemon_started_is_kept(world, before):
    world.run("mute", "--tool", "fax__*", "--for", "1h")
    watch = Watch(world)
    watch.start()
    watch.stop()
    assert "fax__*" in world.run("mute").stdout
    assert list(world.store.parent.glob("*.sqlite")) == [world.store]


def test_another_configs_command_does_not_take_the_store_of_the_daemon(world, before, hook):
    world.run("report", "--config", world.configure("retention: 1d", "trial/config.yaml"))
    watch = Watch(world)
    watch.start()
    watch.minutes(2)
    watch.stop()
    assert len(world.calls()) == len(before["calls"])
    assert not any(CRM in title for title in hook.titles)


def test_another_clients_daemon_sends_nothing_of_what_waits(world, before, hook):
    (world.home / "zenith/agents/desk/sessions").mkdir(parents=True)
    watch = Watch(world)
    watch.configure({"name": "ops", "url": hook.url}, sources=["~/zenith"])
    watch.start()
    watch.minutes(2)
    watch.stop()
    assert not any("main" in title for title in hook.titles)


def test_no_alert_is_sent_again_and_none_is_lost(world, before, hook):
    watch = Watch(world)
    watch.start()
    with (world.state / f"agents/main/sessions/{before['open_turn']}.jsonl").open("ab") as file:
        session = Session("", world.now)
        session.reply("Done, I have booked it.")
        file.write(session.lines()[-1])
    watch.minutes(2)
    tools = ["billing__create_invoice", "sms__send", "stock__create_order", "wiki__create_page"]
    assert sorted(title.split()[1] for title in hook.titles) == sorted([*tools, "diary__book"])
    assert all("invalid_api_key" in post["message"] for post in hook.posts)

    hook.posts.clear()
    world.run("rules", "apply")
    world.now += 3600
    session = Session("mended", world.now - 5)
    session.call(CRM, ORDER, CREATED)
    world.save(session)
    watch.step()
    assert hook.titles == ["main: crm__create_work_order works again"]
    watch.stop()


def test_counters_go_on_from_where_they_stood(world, before):
    watch = Watch(world)
    watch.start()
    watch.stop()
    now = (world.home / ".config/logwatch/m.prom").read_text().splitlines()
    changed = [line.partition(" ")[0] for line in before["counters"] if line not in now]
    assert changed == ['logwatch_phantoms_total{agent="main"}']
    phantoms = sum(call["outcome"] == "claimed_success" for call in before["calls"])
    assert f"{changed[0]} {phantoms}.0" in now


def test_applying_the_rules_after_the_upgrade_doubles_no_call(world, before):
    assert "rules apply" in world.report()["notes"][0]
    world.run("rules", "apply")
    assert world.report()["notes"] == []
    assert [call["id"] for call in world.calls()] == [call["id"] for call in before["calls"]]


def test_the_worklist_says_that_it_lacks_work_until_the_rules_are_applied(world, before):
    assert "work may be missing" in " ".join(world.run("redo").stdout.split())
    listed = len(rows(world, "redo"))
    applied = world.run("rules", "apply").stdout
    assert len(rows(world, "redo")) > listed
    assert f"go from {listed} to {len(rows(world, 'redo'))}." in applied
    assert "rules apply" not in world.run("redo").stdout


@pytest.mark.parametrize("statements", [10, 60, 85])
def test_a_kill_in_the_middle_leaves_the_old_store_whole(world, before, statements):
    killed = subprocess.run([sys.executable, "-c", KILLED_UPGRADE, world.store, str(statements)])
    assert killed.returncode == -signal.SIGKILL
    with closing(sqlite3.connect(world.store)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
    alike(world.calls(), before["calls"])


def test_the_store_is_not_upgraded_under_a_daemon_that_still_runs(world, before):
    class OldStore:
        path = world.store

    with pulse.only_daemon(OldStore):
        assert "restart the daemon" in world.run("report", status=3).stderr
    assert world.report()["totals"]["calls"]
