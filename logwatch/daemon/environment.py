"""The variables that sending depends on. A unit inherits none, so they go into its secrets file."""

import logging
import os
import re
from pathlib import Path

from logwatch.config import places
from logwatch.config.delivery import NOTIFY_VARIABLE, write_private
from logwatch.config.settings import Settings
from logwatch.daemon import units

log = logging.getLogger(__name__)

_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")  # may hold a password
_CERTIFICATES = ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR")
_ASSIGNMENT = re.compile(r"\s*(\w+)\s*=\s*(.*?)\s*")


def of_shell(settings: Settings) -> dict[str, str]:
    """Those that are set, each in the form in which the service needs it."""
    values = {name: " ".join(os.environ.get(name, "").split()) for name in _names(settings)}
    for name in filter(values.get, _CERTIFICATES):
        paths = os.environ[name].split(os.pathsep)
        values[name] = os.pathsep.join(map(os.path.abspath, filter(None, paths)))
    return {name: value for name, value in values.items() if value}


def read(path: Path) -> dict[str, str]:
    """As systemd reads an EnvironmentFile, for values that stay on one line."""
    found = filter(None, map(_ASSIGNMENT.fullmatch, _lines(path)))
    return {each[1]: _unquoted(each[2]) for each in found}


def update(path: Path, values: dict[str, str]) -> None:
    """What an earlier install or the user wrote there stays, unless it is set anew."""
    kept = [line for line in _lines(path) if line.partition("=")[0].strip() not in values]
    new = [f"{name}={units.quoted(value)}" for name, value in values.items()]
    write_private(path, "\n".join([*kept, *new]) + "\n")


def borrow_from_service(settings: Settings) -> None:
    """Lets a command send as the service for this config does, in a shell that has set nothing.

    What the shell does set wins, with a warning, since a test then says nothing of the service.
    """
    config = places.absolute(settings.path)
    unit = next((unit for unit in units.installed() if unit.config == config), None)
    if not unit or "NOTIFY_SOCKET" in os.environ:  # which only the service itself has
        return
    path = units.secrets_path(unit.system)
    cure = f"run `{unit.command('install')}` again"
    # Another user's file must not set variables for root.
    if path.exists() and path.stat().st_uid != os.geteuid():
        log.warning("%s is another user's, so it is left out; run as its user, or %s", path, cure)
        return
    ours, theirs = of_shell(settings), read(path)
    if differing := [name for name, value in ours.items() if theirs.get(name) != value]:
        names = ", ".join(differing)
        log.warning("the service does not have this shell's %s; to pass it on, %s", names, cure)
    wanted = set(_names(settings)).difference(ours)
    os.environ.update({name: value for name, value in theirs.items() if name in wanted})


def _names(settings: Settings) -> list[str]:
    urls = [address.env for address in settings.config.alerts.addresses() if address.env]
    return [NOTIFY_VARIABLE, *urls, *_PROXIES, *map(str.upper, _PROXIES), *_CERTIFICATES]


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8", "replace").splitlines() if path.exists() else []


def _unquoted(value: str) -> str:
    if single := re.fullmatch(r"'([^']*)'", value):
        return single[1]
    if double := re.fullmatch(r'"(.*)"', value):
        return re.sub(r'\\([\\"`$])', r"\1", double[1])
    return re.sub(r"\\(.)", r"\1", value)
