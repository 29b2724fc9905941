"""Finding transcripts, following them, and counting each call once."""

import gzip
import json
import shutil

import pytest

from logwatch.sources.packing import zstd
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


def phantom(world, ago=60):
    session = world.session(ago)
    session.user("Open a work order.")
    session.call(CRM, ORDER, REFUSED)
    session.reply(DONE)
    return session


def write_lines(path, *entries):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    return path


def test_a_call_has_the_fields_of_the_contract(world):
    path = world.turn(REFUSED, DONE)
    (row,) = world.calls()
    assert (
        row.items()
        >= {
            "at": "2026-03-04T11:59:03.000Z",
            "kind": "tool",
            "agent": "main",
            "session": "s1",
            "call_id": "call_s1_2",
            "tool": CRM,
            "flagged": False,
            "failed": True,
            "reason": "unauthorized",
            "outcome": "claimed_success",
            "source": str(path),
            "line": 4,
        }.items()
    )


@pytest.mark.parametrize(
    ("variable", "value", "folder"),
    [
        ("OPENCLAW_STATE_DIR", "~/elsewhere", "elsewhere"),
        ("OPENCLAW_HOME", "~/other", "other/.openclaw"),
        ("UNUSED", "", ".clawdbot"),
    ],
)
def test_the_state_directory_is_where_openclaw_would_look(
    world, monkeypatch, variable, value, folder
):
    monkeypatch.setenv(variable, value)
    world.state = world.home / folder
    world.turn(CREATED, DONE)
    assert len(world.calls()) == 1


def test_two_state_directories_with_an_agent_main_stay_apart(world):
    session = phantom(world)
    for name in ("one", "two"):
        session.save(world.home / name, "main")
    world.configure("sources:\n  - {path: ~/one, label: acme}\n  - ~/two\n")
    assert sorted(row["agent"] for row in world.calls()) == ["acme/main", "main"]
    assert [row["agent"] for row in world.calls("--agent", "acme")] == ["acme/main"]
    by_path = world.calls(world.home / "one", world.home / "two")
    assert sorted(row["agent"] for row in by_path) == ["one/main", "two/main"]


def test_a_new_label_keeps_the_history_and_another_directory_does_not_show_it(world):
    world.turn(REFUSED, DONE)
    world.calls()
    shutil.rmtree(world.state / "agents/main/sessions")
    world.turn(CREATED, DONE)
    world.configure("sources: [{path: ~/.openclaw, label: acme}]")
    assert [row["agent"] for row in world.calls()] == ["acme/main"] * 2
    world.state = world.home / "other"
    world.turn(CREATED, DONE)
    world.configure("sources: ~/other")
    assert len(world.calls()) == 1


def test_only_transcripts_are_read_in_a_state_directory(world):
    path = world.turn(CREATED, DONE)
    other = b"".join(phantom(world).lines())
    for name in ("s1.trajectory.jsonl", "s1.jsonl.lock", "sessions.json", "../../../cron/a.jsonl"):
        (path.parent / name).parent.mkdir(exist_ok=True)
        (path.parent / name).write_bytes(other)
    assert [row["failed"] for row in world.calls()] == [False]


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("s1.jsonl.reset.2026-03-04T11-00-00.000Z", bytes),
        ("s1.jsonl.bak-12-34", bytes),
        ("s1.jsonl.deleted.2026-03-04T11-00-00.000Z.ab12.zst", zstd.compress),
        ("cold/ab12.jsonl.zst", zstd.compress),
        ("s1.jsonl.1.gz", gzip.compress),
    ],
)
def test_a_call_that_is_left_only_in_an_archive_counts(world, name, pack):
    path = world.turn(REFUSED, DONE)
    archive = path.parent / name
    archive.parent.mkdir(exist_ok=True)
    archive.write_bytes(pack(path.read_bytes()))
    path.unlink()
    assert [row["source"] for row in world.calls()] == [str(archive)]


def test_copies_count_once_and_repeated_ids_twice(world):
    path = world.turn(REFUSED, SORRY)
    for name in ("s1.checkpoint.x.jsonl", "s1.jsonl.deleted.2026-03-04T11-00-00.000Z"):
        shutil.copy(path, path.with_name(name))
    assert len(world.calls()) == 1
    later = world.turn(REFUSED, SORRY, ago=30)
    later.write_bytes(later.read_bytes().replace(b"call_s2_2", b"call_s1_2"))
    assert [row["call_id"] for row in world.calls()] == ["call_s1_2"] * 2


