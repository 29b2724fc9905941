"""The daemon's metrics and its log of failures."""

import json
import shutil
import socket
from urllib.request import urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from logwatch.errors import SettingError
from logwatch.times import DAY, HOUR
from tests.receivers import free_port
from tests.world import CREATED, CRM, DONE, REFUSED, SORRY

TEXTFILE = "metrics: {textfile: ~/logwatch.prom}\n"


class Samples:
    def __init__(self, text):
        self.all = [s for family in text_string_to_metric_families(text) for s in family.samples]

    def of(self, name, **labels):
        name = f"logwatch_{name}"
        return [s for s in self.all if s.name == name and labels.items() <= s.labels.items()]

    def sum(self, name, **labels):
        return sum(sample.value for sample in self.of(name, **labels))

    def counters(self):
        return {(s.name, *s.labels.values()): s.value for s in self.all if "_total" in s.name}


def written(watch):
    return Samples((watch.world.home / "logwatch.prom").read_text())


def scrape(port):
    with urlopen(f"http://127.0.0.1:{port}/metrics") as answer:
        return Samples(answer.read().decode())


def test_calls_are_counted_by_agent_tool_reason_and_flag(world, watch):
    world.configure(TEXTFILE)
    watch.start()
    assert [sample.value for sample in written(watch).of("phantoms_total")] == [0]
    watch.phantom()
    world.turn("HTTP 429: Too Many Requests", SORRY, agent="shop", flagged=True)
    session = world.session()
    session.user("Hello?")
    session.assistant([], "error", errorMessage="HTTP 503: Service Unavailable")
    world.save(session)
    watch.step()
    found = written(watch)
    assert found.sum("calls_total") == 3
    assert {tuple(s.labels.values()): s.value for s in found.of("failures_total")} == {
        ("main", "false", "unauthorized", CRM): 1,
        ("shop", "true", "rate_limited", CRM): 1,
    }
    assert found.sum("phantoms_total", agent="main") == 1
    assert found.sum("model_failures_total", provider="example", reason="server_error") == 1
    assert found.sum("incidents_open", integration="crm", kind="phantom", muted="false") == 1
    watch.step(HOUR)
    watch.success()
    watch.step()
    assert written(watch).of("incidents_open", kind="phantom") == []


def test_each_call_counts_once_whoever_reads_it_and_whenever_its_turn_ends(world, watch):
    world.configure(TEXTFILE)
    world.report()
    watch.start()
    session = world.session(30)
    session.user("Please open a work order.")
    session.call(CRM, {}, REFUSED)
    world.save(session)
    world.report()
    watch.step()
    assert (written(watch).sum("failures_total"), written(watch).sum("phantoms_total")) == (1, 0)
    watch.stop()
    session.reply(DONE)
    path = world.save(session)
    shutil.copy(path, path.with_name("fork.jsonl"))
    world.turn(CREATED, DONE, ago=20 * DAY)
    world.calls()
    watch.start()
    watch.step()
    names = ("calls_total", "failures_total", "phantoms_total")
    assert [written(watch).sum(name) for name in names] == [3, 1, 1]


def test_counters_outlast_new_rules_pruning_and_restarts(world, watch):
    world.configure(TEXTFILE + "retention: 3d")
    watch.phantom()
    watch.start()
    before = written(watch).counters()
    assert before["logwatch_phantoms_total", "main"] == 1
    world.rules("""results:
      - {id: renamed, match: [invalid_api_key], reason: forbidden, examples: [invalid_api_key]}""")
    world.run("rules", "apply")
    assert [call["reason"] for call in world.calls("--failed")] == ["forbidden"]
    watch.step()
    moved = {
        ("logwatch_failures_withdrawn_total", "main", "false", "unauthorized", CRM): 1,
        ("logwatch_failures_added_total", "main", "false", "forbidden", CRM): 1,
    }
    assert written(watch).counters() == before | moved
    world.run("redo", "--done", "--agent", "main")
    watch.step(10 * DAY)
    assert world.calls() == []
    watch.start()
    assert written(watch).counters() == before | moved


def test_invented_names_take_no_label_from_real_tools(world, watch):
    world.configure("metrics: {textfile: ~/logwatch.prom, max_tools: 6}")
    watch.start()
    session = world.session()
    session.user("Try everything.")
    for number in range(20):
        session.call(f"made_up_{number}", {}, f"Tool made_up_{number} not found", flagged=True)
        session.call(f"odd_{number}", {}, "it went wrong", flagged=True)
    world.save(session)
    watch.step()
    for number in range(10):
        watch.success(tool=f"real_{number}")
    watch.step()
    found = written(watch)
    kinds = sorted(
        s.labels["tool"].partition("_")[0] for s in found.of("calls_total", flagged="true")
    )
    assert kinds == ["(other tools)", "odd", "odd"]
    assert sum(s.labels["tool"].startswith("real") for s in found.of("calls_total")) == 3
    assert (found.sum("calls_total"), found.sum("failures_total")) == (51, 40)


