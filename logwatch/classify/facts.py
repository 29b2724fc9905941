"""Writes down the facts about each step as a call, under a key that all its copies share."""

import re
from collections.abc import Callable
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import astuple

from logwatch.classify.deeds import fingerprint
from logwatch.classify.hosts import host_of, program_of
from logwatch.classify.loops import FEWEST, repeats_of
from logwatch.classify.secrets import Redactor
from logwatch.classify.shell import Shell
from logwatch.model import Call, Origin, Step, Stream
from logwatch.rulebook.book import Rulebook
from logwatch.times import HOUR
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import REPLY, Turn

_YEAR_2000 = 946_684_800
_PLAIN_ID = re.compile(r"[\w|:.-]{0,200}", re.ASCII)


class Provenance(Struct, frozen=True):
    """Whose transcript it is, and what stands in for what its entries lack."""

    agent: str
    salt: str = ""  # tells agents of one name apart, and stays the same when one moves
    transcript: int = 0
    file: str = ""  # the same for a file and its copies
    modified: float = 0
    now: float = float("inf")

    def believes(self, at: float | None) -> bool:
        return at is not None and _YEAR_2000 < at < self.now + HOUR


class Facts:
    """Serves one transcript."""

    def __init__(
        self,
        provenance: Provenance,
        rulebook: Rulebook,
        redactor: Redactor,
        shell: Shell,
        role: Callable[[str], str],
    ) -> None:
        self.provenance, self._role, self._rulebook = provenance, role, rulebook
        self._traits, self._name, self._shell = rulebook.traits, redactor.name, shell
        self._streams: dict[tuple[str, str, str, str, bool], Stream] = {}
        self._origins: dict[Origin, Origin] = {}

    def call(self, step: Step, index: int, turn: Turn) -> Call:
        """Without a believable time, it is dated by its file."""
        source = self.provenance
        lag, host, program = None, "", ""
        if step.at and source.believes(step.at):
            at = round(step.at * 1000) / 1000
            if step.kind == "tool" and step.asked_at:
                lag = round((at - step.asked_at) * 1000) / 1000
        else:
            at = round(min(source.modified, source.now) * 1000) / 1000
        traits = self._traits(source.agent, step.tool)
        if "shell" in traits or "browses" in traits:
            host = host_of(step, traits)
            if not host and "shell" in traits:
                program = program_of(step, self._shell, bool(turn.origin.job))
        may_act = step.arguments and (host or program or "shell" not in traits)
        is_late = FEWEST <= index < len(turn.steps)
        # An unknown tool's result has no call before it, and so no model yet.
        provider, model = step.provider or turn.provider, step.model or turn.model
        hidden = turn.is_hidden and (step.identity == REPLY or turn.is_outline)
        names = step.kind, step.tool, provider, model, hidden
        return Call(
            self._streams.get(names) or self._stream(step, names),
            self._origins.get(turn.origin) or self.origin(turn.origin),
            step.flagged,
            at,
            self._key(step, index),
            turn.first_line,
            source.transcript,
            step.line,
            step.call_id if _PLAIN_ID.fullmatch(step.call_id) else self._name(step.call_id),
            lag if step.duration is None else step.duration,
            host and self._name(host),
            program and self._name(program),
            None if step.duration is None else lag,
            fingerprint(step, traits, source.salt, self._role) if may_act else None,
            repeats_of(turn.steps, index, traits, self._rulebook) if is_late else 0,
        )

    def _key(self, step: Step, index: int) -> int:
        """Without an id or a time, a call is known by where it stands."""
        source, at = self.provenance, step.at
        if step.identity and at:
            identity = f"{step.identity}\n{step.written or step.tool}\n{round(at * 1000)}"
        else:
            identity = (
                f"{source.file}\n{step.line}\n{index}\n{step.call_id}\n{at}\n{step.text[:200]}"
            )
        kind = REPLY if step.identity == REPLY else step.kind
        return digest(f"{source.salt}\n{kind}\n{identity}")

    def _stream(self, step: Step, names: tuple[str, str, str, str, bool]) -> Stream:
        tool, provider, model = map(self._name, names[1:4])
        server = tool.removeprefix("mcp__").partition("__")[0] or tool
        stream = Stream(
            self.provenance.agent, step.kind, tool or "unknown", server, provider, model, names[4]
        )
        return self._streams.setdefault(names, stream)

    def origin(self, origin: Origin) -> Origin:
        """Redacted."""
        if origin not in self._origins:
            self._origins[origin] = Origin(*(name and self._name(name) for name in astuple(origin)))
        return self._origins[origin]


def digest(text: str) -> int:
    """Six bytes, which is what SQLite then stores."""
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest()) >> 1


def signature(step: Step) -> int:
    """Equal for calls of one tool with the same arguments."""
    return digest(step.tool + (to_json(step.arguments, sort=True) if step.arguments else ""))
