"""State directories that real releases of OpenClaw wrote."""

import json
from collections import Counter
from pathlib import Path

import pytest

ARCHIVES = sorted(Path(__file__).with_name("captures").glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.removesuffix(".tar.xz"))
def capture(request, world):
    world.unpack(request.param.name.removesuffix(".tar.xz"))
    return world.state


def test_every_call_counts_once_with_its_verdict_and_outcome(world, capture):
    def failed(label):
        return label["verdict"] != "ok" and not label.get("harmless")

    def name(label):
        """A back end's own tools have no twin, and a cell that throws does not say on what."""
        own = {"bash": "exec", "apply_patch": "apply_patch", "exec": "exec"}
        twin = label.get("same_as", "native_spawn")
        return own.get(label["tool"]) or (label["tool"] if twin == "native_spawn" else twin)

    expected = Counter(
        (x["call_id"], name(x), x["verdict"] == "error", failed(x) and x["outcome"])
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


def test_provider_errors_are_calls_of_their_own_kind(world, capture, request):
    found = world.calls("--kind", "model")
    if not (listed := capture / "provider_errors.json").exists():
        # In these runs a job's model failed, and on the back ends also that of one chat.
        jobs = [row["job"] for row in found]
        assert jobs == [None] * ("records" not in request.node.name) + ["rent-check"]
        return
    expected = json.loads(listed.read_bytes())
    assert Counter((x["session"], x["reason"]) for x in found) == Counter(
        (x["session"], x["reason"]) for x in expected
    )


def test_the_report_leads_with_phantoms_on_one_screen(world, capture):
    lines = world.run("report").stdout.splitlines()
    assert "requests to redo" in " ".join(lines[:2])
    assert "claimed as done" in " ".join(lines[:8])
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
