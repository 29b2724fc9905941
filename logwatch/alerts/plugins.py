"""Finds the apprise plugin for a URL, and loads that one alone.

To look up a URL, apprise loads all of its 200 plugins, which would keep the daemon 10 MB larger.
So a short-lived process does the looking up.
"""

import subprocess
import sys
from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apprise import NotifyBase

UNUSABLE = "apprise cannot use its URL; compare it with docs/alerts.md"

_LOOKUP = """
import sys, apprise
if (service := apprise.Apprise.instantiate(sys.stdin.read())) is not None:
    print(f"{type(service).__module__}:{type(service).__name__}", service.url())
"""
_by_scheme: dict[str, "type[NotifyBase]"] = {}


def find_plugin(url: str) -> tuple["type[NotifyBase]", str]:
    """Also the URL as the plugin reads it: apprise knows some services' own. Raises ValueError."""
    scheme = url.partition("://")[0].lower()
    if scheme in ("http", "https"):
        if found := _look_up(url):
            return found
        ours = scheme.replace("http", "json")
        raise ValueError(
            f"{scheme}:// does not say what to send there; for a JSON webhook write {ours}:// "
            "in its place, and for other services see docs/alerts.md"
        )
    if scheme not in _by_scheme:
        if not (found := _look_up(url)):
            raise ValueError(UNUSABLE)
        _by_scheme[scheme] = found[0]
    return _by_scheme[scheme], url.replace("/#", "/%23")  # a channel, not a fragment


def _look_up(url: str) -> tuple["type[NotifyBase]", str] | None:
    # The URL is a secret, and so no argument. -P keeps the working directory off the import path.
    command = [sys.executable, "-P", "-X", "utf8", "-c", _LOOKUP]
    done = subprocess.run(
        command, input=url, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise ValueError(f"apprise ended with status {done.returncode} on its URL; try again")
    name, _, spelled = done.stdout.strip().partition(" ")
    return (resolve_name(name), spelled) if name else None
