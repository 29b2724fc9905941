"""Which results are failures, their reasons and cures, and the proof that rules must bring."""

import pytest

from logwatch.classify.examples import check_examples
from logwatch.rulebook.book import load_rulebook
from logwatch.rulebook.schema import SECTIONS
from tests.world import CRM, DONE

EXPIRED = 'oauth2: "invalid_grant" "Token has been expired or revoked."'


def explain(world, text, *options):
    return " ".join(world.run("rules", "explain", *options, "--", text).stdout.split())


def first_step(world, text, *options):
    return explain(world, text, *options).partition(" 1. ")[2].partition(" 2. ")[0]


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (["--model"], "openclaw models auth login"),
        (["--tool", CRM, "--flagged"], "openclaw mcp login"),
        (["--tool", "exec", "--command", "gog gmail search is:unread 2>&1 | head"], "gog auth add"),
        (["--tool", "exec", "--command", "calsync list"], "Sign in again"),
    ],
)
def test_the_cure_for_an_expired_login_depends_on_what_failed(world, options, cure):
    assert explain(world, EXPIRED, *options).startswith("failed: unauthorized")
    assert cure in first_step(world, EXPIRED, *options)


@pytest.mark.parametrize(
    ("error", "reason", "cure"),
    [
        ("400 Your credit balance is too low to access the API.", "quota_exhausted", "Top up"),
        ("400 invalid_request_error: You're out of extra usage.", "quota_exhausted", "Top up"),
        ("401 authentication_error: invalid x-api-key", "unauthorized", "paste-api-key"),
        ("404 not_found_error: model: large-1", "not_found", "openclaw models list"),
        ("400 No tool output found for function call call_1.", "invalid_input", "/new"),
        ("400 This model's maximum context length is 8192 tokens.", "invalid_input", "/compact"),
        ("429 Too Many Requests", "rate_limited", "openclaw models fallbacks add"),
    ],
)
def test_a_model_provider_has_cures_of_its_own(world, error, reason, cure):
    assert explain(world, error, "--model").startswith(f"failed: {reason} ")
    assert cure in first_step(world, error, "--model")


def test_a_command_that_waits_for_approval_has_not_run(world):
    world.turn(
        "Approval required (id 7c1d, full 7c1d2a90).\nHost: gateway",
        DONE,
        tool="exec",
        arguments={"command": "python3 send_report.py"},
        details={"status": "approval-pending"},
    )
    assert [row["reason"] for row in world.calls()] == ["blocked"]


@pytest.mark.parametrize(("status", "failed"), [("timeout", False), ("forbidden", True)])
def test_a_message_to_another_agent_has_arrived_when_only_the_wait_ran_out(world, status, failed):
    text = f'{{\n  "runId": "r1",\n  "status": "{status}"\n}}'
    world.turn(text, DONE, tool="sessions_send", flagged=True, details={"status": status})
    assert [row["failed"] for row in world.calls()] == [failed]


def test_a_remedy_has_its_own_severity_and_fault():
    rulebook = load_rulebook()
    plain, denied = (rulebook.advice("blocked", remedy=name) for name in (None, "exec_denied"))
    assert (plain.severity, plain.fault) == ("info", "agent")
    assert (denied.severity, denied.fault) == ("warning", "operator")
    assert rulebook.advice("timeout", remedy="exec_denied") == rulebook.advice("timeout")


@pytest.mark.parametrize(
    ("provider", "typed"), [("acme-ai", "acme-ai"), ("a; rm -r ~", "NAME"), ("--all", "NAME")]
)
def test_only_a_plain_name_is_put_into_a_command(provider, typed):
    advice = load_rulebook().advice("unauthorized", server=provider, of_model=True)
    assert advice.steps[0].endswith(f"--provider {typed}`.")


@pytest.mark.parametrize(
    "rules",
    [
        "runbooks: {unauthorized: {steps: Ring the vendor.}}",
        "runbooks: {mcp_login: {steps: Ring the vendor.}}",
        "results: [{id: mine, tool: 'crm__*', reason: unauthorized, steps: Ring the vendor.}]",
        "remedies: [{id: mine, reason: unauthorized, match: oauth2, steps: Ring the vendor.}]",
    ],
)
def test_a_users_steps_come_before_a_bundled_remedy(world, rules):
    world.rules(rules)
    assert first_step(world, EXPIRED, "--tool", CRM, "--flagged") == "Ring the vendor."


def test_every_remedy_names_known_rules_and_says_what_to_fix_where_to_look_and_how_to_verify():
    rules = load_rulebook().rules
    for remedy in rules.remedies:
        assert set(remedy.rule) <= {rule.id for rule in rules.results}
        assert set(remedy.reason) <= set(rules.runbooks)
        assert remedy.examples
        assert len(remedy.steps) == 3
        assert "logwatch calls" in remedy.steps[-1]


def test_the_runbook_has_the_remedies(world):
    assert "openclaw devices approve" in world.run("runbook", "pairing").stdout


def test_a_users_pattern_that_no_example_reaches_is_named_but_passes(world):
    world.rules("results: [{id: sky, match: [moon, comet], reason: sky, examples: [the moon]}]")
    output = world.run("rules", "test").stdout
    assert "sky has no example that reaches 'comet'" in output
    assert "reaches 'moon'" not in output


@pytest.mark.parametrize("section", SECTIONS)
def test_a_bundled_pattern_that_no_example_reaches_is_a_fault(section):
    rulebook = load_rulebook()
    getattr(rulebook.rules, section)[-1].match.append("zebra crossing")
    (fault,) = [each for each in check_examples(rulebook).faults if "zebra" in each]
    assert fault.endswith("has no example that reaches 'zebra crossing'")


def test_the_patterns_for_failures_stay_short_enough_to_read():
    rules = load_rulebook().rules
    sections = ("results", "remedies", "signs", "fields", "tools", "commands")
    failure_rules = [rule for section in sections for rule in getattr(rules, section)]
    assert not [p for rule in failure_rules for p in rule.match + rule.unless if len(p) > 150]


def test_words_that_a_result_only_hands_back_are_no_error(world):
    text = "Reminder for Monday, renew the expired token"
    for ago, title in ((30, "renew the expired token"), (20, "call the plumber")):
        world.turn(text, DONE, tool="tasks__add", arguments={"title": title}, ago=ago)
    assert [row["failed"] for row in world.calls()] == [False, True]


def test_words_that_an_error_only_hands_back_do_not_name_its_reason(world):
    arguments = {"title": "Raise the rate limit"}
    world.turn("Error: card Raise the rate limit not found", DONE, arguments=arguments)
    assert [row["reason"] for row in world.calls()] == ["not_found"]


@pytest.mark.parametrize(("name", "reason"), [("start_at", "invalid_input"), ("unit", "other")])
def test_an_error_that_names_an_argument_is_about_the_input(world, name, reason):
    world.turn("Error: start_at lies in the past for this unit", DONE, arguments={name: "x"})
    assert [row["reason"] for row in world.calls()] == [reason]
