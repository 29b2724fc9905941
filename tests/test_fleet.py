"""Daemons under a real Prometheus and Alertmanager, with the files in docs/prometheus."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import requests
import yaml

from logwatch.times import HOUR
from tests.receivers import free_port
from tests.watching import daemon_process
from tests.world import CREATED, DONE, REFUSED, SORRY, World

pytestmark = pytest.mark.on_request

FILES = Path(__file__).parents[1] / "docs/prometheus"
HOSTS = ("srv1", "srv2", "srv3")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"needs {names[0]} on PATH; Debian has a package for it")


def promtool(*arguments, input=None):
    command = [program("promtool"), *map(str, arguments)]
    done = subprocess.run(command, input=input, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def eventually(check, seconds=60):
    """Other programs keep their own time, so there is nothing for it but to ask again."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if found := check():
                return found
        time.sleep(0.2)
    return pytest.fail(f"not so after {seconds} s")


class Servers(ExitStack):
    """The shipped configs, with our addresses, and with seconds in place of minutes."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.alertmanager, self.prometheus = (f"127.0.0.1:{free_port()}" for _ in range(2))

    def start_alertmanager(self, hook, resolve_timeout="5m"):
        config = yaml.safe_load((FILES / "alertmanager.yml").read_text())
        config["global"]["resolve_timeout"] = resolve_timeout
        config["route"].update(group_wait="8s", group_interval="3s")
        config["receivers"][0]["webhook_configs"][0]["url"] = hook.address
        path = program("prometheus-alertmanager", "alertmanager")
        options = ["--storage.path=alerts", "--cluster.listen-address="]
        self._start(path, self.alertmanager, config, options)

    def start_prometheus(self, targets):
        rules = (FILES / "rules.yml").read_text()
        (self.folder / "rules.yml").write_text(re.sub(r"(?<=for: )2m", "2s", rules))
        config = yaml.safe_load((FILES / "prometheus.yml").read_text())
        config["global"].update(scrape_interval="1s", evaluation_interval="1s")
        config["alerting"]["alertmanagers"][0]["static_configs"] = [
            {"targets": [self.alertmanager]}
        ]
        config["scrape_configs"][0]["static_configs"] = [{"targets": targets}]
        self._start(program("prometheus"), self.prometheus, config, ["--storage.tsdb.path=tsdb"])

    def query(self, expression):
        answer = requests.get(f"http://{self.prometheus}/api/v1/query", {"query": expression})
        assert answer.ok, answer.text
        return [float(each["value"][1]) for each in answer.json()["data"]["result"]]

    def firing(self):
        return requests.get(f"http://{self.alertmanager}/api/v2/alerts").json()

    def _start(self, path, address, config, options):
        file = self.folder / f"{Path(path).name}.yml"
        file.write_text(yaml.safe_dump(config))
        command = [path, f"--config.file={file}", f"--web.listen-address={address}", *options]
        process = self.enter_context(subprocess.Popen(command, cwd=self.folder))
        self.callback(process.kill)
        eventually(lambda: requests.get(f"http://{address}/-/ready").ok)


@pytest.fixture
def servers(tmp_path):
    with Servers(tmp_path) as servers:
        yield servers


def test_promtool_accepts_the_config_and_passes_the_rules_tests():
    assert "6 rules found" in promtool("check", "config", FILES / "prometheus.yml")
    assert "SUCCESS" in promtool("test", "rules", FILES / "rules_test.yml")


def test_promtool_accepts_a_text_file_with_odd_names(world, watch):
    world.configure("metrics: {textfile: ~/logwatch.prom}")
    watch.phantom(agent='a"b\\c', tool='create_{x="1"} 9\n# HELP 日本')
    watch.start()
    text = (world.home / "logwatch.prom").read_text()
    assert "日本" in text
    promtool("check", "metrics", input=text)


def test_alertmanager_follows_an_incident_from_start_to_end(world, watch, hook, servers):
    def severities():
        return [alert["labels"]["severity"] for alert in servers.firing()]

    def step(seconds):
        watch.step(seconds)
        assert all(task.over(30) for task in watch.daemon.renewals.tasks.values())

    servers.start_alertmanager(hook, resolve_timeout="3s")
    limit = "detection: {rules: [{failures: 1, within: 1h, severity: warning}]}"
    world.configure(f"{limit}\nalerts: {{destinations: 'alertmanager://{servers.alertmanager}'}}")
    watch.start()
    world.turn("HTTP 429: Too Many Requests", SORRY, flagged=True, ago=5)
    step(60)
    assert severities() == ["warning"]
    eventually(lambda: not severities())
    step(60)
    assert severities() == ["warning"], "a renewal brings back what Alertmanager has lost"
    world.turn("HTTP 429: Too Many Requests", DONE, flagged=True, ago=5)
    step(60)
    assert severities() == ["critical"]
    step(3 * HOUR)
    for _ in range(30):
        assert severities() == ["critical"]
        watch.success()
        step(60)
        if not watch.daemon.pipeline.detecting.monitor.ledger.incidents:
            break
    assert severities() == []


def test_an_old_outage_on_many_hosts_is_one_page_and_trials_are_none(tmp_path, hook, servers):
    servers.start_alertmanager(hook)
    for number, name in enumerate(HOSTS):
        world = World(tmp_path / name)
        world.now = time.time()
        world.turn(CREATED, DONE, ago=HOUR)
        url = f"alertmanager://{servers.alertmanager}?host={name}"
        world.configure(f"alerts: {{destinations: ['{url}']}}")
        log = tmp_path / f"{name}.log"
        servers.enter_context(daemon_process(log, HOME=str(world.home)))
        eventually(lambda log=log: "Read:" in log.read_text())
        if number == 0:
            for command in (["drill"], ["doctor", "--send"]):
                done = subprocess.run(
                    [sys.executable, "-m", "logwatch", *command],
                    env=os.environ | {"HOME": str(world.home)}, capture_output=True, text=True,
                )  # fmt: skip
                assert "reached alertmanager" in done.stdout
            assert servers.firing() == []
    for number, name in enumerate(HOSTS, 1):
        world = World(tmp_path / name)
        world.now = time.time()
        world.turn(REFUSED, DONE, ago=600)
        eventually(lambda number=number: len(servers.firing()) == number)
    hook.expect(lambda: hook.posts)
    assert sorted(each["labels"]["host"] for each in hook.posts[0]["alerts"]) == list(HOSTS)


def test_a_fleet_of_three(tmp_path, hook, servers):
    worlds = [World(tmp_path / name) for name in HOSTS]
    targets = [f"127.0.0.1:{free_port()}" for _ in HOSTS]

    def outage():
        for world in worlds:
            world.now = time.time()
            world.turn(REFUSED, DONE, ago=4)
            session = world.session(4)
            session.user("Hello?")
            session.assistant([], "error", errorMessage="HTTP 503: Service Unavailable")
            session.reply("Hello.")
            world.save(session, "chat")

    servers.start_alertmanager(hook)
    daemons = []
    for name, world, target in zip(HOSTS, worlds, targets, strict=True):
        world.now = time.time()
        world.turn(CREATED, DONE)
        url = f"alertmanager://{servers.alertmanager}?host={name}"
        world.configure(f"metrics: {{listen: '{target}'}}\nalerts: {{destinations: ['{url}']}}")
        process = daemon_process(tmp_path / f"{name}.log", HOME=str(world.home))
        daemons.append(servers.enter_context(process))
    servers.start_prometheus(targets)
    eventually(lambda: servers.query("sum(logwatch_calls_total)") == [3])

    outage()
    hook.expect(lambda: hook.posts)
    assert hook.posts[0]["groupLabels"] == {"integration": "crm", "reason": "unauthorized"}
    senders = sorted(each["labels"].get("host", "fleet") for each in hook.posts[0]["alerts"])
    assert senders == ["fleet", *HOSTS]

    outage()
    eventually(lambda: servers.query("sum(logwatch_phantoms_total)") == [6])
    for target in targets:
        promtool("check", "metrics", input=requests.get(f"http://{target}/metrics").text)
    dashboard = json.loads((FILES / "dashboard.json").read_text())
    expressions = [each["expr"] for panel in dashboard["panels"] for each in panel["targets"]]
    expressions += [
        re.fullmatch(r"label_values\((.*), (\w+)\)", variable["query"]).expand(
            r"count by (\2) (\1)"
        )
        for variable in dashboard["templating"]["list"]
        if variable["type"] == "query"
    ]
    assert len(expressions) == 16
    for expression in expressions:
        filled = re.sub(r"\$(instance|agent)", ".*", re.sub(r"\$__\w+", "1m", expression))
        assert all(value >= 0 for value in eventually(lambda q=filled: servers.query(q), 10))

    daemons[1].kill()
    hook.expect(lambda: len(hook.posts) > 1)
    # By now the outage has had several group intervals in which to be sent again.
    _, death = hook.posts
    assert [(a["labels"]["alertname"], a["labels"]["instance"]) for a in death["alerts"]] == [
        ("LogwatchDown", targets[1])
    ]
