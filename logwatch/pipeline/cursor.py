"""How far a transcript has been read, and what the next read must know to go on from there."""

from contextlib import suppress

from msgspec import Struct, ValidationError, field, msgpack

from logwatch.classify.memory import Memory
from logwatch.model import Origin
from logwatch.sources.storage import START, Position, Tail
from logwatch.transcripts.turns import Context


class Cursor(Struct, omit_defaults=True):
    """An open turn is read again from `resume`, so that the store need not hold its text."""

    end: Position = START
    mark: str = ""
    resume: Position = START
    context: Context = field(default_factory=lambda: Context(Origin("")))
    memory: Memory = Memory()  # as it was at `resume`
    entries: int = 0
    understood: bool = False
    skipped: int = 0
    first_skipped: str | None = None

    @classmethod
    def valid_in(cls, tail: Tail, saved: bytes | None) -> "Cursor | None":
        """None unless the transcript has only grown since the cursor was saved."""
        with suppress(ValidationError):  # reading from the start is always safe
            cursor = msgpack.decode(saved, type=cls) if saved else None
            if cursor and cursor.mark and cursor.mark == tail.mark(cursor.end):
                return cursor
        return None

    def skip(self, line: int, why: str) -> None:
        self.skipped += 1
        self.first_skipped = self.first_skipped or f"{line}: {why}"
