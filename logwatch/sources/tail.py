"""What the readers of a file and of a database session have in common."""

import sys
from collections.abc import Iterator
from typing import Protocol

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["MAX_ENTRY_BYTES", "START", "Entry", "Position", "Tail", "UnreadableError", "zstd"]

MAX_ENTRY_BYTES = 32 << 20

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
