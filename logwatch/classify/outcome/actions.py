"""What a step was for, in the terms needed to compare it with other steps and with prose."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import attrgetter
from typing import Any

from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.outcome.operations import Operation, operation_in
from logwatch.classify.outcome.replies import Phrasebook
from logwatch.classify.shell import Script, Shell, command_of
from logwatch.classify.words import stems
from logwatch.model import Step
from logwatch.rulebook.book import words_of
from logwatch.transcripts.fields import word

_MAX_VALUES = 40
_MAX_VALUE_LENGTH = 300
_MAX_NAME_LENGTH = 80  # a longer value is content, and names nothing
_FILE = re.compile(r"(?<![\w.-])[\w-]++(?:\.[\w-]++)*?\.[a-z]\w{0,5}(?![\w.-])")
_PATHS = ("path", "file_path", "filePath", "file", "notebook_path")
_LITERAL = re.compile(r"""(?<=['"])[^'"\\\n{}]{2,80}(?=\\?['"])""")
_ID = re.compile(r"[\w-]*\d[\w-]*")
_BEFORE_PROGRAM = re.compile(r"(?:^|[;&|(\n/]|\b(?:do|then|sudo|run|exec|npx|-m|\d+s?)|=\S*) *$")
_ITS_OWN_DOING = ("not_found", "invalid_input", "unknown_tool", "command_failed", "other")


class Action:
    """Most turns need little of this, so each part is worked out when it is first asked for."""

    def __init__(
        self,
        index: int,
        step: Step,
        diagnosis: Diagnosis | None,
        traits: frozenset[str],
        shell: Shell,
        phrases: Phrasebook,
    ) -> None:
        self.index, self.step, self.diagnosis = index, step, diagnosis
        self.traits, self.phrases, self._shell = traits, phrases, shell
        self.succeeded = diagnosis is None and step.kind == "tool"

    @property
    def reason(self) -> str:
        return self.diagnosis.reason if self.diagnosis else ""

    @property
    def error(self) -> str:
        return self.diagnosis.error if self.diagnosis else ""

    @property
    def is_mendable(self) -> bool:
        """Other arguments may cure the failure, as they cannot cure an outage."""
        return self.reason in _ITS_OWN_DOING

    @property
    def _is_garbled(self) -> bool:
        """A model that garbles a tool's name still gives the arguments of the one that it meant."""
        return self.reason == "unknown_tool"

    @lazy
    def script(self) -> Script | None:
        if "shell" in self.traits or (self._is_garbled and "command" in self.step.arguments):
            return self._shell.read(command_of(self.step.arguments))
        return None

    @lazy
    def operation(self) -> Operation | None:
        """What a command, a script or a query asks of a service."""
        if "workspace" in self.traits and "://" not in command_of(self.step.arguments):
            return None
        return operation_in(self.step.arguments)

    @lazy
    def acts(self) -> bool:
        """It is known to change something outside. A tool may neither act nor look."""
        if self.operation:
            return self.operation.changes
        return self.script.acts if self.script else "acts" in self.traits

    @lazy
    def looks(self) -> bool:
        if self.operation:
            return not self.operation.changes
        if self.script:
            return not self.script.acts and "runs" not in self.script.roles
        if "looks" in self.traits:
            return "download" not in self.kinds  # the user is told of a file as of any act
        # With nothing but a path, it can only have meant to read.
        return self._is_garbled and len(self.step.arguments) == len(self.files) == 1

    @property
    def is_deed(self) -> bool:
        """The rules or its verb show it to do something that a user would be told of."""
        return not self.looks and (self.acts or bool(self.kinds))

    @property
    def is_note(self) -> bool:
        return self.in_workspace or "incidental" in self.traits

    @lazy
    def in_workspace(self) -> bool:
        """It stays at the agent's own desk, which a command that calls a service does not."""
        if self.script:
            return not (self.script.acts or "requests" in self.script.roles or self.operation)
        return "workspace" in self.traits or (self._is_garbled and bool(self.files))

    @lazy
    def name(self) -> str:
        """In words, without the server. A tool for many things is named by what it was asked."""
        if self.operation:
            return " ".join(self.operation.names)
        if self.script:
            return " ".join(words_of(" ".join(part.split()[:3])) for part in self.script.parts)
        return f"{word(self.step.arguments.get('action'))[:40]} {_name_of(self.step.tool)}".strip()

    @lazy
    def kinds(self) -> frozenset[str]:
        """The kinds of act that its name stands for. In `get_refund` only the verb counts."""
        name = self.name.partition(" ")[0] if "looks" in self.traits else self.name
        return self.phrases.acts_in_name(name)

    @property
    def verbs(self) -> set[str]:
        return stems(" ".join(filter(self.phrases.acts_in_name, self.name.split())))

    @lazy
    def values(self) -> dict[str, str]:
        """The arguments, flat and in lower case, by the path of each."""
        return dict(islice(_flat(self.step.arguments), _MAX_VALUES))

    @lazy
    def text(self) -> str:
        if self.script:
            return " ".join(self.script.parts)[:2000].lower()
        return " ".join(self.values.values())

    @lazy
    def place(self) -> str:
        """Its command, or else its path, in lower case."""
        arguments = self.step.arguments
        path = command_of(arguments) or word(next(filter(None, map(arguments.get, _PATHS)), ""))
        return path[:4000].lower()

    @lazy
    def files(self) -> set[str]:
        if self.script:
            return set(_FILE.findall(self.text))
        return {self.place.rpartition("/")[2]} - {""}

    @lazy
    def programs(self) -> set[str]:
        """What a command runs, or else what it looks with; `python3` is `python`."""
        if not self.script:
            return set()
        wanted = ("views", "searches") if self.looks else ("runs",)
        parts = zip(self.script.parts, self.script.roles, strict=True)
        names = {part.partition(" ")[0] for part, role in parts if role in wanted}
        return {name.rstrip("0123456789.").lower() or name for name in names}

    def is_run_by(self, later: "Action") -> bool:
        """Whether a later command starts one of the same programs. That one need not be parsed."""
        if "shell" not in later.traits:
            return False
        return any(_starts(program, later.place) for program in self.programs)

    @lazy
    def literals(self) -> list[str]:
        """The quoted values in a script."""
        return _LITERAL.findall(" ".join(map(word, self.step.arguments.values())), 0, 4000)

    @lazy
    def ids(self) -> set[str]:
        return set(filter(_ID.fullmatch, self.literals))

    @lazy
    def nouns(self) -> set[str]:
        """The words by which prose may call the tool, or the files that it worked on."""
        if self.in_workspace:
            return stems(" ".join(name.rpartition(".")[0] for name in self.files))
        return stems(self.name)

    @lazy
    def terms(self) -> set[str]:
        """Those, and the words for whom and what it was for."""
        if self.in_workspace:
            return self.nouns
        if self.operation or self.script:
            return self.nouns | stems(" ".join(self.literals))
        names = [value for value in self.values.values() if len(value) <= _MAX_NAME_LENGTH]
        return self.nouns | stems(" ".join(names))


def _starts(program: str, command: str) -> bool:
    at = command.find(program)
    while at >= 0 and not _BEFORE_PROGRAM.search(command, max(0, at - 40), at):
        at = command.find(program, at + 1)
    return at >= 0


position = attrgetter("index")


@lru_cache(maxsize=1024)
def _name_of(tool: str) -> str:
    """Without its server, unless that leaves a bare verb, as in `issues.create`."""
    name = tool.rpartition("__")[2]
    last = words_of(name.rpartition(".")[2])
    return last if " " in last else words_of(name)


def _flat(value: Any, path: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list) and depth < 4:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            name = f"{path}.{key}" if isinstance(value, dict) else f"{key}.{path}"
            yield from _flat(inner, name.strip("."), depth + 1)
    elif isinstance(value, str | int | float):
        yield path, str(value)[:_MAX_VALUE_LENGTH].lower()
