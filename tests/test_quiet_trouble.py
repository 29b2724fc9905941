"""Trouble that leaves no failed call, and beside each kind its innocent twin."""

import pytest

from benchmarks.fleet.records import StateDatabase
from logwatch.times import DAY, HOUR, MINUTE
from tests.scenes import EXIT, LOOKUP, first_step, hours, replayed, shell, shown, told, turn
from tests.world import CRM, ORDER, REFUSED, SORRY

NO_CHAT = {"deliveryStatus": "not-delivered", "deliveryError": "send failed: chat not found"}


@pytest.fixture
def database(world):
    turn(world, LOOKUP)
    return StateDatabase(world.state)


def office(world, days, *calls, channels=("telegram",), agent="main"):
    """People write twice an hour from nine to five, and a job runs every six hours."""
    for hour in hours(world, 24 * days):
        start = world.now
        for _ in range(2 * (9 <= hour < 17)):
            for channel in channels:
                turn(world, *calls, channel=channel, agent=agent)
                world.now += 10
            world.now += 29 * MINUTE
        world.now = start
        if hour % 6 == 0:
            turn(world, job="sweep", agent=agent)


@pytest.fixture
def midnight(world):
    world.now += 12 * HOUR


def test_the_daemon_tells_of_the_first_missed_run_and_of_the_next_that_is_made(world, watch, hook):
    database = StateDatabase(world.state)
    database.run("brief", world.now - DAY, world.now + HOUR)
    watch.configure(hook)
    watch.start()
    watch.step(80 * MINUTE)
    assert hook.titles == []
    database.boot(world.now, "2026.9.6")
    watch.step(11 * MINUTE)
    watch.minutes(6)
    assert hook.titles == ["main: job brief has missed its run"]
    assert "Changed: a restart (13:20)" in hook.posts[0]["message"]
    database.job("brief", world.now, world.now + DAY, last_run=world.now - DAY - 97 * MINUTE)
    watch.step(HOUR)
    assert len(hook.titles) == 1
    database.run("brief", world.now, world.now + DAY)
    watch.minutes(2)
    assert hook.titles[1:] == ["main: job brief runs again"]


def test_a_stuck_scheduler_is_one_alert_however_many_jobs_it_has(world, database):
    for n in range(4):
        database.run(f"job-{n}", world.now - DAY, world.now + n * HOUR)
    for _ in hours(world, 7):
        turn(world, LOOKUP)
    assert told(world) == [("opened", "job job-0 has missed its run")]
    assert "3 other jobs too" in shown(world, "job-0")


@pytest.mark.parametrize("fate", ["disabled", "deleted", "weekly"])
def test_a_job_that_was_changed_on_purpose_is_neither_missed_nor_a_silence(world, fate):
    database = StateDatabase(world.state)
    for _ in hours(world, 72):
        turn(world, LOOKUP, job="sweep")
        database.run("sweep", world.now + 9, world.now + HOUR)
    if fate == "deleted":
        database.delete("sweep")
    else:
        database.job("sweep", world.now, world.now + 7 * DAY, enabled=fate == "weekly")
    world.now += 4 * DAY
    turn(world, LOOKUP)
    assert told(world, "info") == []


def test_a_job_that_is_not_on_record_may_move_to_another_hour(world):
    for day in range(12):
        for hour in hours(world, 24):
            if hour == (13 if day < 9 else 3):
                turn(world, LOOKUP, job="digest")
    assert [each for each in told(world) if "digest" in each[1]] == []


def test_a_job_that_openclaw_has_given_up_is_told_with_its_error(world, database):
    state = {"autoDisabled": {"reason": "consecutive-failures"}, "lastError": "no such script"}
    database.job("brief", world.now, None, state=state, enabled=False)
    world.now += HOUR
    assert "Error no such script" in shown(world, "job brief was disabled by OpenClaw")
    assert "openclaw cron enable" in first_step(world, "brief")


