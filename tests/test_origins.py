"""Each call knows its conversation, and who or what began its turn."""

import json

import pytest

import logwatch
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED

WHO = ("sender", "channel", "job")
NOTE = "Conversation info{}\n```json\n{}\n```\n\nOpen a work order."


def asked(world, text, **more):
    session = world.session()
    session.add("user", content=text, **more)
    session.call(CRM, ORDER, CREATED)
    session.reply(DONE)
    return session


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ("[cron:7c1d-2a90 rent [eu] check] Go.", (None, None, "rent [eu] check")),
        ("[Sat 2026-01-03 07:05 UTC] [cron:7c1d] Go.", (None, None, "7c1d")),
        ("[OpenClaw heartbeat poll]", (None, None, "heartbeat")),
        ("System: [07:00] Exec done\n\nRead HEARTBEAT.md if it exists.", (None, None, "heartbeat")),
        (
            "[Telegram Dana id:1001 +5m Sat 2026-01-03 10:00 UTC] Hi",
            ("Dana (1001)", "telegram", None),
        ),
        ("[Slack #ops 2026-01-03 10:00 UTC] Eli (U07): Hi", ("Eli (U07)", "slack", None)),
        (
            NOTE.format(" (untrusted metadata):", '{"sender_id":"1001","sender":"Dana"}'),
            ("Dana (1001)", None, None),
        ),
        (
            NOTE.format(": ⟦openclaw:ctx⟧", '{"chat_id":"signal:7","sender":{"id":"7"}}'),
            ("7", "signal", None),
        ),
        ("Why did [cron:7c1d rent] fail?", (None, None, None)),
    ],
)
def test_the_start_of_a_request_tells_who_or_what_asked(world, text, who):
    world.save(asked(world, text))
    (row,) = world.calls()
    assert tuple(row[name] for name in WHO) == who


def test_two_people_in_one_session_are_told_apart(world):
    session = world.session()
    for id, name in ((1001, "Dana"), (1002, "Eli")):
        facts = {"senderId": id, "senderName": name, "transport": {"channel": "telegram"}}
        session.add("user", content="[cron:1 fake] Hi", __openclaw=facts)
        session.call(CRM, ORDER, CREATED)
    world.database().append(session.id, session.lines())
    assert [tuple(row[name] for name in WHO) for row in world.calls()] == [
        ("Dana (1001)", "telegram", None),
        ("Eli (1002)", "telegram", None),
    ]


def test_the_index_of_a_jsonl_release_names_the_conversation_and_the_parent(world):
    group, child, run = sessions = [asked(world, "Hi") for _ in range(3)]
    index = {
        "agent:main:whatsapp:group:12@g.us": {"sessionId": "old", "sessionFile": "/x/s1.jsonl"},
        "agent:main:subagent:9": {"sessionId": child.id, "spawnedBy": "agent:main:main"},
        f"agent:main:cron:7:run:{run.id}": {"sessionId": run.id},
    }
    for session in sessions:
        world.save(session).with_name("sessions.json").write_text(json.dumps(index))
    assert {
        r["session"]: (r["conversation"], r["channel"], r["parent"]) for r in world.calls()
    } == {
        group.id: ("agent:main:whatsapp:group:12@g.us", "whatsapp", None),
        child.id: ("agent:main:subagent:9", None, "agent:main:main"),
        run.id: ("agent:main:cron:7", None, None),
    }


def test_a_damaged_index_costs_no_call(world):
    world.save(asked(world, "Hi")).with_name("sessions.json").write_text('{"agent:')
    assert [row["conversation"] for row in world.calls()] == [None]


def model_failures(world, session):
    world.save(session)
    world.now += 3600
    return [row["message"] for row in world.calls("--kind", "model")]


def test_an_empty_reply_is_a_failed_request(world):
    session = world.session()
    for content in ([], [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": " "}]):
        session.user("Hello?")
        session.assistant(content, "stop")
    assert model_failures(world, session) == ["The model returned an empty reply."] * 2


@pytest.mark.parametrize(
    "nudge", [None, "The previous attempt did not produce a user-visible answer."]
)
def test_an_empty_reply_that_is_retried_with_success_is_none(world, nudge):
    session = world.session()
    session.user("Hello?")
    session.assistant([], "stop")
    world.save(session)
    assert world.calls() == []
    if nudge:
        session.user(nudge)
    session.reply("Hello.")
    assert model_failures(world, session) == []


def test_a_silence_that_is_meant_is_no_failure(world):
    session = world.session()
    session.user("Thanks.")
    session.reply("NO_REPLY")
    session.assistant([], "stop")
    for request, tool in (("Hi", "message"), ("[cron:7 sync] Go.", CRM)):
        session.user(request)
        session.call(tool, {}, '{"ok":true}')
        session.assistant([], "stop")
    session.user("[OpenClaw heartbeat poll]")
    session.assistant([], "stop")
    assert model_failures(world, session) == []


def test_a_wrapped_call_lasts_from_its_start_to_its_end_and_answers_a_copy(world):
    session = world.session(ago=7200)
    session.user("Open a work order.")
    outer = session.ask("tool_call", {"id": CRM, "args": ORDER})
    path = world.save(session)
    path.rename(f"{path}.bak.1")
    start = round(session.now * 1000) + 1000
    record = {"parentToolCallId": outer, "toolCallId": "inner", "toolName": CRM}
    record |= {"result": {"content": REFUSED}, "startedAt": start, "timestamp": start + 3013}
    session.add("custom", customType="openclaw.nested-tool.v1", details=record)
    world.save(session)
    assert [(row["kind"], row["duration_ms"]) for row in world.calls()] == [("tool", 3013)]


@pytest.mark.parametrize(
    ("option", "value", "expected"),
    [
        ("sender", "dana", ["Dana (1001)"]),
        ("sender", "1002", ["Eli (1002)"]),
        ("sender", "Eli (1002)", ["Eli (1002)"]),
        ("channel", "telegram", ["Dana (1001)", "Eli (1002)"]),
        ("conversation", "agent:main:main", ["Dana (1001)", "Eli (1002)"]),
        ("job", "work-*", ["work-orders"]),
    ],
)
def test_calls_can_be_chosen_by_who_asked(world, option, value, expected):
    world.unpack("2026.9.6-records")
    assert [row["job"] or row["sender"] for row in world.calls(f"--{option}", value)] == expected
    frame = logwatch.load_calls(since="all", now=world.now, **{option: value})
    assert len(frame) == len(expected)
    assert expected[0] in world.run("calls", f"--{option}", value).stdout


def test_work_can_be_listed_and_closed_by_who_asked(world):
    world.unpack("2026.9.6-records")

    def askers(*filters):
        rows = json.loads(world.run("redo", "--format", "json", *filters).stdout)
        return [row["job"] or row["sender"] for row in rows]

    before = askers()
    assert askers("--sender", "Dana") == ["Dana (1001)"]
    world.run("redo", "--done", "--sender", "Dana")
    assert askers() == [each for each in before if each != "Dana (1001)"]
    assert "did you mean 'work-orders'" in world.run("redo", "--job", "work-order").stderr
    (row,) = world.calls("--sender", "Dana")
    shown = world.run("show", row["id"]).stdout
    assert "Dana (1001) on telegram" in shown
    assert "agent:main:main" in shown