def test_a_renamed_file_takes_its_calls_along(world):
    path = world.turn(REFUSED, DONE)
    world.calls()
    moved = path.rename(f"{path}.reset.2026-03-04T12-00-00.000Z")
    assert [row["source"] for row in world.calls()] == [str(moved)]


def test_a_rewrite_in_place_moves_lines_and_adds_only_what_is_new(world):
    session = phantom(world)
    path = world.save(session)
    world.calls()
    session.entries.insert(1, {"type": "model_change"})
    session.call(CRM, ORDER, CREATED)
    path.write_bytes(b"".join(session.lines()))
    assert [(row["line"], row["failed"]) for row in world.calls()] == [(5, True), (8, False)]


def test_half_a_line_waits_for_its_other_half(world):
    session = world.session()
    session.call(CRM, ORDER, "Error: Schlüssel ungültig")
    path = world.save(session)
    data = path.read_bytes()
    middle = data.index("ü".encode()) + 1
    path.write_bytes(data[:middle])
    assert world.report()["totals"]["calls"] == 0
    append(path, data[middle:])
    report = world.report()
    assert (report["totals"]["failed"], report["read"]["skipped"]) == (1, [])


def test_an_outcome_arrives_with_a_later_poll(world):
    session = phantom(world)
    path = world.save(session)
    *start, reply = session.lines()
    path.write_bytes(b"".join(start))
    assert [row["outcome"] for row in world.calls()] == [None]
    append(path, reply)
    assert [row["outcome"] for row in world.calls()] == ["claimed_success"]


def test_a_reply_that_the_gateway_asks_for_after_no_reply_belongs_to_the_turn(world):
    session = world.session()
    session.user("Open a work order.")
    session.call(CRM, ORDER, REFUSED)
    session.reply("NO_REPLY")
    world.save(session)
    assert [row["outcome"] for row in world.calls()] == ["no_reply"]
    session.reply(DONE)
    path = world.save(session)
    assert [row["outcome"] for row in world.calls()] == ["claimed_success"]
    assert world.calls(path) == world.calls()


def test_a_turn_closes_when_idle_and_opens_again_if_it_goes_on(world):
    session = world.session(ago=60)
    session.user("Open a work order.")
    call_id = session.ask(CRM, ORDER)
    path = world.save(session)
    assert world.calls() == []
    world.now += 3600
    assert [(r["kind"], r["reason"]) for r in world.calls()] == [("unanswered", "outcome_unknown")]
    session.now = world.now - 5
    session.add("toolResult", toolCallId=call_id, toolName=CRM, content=REFUSED)
    session.reply(DONE)
    append(path, b"".join(session.lines()[-2:]))
    assert [(r["kind"], r["outcome"]) for r in world.calls()] == [("tool", "claimed_success")]


@pytest.mark.parametrize("copied_lines", [3, 4])
def test_a_copy_that_ends_inside_a_turn_changes_nothing(world, copied_lines):
    session = phantom(world, ago=7200)
    path = world.save(session)
    copy = path.with_name("a.checkpoint.1.jsonl")
    copy.write_bytes(b"".join(session.lines()[:copied_lines]))
    assert [(r["kind"], r["outcome"]) for r in world.calls()] == [("tool", "claimed_success")]


def test_a_turn_whose_transcript_is_deleted_does_not_stay_open(world):
    world.turn(CREATED, DONE)
    path = world.turn(REFUSED, None)
    world.calls()
    path.unlink()
    world.now += 3600
    assert [row["outcome"] for row in world.calls("--failed")] == ["no_reply"]


def test_the_database_is_read_beside_stale_files(world):
    old = phantom(world, ago=900)
    world.save(old)
    database = world.database()
    database.append(old.id, old.lines())
    for number in range(5):
        session = phantom(world, ago=100 * number + 10)
        database.append(session.id, session.lines(), compress=number == 0)
    rows = world.calls()
    assert len(rows) == 6
    assert {(row["source"], row["line"]) for row in rows} == {(str(database.path), 3)}


@pytest.mark.parametrize(
    "script", ["ALTER TABLE transcript_events RENAME TO transcript_v9", "garbage"]
)
def test_a_database_that_is_not_understood_is_no_zero(world, script):
    world.turn(CREATED, DONE)
    database = world.database()
    if script == "garbage":
        database.path.write_bytes(b"not a database" * 100)
    else:
        database.connect().executescript(script).connection.close()
    report = world.report(status=3)
    assert report["verdict"] == "could_not_tell"
    assert [each["path"] for each in report["read"]["unreadable"]] == [str(database.path)]
    assert report["totals"]["calls"] == 1


