"""The morning check of an agency, its clients' pages, and the commands that texts suggest."""

import html
import os
import re

import pytest

from logwatch.config.settings import load_settings
from logwatch.times import DAY, HOUR
from tests.scenes import shell, turn
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY

CLIENTS = ("acme", "birch", "cedar", "delta", "elm")
MISSING = "ENOENT: no such file or directory, open 'a.md'"


@pytest.fixture
def agency(world):
    """Each client has a busy agent with everyday slips, and a small one whose own key is dead."""
    world.configure(f"sources: [{', '.join(f'{{path: ~/{c}, label: {c}}}' for c in CLIENTS)}]")
    for client in CLIENTS:
        world.state = world.home / client
        for number in range(4):
            world.turn(
                MISSING, SORRY, tool="read", agent="busy", flagged=True, ago=HOUR * (number + 1)
            )
            world.turn(CREATED, DONE, agent="busy", ago=DAY + HOUR * (number + 1))
        world.turn(REFUSED, DONE, tool=f"{client}_crm__create_order", agent="small")
    return world


def test_every_unhealthy_agent_is_on_the_screen_before_any_blip(agency):
    report = agency.run("report").stdout
    assert len(report.splitlines()) <= 24
    assert all(re.search(rf"^{client}/small .* failing$", report, re.M) for client in CLIENTS)
    assert "not_found" not in report


def test_a_clients_agents_stand_together_below_their_sum(agency):
    table = agency.run("report", "--all").stdout.split("STATE\n")[1].split("\n\n")[0]
    rows = [line.split() for line in table.splitlines()]
    assert [row[0] for row in rows[:4]] == ["acme", "acme/small", "acme/busy", "birch"]
    assert rows[0][1:5] == ["5", "5", "100%", "0%"]
    assert [each["client"] for each in agency.report("--by", "client")["groups"]] == [*CLIENTS]


def test_groups_have_rates_the_rate_before_and_durations(world):
    session = world.session(2 * DAY - HOUR)
    session.call(CRM, {}, CREATED)
    session.now = world.now - HOUR
    for seconds, result in ((1, CREATED), (2, CREATED), (3, CREATED), (30, "Error: timed out")):
        call = session.ask(CRM, {"n": seconds})
        session.now += seconds - 1
        session.add("toolResult", toolCallId=call, toolName=CRM, content=result)
    world.save(session)
    figures = ("rate", "rate_before", "median_ms", "p95_ms")
    for by, expected in (("tool", [0.25, 0, 2000, 30_000]), ("reason", [0.25, 0, 30_000, 30_000])):
        (group,) = world.report("--by", by)["groups"]
        assert [group[name] for name in figures] == expected
    assert "(25%; 0% in the period before)" in world.run("report").stdout


def test_the_headline_never_says_no_failure_above_failed_model_requests(world):
    world.turn(CREATED, DONE)
    session = world.session()
    session.user("Hello")
    session.assistant([], "error", errorMessage="503 overloaded")
    session.reply("Hello.")
    world.save(session)
    assert world.report()["summary"] == "nothing urgent; 1 failed model request"


def test_the_digest_prints_on_demand_and_its_command_shows_the_same(agency):
    digest = agency.run("digest", "--since", "monday", "--agent", "acme").stdout
    assert "5 of 9 calls failed" in digest
    assert "birch" not in digest
    (report,) = agency.follow(digest).values()
    assert "5 of 9 calls failed" in report
    assert "5 of 9 calls failed" in agency.run("digest", agency.home / "acme").stdout


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_clients_page_tells_the_story_and_nothing_internal(agency, format, monkeypatch):
    monkeypatch.setattr(os, "uname", lambda: os.uname_result(["", "srv-canary", "", "", ""]))
    agency.state = agency.home / "acme"
    request = {"command": "curl -X POST https://db7.internal.example/orders -d x"}
    failure = {"tool": "exec", "arguments": request, "agent": "small", "details": {"exitCode": 22}}
    agency.turn("curl: (22) db7.internal.example returned error: 401", DONE, **failure)
    first, second = (c["id"] for c in agency.report("--agent", "acme")["attention"] if c["to_redo"])
    agency.run("ack", first, "--by", "sam", "--note", "they never pay on time")
    agency.run("redo", "--done", first, "--note", "they never pay on time")
    agency.run("resolve", first, "--public", "--note", "We replaced the expired key.")
    options = ("report", "--agent", "acme", "--format", format)
    page = agency.run(*options, "--client", "Acme Lettings").stdout
    story = (
        "(?s)Acme Lettings.*What happened.*was resolved.*What was done.*We replaced the expired key"
    )
    assert re.search(f"{story}.*closed by hand.*What is open.*work order for unit 4B", page)
    internal = ["logwatch", "srv-canary", "db7", "Rotate", "never pay", "birch", second]
    assert [each for each in internal if each in page] == []
    assert not re.search(r"\bsam\b", page)
    assert "acme" in agency.run(*options).stdout.partition("What happened")[0]
    own = agency.run(*options, "--internal").stdout
    assert all(each in own for each in ("logwatch", "srv-canary", "db7", second))


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_clients_page_names_no_host_that_has_dropped_out_of_use(world, format):
    fetch = shell("curl https://db7.internal.example/rents", "[]")
    for day in range(14):
        turn(world, *[fetch] * (day < 9), job="digest")
        world.now += DAY
    options = ("report", "--since", "30d", "--agent", "main", "--format", format)
    assert "no longer uses db7" in world.run(*options, "--internal").stdout
    page = world.run(*options).stdout
    assert "job digest no longer uses a connected service" in page
    assert "db7" not in page


