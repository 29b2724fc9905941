"""What every kind of storage offers: what is there, what has changed, and the new entries."""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from logwatch.model import Origin

MAX_ENTRY_BYTES = 32 << 20
TOO_LONG = f"longer than {MAX_ENTRY_BYTES >> 20} MiB"

# The offset of the next byte and the count of line ends before it; in a database, `seq` twice.
Position = tuple[int, int]
START: Position = (0, 0)

# Its line number; its bytes, or why there are none; the position after it; whether it has ended.
Entry = tuple[int, bytes | str, Position, bool]


class UnreadableError(Exception):
    """Its arguments are the problem and the cure."""


class Part(NamedTuple):
    """One of several transcripts in a file."""

    name: str
    stamp: int  # changes when its content may have
    size: int  # in bytes, roughly
    agent: str | None = None  # whose it is, if the file says


class Listing(NamedTuple):
    parts: list[Part]
    is_whole: bool
    bookmark: object = None  # with it, the next listing may leave out the parts that have not grown


class Tail(Protocol):
    """One transcript, open for reading."""

    resumable: bool  # if not, it is read whole whenever it changes

    def origin(self) -> Origin | None:
        """What is recorded of the session outside its entries."""

    def provider(self) -> str:
        """The one that the session was meant to use, if that is recorded."""

    def mark(self, position: Position) -> str:
        """Stays the same while the transcript only grows."""

    def entries(self, start: Position) -> Iterator[Entry]: ...


class Storage(Protocol):
    """One way of keeping transcripts in a file. Reading raises OSError or UnreadableError."""

    noun: str  # what the report calls such a file
    journal: str  # ends the name of a file that takes its writes in its place, if there is one

    def fits(self, path: str) -> bool: ...

    def parts(self, path: str, bookmark: object, wanted: Collection[str]) -> Listing | None:
        """None if the file is a single transcript. The parts that are `wanted` are not left out."""

    def open(self, path: str) -> AbstractContextManager[Callable[[str], Tail]]:
        """Gives the tail of each part by its name, which is empty for the file itself."""