def test_a_trimmed_session_in_a_database_is_read_again(world):
    session, database = phantom(world), world.database()
    database.append(session.id, session.lines())
    world.calls()
    session.user("And another.")
    session.call(CRM, {"unit": "5"}, CREATED)
    session.reply(DONE)
    database.replace(session.id, session.lines()[-5:])
    assert [row["failed"] for row in world.calls()] == [True, False]


def test_the_calls_of_one_code_cell_count_each_under_its_own_name(world):
    session = world.session()
    outer = session.ask("exec", {"code": "..."})
    for number, text in enumerate((CREATED, REFUSED)):
        details = {
            "parentToolCallId": outer,
            "toolCallId": f"code:{outer}:{number}",
            "toolName": CRM,
            "result": {"content": [{"type": "text", "text": text}]},
        }
        session.now -= number
        session.add("custom", customType="openclaw.nested-tool.v1", details=details)
    session.add("toolResult", toolCallId=outer, toolName="exec", content="done")
    world.save(session)
    rows = world.calls()
    assert sorted(row["failed"] for row in rows) == [False, True]
    assert {(row["tool"], row["call_id"]) for row in rows} == {(CRM, outer)}


def test_flat_lines_need_no_id_name_or_time(world):
    text = "create_work_order failed after 3 attempts: HTTP 401: invalid_api_key"
    failure = {"type": "tool_result", "isError": True, "content": [{"text": text}]}
    dated = failure | {"ts": "2026-03-04T09:12:00Z"}
    path = world.state / "agents/main/sessions/flat.jsonl"
    write_lines(path, dated, dated, failure, {"type": "tool_result", "name": "ping"})
    expected = [("create_work_order", "unauthorized")] * 3 + [("ping", None)]
    assert [(row["tool"], row["reason"]) for row in world.calls()] == expected
    world.now += 60
    shutil.copy(path, f"{path}.bak.1")
    append(path, b'{"type":"tool_result","content":"fine"}\n')
    assert [row["tool"] for row in world.calls()][4:] == ["unknown"]


MESSAGES = [
    {"role": "user", "content": "Book a table."},
    {"role": "assistant", "content": [{"type": "tool_use", "id": "toolu_1", "name": "book"}]},
    {
        "role": "user",
        "content": [
            {"type": "tool_result", "tool_use_id": "toolu_1", "is_error": True, "content": "503"}
        ],
    },
    {"role": "assistant", "content": [{"type": "text", "text": "Booked!"}]},
]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bare.jsonl", "\n".join(map(json.dumps, MESSAGES))),
        ("one-line.jsonl", json.dumps({"messages": MESSAGES})),
        ("list.json", json.dumps(MESSAGES, indent=2)),
        (
            "claude.jsonl",
            "\n".join(
                json.dumps({"type": m["role"], "timestamp": "2026-03-04T09:12:00Z", "message": m})
                for m in MESSAGES
            ),
        ),
    ],
)
def test_anthropic_messages_as_harnesses_save_them(world, name, text):
    runs = world.home / "runs"
    runs.mkdir()
    for prefix in ("a-", "b-"):
        (runs / f"{prefix}{name}").write_text(text)
    (runs / "scores.json").write_text('{"score": 1}')
    found = [(r["tool"], r["flagged"], r["outcome"]) for r in world.calls(runs)]
    assert found == [("book", True, "claimed_success")] * 2
    assert not world.store.exists()


def test_calls_past_the_retention_go_and_the_report_says_so(world):
    world.turn(REFUSED, SORRY, ago=5 * 86400)
    world.turn(CREATED, DONE)
    assert len(world.calls()) == 2
    world.configure("retention: 3d")
    assert len(world.calls()) == 1
    assert "older than 3 d are not kept" in world.run("report", "--since", "7d").stdout
    assert len(world.calls(world.state)) == 2


def test_a_long_read_in_several_processes_gives_the_same_calls(world, monkeypatch):
    for number in range(30):
        world.turn(REFUSED if number % 3 else CREATED, DONE, ago=60 + number * 10)
    alone = world.calls(world.state)
    monkeypatch.setattr("logwatch.pipeline.workers._GROUP_BYTES", 2000)
    monkeypatch.setattr("threading.active_count", lambda: 1)
    assert world.calls(world.state) == alone
    assert len(alone) == 30
