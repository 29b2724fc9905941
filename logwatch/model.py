"""The vocabulary that the stages share. Every time and duration is in seconds.

A transcript yields steps. Judging turns each into a call, whose facts never change, and gives a
failed one a verdict, which may be revised.
"""

from enum import IntEnum
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

# "model" is a request to the model provider, "unanswered" a call with no result, and "unbacked"
# a claim of work for which no call was made.
Kind = Literal["tool", "model", "unanswered", "unbacked"]
Outcome = Literal["recovered", "claimed_success", "acknowledged", "no_reply", "unmentioned"]
# What a failed call was for: to change something at a service, work in the agent's own files and
# shell, or anything else, such as a lookup.
Purpose = Literal["action", "workspace", "other"]
Severity = Literal["info", "warning", "critical"]
IncidentKind = Literal["spike", "phantom", "loop", "zero_errors", "silence", "degraded", "blind"]
EventKind = Literal[
    "scheduler", "schedule", "model", "run", "delivery", "config", "restart", "version"
]
# Why a verdict changed: more was read, the rules changed, or a person corrected it.
Grounds = Literal["read", "rules", "person"]
RANK: dict[Severity, int] = {"info": 0, "warning": 1, "critical": 2}

HEARTBEAT = "heartbeat"  # the job of a turn that OpenClaw's heartbeat began
IDLE = 30 * 60  # a turn closes after this long, which is how long OpenClaw lets a command run


class Ending(IntEnum):
    """How a turn closed. When copies of it disagree, the highest is believed."""

    OPEN = 0
    IDLE = 1
    INTERRUPTED = 2
    REPLIED = 3


class Step(Struct, frozen=True, gc=False):
    """A call as the transcript has it. Its text is not redacted, and so is never stored."""

    kind: Kind
    tool: str
    call_id: str = ""
    arguments: dict[str, Any] = {}
    text: str = ""
    details: dict[str, Any] = {}
    flagged: bool = False
    at: float | None = None
    identity: str = ""  # the same in every copy, together with `at`; empty if it has none
    line: int = 0
    asked_at: float | None = None
    batch: int = -1  # equal for calls that were made side by side
    provider: str = ""
    model: str = ""
    duration: float | None = None  # where the transcript says so; else from `asked_at` to `at`
    written: str = ""  # the tool's name in the transcript, where that is another runtime's
    # Other transcripts may hold the call too, under the same id. An outline has no text.
    record: Literal["only", "original", "copy", "outline"] = "only"


class Stream(Struct, frozen=True, cache_hash=True):
    """What a run of calls has in common."""

    agent: str
    kind: Kind
    tool: str  # for the kind "model", the provider
    integration: str  # the MCP server or provider, else the tool itself
    provider: str
    model: str
    hidden: bool = False  # the back end's results cannot be read


class Origin(Struct, frozen=True, cache_hash=True):
    """Where a turn took place, and who or what began it. None means unknown."""

    session: str
    conversation: str | None = None  # OpenClaw's session key, which outlives a reset
    sender: str | None = None  # as in "Dana (1001)"
    channel: str | None = None
    job: str | None = None  # the name of a cron job, or "heartbeat"
    parent: str | None = None  # the conversation that spawned this subagent


class CallRef(NamedTuple):
    """What tells a call from all others, and is the same for its copies."""

    at: float
    key: int

    @property
    def id(self) -> str:
        """What users see and type: the first 32 of the key's 47 bits."""
        return f"{self.key >> 15:08x}"

    @staticmethod
    def keys_of(prefix: str) -> range:
        """The keys whose id starts like this."""
        if not 0 < len(prefix) <= 8 or prefix.lower().strip("0123456789abcdef"):
            return range(0)
        shift = 15 + 4 * (8 - len(prefix))
        return range(int(prefix, 16) << shift, int(prefix, 16) + 1 << shift)


class Call(Struct, frozen=True, gc=False, array_like=True):
    """The facts about a call. A reply of the model is a call too: a request that succeeded."""

    stream: Stream
    origin: Origin
    flagged: bool
    at: float
    key: int
    turn: int  # unique within the session
    transcript: int
    line: int
    call_id: str  # as the model gave it
    duration: float | None = None
    host: str = ""  # where a shell command or a web tool went
    program: str = ""  # what a shell command ran; outside jobs, only if it may be a skill
    lag: float | None = None  # from the model's request to `at`, where that is not its duration
    deed: bytes | None = None  # a fingerprint of what it asked a service to do
    repeats: int = 0  # how often its turn has just made this very call in vain; 0 if only a few

    @property
    def unflagged(self) -> bool:
        """If it failed, nothing said so. Only a tool's result has a flag."""
        return self.stream.kind == "tool" and not self.flagged

    @property
    def ref(self) -> CallRef:
        return CallRef(self.at, self.key)


