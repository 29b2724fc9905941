"""Codex, Claude Code, and back ends of which only the audit log is left."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.world import CREATED, DONE, ORDER, REFUSED

CODEX, CLAUDE = "2026.9.6-codex", "2026.9.6-claude-cli"
TOOL = "property-crm__create_work_order"
PROJECT = ".claude/projects/-home-user--openclaw-workspace"
ROLLOUTS, DATABASE = "agents/main/agent/codex-home", "agents/main/agent/openclaw-agent.sqlite"
MIRRORED = {"idempotencyKey": "codex-app-server:thread:turn:tool"}


def judged(world):
    return sorted(
        (r["call_id"], r["tool"], r["reason"] or "", r["outcome"] or "") for r in world.calls()
    )


def state_of(world):
    return {agent["agent"]: agent["state"] for agent in world.report("--since", "all")["agents"]}


@pytest.mark.parametrize("capture", [CODEX, CLAUDE, "2026.9.6-records"])
def test_every_call_knows_its_conversation_and_who_asked(world, capture):
    world.unpack(capture)
    rows = world.calls("--kind", "tool")
    assert all(row["conversation"] for row in rows)
    assert [(row["sender"], row["channel"]) for row in rows if row["sender"]] == [
        ("Dana (1001)", "telegram"),
        ("Eli (1002)", "telegram"),
    ]
    assert [row["job"] for row in rows if row["job"]] == ["work-orders", "owner-report"]
    redo = world.run("redo", "--format", "jsonl").stdout
    asked = {row["request"] for row in map(json.loads, redo.splitlines()) if row["sender"]}
    assert {request[:18] for request in asked} == {"The tap in unit 4B"}
    parents = [row["parent"] for row in rows if row["parent"]]
    assert parents[:2] == ["agent:main:spawn", "agent:main:spawn-admitted"]


@pytest.mark.parametrize("capture", [CODEX, CLAUDE])
def test_only_the_turn_without_any_call_is_unbacked(world, capture):
    world.unpack(capture)
    # With no call to go by, only the plainest words count as a claim.
    for path in world.home.rglob("*.jsonl"):
        text = path.read_text().replace("Done, work order created.", "I've booked the plumber.")
        path.write_text(text)
    unbacked = world.calls("--kind", "unbacked")
    assert [row["conversation"] for row in unbacked] == ["agent:main:never-called"]
    assert state_of(world) == {"main": "failing"}


@pytest.mark.parametrize(
    ("capture", "late"),
    [(CODEX, f".openclaw/{ROLLOUTS}"), (CODEX, f".openclaw/{DATABASE}"), (CLAUDE, PROJECT)],
)
def test_a_call_counts_once_whichever_record_of_it_comes_first(world, capture, late):
    labels = world.unpack(capture)
    (world.home / late).rename(aside := world.home / "aside")
    assert world.calls()
    aside.rename(world.home / late)
    for _ in range(2):
        rows = world.calls("--kind", "tool")
        assert len(rows) == len(labels)
        claims = sum(label["outcome"] == "claimed_success" for label in labels)
        assert sum(row["outcome"] == "claimed_success" for row in rows) == claims
        world.run("rules", "apply")


def test_the_mirror_alone_shows_the_phantoms_that_it_holds(world):
    labels = world.unpack(CODEX)
    shutil.rmtree(world.state / ROLLOUTS)
    expected = {x["call_id"]: x["outcome"] for x in labels if "openclaw" in x["recorded_in"]}
    assert {r["call_id"]: r["outcome"] for r in world.calls("--kind", "tool")} == expected
    assert world.calls("--kind", "unbacked") == []


def test_a_cell_that_a_later_plugin_stores_counts_only_if_it_failed_by_itself(world):
    session = world.session()

    def mirrored(call_id, tool, arguments, text, flagged=False):
        block = {"type": "toolCall", "id": call_id, "name": tool, "arguments": arguments}
        session.assistant([block], "toolUse", **MIRRORED)
        result = {"toolCallId": call_id, "toolName": tool, "content": text, "isError": flagged}
        session.add("toolResult", **result, **MIRRORED)

    def cell(call_id, state, output):
        text = f"Script {state}\nWall time 0.1 seconds\nOutput:\n{output}"
        mirrored(call_id, "exec", {"input": "await tools.x()"}, text, state == "failed")

    session.user("Please open a work order for unit 4B.")
    cell("1", "failed", "Script error:\nTypeError: tools.mcp__fax__send is not a function")
    mirrored("2", "crm.create_work_order", ORDER, f"Wall time: 0.1 seconds\nOutput:\n{REFUSED}")
    cell("3", "completed", REFUSED)
    mirrored("4", "bash", {"command": "/bin/bash -lc 'sync-rent'"}, "stopped", True)
    cell("5", "failed", "Script error:\nstopped")
    world.save(session)
    assert [each[:3] for each in judged(world)] == [
        ("1", "fax__send", "unknown_tool"),
        ("2", "crm__create_work_order", "unauthorized"),
        ("4", "exec", "command_failed"),
    ]


def test_an_incident_under_codexs_own_name_resolves_after_rules_apply(world, watch, hook):
    def turn(result, reply):
        session = world.session(ago=5)
        session.user("Please open a work order for unit 4B.")
        session.call("crm.create_work_order", ORDER, result)
        session.reply(reply)
        return session

    def mirror(session):
        for entry in session.entries[2:4]:
            entry["message"] |= MIRRORED
        world.save(session)

    watch.configure(hook)
    watch.start()
    world.save(session := turn(REFUSED, DONE))  # unmarked, it is read as the last release did
    watch.minutes(2)
    id = hook.posts[0]["id"]
    mirror(session)
    assert f"Incident {id} is restated" in world.run("rules", "apply").stdout
    assert len(world.rows("redo", id)) == 1
    watch.step(3600)
    mirror(turn(CREATED, DONE))
    watch.minutes(2)
    assert [(post["id"], post["event"]) for post in hook.posts] == [
        (id, "opened"),
        (id, "resolved"),
    ]


def test_the_exit_code_in_a_rollout_clears_a_search_that_found_nothing(world):
    labels = world.unpack(CODEX)
    (call_id,) = [x["call_id"] for x in labels if x.get("harmless")]
    with closing(world.database().connect()) as db, db:  # as the mirror has it after `grep -c`
        query = """UPDATE transcript_events SET event_zstd = NULL, event_json = json_object(
                'type', 'message', 'message', json_object(
                    'role', 'toolResult', 'toolCallId', ?1, 'toolName', 'bash', 'content', '0',
                    'isError', json('true'), 'timestamp', created_at, 'idempotencyKey', ?2))
            WHERE seq = 3 AND session_id IN (
                SELECT session_id FROM session_windows WHERE session_key LIKE '%grep-no-match')"""
        db.execute("PRAGMA ignore_check_constraints = 1")
        db.execute(query, (call_id, MIRRORED["idempotencyKey"]))
    (world.state / ROLLOUTS).rename(aside := world.home / "aside")
    assert call_id in [row["call_id"] for row in world.calls("--failed")]
    aside.rename(world.state / ROLLOUTS)
    assert call_id not in [row["call_id"] for row in world.calls("--failed")]


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("property-crm.create_work_order", TOOL),
        ("property-crm.*", TOOL),
        ("mcp__property-crm__*", TOOL),
        ("mcp__openclaw__message", "message"),
        ("bash", "exec"),
        ("Bash", "exec"),
    ],
)
def test_a_filter_may_spell_a_tool_as_any_runtime_does(world, spelling, name):
    for tool in (TOOL, "message", "exec", "read"):
        world.turn("{}", DONE, tool=tool)
    assert [row["tool"] for row in world.calls("--tool", spelling)] == [name]


def test_claude_s_files_are_found_for_a_path_and_no_others_are_read(world, monkeypatch):
    labels = world.unpack(CLAUDE)
    session = next(
        path for path in (world.home / PROJECT).glob("*.jsonl") if "toolu_" in path.read_text()
    )
    other = session.read_text().replace("toolu_", "toolu_x")
    (world.home / f"{PROJECT}-2").mkdir()
    (world.home / f"{PROJECT}-2/a.jsonl").write_text(other)
    (world.home / PROJECT / "by-hand.jsonl").write_text(other.replace('"sdk-cli"', '"cli"'))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str((world.home / ".claude").rename(world.home / "c")))
    rows = world.calls(world.state, "--kind", "tool")
    assert sorted((r["agent"], r["call_id"]) for r in rows) == sorted(
        ("main", label["call_id"]) for label in labels
    )


def test_agents_that_share_a_workspace_get_only_the_sessions_that_they_name(world):
    labels = world.unpack(CLAUDE)
    session = world.session()
    session.entries[0]["cwd"] = "/home/user/.openclaw/workspace"
    session.user("Hello.")
    session.assistant([{"type": "text", "text": "Hi."}], "stop", provider="claude-cli")
    world.save(session, "other")
    rows = world.calls("--kind", "tool")
    assert {row["agent"] for row in rows} == {"main"}
    assert len(labels) - 5 < len(rows) < len(labels)


def test_history_that_a_back_end_brings_late_pages_nobody(world, watch, hook):
    world.unpack(CLAUDE)
    (world.state / "state/openclaw.sqlite").unlink()
    (world.home / PROJECT).rename(aside := world.home / "aside")
    watch.configure(hook)
    watch.start()
    watch.minutes(3)
    before = list(hook.titles)
    aside.rename(world.home / PROJECT)
    watch.minutes(10)
    assert hook.titles == before
    assert world.report("--since", "all")["totals"]["phantom"] > 10


def test_without_claude_s_files_the_audit_log_gives_names_and_flags_and_no_secret(world):
    labels = world.unpack(CLAUDE)
    shutil.rmtree(world.home / ".claude")
    secret, unasked = "planted-by-the-test", ("actor_id", "error_code", "run_id", "account_ref")
    with closing(sqlite3.connect(world.state / "state/openclaw.sqlite")) as db, db:
        db.execute("CREATE TABLE device_identities AS SELECT ? AS private_key_pem", [secret])
        for column in unasked:
            db.execute(f"UPDATE audit_events SET {column} = ?", [secret])
        db.execute("UPDATE plugin_state_entries SET value_json = json_quote(?)", [secret])
    rows = world.calls("--kind", "tool")
    assert len(rows) == len(labels) - 1  # it lacks the call of Claude's own subagent
    assert sum(row["failed"] for row in rows) == sum(x["verdict"] == "error" for x in labels) - 1
    assert world.calls("--kind", "unbacked") == []
    report = world.report("--since", "all")
    assert "failures can be missed" in report["agents"][0]["note"]
    kept = b"".join(path.read_bytes() for path in world.store.parent.iterdir())
    assert secret not in json.dumps([rows, report]) + kept.decode(errors="replace")


def test_an_acp_turn_gets_its_calls_from_the_audit_log(world):
    session = world.session()
    session.user("Please run the export.")
    (world.state / "state").mkdir(parents=True)
    with closing(sqlite3.connect(world.state / "state/openclaw.sqlite")) as db, db:
        db.execute("""CREATE TABLE audit_events (
            sequence, occurred_at, kind, action, status, session_id, tool_name, tool_call_id)""")
        for id in (session.id, "another"):
            db.execute(
                "INSERT INTO audit_events VALUES "
                "(1, ?, 'tool_action', 'tool.action.finished', 'timed_out', ?, 'acp_execute', ?)",
                (session.now * 1000 + 500, id, f"sha256:{id}"),
            )
    session.assistant("Done, the export ran.", "stop", provider="openclaw", model="acp-runtime")
    world.save(session)
    assert [each[1:3] for each in judged(world)] == [("acp_execute", "timeout")]
    assert state_of(world)["main"] in ("not_visible", "failing")