def test_a_public_note_reaches_only_the_client_that_it_was_written_for(world, watch, hook):
    def break_key(client):
        world.state = world.home / client
        world.turn(REFUSED, DONE, ago=5)
        watch.minutes(2)

    for client in CLIENTS[:2]:
        (world.home / client / "agents/main/sessions").mkdir(parents=True)
    world.configure(f"""
        sources: [{{path: ~/acme, label: acme}}, {{path: ~/birch, label: birch}}]
        alerts:
          destinations: [{{name: acme, url: '{hook.url}'}}, {{name: birch, url: '{hook.url}'}}]
          routes: [{{to: acme, agent: acme}}, {{to: birch, agent: birch}}]""")
    watch.start()
    break_key("acme")
    id = hook.posts[0]["id"]
    world.run("note", id, "--public", "Ada is fetching a key")
    break_key("birch")
    for vague in (["--public"], ["--to", "acne"]):
        assert "acme, birch" in world.run("resolve", id, *vague, "--note", "x", status=2).stderr
    world.run("note", id, "--to", "*", "The vendor was at fault")
    world.run("resolve", id, "--to", "acme", "--note", "Ada sent one")
    watch.minutes(2)
    closings = {p["agent"]: "Ada" in p["message"] for p in hook.posts if p["event"] == "resolved"}
    assert closings == {"acme/main": True, "birch/main": False}
    for client, mentions in (("acme", 2), ("birch", 0)):
        page = world.run("report", "--agent", client, "--format", "markdown").stdout
        assert (page.count("Ada"), page.count("vendor")) == (mentions, 1)


@pytest.mark.parametrize("format", ["terminal", "markdown", "html"])
@pytest.mark.parametrize("where", ["config", "path"])
def test_suggested_commands_show_what_they_promised(world, where, format):
    world.state = world.home / "a client's state"
    world.turn(REFUSED, DONE, ago=3 * DAY + HOUR, tool="billing__send_invoice")
    world.turn(REFUSED, DONE)
    config = world.configure(f'sources: ["{world.state}"]', "other one.yaml")
    words = ("--config", config) if where == "config" else (world.state,)
    report = world.run("report", *words, "--all", "--format", format).stdout
    if format == "html":
        report = html.unescape(re.sub("</?code>", "`", report))
    printed = world.follow(re.sub("`logwatch check.*?`", "", report))
    assert [
        "1 request to redo" in out for c, out in printed.items() if re.match(r"redo \w{6} ", c)
    ] == [True] * 2
    assert all(CRM in out or "billing" in out for out in printed.values())


def test_an_alerts_commands_find_the_daemons_store(watch, hook, world, monkeypatch):
    world.state = world.home / "elsewhere"
    config = watch.configure(hook, sources=[str(world.state)])
    monkeypatch.setenv("LOGWATCH_CONFIG", str(config.rename(world.home / "acme.yaml")))
    watch.success(tool="mail__send")
    watch.start()
    watch.phantom()
    watch.step()
    assert load_settings().path.name == "acme.yaml"
    monkeypatch.delenv("LOGWATCH_CONFIG")
    printed = world.follow(hook.posts[0]["message"])
    assert printed
    assert all(CRM in each for each in printed.values())


@pytest.mark.parametrize(
    ("since", "start"),
    [("monday", "03-02"), ("Wed", "03-04"), ("last wednesday", "02-25"), ("thursday", "02-26")],
)
def test_a_weekday_is_its_latest_start(world, since, start):
    world.turn(CREATED, DONE)
    assert world.report("--since", since)["since"].startswith(f"2026-{start}T00:00")


def test_the_filters_take_the_words_that_the_table_prints(world):
    for number, reply in enumerate((DONE, SORRY, "NO_REPLY", "Lovely weather.")):
        world.turn('{"error":"HTTP 429"}', reply, ago=100 - number)
    for row in world.run("calls").stdout.splitlines()[1:5]:
        id, *_, reason, outcome = re.split("  +", row)
        assert [call["id"] for call in world.calls("--outcome", outcome, "--reason", reason)] == [
            id
        ]
