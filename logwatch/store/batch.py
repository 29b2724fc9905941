"""What a reader hands to the store: ready rows, since they cross process borders cheaply."""

from msgspec import Struct
from msgspec.structs import astuple

from logwatch.model import Amendment, Call, Origin, Stream, Verdict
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


class Batch(Struct):
    calls: list[Row] = []
    verdicts: list[Verdict] = []
    amendments: list[Amendment] = []
    checkpoints: list[Checkpoint] = []
    streams: dict[Stream, StreamUse] = {}
    origins: dict[Origin, int] = {}
    undated: dict[int, float] = {}  # the provisional time of each such key

    def add(self, agent: int, call: Call) -> None:
        if (use := self.streams.get(call.stream)) is None:
            id = id_of(agent, *astuple(call.stream)[1:])
            use = self.streams[call.stream] = StreamUse(id, agent, call.at)
        elif call.at > use.last_at:
            use.last_at = call.at
        if (origin := self.origins.get(call.origin)) is None:
            origin = self.origins[call.origin] = id_of(*astuple(call.origin))
        # sqlite3 binds an int several times as fast as a bool.
        self.calls.append((use.id, origin, int(call.flagged), *astuple(call)[3:]))
