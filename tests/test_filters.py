"""A filter that fits nothing known gives a zero that means nothing, and says so."""

import pytest

import logwatch
from tests.world import CREATED, CRM, DONE


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["calls", "--reason", "rate-limitted"], "did you mean 'rate_limited'"),
        (["calls", "--model", "example-larg"], "did you mean 'example-large'"),
        (["redo", "--tool", "crm"], f"did you mean '{CRM}'"),
        (["report", "--agent", "main", "--agent", "mian"], "no agent is called 'mian'"),
        (["incidents", "--agent", "mian"], "did you mean 'main'"),
        (["mute", "--tool", "crn__*", "--for", "1h"], "no tool is called 'crn__*'"),
    ],
)
def test_a_mistyped_filter_is_named(world, arguments, hint):
    world.turn(CREATED, DONE)
    world.report()
    assert hint in world.run(*arguments).stderr


def test_a_known_name_with_no_calls_is_a_plain_zero(world):
    world.turn(CREATED, DONE)
    assert world.run("calls", "--reason", "timeout", "--tool", "crm__*").stderr == ""


@pytest.mark.parametrize("option", ["--agent", "--tool"])
def test_check_cannot_pass_on_a_mistyped_filter(world, option):
    world.turn(CREATED, DONE)
    assert "COULD NOT TELL" in world.run("check", option, "*", option, "typo", status=3).stdout


def test_load_calls_warns_of_a_mistyped_filter(world):
    world.turn(CREATED, DONE)
    with pytest.warns(UserWarning, match="no reason is called 'timeut'"):
        logwatch.load_calls(reason="timeut", now=world.now)
