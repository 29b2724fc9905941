"""The manual's examples work, its samples are true, and its links lead somewhere."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from logwatch import yamlfile
from logwatch.cli import main
from logwatch.cli.context import Context
from logwatch.config.places import host
from logwatch.config.settings import Config
from logwatch.samples.story import write_story
from tests.world import DONE, REFUSED

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
# These run until stopped, ask questions, or change the machine.
PARSED_ONLY = ("watch", "init", "service", "drill", "doctor")


def blocks(language, start=""):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(rf"^```{language}\n({start}.*?)^```", page.read_text(), re.S | re.M)
    ]


@pytest.mark.parametrize("block", blocks("yaml", "# config.yaml"))
def test_config_examples_load(world, block):
    assert yamlfile.load(world.configure(block), Config) != Config()


@pytest.mark.parametrize("block", blocks("yaml", "# rules/"))
def test_rule_examples_load_and_hold(world, block):
    world.rules(block)
    assert " 0 wrong" in world.run("rules", "test").stdout
    assert "yours" in world.run("rules", "list").stdout


@pytest.mark.parametrize("block", blocks("sh") + blocks("console"))
def test_command_examples_run_on_the_demo(world, block, monkeypatch):
    monkeypatch.chdir(world.home)
    write_story(world.state, world.now)
    (world.home / "runs").symlink_to(world.state)
    incident = world.report()["attention"][0]["id"]
    for line in re.findall(r"^(?:\$ )?(?:uv run )?logwatch (.*)", block, re.M):
        words = shlex.split(re.split(r" [>|] ", line)[0], comments=True)
        words = [incident if re.fullmatch(r"\d[\da-f]{3,5}", word) else word for word in words]
        if words[0] in PARSED_ONLY:
            words.append("--help")
        result = CliRunner().invoke(main, words, obj=Context(lambda: world.now))
        assert result.exit_code == (words[0] == "check"), f"{line}\n{result.output}"


def without_ids_and_times(text):
    return re.sub(r"\b(?:[\da-f]{6}|[\da-f]{8}|[\dT-]*\d\d:\d\d)\b", "*", text)


@pytest.mark.parametrize(
    ("page", "command"),
    [
        ("README.md", "report"),
        ("docs/worklist.md", "redo"),
        ("docs/digest.md", "digest"),
        ("docs/detection.md", "replay"),
    ],
)
def test_samples_are_what_the_demo_gives(world, page, command):
    write_story(world.state, world.now)
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)
    sample = next(text for language, text in fenced if not language).replace("srv2", host())
    assert without_ids_and_times(sample) in without_ids_and_times(world.run(command).stdout)


@pytest.mark.parametrize(
    ("heading", "command"),
    [("Calls", "calls"), ("Work", "redo"), ("Incidents", "incidents"), ("Incidents", "replay")],
)
def test_every_column_is_described(world, heading, command):
    world.turn(REFUSED, DONE)
    world.run("report")
    section = (ROOT / "docs/fields.md").read_text().split(f"## {heading}\n")[1].split("## ")[0]
    columns = next(csv.reader(world.run(command, "--format", "csv").stdout.splitlines()))
    assert [name for name in columns if f"`{name}`" not in section] == []


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
