"""The bundled rules, the user's own, and the config."""

import pytest

from logwatch.rulebook.book import load_rulebook
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY

REASONS = """unauthorized forbidden rate_limited quota_exhausted not_found server_error timeout
    network invalid_input unknown_tool not_configured blocked missing_dependency command_failed
    edit_mismatch aborted outcome_unknown never_ran other""".split()  # noqa: SIM905


def test_every_bundled_rule_has_examples_and_they_hold(world):
    output = world.run("rules", "test").stdout
    assert output.endswith(" 0 wrong.\n")


@pytest.mark.parametrize("reason", REASONS)
def test_every_reason_says_what_to_fix_where_to_look_and_how_to_verify(reason):
    rulebook = load_rulebook()
    steps = rulebook.advice(reason, "desk", "crm__book", "crm").steps
    assert len(rulebook.rules.runbooks[reason].steps) == 3
    assert "crm" in " ".join(steps)
    assert "logwatch calls" in steps[-1]


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_a_new_reason_with_its_own_steps_and_link(world, space):
    world.rules(f"""
results:
  - id: seats
    match: no seats{space}left
    reason: seat_limit
    steps: Buy a seat for {{agent}}.
    link: https://wiki.example.com/seats
""")
    world.turn("Error: No seats left", SORRY)
    (failure,) = world.report()["failures"]
    assert (failure["reason"], failure["link"]) == ("seat_limit", "https://wiki.example.com/seats")
    assert failure["runbook"][0] == "Buy a seat for main."
    assert "set isError" in failure["runbook"][1]
    assert "Buy a seat" in world.run("runbook", "seat_limit").stdout
    assert "yours: own.yaml" in world.run("rules", "list").stdout


def test_this_is_normal_here(world):
    world.rules("results: [{id: fine, agent: lab, tool: 'crm__*', match: '401', failed: no}]")
    for agent in ("lab", "main"):
        world.turn(REFUSED, SORRY, agent=agent, flagged=True)
    assert {row["agent"]: row["failed"] for row in world.calls()} == {"lab": False, "main": True}


def test_an_empty_answer_can_be_a_failure(world):
    world.rules(f"results: [{{id: never-empty, tool: {CRM}, empty: true, failed: true}}]")
    world.turn("[]", SORRY, ago=30)
    world.turn(CREATED, DONE, ago=20)
    world.turn("[]", "There is none.", tool="crm__search", ago=10)
    assert [row["failed"] for row in world.calls()] == [True, False, False]


def test_a_bundled_rule_can_be_switched_off_and_a_tool_called_repeatable(world):
    world.rules("signs: [{id: failure-words, enabled: false}]")
    assert world.run("rules", "explain", "insert returned no row").stdout.startswith("not failed")
    world.rules("tools: [{id: safe, tool: pay__charge, means: repeatable}]")
    session = world.session()
    session.call("pay__charge", {"amount": 5}, "Request timed out")
    session.call("pay__charge", {"amount": 5}, CREATED)
    world.save(session)
    assert not world.calls()[0]["unsafe_retry"]


def test_steps_show_at_once_but_verdicts_change_only_on_apply(world):
    world.turn(REFUSED, SORRY)
    world.turn("the moon is wrong", DONE, ago=30)
    world.report()
    world.rules("runbooks: {unauthorized: {steps: [Ring the vendor.]}}")
    report = world.report()
    assert (report["failures"][0]["runbook"][0], report["notes"]) == ("Ring the vendor.", [])
    world.rules("""results:
      - {id: moon, match: moon, failed: true, reason: astronomy}
      - {id: fine, match: invalid_api_key, failed: false}""")
    report = world.report()
    assert [failure["reason"] for failure in report["failures"]] == ["unauthorized"]
    assert "rules apply" in report["notes"][0]
    world.run("rules", "apply")
    report = world.report()
    assert [failure["reason"] for failure in report["failures"]] == ["astronomy"]
    assert [incident["reason"] for incident in report["incidents"]] == ["astronomy"]
    assert report["notes"] == []


