"""Fills in the bundled systemd units, so that the daemon sees what the command line sees."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from logwatch.config import places
from logwatch.config.settings import Settings
from logwatch.daemon import sandbox
from logwatch.errors import SettingError

NAME = "openclaw-logwatch.service"
ETC = Path("/etc")
LINGERING = Path("/var/lib/systemd/linger")  # logind keeps a file for each such user


class Installed(NamedTuple):
    """A unit on this host, and the places that its daemon uses."""

    system: bool
    config: Path
    store_folder: Path

    def command(self, verb: str) -> str:
        if self.system:
            return f'sudo "$(which openclaw-logwatch)" service {verb} --system'
        return f"logwatch service {verb}"


def unit_path(system: bool) -> Path:
    user_folder = places.config_file().parent.parent / "systemd/user"
    return (ETC / "systemd/system" if system else user_folder) / NAME


def secrets_path(system: bool) -> Path:
    return (
        ETC / "openclaw-logwatch.env" if system else places.config_file().with_name("service.env")
    )


def installed() -> list[Installed]:
    """This user's own unit, and the system unit, whoever that runs as."""
    found = []
    for system in filter(lambda system: os.access(unit_path(system), os.R_OK), (False, True)):
        words = " ".join(re.findall(r"(?m)^Environment=(.*)", unit_path(system).read_text()))
        try:
            given = dict(word.split("=", 1) for word in shlex.split(words.replace("%%", "%")))
            default = Path(given["XDG_CONFIG_HOME"], "logwatch/config.yaml")
            config = given.get("LOGWATCH_CONFIG", default)
            store_folder = Path(given["XDG_STATE_HOME"], "logwatch")
        except (KeyError, ValueError):
            continue  # written by hand, so its places are unknown
        found.append(Installed(system, places.absolute(config), places.absolute(store_folder)))
    return found


def on_our_store() -> list[Installed]:
    """Of two, the second can never start."""
    ours = places.absolute(places.store_folder())
    return [unit for unit in installed() if unit.store_folder == ours]


def render(settings: Settings, user: str | None) -> str:
    """The system unit for that user, or else the user unit."""
    # -P keeps the working directory, which is the user's home, off the import path.
    command = [sys.executable, "-P", "-m", "logwatch", "watch"]
    variables = {name: str(path) for name, path in _places(settings).items()}
    lines = {
        "ExecStart": _words(command),
        "EnvironmentFile": "-" + str(secrets_path(user is not None)).replace("%", "%%"),
    }
    if user:
        (store, cache), (writable, hidden) = sandbox.own_folders(), sandbox.exceptions(settings)
        variables[sandbox.VARIABLE] = os.pathsep.join(map(str, writable))
        lines |= {
            "User": user,
            "ReadWritePaths": _words([str(store), *(f"-{path}" for path in (cache, *writable))]),
            "InaccessiblePaths": _words([f"-{path}" for path in hidden]),
        }
    lines["Environment"] = _words([f"{name}={value}" for name, value in variables.items()])
    name = NAME.replace(".", "-system.") if user else NAME
    unit = (places.bundled("systemd") / name).read_text()
    return re.sub(f"(?m)^({'|'.join(lines)})=.*", lambda key: f"{key[1]}={lines[key[1]]}", unit)


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _places(settings: Settings) -> dict[str, Path]:
    """Spelled out, since systemd may start with other XDG_ variables than the user's shell."""
    found = {
        "XDG_CONFIG_HOME": places.config_file().parent.parent,
        "XDG_STATE_HOME": places.store_folder().parent,
        "XDG_CACHE_HOME": places.cache_folder().parent,
    }
    for name in ("OPENCLAW_STATE_DIR", "OPENCLAW_HOME", "CLAUDE_CONFIG_DIR"):
        found |= {name: Path(os.environ[name])} if os.environ.get(name) else {}
    chosen = {} if settings.path == places.config_file() else {"LOGWATCH_CONFIG": settings.path}
    return {name: places.absolute(path) for name, path in found.items()} | chosen


def _words(words: list[str]) -> str:
    """Quoted as systemd.syntax(7) asks, and with no specifier left."""
    for word in words:
        if not word.isprintable():
            raise SettingError(f"{word!r}: a unit cannot name this path; rename it")
    safe = (w if re.fullmatch(r"[\w/.:=%-]+", w, re.A) else quoted(w) for w in words)
    return " ".join(safe).replace("%", "%%")