@pytest.mark.parametrize(
    ("detail", "cure"),
    [
        ({"error": "cron: job execution timed out", "errorReason": "timeout"}, "--timeout-seconds"),
        ({"error": "401 invalid x-api-key", "errorReason": "auth"}, "openclaw models auth"),
        ({"error": "command exited with code 2"}, "openclaw cron edit"),
    ],
)
def test_a_job_that_fails_every_night_is_told_by_the_second(world, database, detail, cure):
    for night in range(2):
        assert told(world) == []
        world.now += DAY * night
        database.run("backup", world.now + 9, world.now + DAY, "error", **detail)
    world.now += MINUTE
    assert cure in first_step(world, "job backup failing")
    world.now += DAY - MINUTE
    database.run("backup", world.now, world.now + DAY)
    assert [event for event, _ in told(world)] == ["opened", "resolved"]


def test_a_job_whose_model_fails_is_not_told_twice(world, database):
    for _ in range(4):
        turn(world, job="backup", error="404 model not found", reply=None)
        database.run("backup", world.now + 9, world.now + DAY, "error", error="model not found")
        world.now += DAY
    assert [event for event, _ in told(world)] == ["opened"]


def test_a_tool_that_fails_only_for_one_job_is_told_and_chat_does_not_resolve_it(world):
    for hour in hours(world, 72):
        if hour == 2:
            turn(
                world, (CRM, ORDER, "HTTP 400: unknown field 'ref'", True), job="sync", reply=SORRY
            )
        else:
            turn(world, (CRM, ORDER, '{"id":1}'))
    assert told(world) == [("opened", f"job sync: {CRM} failing (400 invalid input)")]


def test_a_file_that_a_job_misses_every_night_is_no_alarm(world):
    for _ in range(5):
        missing = "read", {"path": "memory/today.md"}, "ENOENT: no such file or directory", True
        turn(world, missing, LOOKUP, job="sweep")
        world.now += DAY
    assert told(world) == []


def test_one_channel_that_fails_the_deliveries_of_many_jobs_is_one_incident(world, database):
    for name in ("rent", "owners", "arrears"):
        world.now += HOUR
        database.run(name, world.now, world.now + DAY, **NO_CHAT)
    assert told(world) == [("opened", "job rent ran, but nothing was delivered (not found)")]
    assert "Error send failed: chat not found" in shown(world, "job rent and 2 others")
    for name in ("rent", "owners", "arrears"):
        assert len(told(world)) == 1
        world.now += HOUR
        database.run(name, world.now, world.now + DAY)
    assert told(world)[-1][0] == "resolved"


def test_a_job_that_fails_days_after_another_is_told_though_that_is_acknowledged(
    world, database, watch, hook
):
    watch.configure(hook)
    watch.start()
    for night in range(6):
        turn(world, LOOKUP)
        for name, fails in (("backup", True), ("invoices", night > 3)):
            detail = {"status": "error", "error": f"{name} exploded"} if fails else {}
            database.run(name, world.now, world.now + DAY, **detail)
        watch.minutes(2)
        if night == 1:
            world.run("ack", hook.posts[0]["id"])
        watch.step(DAY - 2 * MINUTE)
    assert [post["event"] for post in hook.posts] == ["opened", "spread"]
    assert "invoices" in hook.posts[1]["message"]


def test_replies_that_bounce_are_told_to_the_agent_that_wrote_them(world, database):
    for n in hours(world, 5):
        turn(world, channel="whatsapp", agent="shop")
        if n < 14:
            database.bounce(world.now + 3)
        elif n == 14:
            assert "channels status" in first_step(world, "replies on whatsapp not delivered")
    assert [(e["event"], e["severity"], e["agents"]) for e in replayed(world, "info")] == [
        ("opened", "info", ["shop"]),
        ("escalated", "warning", ["shop"]),
        ("resolved", "warning", ["shop"]),
    ]


def test_a_server_that_drops_out_of_use_is_told_but_not_one_used_in_bursts(world, midnight):
    office(world, 3, LOOKUP, ("tax__get_form", {}, "{}"))
    office(world, 5, LOOKUP)
    office(world, 2)
    assert told(world) == [("opened", "crm no longer used")]
    assert "openclaw mcp probe crm" in first_step(world, "crm")
    office(world, 1, LOOKUP)
    assert told(world)[1:] == [("resolved", "crm no longer used")]


