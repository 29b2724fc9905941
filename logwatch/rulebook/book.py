"""The bundled rules and the user's own, merged, with the questions that others put to them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from logwatch.config import places
from logwatch.errors import SettingError
from logwatch.model import Severity
from logwatch.rulebook import schema
from logwatch.rulebook.schema import SECTIONS, Fault, Remedy, Rule, RuleFile, Runbook, Trait

if TYPE_CHECKING:
    from logwatch.rulebook.patterns import RuleSet

_BUNDLED = places.bundled("rules")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[^A-Za-z0-9:]+")
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


class Advice(Struct):
    """A runbook with nothing left open."""

    title: str
    severity: Severity
    fault: Fault
    steps: list[str]
    link: str | None


class Merged(Struct):
    rules: RuleFile
    origins: dict[str, str]  # the file of each rule
    fingerprint: str  # changes when a verdict could
    secrets_fingerprint: str
    own_runbooks: dict[str, Runbook]  # the user's entries alone; `rules.runbooks` has them too


class Rulebook:
    def __init__(self, merged: Merged) -> None:
        self.merged = merged
        self.rules = merged.rules
        self.fingerprint, self.secrets_fingerprint = merged.fingerprint, merged.secrets_fingerprint
        self.traits = lru_cache(maxsize=4096)(self._traits)

    def is_own(self, rule: Rule) -> bool:
        return Path(self.merged.origins[rule.id]).parent != _BUNDLED

    def advice(
        self,
        topic: str,
        agent: str = "",
        tool: str = "",
        server: str = "",
        also: Iterable[str] = (),
        *,
        remedy: str | None = None,
        of_model: bool = False,
    ) -> Advice:
        """The runbook for a reason or a kind of incident, followed by the steps for `also`.

        `server` is what failed: an MCP server, a provider, a host or a shell command's program.
        What the user wrote for the reason comes before a bundled remedy.
        """
        layers = [
            Runbook(severity=rule.severity, steps=rule.steps, link=rule.link)
            for rule in self.rules.results
            if rule.reason == topic and rule.covers(agent, tool)
        ]
        own = self.merged.own_runbooks
        layers.append(own.get(topic, Runbook()))
        if found := self._remedy(topic, remedy, of_model):
            variant = Runbook(found.title, found.severity, found.fault, found.steps, found.link)
            layers.insert(0 if self.is_own(found) else len(layers), variant)
            layers.insert(0, own.get(found.id, Runbook()))
        plain = Runbook(title=topic.replace("_", " "), severity="warning", fault="service")
        runbooks = self.rules.runbooks
        book = _overlay([*layers, runbooks.get(topic, Runbook()), plain, runbooks["other"]])
        book.steps = book.steps + [step for extra in also for step in runbooks[extra].steps]
        names = {
            "{agent}": agent or "the agent",
            "{tool}": tool or "the tool",
            "{server}": server or "its server",
            "{program}": server if server and server != tool else "the program",
            # Operators paste these commands, and the name comes from a transcript.
            "{name}": server if _PLAIN_NAME.fullmatch(server) else "NAME",
        }
        for slot, name in names.items():
            book.steps = [step.replace(slot, name) for step in book.steps]
        return Advice(**msgspec.structs.asdict(book))

    def own_severity(self, topic: str, agent: str, tool: str) -> Severity | None:
        """What the user has set for a reason or a kind of incident."""
        for rule in self.rules.results:
            fits = rule.severity and rule.reason == topic and rule.covers(agent, tool)
            if fits and self.is_own(rule):
                return rule.severity
        runbook = self.merged.own_runbooks.get(topic)
        return runbook.severity if runbook else None

    def _remedy(self, reason: str, name: str | None, of_model: bool) -> Remedy | None:
        """A model request whose verdict names none still gets the general one for models."""
        remedies = [each for each in self.rules.remedies if reason in each.reason]
        named = [each for each in remedies if each.id == name]
        general = [each for each in remedies if of_model and "model" in each.of and each.is_general]
        return next(iter(named + general), None)

    def _traits(self, agent: str, tool: str) -> frozenset[str]:
        """What the rules say of a tool. It acts or looks, by the first rule that says either."""
        rules = [r for r in self._tools.matching(words_of(tool)) if r.covers(agent, tool)]
        direction = [rule.means for rule in rules if rule.means in ("acts", "looks")]
        return frozenset({rule.means for rule in rules}.difference(direction).union(direction[:1]))

    @cached_property
    def _tools(self) -> "RuleSet[Trait]":
        from logwatch.rulebook.patterns import RuleSet

        return RuleSet(self.rules.tools)


def lasting_fixes(unflagged: int, phantoms: int, unsafe_retries: int = 0) -> list[str]:
    """The runbooks whose steps follow those of the reason, for failures with these flaws."""
    flaws = {"unflagged": unflagged, "phantom": phantoms, "unsafe_retry": unsafe_retries}
    return [topic for topic, present in flaws.items() if present]


def words_of(name: str) -> str:
    """Spell a tool's name as rules see it: `crm__createWorkOrder` is `crm: create work order`."""
    return _WORD_BREAK.sub(" ", name.replace("__", ": ")).lower().strip()


