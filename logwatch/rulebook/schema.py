"""What a rule file may hold."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from logwatch.model import Severity
from logwatch.scope import Scope

MAX_PATTERN_LENGTH = 2000


def _check_pattern(pattern: str) -> str:
    from logwatch.rulebook.regex import compile_pattern

    if len(pattern) > MAX_PATTERN_LENGTH:
        raise ValueError(f"a pattern is longer than {MAX_PATTERN_LENGTH} characters; split it")
    if re.search(r"[\x00-\x1f]", pattern):
        raise ValueError("a pattern holds a control character; write it in 'single quotes'")
    # Text pasted from a page or a chat has no-break spaces where the tool wrote plain ones.
    pattern = pattern.replace("\xa0", "\\p{Zs}")
    compile_pattern(pattern)
    return pattern


def _check_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", name):
        raise ValueError(f"{name!r} is not a name; use up to 64 letters, digits, - and _")
    return name


Pattern = Annotated[str, _check_pattern]
Name = Annotated[str, _check_name]
# What a call went to. A channel is reached through OpenClaw's `message` tool.
Subject = Literal["model", "mcp", "channel", "shell", "web", "tool"]
Fault = Literal["operator", "service", "agent"]


class Rule(Scope, kw_only=True):
    """Applies in its scope when any pattern of `match`, and none of `unless`, is found."""

    id: Name
    match: list[Pattern] = []
    unless: list[Pattern] = []
    examples: list[str] = []
    counterexamples: list[str] = []
    enabled: bool = True
    takes_scope: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if (self.agent or self.tool) and not self.takes_scope:
            raise ValueError(
                f"rule {self.id} would apply to every agent and tool, as all rules of this "
                "section do; remove 'agent' and 'tool'"
            )


class ResultRule(Rule, kw_only=True):
    """Names the reason of a failure. With `failed`, it also decides whether there is one."""

    reason: Name | None = None
    failed: bool | None = None
    empty: bool = False
    status: list[int] = []
    of: list[Subject] = []
    # Common words prove nothing in the long output of a program, only in an error message.
    loose: bool = False
    steps: list[str] = []
    link: str | None = None
    severity: Severity | None = None
    takes_scope = True

    def __post_init__(self) -> None:
        if self.enabled and self.reason is None and self.failed is None:
            raise ValueError(f"rule {self.id} does nothing; give it a 'reason' or 'failed'")
        if self.failed is not None and not (self.selects or self.tool or self.agent):
            raise ValueError(f"rule {self.id} would decide every call; add 'match' or 'tool'")
        if self.reason is None and (self.steps or self.link or self.severity):
            raise ValueError(f"rule {self.id} has runbook entries; name their 'reason' too")

    @property
    def selects(self) -> bool:
        """Whether it tells some results from others. If not, it only brings its runbook."""
        return bool(self.match or self.status or self.empty)


class Remedy(Rule, kw_only=True):
    """A variant of a reason that has a cure of its own. It fits when all that it names does."""

    reason: list[Name] = []
    of: list[Subject] = []
    rule: list[Name] = []  # rules of `results`, one of which must fit the error
    program: list[str] = []
    title: str | None = None
    severity: Severity | None = None
    fault: Fault | None = None
    steps: list[str] = []
    link: str | None = None
    takes_scope = True

    def __post_init__(self) -> None:
        if self.enabled and not self.reason:
            raise ValueError(f"remedy {self.id} needs the 'reason' that it is a variant of")

    @property
    def is_general(self) -> bool:
        """Whether the reason and what failed are enough to choose it."""
        return not (self.rule or self.match or self.program)


class Cue(Rule, kw_only=True):
    """Says what a match means. Each section has its own meanings."""

    means: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.enabled and not (self.means and (self.match or self.tool)):
            raise ValueError(f"rule {self.id} needs 'means', and either 'match' or 'tool'")


class Sign(Cue, kw_only=True):
    means: Literal[
        "", "refusal", "report", "answer", "body", "tally", "remark", "objection", "confirmation",
        "output", "complaint", "exit", "status", "advice", "waiting",
    ] = ""  # fmt: skip


class Field(Cue, kw_only=True):
    means: Literal[
        "", "error", "success", "status", "bad_status", "message", "filler", "wrapper", "identity",
        "finding", "effect", "failures", "exit", "person", "thing",
    ] = ""  # fmt: skip


class Trait(Cue, kw_only=True):
    means: Literal[
        "", "shell", "runs_code", "content", "quotes", "browses", "speaks", "workspace", "acts",
        "looks", "notifies", "incidental", "repeatable", "hidden_backend",
    ] = ""  # fmt: skip
    takes_scope = True


class Command(Cue, kw_only=True):
    means: Literal["", "views", "searches", "requests", "acts", "neutral"] = ""


class Phrase(Cue, kw_only=True):
    means: Literal[
        "", "claim", "implies", "data", "denial", "passing", "admission", "doubt", "nothing",
        "act", "notice", "aside", "break", "language", "silence", "markup", "deed", "request",
        "recap",
    ] = ""  # fmt: skip
    language: str = ""  # without one, it applies to every reply
    act: Name = "send"  # for the meanings "act" and "deed", which kind
    takes_scope = True


class Mask(Rule, kw_only=True):
    """Finds a value to hide: the first group of a match, or else all of it."""

    after: list[Pattern] = []  # labels, one of which must stand right before the match
    not_after: list[Pattern] = []  # the value stays if one of these ends where it starts
    keep: list[Pattern] = []  # or if one of these is found in it
    check: Literal["luhn", "iban", "random"] | None = None  # or if it fails this


class Weight(Struct):
    """How far these words, separated by spaces, lean towards a claim of success."""

    weight: int
    words: str


class Runbook(Struct):
    """What to do about a reason, or about a kind of incident."""

    title: str | None = None
    severity: Severity | None = None
    # Who can end it. Detectors are strict about the operator's faults, lenient with the agent's.
    fault: Fault | None = None
    steps: list[str] = []
    link: str | None = None


class RuleFile(Struct):
    results: list[ResultRule] = []
    remedies: list[Remedy] = []
    signs: list[Sign] = []
    fields: list[Field] = []
    tools: list[Trait] = []
    commands: list[Command] = []
    replies: list[Phrase] = []
    secrets: list[Mask] = []
    personal: list[Mask] = []
    tone: list[Weight] = []
    runbooks: dict[str, Runbook] = {}


SECTIONS = tuple(name for name in RuleFile.__struct_fields__ if name not in ("tone", "runbooks"))