def test_a_job_that_answers_without_its_server_is_told(world):
    for day in range(14):
        turn(world, *[LOOKUP] * (day < 9), job="digest")
        world.now += DAY
    assert told(world) == [("opened", "job digest no longer uses crm")]


def test_a_day_off_wakes_nobody_but_a_second_day_without_messages_does(world, midnight):
    office(world, 8, LOOKUP)
    office(world, 1, channels=())
    assert told(world) == []
    office(world, 1, channels=())
    assert told(world) == [("escalated", "no messages on telegram")]
    assert "openclaw channels status" in first_step(world, "telegram")
    office(world, 1, LOOKUP)
    assert told(world)[1:] == [("resolved", "no messages on telegram")]


def test_a_channel_that_is_silent_while_another_is_busy_is_told_the_same_day(world, midnight):
    office(world, 8, channels=("telegram", "slack"))
    office(world, 1, channels=("slack",))
    assert told(world) == [("opened", "no messages on telegram")]


@pytest.mark.parametrize(
    ("call", "loops"),
    [
        (lambda n: ("read", {"path": "todo.md"}, "- milk"), True),
        (lambda n: ("message", {"text": "Hello"}, f'{{"id":{n}}}'), True),
        (lambda n: ("read", {"path": f"{n % 2}.md"}, "- milk"), True),
        (lambda n: ("read", {"path": f"{n}.md"}, "- milk"), False),
        (lambda n: ("jobs__get_export", {"id": 7}, '{"state":"running"}'), False),
        (lambda n: ("jobs__get_export", {"id": 7}, f'{{"rows":{n}}}'), False),
        (lambda n: shell("sleep 10; ./status.sh", "3 of 5"), False),
        (lambda n: ("edit", {"new": n}, "ok") if n % 2 else shell("make", "ok"), False),
    ],
    ids=["same", "sends", "to and fro", "many", "polls", "progress", "sleeps", "edits"],
)
def test_a_loop_is_told_from_polling_and_from_work(world, call, loops):
    turn(world, *map(call, range(120)))
    assert [each["kind"] for each in replayed(world)] == ["loop"] * loops


def test_polling_without_end_is_a_loop_after_all(world):
    turn(world, *[("process", {"action": "poll"}, "(no new output) Process still running.")] * 250)
    assert told(world) == [("opened", "process stuck in a loop")]


def paced(world, seconds, gap=10 * MINUTE):
    for took in seconds:
        session = turn(world, reply=None)
        id = session.ask(*LOOKUP[:2])
        session.now += took - 1
        session.add("toolResult", toolCallId=id, toolName=LOOKUP[0], content=LOOKUP[2])
        session.reply("Here it is.")
        world.save(session)
        world.now += gap


def test_a_tool_that_has_become_slow_is_told_with_both_paces(world):
    paced(world, [2] * 30 + [27] * 8 + [2] * 6)
    opened, resolved = replayed(world)
    assert (opened["kind"], opened["figures"]) == ("degraded", "its calls take 27 s, usually 2.0 s")
    assert resolved["event"] == "resolved"


def test_a_slow_spell_and_a_tool_of_no_steady_pace_are_no_alarm(world):
    paced(world, [2] * 30)
    paced(world, [27] * 8, gap=MINUTE)
    paced(world, [2, 2, 2, 60] * 10 + [60] * 8)
    assert told(world, "info") == []


@pytest.mark.parametrize("how", ["config", "job", "nobody"])
def test_a_model_that_was_chosen_is_no_fallback(world, database, how):
    for n in range(16):
        if n == 8 and how == "config":
            database.configure(world.now - 60, "agents.defaults.model.primary")
        turn(world, job="sweep", model="small" if n < 8 else "large")
        world.now += HOUR
    if how == "job":
        database.job("sweep", world.now - HOUR, world.now + HOUR, payload={"model": "large"})
    assert told(world) == [("opened", "job sweep now runs on example/large")] * (how == "nobody")