def rule_files(own_folder: Path | None) -> list[Path]:
    """In order of priority: the user's files, then the bundled ones."""
    return [
        path
        for folder in (own_folder, _BUNDLED)
        if folder and folder.is_dir()
        for path in sorted(folder.iterdir())
        if path.suffix.lower() in (".yaml", ".yml") and not path.name.startswith(".")
    ]


def load_rulebook(own_folder: Path | None = None) -> Rulebook:
    """Parsing YAML would double the time of a short run, so the merged rules are cached."""
    try:
        paths = rule_files(own_folder)
        stats = [(path, path.stat()) for path in (*paths, Path(schema.__file__), *_judging_code())]
    except OSError as error:
        raise SettingError(f"{error.filename}: {error.strerror}; check its owner") from None
    stamp = _digest(repr([(p, s.st_size, s.st_ctime_ns, s.st_mtime_ns) for p, s in stats]).encode())
    cache = places.cache_folder() / "rules.cache"
    with suppress(OSError, msgspec.DecodeError):
        cached_stamp, merged = msgspec.msgpack.decode(cache.read_bytes(), type=tuple[str, Merged])
        if cached_stamp == stamp:
            return Rulebook(merged)
    merged = _merge(paths)
    with suppress(OSError):
        cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        cache.write_bytes(msgspec.msgpack.encode((stamp, merged)))
    return Rulebook(merged)


def _merge(paths: list[Path]) -> Merged:
    from logwatch import yamlfile

    merged = RuleFile()
    origins: dict[str, str] = {}
    own: dict[str, Runbook] = {}
    for path in paths:
        file = yamlfile.load(path, RuleFile)
        for section in SECTIONS:
            for rule in getattr(file, section):
                if rule.id not in origins:
                    origins[rule.id] = str(path)
                    getattr(merged, section).extend([rule] if rule.enabled else [])
                elif Path(origins[rule.id]).parent == path.parent:
                    raise SettingError(
                        f"{path}:{_last_line_with(path, rule.id)}: the id {rule.id} is already "
                        f"used in {origins[rule.id]}; rename one of the two rules"
                    )
        merged.tone += file.tone
        for topic, runbook in file.runbooks.items():
            merged.runbooks[topic] = _overlay([merged.runbooks.get(topic, Runbook()), runbook])
            if path.parent != _BUNDLED:
                own[topic] = merged.runbooks[topic]
    return Merged(
        merged, origins, _fingerprint(merged, SECTIONS), _fingerprint(merged, ["secrets"]), own
    )


def _overlay(layers: Iterable[Runbook]) -> Runbook:
    """Each field from the first layer that sets it."""
    columns = zip(*map(msgspec.structs.astuple, layers), strict=True)
    return Runbook(*(next(filter(None, column), column[-1]) for column in columns))


def _fingerprint(rules: RuleFile, sections: Sequence[str]) -> str:
    advisory = {"title", "steps", "link", "severity", "fault", "examples", "counterexamples"}
    deciding = [
        {
            name: value
            for name, value in msgspec.structs.asdict(rule).items()
            if name not in advisory
        }
        for section in sections
        if section != "personal"  # these shape what is sent, not what is stored
        for rule in getattr(rules, section)
        if section != "results" or rule.selects or rule.failed is not None
    ]
    content = msgspec.json.encode(deciding)
    if "results" in sections:
        content += msgspec.json.encode(rules.tone)
        content += b"".join(path.read_bytes() for path in _judging_code())
    return _digest(content)


def _judging_code() -> list[Path]:
    """A release that judges differently counts as changed rules."""
    package = Path(schema.__file__).parents[1]
    return sorted(p for part in ("classify", "transcripts") for p in (package / part).rglob("*.py"))


def _last_line_with(path: Path, word: str) -> int:
    content = path.read_bytes()
    return content.count(b"\n", 0, content.rfind(word.encode())) + 1


def _digest(content: bytes) -> str:
    return blake2b(content, digest_size=8).hexdigest()
