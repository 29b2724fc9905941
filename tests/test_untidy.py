"""Files as crashes, editors and other programs leave them, and input past the limits."""

import json
import re
import resource
import subprocess
import sys
import time

import pytest

from logwatch.sources.packing import zstd
from tests.test_reading import append, phantom
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED


def spaced_and_reordered(data):
    lines = (json.dumps(json.loads(line), sort_keys=True) for line in data.splitlines())
    return "\n".join(lines).encode()


@pytest.mark.parametrize(
    "untidy",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n  \n"),
        lambda data: data.rstrip(),
        spaced_and_reordered,
        lambda data: data.replace(b"invalid_api_key", b"invalid_api_key \\ud83d"),
        lambda data: data.replace(b"work order.", b"caf\xe9."),
        lambda data: data.replace(b"\n", b"\n\0\0\0\0"),
        lambda data: data.replace(b'"isError":false', b'"isError":null,"details":[1]'),
        lambda data: re.sub(rb'"timestamp":(\d+)000', rb'"timestamp":\1', data),
        lambda data: re.sub(rb'"timestamp":(\d+)', rb'"timestamp":"\1000"', data),
        lambda data: re.sub(
            rb"T11(:[\d:.]+)Z", rb"T13\1+02:00", re.sub(rb',"timestamp":\d+', b"", data)
        ),
    ],
)
def test_an_untidy_file_gives_what_a_clean_one_does(world, untidy):
    path = world.save(phantom(world))
    fields = ("at", "call_id", "tool", "flagged", "reason", "outcome")
    clean = [[row[field] for field in fields] for row in world.calls(path)]
    path.write_bytes(untidy(path.read_bytes()))
    assert [[row[field] for field in fields] for row in world.calls()] == clean
    assert world.report()["read"]["skipped"] == []


@pytest.mark.parametrize("stamp", ["null", '"soon"', "4102444800000", "0"])
def test_a_call_without_a_believable_time_is_dated_by_its_file_once(world, stamp):
    path = world.save(phantom(world))
    data = re.sub(rb'"timestamp":[^,}]+', f'"timestamp":{stamp}'.encode(), path.read_bytes())
    path.write_bytes(data)
    assert world.report()["totals"]["phantom"] == 1
    world.now += 600
    path.with_name("s1.jsonl.bak.1").write_bytes(data)
    assert [row["at"] for row in world.calls()] == ["2026-03-04T12:00:00.000Z"]


@pytest.mark.parametrize(
    "line",
    [
        b'{"type":"message","mess',
        b'{"type":"message","message":"hello"}',
        b'{"type":"message","message":{"role":"toolOutcome"}}',
        b"[" * 5000 + b"]" * 5000,
    ],
)
def test_a_bad_line_is_counted_once_and_the_rest_is_read(world, line):
    session = phantom(world)
    path, lines = world.save(session), session.lines()
    path.write_bytes(b"".join([*lines[:2], line + b"\n", *lines[2:4]]))
    world.report()
    append(path, lines[4])
    result = world.run("report")
    assert "1 request to redo" in result.stdout
    assert "1 unreadable entry" in result.stdout
    assert f"skipped {path}:3: " in result.stderr


@pytest.mark.parametrize(
    "untidy", [lambda data: data.decode().encode("utf-16"), lambda _: b'{"event":"tool.end"}\n']
)
def test_a_file_that_is_not_understood_at_all_is_unreadable(world, untidy):
    path = world.save(phantom(world))
    path.write_bytes(untidy(path.read_bytes()))
    assert "UTF-8 with one JSON entry per line" in world.run("report", status=3).stderr


@pytest.mark.parametrize("damage", ["x'00ff'", "substr(event_zstd, 1, length(event_zstd) - 5)"])
def test_a_damaged_archive_or_row_is_named(world, damage):
    path = world.turn(CREATED, DONE)
    archive = path.with_name("old.jsonl.deleted.1.zst")
    archive.write_bytes(zstd.compress(path.read_bytes())[:-20])
    database = world.database()
    database.append("d", phantom(world).lines(), compress=True)
    with database.connect() as db:
        db.execute(f"UPDATE transcript_events SET event_zstd = {damage} WHERE seq = 1")
    read = world.report(status=3)["read"]
    assert [each["path"] for each in read["unreadable"]] == [str(archive)]
    (skipped,) = read["skipped"]
    assert skipped["first"].startswith("1: damaged compression")