def test_a_port_is_on_loopback_and_shows_lag_blindness_and_backlog(world, watch, hook):
    hook.status, port = 500, free_port()
    world.configure(
        f"sources: [~/.openclaw, ~/unmounted]\nmetrics: {{listen: {port}}}\n"
        f"alerts: {{destinations: ['{hook.url}']}}"
    )
    watch.phantom()
    daemon = watch.start(step=False)
    assert daemon.setup.settings.config.metrics.listen == ("127.0.0.1", port)
    assert [(s.name, s.value) for s in scrape(port).all] == [
        ("logwatch_last_read_timestamp_seconds", 0)
    ]
    watch.step(0)
    world.now += 400
    found = scrape(port)
    daemon.exporter.close()
    assert found.sum("read_lag_seconds") == 400
    assert found.sum("unreadable_sources") == 1
    assert found.sum("outbox_messages", destination="json") == 1


def test_a_taken_port_stops_a_start_and_is_a_bad_edit_later(world, watch, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken, port = f"metrics: {{listen: {other.getsockname()[1]}}}", free_port()
        world.configure(taken)
        with pytest.raises(SettingError, match=r"config\.yaml.*already in use.*a free port"):
            watch.start()
        world.configure(f"metrics: {{listen: {port}}}")
        daemon = watch.start()
        world.configure(taken)
        daemon.reload()
        watch.step()
    assert "The old config and rules stay in force" in caplog.text
    assert scrape(port).sum("calls_total") == 1
    world.configure("")
    daemon.reload()
    watch.step()
    with pytest.raises(OSError, match="refused"):
        scrape(port)


def test_a_text_file_that_cannot_be_written_holds_up_no_alert(world, watch, hook, caplog):
    world.configure(f"metrics: {{textfile: ~/node/a.prom}}\nalerts: {{destinations: '{hook.url}'}}")
    with pytest.raises(SettingError, match="create that folder"):
        watch.start()
    (folder := world.home / "node").mkdir()
    watch.start()
    assert [file.stat().st_mode & 0o777 for file in folder.iterdir()] == [0o644]
    shutil.rmtree(folder)
    watch.phantom()
    watch.minutes(3)
    assert len(hook.posts) == 1
    assert caplog.text.count("cannot write") == 1


@pytest.mark.parametrize(
    ("setting", "cure"),
    [("listen: 99999", "takes a port"), ("textfile: a.txt", ".prom"), ("max_tools: -1", "0 to")],
)
def test_mistakes_name_the_line_and_the_cure(world, setting, cure):
    world.configure(f"metrics:\n  {setting}")
    complaint = world.run("report", status=2).stderr
    assert "config.yaml:2" in complaint
    assert cure in complaint


def test_an_idle_daemon_with_metrics_writes_no_counter(world, watch):
    world.configure(TEXTFILE)
    watch.start()
    statements = []
    watch.store.db.set_trace_callback(statements.append)
    watch.minutes(3)
    assert [
        each for each in statements if "INTO counters" in each or "INTO followers" in each
    ] == []
    assert written(watch).sum("last_read_timestamp_seconds") == world.now


def test_each_new_failure_is_one_json_line_with_its_outcome(world, watch, capsys):
    world.configure("metrics: {log_failures: true}")
    world.turn(REFUSED, SORRY, ago=DAY)
    watch.start()
    world.turn(REFUSED, None, ago=5)
    watch.phantom()
    world.report()
    watch.step()
    watch.start()
    watch.minutes(35)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["outcome"] for line in lines] == ["claimed_success", "no_reply"]
    listed = {call["id"]: call for call in world.calls()}
    assert lines == [{"event": "failure"} | listed[line["id"]] for line in lines]


def test_failures_from_while_the_log_was_off_are_not_logged(world, watch, capsys):
    for switch in ("on", "off", "on"):
        world.configure(f"metrics: {{log_failures: {switch}}}")
        watch.start()
        watch.phantom(agent=switch)
        watch.step()
    assert [json.loads(line)["agent"] for line in capsys.readouterr().out.splitlines()] == [
        "on"
    ] * 2
