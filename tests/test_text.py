"""Secrets are in no output, and transcript text stays text."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest

from tests.world import CRM, DONE

# Each is made up, and has the canary where its secret part is.
CANARY = "canary7Qx9"
SECRETS = [
    f"Authorization: Bearer {CANARY}abc",
    f"postgres://app:{CANARY}@db.example.com/crm",
    f"https://api.example.com/v1?page=2&key={CANARY}",
    json.dumps({"client_secret": CANARY}),
    f"password={CANARY}",
    f"CRM_API_KEY={CANARY}",
    f"x-api-key: {CANARY}",
    f"sk-{CANARY}madeupmadeup",
    f"ghp_{CANARY}madeupmadeup",
    f"eyJhbGciOiJub25lIn0.eyJ{CANARY}.{CANARY}",
    f"https://hooks.example.com/services/T0/B0/{CANARY}",
    f"-----BEGIN PRIVATE KEY-----\n{CANARY}\n-----END PRIVATE KEY-----",
    f"curl -u app:{CANARY} https://example.com",
    f"Bearer \x1b[1m{CANARY}\x1b[0m",
]
OUTPUTS = [
    *(["report", "--format", each] for each in ("json", "csv", "markdown", "html")),
    ["report", "--all"],
    ["calls"],
    ["calls", "--format", "csv"],
    ["redo"],
    ["redo", "--format", "json"],
    ["incidents"],
    ["replay"],
]


def everything_shown(world):
    outputs = [world.run(*command).output for command in OUTPUTS]
    ids = [row["id"] for row in world.calls("--failed")]
    ids += [incident["id"] for incident in world.report()["incidents"]]
    outputs += [world.run("show", each).output for each in ids]
    outputs.append(world.run("check", "--junit", world.home / "junit.xml", status=1).output)
    return "\n".join([*outputs, (world.home / "junit.xml").read_text()])


def test_planted_secrets_reach_no_output_and_not_the_store(world):
    session = world.session(ago=3000)
    for secret in SECRETS:
        # At some of these offsets an excerpt ends inside the secret.
        for padding in ("", "x " * 55, "x " * 88, "x " * 488):
            text = f"{padding}{secret}"
            session.user(f"Use {text}")
            session.call(CRM, {"note": text, "password": CANARY}, f"Error: {text} refused")
            session.call(CRM, {"note": text}, json.dumps({"error": text, "token": CANARY}))
            session.reply(f"{DONE} {text}")
    session.call(SECRETS[7], {}, "Error: no", flagged=True)
    world.save(session)
    shown = everything_shown(world)
    assert "[redacted]" in shown
    assert CANARY[:4] not in shown
    for path in world.store.parent.iterdir():
        assert CANARY[:4].encode() not in path.read_bytes()


def test_a_success_leaves_no_text_in_the_store(world):
    session = world.session()
    session.user(CANARY)
    session.call(CRM, {"name": CANARY}, CANARY)
    world.save(session)
    assert len(world.calls()) == 1
    assert CANARY.encode() not in world.store.read_bytes()


def hostile(world, text):
    session = world.session(model=text)
    session.user(text)
    session.call(f"{text}__create", {"a": text}, f"{text} is sealed", flagged=True)
    session.reply(f"{text}\n{DONE}")
    world.save(session)


def test_escape_codes_never_reach_a_terminal(world):
    hostile(world, "a\x1b[2J\x1b]0;title\x07\x9b1m\r\u202eb")
    assert set(everything_shown(world)).isdisjoint("\x1b\x07\x9b\r\u202e")


@pytest.mark.parametrize("command", ["report", "calls", "redo"])
def test_formulas_stay_text_in_csv(world, command):
    hostile(world, "=HYPERLINK(1)")
    rows = csv.reader(io.StringIO(world.run(command, "--format", "csv").stdout))
    cells = [cell for row in rows for cell in row]
    assert any(cell.startswith("'=HYPERLINK") for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


def test_markup_stays_text_in_markdown_and_junit(world):
    hostile(world, "<img src=x>|[a](https://example.com) *b*")
    markdown = world.run("report", "--format", "markdown").stdout
    assert r"\<img src=x\>\|\[a\](https\://example.com) \*b\*" in markdown
    assert "<img" not in markdown.replace(r"\<", "")
    world.run("check", "--junit", world.home / "junit.xml", status=1)
    assert not ElementTree.parse(world.home / "junit.xml").findall(".//img")
