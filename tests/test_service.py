"""The units, checked by systemd's own analyser, and `logwatch service` against a mock systemctl."""

import os
import pwd
import re
import shutil
import subprocess
import sys

import pytest

from logwatch.daemon import units
from tests.receivers import TOKEN

ME = pwd.getpwuid(os.geteuid()).pw_name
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
    return Host(folder)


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
        f"-{home}/.openclaw/agents\n"
    ) in unit


def test_the_sandbox_opens_the_folder_of_the_metrics_file(world):
    world.configure("metrics: {textfile: /srv/metrics/logwatch.prom}")
    assert " -/srv/metrics\n" in world.run("service", "print", "--system").stdout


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