def test_a_switch_in_a_chat_is_listed_once_and_wakes_nobody(world):
    for n in range(32):
        turn(world, model="large" if n // 8 % 2 else "small")
        world.now += HOUR
    assert [event for event, _ in told(world, "info")] == ["opened", "resolved"]
    assert told(world) == []


def test_a_missed_job_that_a_person_has_resolved_stays_so(world, database):
    database.run("brief", world.now - DAY, world.now - HOUR)
    world.run("resolve", shown(world, "brief").split()[0])
    world.now += DAY
    assert "open since" not in shown(world, "brief")


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("npm test", "Error: 401 Unauthorized"),
        ("python3 probe.py", "HTTPError: 401 Unauthorized"),
        ("gog gmail serch", 'Error: unknown command "serch"'),
        ("shellcheck a.sh", "sh: 1: shellcheck: not found"),
    ],
)
def test_a_coding_agents_slips_stay_quiet(world, command, output):
    for _ in hours(world, 5):
        turn(world, shell(command, output + EXIT), *[shell("make", "ok")] * 5, reply="It failed.")
    assert told(world) == []


def test_a_skill_that_worked_and_is_gone_is_told_by_its_name(world):
    for output in ["2 mails"] + ["sh: 1: himalaya: not found" + EXIT] * 2:
        turn(world, shell("himalaya list", output), shell("date", "Monday"), reply="It failed.")
        world.now += HOUR
    assert told(world) == [("opened", "himalaya failing (missing dependency)")]


@pytest.mark.parametrize("is_same", [False, True])
def test_approvals_in_a_chat_are_routine_unless_one_command_never_gets_its(world, is_same):
    for n in hours(world, 6):
        session = turn(world, reply=None)
        waits = shell(
            f"rm -r build{n * (not is_same)}", "Approval required (id 7c1d, full 7c1d2a)."
        )
        session.call(*waits, details={"status": "approval-pending"})
        session.reply("It needs your approval.")
        world.save(session)
    assert len(told(world)) == is_same


def test_an_incident_says_what_changed_and_names_nothing_of_another_client(world, database):
    turn(world, LOOKUP, agent="rival")
    database.boot(world.now - 3 * DAY, "2026.9.5")
    for _ in hours(world, 6):
        turn(world, (CRM, ORDER, '{"id":1}'))
    world.report()
    keys = "mcp.servers.crm.env.KEY", "mcp.servers.rival-db.url", "agents.entries.rival.model"
    database.configure(world.now - 120, *keys, "session.identityLinks.rival-boss")
    database.boot(world.now - 60, "2026.9.6")
    for _ in hours(world, 2):
        turn(world, (CRM, ORDER, REFUSED, True), reply=SORRY, model="newer")
    text = shown(world, "unauthorized")
    changed = text.partition("Changed ")[2]
    assert all(
        words in changed
        for words in (
            "mcp.servers.crm.env.KEY",
            "a restart",
            "OpenClaw to 2026.9.6",
            "example/newer",
        )
    )
    assert "rival" not in text


def test_an_incident_of_one_job_follows_a_change_of_the_rules(world):
    for _ in range(2):
        turn(world, shell("./sync.sh", "nothing to do" + EXIT), job="sync", reply="NO_REPLY")
        world.now += DAY
    assert "open since" in shown(world, "job sync")
    world.rules("results: [{id: idle, match: [nothing to do], failed: false}]")
    world.run("rules", "apply")
    assert "withdrawn" in shown(world, "job sync")


def test_a_new_secrets_rule_masks_a_jobs_name_in_what_the_detectors_keep(world):
    for _ in hours(world, 5):
        turn(world, shell("ACCT-998877 sync", "ok"), job="ACCT-998877")
        turn(world, (CRM, ORDER, "HTTP 503", True), job="ACCT-998877", reply=SORRY)
    assert "it began in job ACCT-998877" in shown(world, CRM)
    world.rules("secrets: [{id: account, match: ['ACCT-\\d+'], examples: ['ACCT-123456']}]")
    assert "it began in job [redacted]" in shown(world, CRM)
    assert b"ACCT-998877" not in world.store.read_bytes()


def test_sensitivity_off_silences_the_records_too(world, database):
    world.configure("detection: {sensitivity: off}")
    database.run("rent", world.now, world.now + HOUR, **NO_CHAT)
    for _ in hours(world, 4):
        turn(world, *[LOOKUP] * 40, channel="slack")
        database.bounce(world.now + 90)
    assert told(world, "info") == []
