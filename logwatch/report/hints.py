"""Writes the commands that a text suggests, so that they find what the text is about."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from logwatch.config import places
from logwatch.scope import Scope

_COMMAND = re.compile(r"`logwatch ([a-z][^`]*)`")
_READ_PATHS = ("report", "calls", "show", "redo", "check", "replay", "digest")
_KEEP_FILTERS = ("report", "redo")


class Hints(Struct, frozen=True):
    paths: Sequence[str] = ()
    config: Sequence[str] = ()
    filters: Sequence[str] = ()

    @classmethod
    def of(
        cls, config: Path | None, paths: Sequence[object] = (), scope: Scope | None = None
    ) -> "Hints":
        is_usual = config in (None, places.config_file())
        filters = [
            word
            for option in ("agent", "tool")
            for name in getattr(scope, option, ())
            for word in (f"--{option}", name)
        ]
        typed = [f"./{path}" if str(path).startswith("-") else str(path) for path in paths]
        return cls(typed, () if is_usual else ("--config", str(config)), filters)

    def command(self, name: str, *words: str) -> str:
        if self.paths and name == "incidents":  # a PATH has no store to keep them in
            name, words = "replay", ()
        paths = self.paths if name in _READ_PATHS else ()
        # An id of a call or an item stands for itself.
        filters = self.filters if name in _KEEP_FILTERS and "--reopen" not in words else ()
        return shlex.join(["logwatch", name, *words, *paths, *filters, *self.config])

    def within(self, text: str, id: str = "") -> str:
        """For a runbook's step. A bare `logwatch show` there means the one with this `id`."""

        def completed(found: re.Match[str]) -> str:
            name, *words = found[1].split()
            if name == "show" and id and not words:
                words = [id]
            elif not (self.paths or self.config) or re.search(r"""['"|<>$]|--config""", found[1]):
                return found[0]
            return f"`{self.command(name, *words)}`"

        return _COMMAND.sub(completed, text)