def test_explain_names_the_rule(world):
    output = world.run("rules", "explain", "-", input='{"error":"invalid_api_key"}').stdout
    assert output.startswith("failed: unauthorized")
    assert "field error, bad-credentials" in output


def test_a_wrong_example_fails_the_rule_test(world):
    world.rules("results: [{id: moon, match: moon, reason: astronomy, examples: [the sun]}]")
    assert "moon misses its example 'the sun'" in world.run("rules", "test", status=2).stdout


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("results:\n  - id: a\n    reason: b\n    mach: x\n", 4, "did you mean 'match'?"),
        ("results:\n  - id: a\n    reason: b\n    match: '(?=x)'\n", 4, "'unless'"),
        ('results:\n  - id: a\n    reason: b\n    match: "\\bx"\n', 4, "'single quotes'"),
        ("results:\n  - reason: b\n", 2, "'id' is missing"),
        ("results:\n  - id: a\n    match: x\n", 2, "give it a 'reason' or 'failed'"),
        ("results:\n  - id: a\n    failed: false\n", 2, "add 'match' or 'tool'"),
        ("results:\n  - {id: a, reason: b}\n  - {id: a, reason: c}\n", 3, "rename one"),
        ("results:\n  - id: a\n    id: b\n", 3, "given twice"),
        ("results:\n\t- id: a\n", 2, "indent with spaces"),
        ("```yaml\nresults: []\n```\n", 1, "remove the ``` lines"),
        ("results:\n  - id: a\n    match:\xa0b\n    failed: no\n", 4, "no-break spaces"),
        ("results:\n  - id: a\n    tool: *_create\n", 3, "'single quotes'"),
        ("runbooks:\n  other: {severity: fatal}\n", 2, "choose from info, warning, critical"),
    ],
)
def test_a_mistake_in_a_rule_file_is_refused_with_its_line_and_cure(world, text, line, cure):
    path = world.rules(text)
    error = world.run("report", status=2).stderr
    assert error.startswith(f"logwatch: {path}:{line}: ")
    assert cure in error


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("# mine\nretention: 90\n", 2, "give a number and a unit"),
        ("source: ~/a\n", 1, "did you mean 'sources'?"),
        ("sources:\n  - label: a\n", 2, "'path' is missing"),
        ("retention: 9d\n---\nretention: 8d\n", 3, "remove the ---"),
    ],
)
def test_a_mistake_in_the_config_is_refused_likewise(world, text, line, cure):
    path = world.configure(text)
    error = world.run("report", status=2).stderr
    assert error.startswith(f"logwatch: {path}:{line}: ")
    assert cure in error


def test_a_config_that_was_named_must_exist(world, monkeypatch):
    assert "typo.yaml" in world.run("--config", "typo.yaml", "report", status=2).stderr
    assert "typo.yaml" in world.run("report", "--config", "typo.yaml", status=2).stderr
    monkeypatch.setenv("LOGWATCH_CONFIG", "other.yaml")
    assert "other.yaml" in world.run("report", status=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_as_windows_saves_it(world, encoding):
    world.turn(CREATED, DONE)
    text = "---\r\nsources:\r\n  - path: ~/.openclaw  \r\n    label: no\r\nretention: 2 Weeks"
    world.configure("").write_bytes(text.encode(encoding))
    assert [row["agent"] for row in world.calls()] == ["no/main"]


@pytest.mark.parametrize("section", ["signs", "fields", "commands", "secrets"])
def test_a_scope_that_a_section_cannot_honour_is_refused(world, section):
    means = {"signs": "refusal", "fields": "error", "commands": "views"}.get(section)
    rule = "{id: mine, agent: lab, match: done" + (f", means: {means}}}" if means else "}")
    world.rules(f"{section}:\n  - {rule}\n")
    assert (
        "own.yaml:2: rule mine would apply to every" in world.run("rules", "test", status=2).stderr
    )
