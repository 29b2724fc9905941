"""What the readers of a file and of a database session have in common."""

from collections.abc import Iterator
from typing import Protocol

MAX_ENTRY_BYTES = 32 << 20
TOO_LONG = f"longer than {MAX_ENTRY_BYTES >> 20} MiB"

# The offset of the next byte and the count of line ends before it; in a database, `seq` twice.
Position = tuple[int, int]
START: Position = (0, 0)

# Its line number; its bytes, or why there are none; the position after it; whether it has ended.
Entry = tuple[int, bytes | str, Position, bool]


class UnreadableError(Exception):
    """Its arguments are the problem and the cure."""


class Tail(Protocol):
    resumable: bool  # if not, it is read whole whenever it changes

    def mark(self, position: Position) -> str:
        """Stays the same while the transcript only grows."""

    def entries(self, start: Position) -> Iterator[Entry]: ...
