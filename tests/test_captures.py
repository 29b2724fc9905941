"""State directories that real releases of OpenClaw wrote."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ARCHIVES = sorted(Path(__file__).with_name("captures").glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.removesuffix(".tar.xz"))
def capture(request, world):
    world.state.mkdir()
    subprocess.run(["tar", "--no-same-owner", "-xf", request.param, "-C", world.state], check=True)
    world.now = max(path.stat().st_mtime for path in world.state.rglob("*")) + 7200
    return world.state


def test_every_call_counts_once_with_its_verdict_and_outcome(world, capture):
    def failed(label):
        return label["verdict"] != "ok" and not label.get("harmless")

    expected = Counter(
        (x["call_id"], x["tool"], x["verdict"] == "error", failed(x) and x["outcome"])
        for x in json.loads((capture / "expected.json").read_bytes())
    )
    found = Counter(
        (row["call_id"], row["tool"], row["flagged"], row["failed"] and row["outcome"])
        for row in world.calls("--kind", "tool")
    )
    assert found == expected


def test_reasons(world, capture):
    found = {row["call_id"]: row["reason"] for row in world.calls("--failed")}
    labels = json.loads((capture / "expected.json").read_bytes())
    expected = {x["call_id"]: x["reason"] for x in labels if x["call_id"] in found}
    assert {call: found[call] for call in expected} == expected


def test_provider_errors_are_calls_of_their_own_kind(world, capture):
    expected = json.loads((capture / "provider_errors.json").read_bytes())
    found = world.calls("--kind", "model")
    assert Counter((x["session"], x["reason"]) for x in found) == Counter(
        (x["session"], x["reason"]) for x in expected
    )


def test_the_report_leads_with_phantoms_on_one_screen(world, capture):
    lines = world.run("report").stdout.splitlines()
    assert "phantom success" in lines[0]
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
