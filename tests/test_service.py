"""The units, checked by systemd's own analyser, and `logwatch service` against a mock systemctl."""

import os
import pwd
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from logwatch.daemon import units
from tests.receivers import TOKEN

ME = pwd.getpwuid(os.geteuid()).pw_name
CERTIFICATES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
needs_analyser = pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="no systemd-analyze"
)
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root installs a system unit")


class Host:
    """Its systemctl and loginctl write down what they are asked."""

    def __init__(self, folder):
        self.folder, self._log = folder, folder / "asked"
        for name in ("systemctl", "loginctl"):
            self.program(name)

    def program(self, name, then="exit 0"):
        path = self.folder / name
        path.write_text(f'#!/bin/sh\necho {name} "$@" >> {self._log}\n{then}\n')
        path.chmod(0o755)

    def asked(self):
        return self._log.read_text().splitlines() if self._log.exists() else []


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    monkeypatch.delenv("SUDO_USER", raising=False)
    monkeypatch.setattr(units, "ETC", tmp_path / "etc")
    monkeypatch.setattr(units, "LINGERING", tmp_path / "linger")
    with mock.patch.dict(os.environ):  # commands take variables from the secrets file
        for name in ("CLAUDE_CONFIG_DIR", *CERTIFICATES):
            os.environ.pop(name, None)
        yield Host(folder)