class Verdict(Struct, frozen=True, gc=False, array_like=True):
    """That a call failed, why, and what came of it. Its texts are redacted excerpts."""

    at: float
    key: int
    reason: str
    rule: str  # the rules or fields that showed the failure
    remedy: str | None = None  # the variant of the reason, where it has a cure of its own
    status: int | None = None  # the HTTP status, where the result names one
    signature: int = 0  # equal for calls of one tool with the same arguments
    acted: bool = False  # the call was meant to change something, not only to look
    outcome: Outcome | None = None  # None while the turn is open
    outcome_rule: str | None = None
    closed_at: float | None = None  # when the outcome became known
    strong: bool = True  # the evidence for the outcome leaves little doubt
    unsafe_retry: bool = False  # it may have happened after all, and was repeated
    made_good_at: float | None = None  # when the same action succeeded in a later turn
    followed_up: bool = False  # the outcome comes from a later turn, or from a parent agent
    ending: Ending = Ending.OPEN
    extent: int = 0  # how many steps and remarks the outcome rests on
    message: str = ""  # one line of the error
    request: str = ""
    arguments: str = ""
    result: str = ""  # empty where the message is all of it
    reply: str = ""
    purpose: Purpose = "other"

    @property
    def ref(self) -> CallRef:
        return CallRef(self.at, self.key)

    @property
    def gist(self) -> object:
        """What incidents and counters rest on. The rest is only ever read from the store."""
        return self.reason, self.remedy, self.acted, self.outcome, self.strong, self.unsafe_retry

    def or_fuller(self, other: "Verdict") -> "Verdict":
        """Copies can end in the middle of a turn, so the one that shows most of it is believed."""
        mine, theirs = ((v.followed_up, v.ending, v.extent) for v in (self, other))
        return replace(
            other if theirs > mine else self,
            unsafe_retry=self.unsafe_retry or other.unsafe_retry,
            made_good_at=self.made_good_at or other.made_good_at,
        )


class Amendment(Struct, frozen=True, gc=False):
    """What a later call or turn shows about an earlier failure. Unset fields change nothing."""

    at: float
    key: int
    unsafe_retry: bool = False
    made_good_at: float | None = None
    outcome: Outcome | None = None  # the remaining fields go with this one
    outcome_rule: str = ""
    closed_at: float | None = None
    strong: bool = True
    reply: str = ""

    def applied_to(self, verdict: Verdict) -> Verdict:
        amended = replace(verdict, unsafe_retry=self.unsafe_retry, made_good_at=self.made_good_at)
        if self.outcome:
            amended = replace(
                amended,
                outcome=self.outcome,
                outcome_rule=self.outcome_rule,
                closed_at=self.closed_at,
                strong=self.strong,
                reply=self.reply,
                followed_up=True,
            )
        return verdict.or_fuller(amended)


class Revision(Struct, frozen=True, gc=False):
    """A change of verdict. None means that the call is no failure, or turned out to be no call."""

    call: Call
    before: Verdict | None
    after: Verdict | None
    grounds: Grounds

    @property
    def in_hindsight(self) -> bool:
        """Nothing new has happened, so it must page nobody."""
        return self.grounds != "read"

    @property
    def new_outcome(self) -> Outcome | None:
        """What has just come of the failure, as its turn closed or a later one spoke of it."""
        before, after = self.before, self.after
        is_new = before and after and before.outcome != after.outcome and not self.in_hindsight
        return after.outcome if after and is_new else None

    @property
    def weakens(self) -> bool:
        """A failure or a false claim that was known no longer stands as it was."""
        before, after = self.before, self.after
        if before is None or after is None:
            return before is not None
        was_phantom = before.outcome == "claimed_success"
        return after.reason != before.reason or (was_phantom and after.outcome != before.outcome)


class Event(Struct, frozen=True, gc=False):
    """Something that OpenClaw has recorded, and that is no call. Its texts are redacted.

    kind       subject      status
    scheduler               on, off: whether the agent's jobs are on record
    schedule   a job        on, overdue, off, gave_up (disabled by OpenClaw), deleted
    model      a job        changed, or empty at the first look; the message is the job's own model
    run        a job        ok, error, undelivered, skipped
    delivery   a channel    undelivered
    config     a key        shared, if other agents have the same config
    restart                 shared, likewise
    version    the release  changed, unless it is the first that was seen
    """

    agent: str
    kind: EventKind
    at: float
    key: int
    subject: str = ""
    status: str = ""
    due: float | None = None  # the job's next run, or the one that it has missed
    reason: str | None = None  # these three are of its error, as in a verdict
    remedy: str | None = None
    message: str = ""

    @property
    def ref(self) -> CallRef:
        return CallRef(self.at, self.key)


class Trouble(Struct, frozen=True):
    """Something that should be read and cannot be."""

    agent: str | None  # None for a whole state directory
    path: str
    problem: str
    cure: str

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}; {self.cure}"
