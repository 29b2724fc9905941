"""Fills in the bundled systemd units, so that the daemon sees what the command line sees."""

import os
import re
import sys
from importlib.resources import files
from pathlib import Path

from logwatch.config import places
from logwatch.config.delivery import NOTIFY_VARIABLE
from logwatch.config.settings import Settings
from logwatch.errors import SettingError

NAME = "openclaw-logwatch.service"
ETC = Path("/etc")
LINGERING = Path("/var/lib/systemd/linger")  # logind keeps a file for each such user


def unit_path(system: bool) -> Path:
    user_folder = places.config_file().parent.parent / "systemd/user"
    return (ETC / "systemd/system" if system else user_folder) / NAME


def secrets_path(system: bool) -> Path:
    return (
        ETC / "openclaw-logwatch.env" if system else places.config_file().with_name("service.env")
    )


def own_folders() -> list[Path]:
    return [places.absolute(places.store_folder()), places.absolute(places.cache_folder())]


def render(settings: Settings, user: str | None) -> str:
    """The system unit for that user, or else the user unit."""
    # -P keeps the working directory, which is the user's home, off the import path.
    command = [sys.executable, "-P", "-m", "logwatch", "watch"]
    lines = {
        "ExecStart": _words(command),
        "Environment": _words([f"{name}={value}" for name, value in _places(settings).items()]),
        "EnvironmentFile": "-" + str(secrets_path(user is not None)).replace("%", "%%"),
    }
    if user:
        sources = [source.path for source in settings.sources()]
        store, cache = own_folders()
        writable = [cache, *(f"{source}/agents" for source in sources)]
        if textfile := settings.config.metrics.textfile:
            writable.append(places.absolute(textfile, settings.path.parent).parent)
        lines |= {
            "User": user,
            "ReadWritePaths": _words([str(store), *(f"-{folder}" for folder in writable)]),
            "InaccessiblePaths": _words([f"-{source}/credentials" for source in sources]),
        }
    name = NAME.replace(".", "-system.") if user else NAME
    unit = (files("logwatch.bundled_units") / name).read_text()
    return re.sub(f"(?m)^({'|'.join(lines)})=.*", lambda key: f"{key[1]}={lines[key[1]]}", unit)


def secrets(settings: Settings) -> dict[str, str]:
    """The lines of an environment file, by name: a unit inherits nothing from the shell."""
    names = [NOTIFY_VARIABLE, *(each.env for each in settings.config.alerts.addresses())]
    values = {name: " ".join(os.environ.get(name, "").split()) for name in names}
    return {name: f'{name}="{_escaped(value)}"' for name, value in values.items() if value}


def _places(settings: Settings) -> dict[str, Path]:
    """Spelled out, since systemd may start with other XDG_ variables than the user's shell."""
    found = {
        "XDG_CONFIG_HOME": places.config_file().parent.parent,
        "XDG_STATE_HOME": places.store_folder().parent,
        "XDG_CACHE_HOME": places.cache_folder().parent,
    }
    for name in ("OPENCLAW_STATE_DIR", "OPENCLAW_HOME"):
        found |= {name: Path(os.environ[name])} if os.environ.get(name) else {}
    chosen = {} if settings.path == places.config_file() else {"LOGWATCH_CONFIG": settings.path}
    return {name: places.absolute(path) for name, path in found.items()} | chosen


def _words(words: list[str]) -> str:
    """Quoted as systemd.syntax(7) asks, and with no specifier left."""
    for word in words:
        if not word.isprintable():
            raise SettingError(f"{word!r}: a unit cannot name this path; rename it")
    quoted = (w if re.fullmatch(r"[\w/.=%-]+", w, re.A) else f'"{_escaped(w)}"' for w in words)
    return " ".join(quoted).replace("%", "%%")


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')
