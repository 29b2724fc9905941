"""What a step was about, in the terms needed to compare it with other steps and with prose."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.shell import Script, Shell, command_of
from logwatch.model import Step
from logwatch.rulebook.book import words_of

_MAX_VALUES = 40
_MAX_VALUE_LENGTH = 300
_WORD = re.compile(r"[a-zà-ÿ]{3,}|\d+[a-z]?\b|\d+|[\u3040-\u30ff\u4e00-\u9fff]{2}")
_FILE = re.compile(r"(?<![\w.-])[\w-][\w.-]{0,80}\.[A-Za-z]\w{0,5}(?![\w.-])")


def stems(text: str) -> set[str]:
    """Crude on purpose: "booked" and "booking" are "book" in any language with suffixes."""
    return {_stem(word) if word.isalpha() else word for word in _WORD.findall(text.lower())}


def _stem(word: str) -> str:
    return word[:4] if len(word) != 4 else word.removesuffix("s")


class Action:
    """Most turns need little of this, so each part is worked out when it is first asked for."""

    def __init__(
        self,
        index: int,
        step: Step,
        diagnosis: Diagnosis | None,
        traits: frozenset[str],
        shell: Shell,
    ) -> None:
        self.index, self.step, self.diagnosis = index, step, diagnosis
        self.traits, self._shell = traits, shell
        self.succeeded = diagnosis is None and step.kind == "tool"
        # A model that garbles a tool's name still gives the arguments of the one that it meant.
        self._garbled = diagnosis is not None and diagnosis.reason == "unknown_tool"

    @cached_property
    def script(self) -> Script | None:
        if "shell" in self.traits or (self._garbled and "command" in self.step.arguments):
            return self._shell.read(command_of(self.step.arguments))
        return None

    @property
    def acts(self) -> bool:
        return self.script.acts if self.script else "acts" in self.traits

    @property
    def looks(self) -> bool:
        if self.script:
            return not self.script.acts and "runs" not in self.script.roles
        # With nothing but a path, it can only have meant to read.
        return "looks" in self.traits or (
            self._garbled and len(self.values) == len(self.files) == 1
        )

    @property
    def in_workspace(self) -> bool:
        """Not a call to the outside, which is all that an HTTP client in a shell is."""
        if self.script:
            return "requests" not in self.script.roles and not self.script.acts
        return "workspace" in self.traits or (self._garbled and bool(self.files))

    @property
    def takes_notes(self) -> bool:
        writes = self.in_workspace and not self.script
        return writes or "incidental" in self.traits or "note" in self.name

    @cached_property
    def values(self) -> dict[str, str]:
        """The arguments, flat and in lower case, by the path of each."""
        return dict(islice(_flat(self.step.arguments), _MAX_VALUES))

    @cached_property
    def text(self) -> str:
        if self.script:
            return " ".join(self.script.parts)[:2000].lower()
        return " ".join(self.values.values())

    @cached_property
    def files(self) -> set[str]:
        if self.script:
            return set(_FILE.findall(self.text))
        paths = [value for key, value in self.values.items() if "path" in key or "file" in key]
        return {path.rpartition("/")[2] for path in paths}

    @cached_property
    def programs(self) -> set[str]:
        """What a command runs, or else what it looks with; `python3` is `python`."""
        wanted = ("views", "searches") if self.looks else ("runs",)
        parts = zip(self.script.parts, self.script.roles, strict=True) if self.script else ()
        return {
            part.partition(" ")[0].rstrip("0123456789.") for part, role in parts if role in wanted
        }

    @cached_property
    def name(self) -> list[str]:
        """The words of the tool's name, without its server."""
        return words_of(self.step.tool).rpartition(": ")[2].split()

    @cached_property
    def subject(self) -> set[str]:
        if self.in_workspace:
            return stems(" ".join(name.partition(".")[0] for name in self.files))
        return stems(f"{words_of(self.step.tool)} {self.text}")


def _flat(value: Any, path: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list) and depth < 4:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            name = f"{path}.{key}" if isinstance(value, dict) else f"{key}.{path}"
            yield from _flat(inner, name.strip("."), depth + 1)
    elif isinstance(value, str | int | float):
        yield path, str(value)[:_MAX_VALUE_LENGTH].lower()
