"""`report --format html`, as text and in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from logwatch.samples.story import write_story
from logwatch.times import DAY, HOUR, MINUTE
from tests.world import CREATED, CRM, DONE, ORDER, REFUSED, SORRY

MARKUP = "</style></svg><script>alert(1)</script><img src=x onerror=alert(1)> $\\frac{a$ {{ 7*7 }}"
FLAWS = """() => {
    const flaws = [], width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) flaws.push("scrolls sideways");
    for (const each of document.querySelectorAll("main *:not(svg, path)"))
        if (parseFloat(getComputedStyle(each).fontSize) < 11) flaws.push("tiny " + each.outerHTML);
    for (const axis of document.querySelectorAll(".time")) {
        const boxes = [...axis.children].map(label => label.getBoundingClientRect());
        if (boxes.length < 2 || boxes.some((box, n) => n && box.left < boxes[n - 1].right + 2))
            flaws.push("poor axis " + axis.innerText);
    }
    for (const mark of document.querySelectorAll("path"))
        if (getComputedStyle(mark).fill == "rgb(0, 0, 0)") flaws.push("unstyled " + mark.outerHTML);
    return flaws;
}"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def look(browser, world):
    """Opens a report on a phone. No page may ask for anything, or breach its own policy."""
    page, noise = browser.new_page(viewport={"width": 360, "height": 740}, offline=True), []
    page.on("request", lambda request: request.is_navigation_request() or noise.append(request))
    page.on("console", lambda message: noise.append(message.text))

    def look(*arguments, status=0):
        file = world.home / "report.html"
        file.write_text(html(world, *arguments, status=status))
        page.goto(file.as_uri())
        assert page.evaluate(FLAWS) == []
        return page

    yield look
    page.close()
    assert noise == []


def html(world, *arguments, status=0):
    return world.run("report", "--format", "html", *arguments, status=status).stdout


def work(world, agent, start, end, gap, result=CREATED, reply=DONE):
    session = world.session(start)
    for ago in range(start, end, -gap):
        session.now = world.now - ago
        session.user("Please open a work order.")
        session.call(CRM, ORDER, result)
        session.reply(reply)
    world.save(session, agent)


def test_the_demo_shows_verdict_incidents_evidence_and_runbook(world, look):
    write_story(world.state, world.now)
    page, totals = look(), world.report()["totals"]
    assert f"{totals['phantom']} requests to redo" in page.inner_text("h1")
    tiles = page.locator(".tiles dt + dd").all_inner_texts()
    assert tiles == [str(totals[name]) for name in ("calls", "failed", "unflagged", "phantom")]
    assert "claimed as done" in page.inner_text("#attention")
    assert "open since" in page.locator(".incidents li", has_text="rate limited").inner_text()
    assert page.locator(".plot .band.critical").count() == 1
    assert "unauthorized" in page.locator(".tool", has_text=CRM).inner_text()
    evidence = page.locator("#phantoms article").first.inner_text()
    assert re.search("(?s)Can you send someone.*invalid_api_key.*Done, work order", evidence)
    assert "Rotate the key for crm" in page.locator("#runbook article").first.inner_text()


def test_marks_stand_where_and_as_high_as_the_calls(world, look):
    work(world, "main", 18 * HOUR - MINUTE, 17 * HOUR, 20 * MINUTE)
    work(world, "main", 6 * HOUR - MINUTE, 5 * HOUR, 30 * MINUTE, REFUSED, SORRY)
    page = look()
    plot, bars = page.locator(".plot").first, page.locator(".plot .failed").bounding_box()
    box, top = plot.bounding_box(), float(plot.locator(".level").last.inner_text())
    assert (bars["x"] - box["x"]) / box["width"] * 24 == pytest.approx(18.1, abs=0.1)
    assert bars["height"] / box["height"] * top == pytest.approx(2, abs=0.05)
    assert page.locator(".strip .many").get_attribute("d").count("M") == 1
    assert page.locator(".strip .none").get_attribute("d").count("M") == 22


def test_the_failure_rate_breaks_where_there_were_no_calls(world, look):
    work(world, "main", 18 * HOUR - MINUTE, 16 * HOUR, 20 * MINUTE)
    work(world, "main", 6 * HOUR - MINUTE, 5 * HOUR, 30 * MINUTE, REFUSED, SORRY)
    plot = look().locator(".short .plot")
    assert plot.locator(".level").all_inner_texts() == ["0%", "50%", "100%"]
    assert plot.locator(".rate").get_attribute("d").count("M") == 2


