"""The vocabulary that the stages share. Times are seconds since the epoch."""

from typing import Literal

from msgspec import Struct

# "model" is a failed request to the model provider, and "unanswered" a call with no result.
# "turn" marks a reply of the model: no call, but proof that agent and provider work.
Kind = Literal["tool", "model", "unanswered", "turn"]
Outcome = Literal["recovered", "claimed_success", "acknowledged", "no_reply", "unmentioned"]
Severity = Literal["info", "warning", "critical"]

IDLE = 30 * 60  # a turn closes after this long, which is how long OpenClaw lets a command run
SCHEDULED = " (scheduled)"  # ends a `host` that is no address, but a program that a job runs


class Stream(Struct, frozen=True, cache_hash=True):
    """What a run of calls has in common."""

    agent: str
    kind: Kind
    tool: str  # for the kinds "model" and "turn", the provider
    integration: str  # the MCP server or provider, else the tool itself
    provider: str
    model: str


class Failure(Struct, gc=False):
    """Why a call failed, and what came of it."""

    id: str  # what `logwatch show` takes
    reason: str
    status: int | None  # the HTTP status, where the result names one
    message: str  # one redacted line of the error
    signature: int  # equal for calls of one tool with the same arguments
    acted: bool  # the call was meant to change something, not only to look
    outcome: Outcome | None  # None while the turn is open
    closed_at: float | None


class Call(Struct, gc=False):
    """A judged call, as the detectors see it."""

    at: float
    stream: Stream
    host: str | None  # where a shell command or a web tool went
    session: int
    turn: int  # unique within the session
    flagged: bool
    failure: Failure | None


class Trouble(Struct, frozen=True):
    """Something that should be read and cannot be."""

    agent: str | None  # None for a whole state directory
    path: str
    problem: str
    cure: str

    def __str__(self) -> str:
        return f"{self.path}: {self.problem}; {self.cure}"