def capped(world, *arguments):
    """Runs the command in a process with 700 MB of address space and 60 s of processor time."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (700 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    command = [sys.executable, "-m", "logwatch", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)


def capped_report(world, status=0):
    done = capped(world, "report", "--since", "all", "--format", "json")
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def today(world):
    world.now = time.time()
    return world


@pytest.mark.parametrize("megabytes", [30, pytest.param(450, marks=pytest.mark.on_request)])
def test_a_huge_file_with_a_20_mb_line(today, megabytes):
    session = today.session(ago=86400)
    session.call("read", {"path": "dump"}, "x" * 20_000_000)
    path = today.save(session)
    filler = today.session()
    filler.user("y" * 10_000)
    for _ in range(megabytes - 20):
        append(path, filler.lines()[1] * 100)
    assert capped_report(today)["totals"]["calls"] == 1
    # If it read the old bytes again, it would stumble over these.
    with path.open("r+b") as file:
        file.seek(5000)
        file.write(b'"\n"')
    append(path, b"".join(phantom(today).lines()))
    report = capped_report(today)
    assert (report["totals"]["phantom"], report["read"]["skipped"]) == (1, [])


def test_a_line_past_the_limit_is_refused_and_counted(today):
    session = phantom(today)
    session.entries.insert(1, {"type": "custom", "data": "x" * (33 << 20)})
    today.save(session)
    report = capped_report(today)
    assert report["totals"]["phantom"] == 1
    assert report["read"]["skipped"][0]["first"] == "2: longer than 32 MiB"


@pytest.mark.parametrize("states_its_size", [True, False])
def test_compressed_bombs_are_refused(today, states_its_size):
    path = today.turn(REFUSED, DONE)
    options = {zstd.CompressionParameter.content_size_flag: states_its_size}
    bomb = zstd.compress(b"x" * (64 << 20), options=options)
    path.with_name("bomb.jsonl.zst").write_bytes(bomb * 100)
    database = today.database()
    database.append("d", phantom(today, ago=30).lines(), compress=True)
    with database.connect() as db:
        db.execute("UPDATE transcript_events SET event_zstd = ? WHERE seq = 0", [bomb])
    report = capped_report(today, status=3)
    assert report["totals"]["phantom"] == 2
    assert "more than 1 GiB" in report["read"]["unreadable"][0]["problem"]
    assert "32 MiB" in report["read"]["skipped"][0]["first"]


def test_invented_tool_names_are_cut_and_then_pooled(today):
    session = today.session(ago=20_000)
    session.call("x" * 100_000, {}, CREATED)
    for number in range(2500):
        session.call(f"tool{number}", {}, f"Tool tool{number} not found", flagged=True)
    today.save(session)
    report = capped_report(today)
    assert report["totals"]["calls"] == 2501
    assert "(other tools)" in report["notes"][0]
    assert max(len(row["tool"]) for row in today.calls()) == 128


def test_no_pattern_or_text_can_stall_a_read(today):
    today.rules(r"results: [{id: slow, match: '(\w+\s?)+$', reason: slow, failed: true}]")
    session = today.session(ago=20_000)
    for piece in ("a", " ", "<<A ", "'", "\\", "1.", "http://a@", "token ", "A=", "<a>", "`", "\n"):
        text = piece * 100_000 + "!"
        session.user(text)
        session.call("exec", {"command": text}, text, flagged=True)
        session.call(CRM, {**ORDER, "note": text}, text, flagged=True)
        session.reply(text)
    today.save(session)
    assert capped_report(today)["totals"]["failed"] == 24


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("#" * (2 << 20), "larger than 1 MiB"),
        ("[" * 100_000, "nest"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "too many",
        ),
        (f"results: [{{id: a, reason: b, match: {'x' * 3000}}}]", "longer than 2000"),
        ("results: [{id: a, reason: b, match: '(x{1000}){1000}'}]", "bad pattern"),
    ],
    ids=range(5),
)
def test_a_rule_file_past_the_limits_is_refused(world, text, complaint):
    world.rules(text)
    done = capped(world, "report")
    assert done.returncode == 2
    assert complaint in done.stderr