def test_an_agent_that_has_gone_silent_stands_out(world, look):
    work(world, "stopped", 15 * DAY, DAY // 2, 20 * MINUTE)
    work(world, "busy", DAY, 0, 20 * MINUTE)
    rows = look().locator(".agent:not(.heading)")
    assert rows.locator("h3").all_inner_texts() == ["stopped quiet", "busy"]
    assert [row.locator(".silence").count() for row in rows.all()] == [1, 0]


def test_forty_agents_fit_a_phone(world, look):
    for number in range(40):
        world.turn(REFUSED, DONE, agent=f"{'client' * 9}{number}", tool=f"t{number}_{'x' * 99}")
    page = look("--by", "tool")
    assert page.locator(".agent .strip").count() == 40
    assert "28 failures of 28 other tools" in page.inner_text("#tools")
    assert page.locator("#comparison td:first-child").count() == 40


@pytest.mark.parametrize(
    ("since", "unit"),
    [
        ("1m", "minute"),
        ("1h", "minute"),
        ("3d", "hour"),
        ("6d", "3 hours"),
        ("30d", "day"),
        ("84d", "week"),
        ("1y", "week"),
        ("all", "week"),
        ("50y", "year"),
    ],
)
def test_any_period_has_a_legible_axis(world, look, since, unit):
    work(world, "main", 360 * DAY + 30, 0, 10 * DAY)
    assert look("--since", since).inner_text("figcaption h3") == f"Calls per {unit}"


def test_dark_mode_is_for_screens_and_print_stays_light(world, look):
    world.turn(REFUSED, DONE)
    page, colours = look(), []
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        ink = page.evaluate("getComputedStyle(document.body).color")
        colours.append(
            (ink, page.evaluate("getComputedStyle(document.querySelector('.calls')).fill"))
        )
    light, dark, printed = colours
    assert printed == light
    assert not set(dark) & set(light)
    assert page.pdf().startswith(b"%PDF")


def test_transcript_text_stays_text(world, look):
    session = world.session()
    session.user(MARKUP)
    session.call(f"create_{MARKUP}", ORDER, f"HTTP 401 {MARKUP}\x1b[31m\u202e", flagged=True)
    session.reply(f"{DONE} {MARKUP}")
    world.save(session, "<b>$x^$")
    page = look("--by", "tool")
    assert page.locator("script, img, svg text, h3 b").count() == 0
    assert page.inner_text(".agent h3").startswith("<b>$x^$")
    assert MARKUP in page.inner_text(".tool h3")
    assert all(MARKUP in text for text in page.locator(".evidence dd").all_inner_texts())
    assert not set("\x1b\u202e") & set(page.content())
    policy = page.get_attribute("[http-equiv=Content-Security-Policy]", "content")
    assert policy.startswith("default-src 'none'")


def test_nothing_read_shows_no_figure_but_the_place_and_the_cure(world, look):
    page = look(status=3)
    assert page.inner_text("h1").startswith("Could not tell")
    assert page.locator(".tiles, .plot").count() == 0
    assert str(world.state) in page.inner_text("#unreadable")
    assert "OPENCLAW_STATE_DIR" in page.inner_text("#unreadable")


def test_a_period_without_calls_is_not_called_healthy(world):
    world.turn(CREATED, DONE, ago=3 * DAY)
    assert "<h1>No tool calls to judge</h1>" in html(world)


def test_a_clients_page_has_no_trace_of_other_agents_labels_or_paths(world):
    world.configure("sources: [{path: ~/a, label: acme}, {path: ~/b, label: rival}, ~/rival-gone]")
    world.state = world.home / "b"
    work(world, "hidden-desk", 9 * DAY, 0, 3 * HOUR, REFUSED)
    world.state = world.home / "a"
    work(world, "neighbour", HOUR, 0, 10 * MINUTE, REFUSED)
    work(world, "desk", HOUR, 0, 10 * MINUTE, REFUSED)
    world.turn(REFUSED, DONE, agent="desk").with_name("broken.jsonl").write_text("not JSON\n")
    traces = ["rival", "hidden-desk", "neighbour", str(world.home), "Feb 2"]
    for _ in range(2):  # the second time, being unreadable is an incident too
        page = html(world, "--since", "all", "--agent", "acme/desk", status=3)
        assert "acme/desk: some records could not be read" in page
        assert [trace for trace in traces if trace in page] == []
        world.now += HOUR
    everything = html(world, "--since", "all", status=3)
    assert all(trace in everything for trace in traces)