def analyse(unit, folder, *arguments):
    (path := folder / units.NAME).write_text(unit)
    environment = os.environ | {"XDG_RUNTIME_DIR": str(folder)}
    command = ["systemd-analyze", *arguments, str(path)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@needs_analyser
@pytest.mark.parametrize("scope", ["--user", "--system"])
def test_systemd_accepts_the_unit_with_awkward_paths(scope, world, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENCLAW_STATE_DIR", '/srv/100% "odd" $name')
    unit = world.run("service", "print", *[scope] * (scope == "--system")).stdout
    assert r'"OPENCLAW_STATE_DIR=/srv/100%% \"odd\" $name"' in unit
    verify = (scope, "verify", "--recursive-errors=no")
    result = analyse(unit, tmp_path, *verify)
    assert (result.returncode, result.stderr) == (0, "")
    assert analyse(unit.replace("WatchdogSec", "WatchdogSek"), tmp_path, *verify).returncode


@needs_analyser
def test_the_system_unit_is_hardened(world, tmp_path):
    unit = world.run("service", "print", "--system", "--user", "nobody").stdout
    result = analyse(unit, tmp_path, "security", "--offline=true", "--threshold=20")
    assert result.returncode == 0, result.stdout


def test_the_system_unit_uses_the_places_of_its_user(world, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "nobody")
    monkeypatch.setenv("XDG_STATE_HOME", "/root/state")
    home = os.path.realpath(pwd.getpwnam("nobody").pw_dir)
    unit = world.run("service", "print", "--system").stdout
    assert "\nUser=nobody\n" in unit
    assert f"XDG_STATE_HOME={home}/.local/state " in unit
    assert (
        f"\nReadWritePaths={home}/.local/state/logwatch -{home}/.cache/logwatch "
        f"-{home}/.openclaw/agents -{home}/.openclaw/state\n"
    ) in unit


def test_the_sandbox_opens_the_folder_of_the_metrics_file(world):
    world.configure("metrics: {textfile: /srv/metrics/logwatch.prom}")
    assert " -/srv/metrics\n" in world.run("service", "print", "--system").stdout


@pytest.mark.parametrize(
    "source",
    [
        "clients",
        "clients/acme",
        "clients/acme/agents",
        "clients/acme/agents/main",
        "clients/acme/agents/main/agent/openclaw-agent.sqlite",
    ],
)
def test_the_sandbox_opens_the_databases_however_the_source_names_them(world, source):
    world.state = world.home / "clients/acme"
    world.database()
    world.configure(f"sources: ~/{source}")
    unit = world.run("service", "print", "--system").stdout
    writable, hidden = (paths_of(unit, key) for key in ("ReadWritePaths", "InaccessiblePaths"))
    assert {world.state / "agents", world.state / "state"} <= writable
    assert not writable & {world.state, *world.state.parents}
    assert world.state / "credentials" in hidden
    assert not any(path.parent.is_file() for path in writable | hidden)  # systemd would not start


def test_the_sandbox_opens_the_true_folder_of_a_linked_agent(world):
    database = world.database().path
    (world.state / "agents/main").rename(moved := world.home / "disk2")
    (world.state / "agents/main").symlink_to(moved)
    unit = world.run("service", "print", "--system").stdout
    assert database.resolve().parent in paths_of(unit, "ReadWritePaths")


def paths_of(unit, key):
    return {Path(word.lstrip("-")) for word in re.search(f"(?m)^{key}=(.*)", unit)[1].split()}


def test_the_unit_is_told_where_claude_code_keeps_its_files(world, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", "~/claude")
    assert f"CLAUDE_CONFIG_DIR={world.home}/claude" in world.run("service", "print").stdout


def test_install_writes_enables_and_lingers_and_remove_undoes_it(world, host, monkeypatch):
    monkeypatch.setenv("LOGWATCH_NOTIFY", f"json://127.0.0.1/{TOKEN}")
    config = world.configure("{}", "other.yaml")
    output = world.run("service", "install", "--config", config).output
    unit = (path := world.home / ".config/systemd/user" / units.NAME).read_text()
    assert f"\nExecStart={sys.executable} -P -m logwatch watch\n" in unit
    assert f"LOGWATCH_CONFIG={config}\n" in unit
    assert TOKEN not in unit + output
    secrets = config.with_name("service.env")
    assert f"\nEnvironmentFile=-{secrets}\n" in unit
    assert secrets.read_text() == f'LOGWATCH_NOTIFY="json://127.0.0.1/{TOKEN}"\n'
    assert secrets.stat().st_mode & 0o777 == 0o600
    world.run("service", "remove")
    assert (path.exists(), secrets.exists(), config.exists()) == (False, False, True)
    assert host.asked() == [
        f"loginctl --no-ask-password enable-linger {ME}",
        "systemctl --user daemon-reload",
        f"systemctl --user enable {units.NAME}",
        f"systemctl --user restart {units.NAME}",
        f"systemctl --user disable --now {units.NAME}",
        "systemctl --user daemon-reload",
    ]


def test_a_secret_must_be_there_at_the_first_install_and_is_kept_by_the_next(world, monkeypatch):
    config = world.configure("alerts: {destinations: [{env: OPS_URL}]}")
    assert "$OPS_URL is empty or not set" in world.run("service", "install", status=2).stderr
    monkeypatch.setenv("OPS_URL", "json://127.0.0.1/a")
    world.run("service", "install")
    monkeypatch.delenv("OPS_URL")
    monkeypatch.setenv("LOGWATCH_NOTIFY", "json://127.0.0.1/b")
    world.run("service", "install")
    names = re.findall(r"(?m)^\w+", config.with_name("service.env").read_text())
    assert names == ["OPS_URL", "LOGWATCH_NOTIFY"]


def test_proxy_and_certificates_are_kept_with_the_secrets(world, monkeypatch):
    monkeypatch.chdir(world.home)
    monkeypatch.setenv("https_proxy", f"http://me:{TOKEN}@127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "localhost")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "ca.pem")
    output = world.run("service", "install").output
    assert units.secrets_path(system=False).read_text().splitlines() == [
        f'https_proxy="http://me:{TOKEN}@127.0.0.1:3128"',
        'NO_PROXY="localhost"',
        f'REQUESTS_CA_BUNDLE="{world.home}/ca.pem"',
    ]
    assert TOKEN not in output + units.unit_path(system=False).read_text()


@pytest.mark.parametrize("scope", [[], pytest.param(["--system"], marks=needs_root)])
def test_a_drill_in_a_later_login_has_the_services_url_and_proxy(world, hook, scope):
    world.configure("alerts: {destinations: [{env: OPS_URL}]}")
    # Nothing listens on port 1, so only the proxy can take the message.
    shell = {"OPS_URL": "json://127.0.0.1:1/", "HTTP_PROXY": f"http://127.0.0.1:{hook.server_port}"}
    with mock.patch.dict(os.environ, shell):
        world.run("service", "install", *scope)
    world.run("drill")
    assert "[DRILL]" in hook.titles[0]


@pytest.mark.parametrize(
    "line", ["OPS_URL={}", ' OPS_URL = "{}" ', "OPS_URL='{}'\r", "OPS_URL=x\n#a\nOPS_URL={}\n;b=c"]
)
def test_the_secrets_file_may_be_edited_by_hand(world, hook, line):
    world.run("service", "install")
    world.configure("alerts: {destinations: [{env: OPS_URL}]}")
    world.configure(line.format(hook.url) + "\nPATH=/nowhere", "service.env")
    world.run("drill")
    assert hook.posts
    assert os.environ["PATH"] != "/nowhere"


def test_another_config_does_not_get_the_services_destinations(world, hook):
    with mock.patch.dict(os.environ, LOGWATCH_NOTIFY=hook.url):
        world.run("service", "install")
    other = world.configure("{}", "other.yaml")
    assert "no destination" in world.run("drill", "--config", other, status=2).stderr


@needs_root
def test_root_takes_no_variable_from_another_users_file(world, hook):
    with mock.patch.dict(os.environ, LOGWATCH_NOTIFY=hook.url):
        world.run("service", "install")
    shutil.chown(units.secrets_path(system=False), "nobody")
    assert "no destination" in world.run("drill", status=2).stderr


def test_a_drill_warns_of_what_only_the_shell_has(world, hook, other_hook):
    with mock.patch.dict(os.environ, LOGWATCH_NOTIFY=other_hook.url):
        world.run("service", "install")
    shell = os.environ | {"LOGWATCH_NOTIFY": hook.url, "NO_PROXY": "localhost"}
    command = [sys.executable, "-m", "logwatch", "drill"]
    drill = subprocess.run(command, env=shell, capture_output=True, text=True, check=True)
    assert "does not have this shell's LOGWATCH_NOTIFY, NO_PROXY" in drill.stderr
    assert (bool(hook.posts), other_hook.posts) == (True, [])


@needs_root
@pytest.mark.parametrize(("first", "second"), [([], ["--system"]), (["--system"], [])])
def test_a_second_unit_on_one_store_is_refused(world, host, first, second):
    world.run("service", "install", *first)
    asked = host.asked()
    error = world.run("service", "install", *second, status=2).stderr
    assert " ".join(["service remove", *first]) + "`" in error
    assert host.asked() == asked
    assert not units.unit_path(system=bool(second)).exists()


def test_another_users_system_unit_is_no_obstacle_but_doctor_finds_ones_own(world):
    (system := units.unit_path(system=True)).parent.mkdir(parents=True)
    own = world.run("service", "print", "--system").stdout
    system.write_text(own.replace(str(world.home), "/home/other"))
    world.run("service", "install")
    assert "share one store" not in world.run("doctor", status=1).stdout
    system.write_text(own)
    assert "share one store" in world.run("doctor", status=1).stdout


@needs_root
def test_a_system_install_makes_the_folders_that_the_sandbox_opens(world, host, tmp_path):
    world.run("service", "install", "--system")
    assert (tmp_path / "etc/systemd/system" / units.NAME).exists()
    assert world.store.parent.stat().st_mode & 0o777 == 0o700
    assert host.asked()[-1] == f"systemctl restart {units.NAME}"


def test_lingering_that_is_refused_is_a_warning_with_its_cure(world, host):
    host.program("loginctl", "exit 1")
    assert f"sudo loginctl enable-linger {ME}" in world.run("service", "install").stderr


def test_a_systemd_that_does_not_answer_is_named_with_a_cure(world, host):
    host.program("systemctl", "echo Failed to connect to bus >&2; exit 1")
    error = world.run("service", "install", status=3).stderr
    assert "`systemctl --user daemon-reload`: Failed to connect to bus; log in as" in error


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["remove"], "no such unit; try --system"),
        (["install", "--user", "nobody"], "--user goes with --system"),
        (["print", "--system", "--user", "no-such-user"], "nobody is called"),
    ],
)
def test_a_wrong_request_changes_nothing(arguments, complaint, world, host):
    assert complaint in world.run("service", *arguments, status=2).stderr
    assert host.asked() == []
