"""What the redactor masks, and what it leaves."""

import json

import pytest
from msgspec.structs import replace

from benchmarks.secrets import SETS, score
from logwatch.classify.secrets import Redactor
from logwatch.rulebook.book import load_rulebook
from logwatch.text import ends
from tests.world import DONE

VALUE = "madeup7Qx9madeup"


@pytest.fixture
def rules():
    return load_rulebook().rules


@pytest.fixture
def redactor(rules):
    return Redactor(rules.secrets, rules.personal)


def test_every_pattern_is_reached_by_an_example(rules):
    def masks(rule, texts):
        return list(map(Redactor([rule]).redact, texts))

    idle = []
    for rule in rules.secrets + rules.personal:
        for field in ("match", "after"):
            for pattern in getattr(rule, field):
                if masks(replace(rule, **{field: [pattern]}), rule.examples) == rule.examples:
                    idle.append((rule.id, pattern))
    # Rules share lists of exceptions, so one counterexample for each pattern is enough.
    for field in ("keep", "not_after"):
        needed = {}
        for rule in rules.secrets + rules.personal:
            texts = rule.counterexamples
            without = masks(replace(rule, keep=[], not_after=[]), texts)
            for pattern in getattr(rule, field):
                alone = replace(rule, **{"keep": [], "not_after": [], field: [pattern]})
                needed[pattern] = needed.get(pattern) or masks(alone, texts) != without
        idle += [pattern for pattern, is_needed in needed.items() if not is_needed]
    assert idle == []


def test_examples_lose_their_whole_value_and_counterexamples_survive_all_rules(rules, redactor):
    for section, mask in (rules.secrets, redactor.redact), (rules.personal, redactor.mask_personal):
        for rule in section:
            assert [t for t in map(mask, rule.examples) if "madeup" in t or "0a1b" in t] == []
            assert list(map(mask, rule.counterexamples)) == rule.counterexamples


def test_the_forms_that_shaped_the_rules_hold(redactor):
    results = score(SETS / "tuning-a.txt", redactor)
    assert [form for forms in results.values() for form, wrong in forms if wrong] == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("?token=madeup&pwd=made&up&page=2", "?token=[redacted]&pwd=[redacted]&page=2"),
        ('{"é":"😀","pass":"mäde up","a":1}', '{"é":"😀","pass":"[redacted]","a":1}'),
        ("api_key=sk-madeup-madeup-1, refused", "api_key=[redacted], refused"),
        ("smtp://bob:madeup@mail.example.com:587", "smtp://bob:[redacted]@mail.example.com:587"),
    ],
)
def test_only_the_value_goes_and_a_second_pass_changes_nothing(redactor, text, shown):
    assert redactor.redact(text) == shown
    assert redactor.redact(shown) == shown


@pytest.mark.parametrize(
    ("source", "value"),
    [
        (json.dumps({"error": {"password": 'mäde"up/1'}}), 'mäde"up/1'),
        ("<error><password>made&amp;up</password></error>", "made&up"),
        ("GET /login?password=made%21up", "made!up"),
        (json.dumps({"rows": ["x"] * 9000, "error": {"token": VALUE}}), VALUE),
    ],
    ids=["json", "xml", "url", "far down"],
)
def test_a_value_is_masked_where_it_has_lost_its_label(redactor, source, value):
    known = redactor.secrets_in("{}", source)
    assert redactor.line(f"Refused: {value}", 140, known) == "Refused: [redacted]"


def test_a_complaint_about_a_field_is_no_secret(redactor):
    known = redactor.secrets_in('{"errors":{"password":["is too short"],"token":"invalid"}}')
    assert redactor.line("is too short: invalid", 140, known) == "is too short: invalid"


def test_no_cut_through_the_middle_of_an_output_frees_a_value(redactor):
    output = f"{'a ' * 20}password={VALUE} {'b ' * 20}4000000000000002 {'c ' * 20}"
    known = redactor.secrets_in(output)
    for kept in range(1, len(output) - 10):
        for cut in ends(output, kept, 5), ends(output, 5, kept):
            shown = redactor.line(cut, 500, known)
            assert not [piece for piece in ("made", "deup", "7Qx9", "0000") if piece in shown]


def test_a_long_secret_does_not_pull_half_of_the_next_into_view(redactor):
    for length in range(100, 900):
        assert "4000" not in redactor.excerpt(f"token={'x' * length} 4000 0000 0000 0002", 200)


def test_personal_data_goes_only_when_asked(redactor):
    text = "No bob@example.com, +1 202 555 0100 or DE36 0000 0000 0000 0000 00 in crm__find"
    assert redactor.redact(text) == text
    assert redactor.mask_personal(text) == "No [redacted], [redacted] or [redacted] in crm__find"


def test_the_demo_s_alerts_and_every_runbook_hold_no_personal_data(world, rules, redactor):
    world.run("demo", world.home / "demo")
    texts = [
        world.run(*command).stdout for command in (["replay", world.home / "demo"], ["runbook"])
    ]
    assert "opened, critical" in texts[0]
    assert list(map(redactor.mask_personal, texts)) == texts


def test_an_own_rule_masks_its_group_and_redo_still_names_the_customer(world):
    world.rules(r"""
secrets:
  - {id: door, match: 'door (\d+)', unless: public}
  - {id: safe, after: [safe, locker], match: [': (\d+)', ' is (\w+)'], keep: '^open$'}
""")
    error = "Error: door 1234, safe: 5678, locker is shut, safe is open, for bob@example.com"
    world.turn(error, DONE, arguments={"to": "bob@example.com"})
    (failure,) = world.calls("--failed")
    assert failure["message"] == (
        "Error: door [redacted], safe: [redacted], locker is [redacted], safe is open, "
        "for bob@example.com"
    )
    assert "bob@example.com" in world.run("redo").stdout


def test_a_value_reaches_no_output_by_losing_its_label(world):
    body = {"error": {"reason": "refused", "password": "canaryword"}}
    output = f"{'line ' * 400}\npassword={'canary' * 4} failed{' x' * 389}"
    session = world.session()
    session.user("Log in.")
    session.call("crm__login", {}, json.dumps(body))
    session.call("crm__login", {}, "<error><password>canaryword</password></error>")
    session.call("crm__login", {}, "See details.", details={"structuredContent": body})
    session.call("crm__login", {"password": "canaryword"}, "Error: canaryword is wrong")
    session.call("exec", {"command": "./login"}, output, details={"exitCode": 1})
    world.save(session)
    assert len(world.calls("--failed")) == 5
    assert [path for path in world.store.parent.iterdir() if b"canary" in path.read_bytes()] == []
