"""Whatever the input, there is a result or a message, and never a traceback."""

import json
import random
from contextlib import closing, suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logwatch import SettingError, times, yamlfile
from logwatch.classify.facts import Provenance
from logwatch.classify.judge import Judge, SessionJudge
from logwatch.classify.memory import Memory
from logwatch.config.settings import Config
from logwatch.model import Ending, Origin, Step
from logwatch.rulebook.book import load_rulebook
from logwatch.rulebook.schema import RuleFile
from logwatch.transcripts.turns import Prose, Turn
from tests.test_reading import MESSAGES, phantom
from tests.world import CREATED, DONE, NOON

WORDS = """type message role content toolResult assistant user custom toolCall tool_use tool_result
    text id name arguments details isError status error errors ok exitCode timestamp stopReason stop
    customType openclaw.nested-tool.v1 result command exec session messages data 401 failed Done"""
NAMES = st.sampled_from(WORDS.split())
TEXTS = st.lists(
    NAMES | st.text(max_size=5) | st.sampled_from([*"{}[]<>\"'|;&\n ", "curl ", "<<E\n"])
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | NAMES | TEXTS.map("".join),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=5),
    max_leaves=12,
)
YAML = """sources results runbooks detection destinations routes retention id match tool reason
    failed steps path label status rules every means 5 7d no
    - - : : : [ ] { } , ' " # &a *a ? | > --- ( \\"""
YAML_TEXTS = st.lists(
    st.sampled_from([*YAML.split(), "\n", "\n  ", "\n    ", " ", "\t", "\0", "é"])
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@given(st.lists(st.tuples(st.integers(0, 999), VALUES), max_size=4), st.binary(max_size=30), VALUES)
def test_one_damaged_transcript_never_stops_another(world, changes, noise, extra):
    entries = json.loads(json.dumps([*phantom(world).entries, *MESSAGES]))
    for number, value in changes:
        spots = list(places(entries))
        holder, key = spots[number % len(spots)]
        holder[key] = value
    folder = world.home / "fuzz"
    folder.mkdir(exist_ok=True)
    lines = [json.dumps(entry).encode() for entry in [*entries, extra]]
    good = world.session()
    good.call("good", {}, CREATED)
    (folder / "good.jsonl").write_bytes(b"".join(good.lines()))
    (folder / "bad.jsonl").write_bytes(b"\n".join([*lines[:3], noise, *lines[3:]]))
    assert world.report(folder, "--tool", "good")["totals"]["calls"] == 1
    assert world.run("report", folder).stdout


@pytest.mark.parametrize("capture", ["2026.9.6-codex", "2026.9.6-claude-cli"])
def test_a_back_end_s_records_may_hold_any_value(world, capture):
    world.unpack(capture)
    with closing(world.database().connect()) as db:
        rows = db.execute("SELECT event_json FROM transcript_events WHERE event_json NOT NULL")
        (path := world.state / "agents/main/sessions/copy.jsonl").parent.mkdir()
        path.write_text("\n".join(line for (line,) in rows))
    originals = {path: path.read_text() for path in sorted(world.home.rglob("*.jsonl"))}

    @settings(max_examples=settings.default.max_examples // 20)
    @given(st.integers(), st.lists(VALUES, min_size=5, max_size=9))
    def check(seed, values):
        pick = random.Random(seed).choice
        for path, text in originals.items():
            entries = list(map(json.loads, text.splitlines()))
            for entry in entries[pick(range(3)) :: 3]:
                holder, key = pick(list(places(entry)))
                holder[key] = pick(values)
            path.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries))
        assert world.calls(world.state, "--kind", "tool")

    check()


def test_any_result_and_reply_can_be_judged():
    judge = Judge(load_rulebook())

    @given(
        st.lists(
            st.tuples(
                st.sampled_from(
                    ["exec", "read", "web_fetch", "crm__create", "a__get_logs", "message"]
                ),
                st.dictionaries(NAMES, VALUES, max_size=3),
                VALUES.map(json.dumps) | TEXTS.map("".join),
                st.dictionaries(NAMES, VALUES, max_size=3),
                st.booleans(),
            ),
            max_size=4,
        ),
        TEXTS.map(" ".join),
    )
    def check(calls, reply):
        steps = tuple(Step("tool", tool, "", *rest) for tool, *rest in calls)
        turn = Turn(Origin("s"), reply, steps, (Prose(reply + DONE, len(steps)),), Ending.IDLE)
        ruling = SessionJudge(judge, Provenance("main"), Memory()).take(turn)
        assert len(ruling.verdicts) == sum(each.diagnosis is not None for each in ruling.steps)
        assert all(verdict.outcome for verdict in ruling.verdicts)

    check()


@given(YAML_TEXTS, st.sampled_from([Config, RuleFile]))
def test_any_yaml_loads_or_names_its_line(tmp_path, words, shape):
    path = tmp_path / "file.yaml"
    path.write_text("".join(words))
    try:
        loaded = yamlfile.load(path, shape)
    except SettingError as error:
        loaded = str(error).removeprefix(f"{path}:").partition(":")[0]
    assert isinstance(loaded, shape) or loaded.isdecimal()


@given(
    st.text(max_size=12)
    | st.from_regex(r"[0-9]{1,12}[-:. T+hdmwy][-0-9:TZ+ago]{0,20}", fullmatch=True)
)
def test_any_time_is_read_or_refused(text):
    with suppress(ValueError):
        assert 0 <= times.parse_moment(text, NOON) <= times.END_OF_TIME
