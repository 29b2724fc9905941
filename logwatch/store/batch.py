"""What a reader hands to the store: ready rows, since they cross process borders cheaply."""

from msgspec import Struct
from msgspec.structs import astuple

from logwatch.model import Amendment, Call, Origin, Outcome, Stream, Verdict
from logwatch.store.rows import Row, id_of


class Checkpoint(Struct, frozen=True, gc=False):
    """How far a transcript has been read. The schema explains the fields."""

    transcript: int
    inode: int
    stamp: int | None
    cursor: bytes
    due: float | None
    skipped: int
    first_skipped: str | None
    understood: bool | None


class StreamUse(Struct, gc=False):
    id: int
    agent: int
    last_at: float


class Follower(Struct, frozen=True, gc=False):
    """A turn that works for whichever turn leads under the same name at the same time."""

    session: str
    since: float
    name: int
    until: float
    agent: int
    rank: int  # of its names, the lowest is the surest


class Lead(Struct, frozen=True, gc=False):
    name: int
    at: float  # when the leading turn began
    session: str
    origin: int
    since: float  # when the follower may be at work
    until: float
    subagent: int | None  # the same for all the names of one; None for a back end's turn
    conversation: str | None  # the subagent's


class Report(Struct, frozen=True, gc=False):
    """What a parent told the user of a subagent."""

    name: int
    at: float
    until: float  # it is about no later failure
    reply: str  # a redacted excerpt
    # If these are the subagent's own words, sent in place of its parent's: what they come to,
    # unless they claim success.
    relayed: Outcome | None = None


class Batch(Struct):
    calls: list[Row] = []
    verdicts: list[Verdict] = []
    amendments: list[Amendment] = []
    checkpoints: list[Checkpoint] = []
    streams: dict[Stream, StreamUse] = {}
    origins: dict[Origin, int] = {}
    sightings: dict[int, tuple[int, float]] = {}  # the token and time, by the call's key
    # The time and verdict of calls as their back end has them, which outweighs any copy.
    originals: dict[int, tuple[float, Verdict | None]] = {}
    followers: list[Follower] = []
    leads: list[Lead] = []
    reports: list[Report] = []
    workspaces: set[tuple[int, str]] = set()

    def origin_id(self, origin: Origin) -> int:
        if (id := self.origins.get(origin)) is None:
            id = self.origins[origin] = id_of(*astuple(origin))
        return id

    def add(self, agent: int, call: Call) -> None:
        if (use := self.streams.get(call.stream)) is None:
            id = id_of(agent, *astuple(call.stream)[1 : None if call.stream.hidden else -1])
            use = self.streams[call.stream] = StreamUse(id, agent, call.at)
        elif call.at > use.last_at:
            use.last_at = call.at
        origin = self.origins.get(call.origin) or self.origin_id(call.origin)
        # sqlite3 binds an int several times as fast as a bool.
        self.calls.append((use.id, origin, int(call.flagged), *astuple(call)[3:]))
