"""All that the daemon takes from the config and the rules. It is loaded whole, or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from logwatch.alerts.addresses import open_destinations
from logwatch.alerts.destinations import Destination
from logwatch.config.delivery import Route
from logwatch.config.settings import Settings
from logwatch.daemon.environment import borrow_from_service
from logwatch.daemon.heartbeat import Heartbeat
from logwatch.rulebook.book import Rulebook, load_rulebook


class Setup(Struct):
    settings: Settings
    rulebook: Rulebook
    destinations: dict[str, Destination]
    routes: list[Route]
    heartbeat: Heartbeat | None


def load_setup(settings: Settings) -> Setup:
    """Contacts nobody. Raises SettingError."""
    alerts, path = settings.config.alerts, settings.path
    rulebook = load_rulebook(settings.rules_folder)
    borrow_from_service(settings)
    destinations, routes = open_destinations(alerts, path)
    heartbeat = Heartbeat(alerts.heartbeat, path) if alerts.heartbeat else None
    return Setup(settings, rulebook, destinations, routes, heartbeat)


class Edits:
    """Notices changes to the config, the user's rules and the files that hold secrets."""

    def __init__(self, settings: Settings) -> None:
        self.follow(settings)

    def follow(self, settings: Settings) -> None:
        secrets = [a.path(settings.path) for a in settings.config.alerts.addresses() if a.file]
        self._files, self._rules = [settings.path, *secrets], settings.rules_folder
        self._loaded = self._seen = self._stamps()

    def settled(self) -> bool:
        """True once for each edit, after it has rested: half a file may be valid too."""
        before, self._seen = self._seen, self._stamps()
        if self._seen != before or self._seen == self._loaded:
            return False
        self._loaded = self._seen
        return True

    def _stamps(self) -> dict[Path, tuple[int, int, int]]:
        stamps = {}
        for path in (*self._files, *self._rule_files()):
            with suppress(OSError):
                found = os.stat(path)
                stamps[path] = (found.st_ino, found.st_size, found.st_ctime_ns)
        return stamps

    def _rule_files(self) -> list[Path]:
        try:
            return [path for path in self._rules.iterdir() if not path.name.startswith(".")]
        except OSError:
            return []
