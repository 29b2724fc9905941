"""Follows a file that mostly grows, but may also be cut short, replaced or rewritten in place."""

import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from typing import BinaryIO

from logwatch.model import Origin
from logwatch.sources.index import listed_beside
from logwatch.sources.storage import MAX_ENTRY_BYTES, TOO_LONG, Entry, Position, Tail

MAX_UNPACKED_BYTES = 1 << 30
_SAMPLE_BYTES = 1024


class Files:
    noun = "file"
    journal = ""

    def fits(self, path: str) -> bool:
        return True

    def parts(self, path: str, bookmark: object, wanted: Collection[str]) -> None:
        return None

    @contextmanager
    def open(self, path: str) -> Iterator[Callable[[str], Tail]]:
        with open(path, "rb", buffering=1 << 16) as file:
            if path.endswith((".zst", ".gz")):
                yield lambda _: Archive(file, path)
            else:
                kind = Document if path.lower().endswith(".json") else FileTail
                yield lambda _: kind(file, path)


class FileTail:
    resumable = True

    def __init__(self, file: BinaryIO | BufferedIOBase, path: str) -> None:
        self.file, self.path = file, path

    def origin(self) -> Origin | None:
        return listed_beside(self.path)

    def provider(self) -> str:
        return ""

    def mark(self, position: Position) -> str:
        """A rewrite changes the header or shifts the bytes before the position."""
        offset, checksum = position[0], 0
        size = min(offset, _SAMPLE_BYTES)
        for start in (0, offset - size):
            self.file.seek(start)
            checksum = zlib.crc32(self.file.read(size), checksum)
        return str(checksum)

    def entries(self, start: Position) -> Iterator[Entry]:
        offset, line = start
        self.file.seek(offset)
        read_line = self.file.readline
        while data := read_line(MAX_ENTRY_BYTES):
            offset += len(data)
            if data[-1] == 10:
                line += 1
                yield line, data, (offset, line), True
            elif len(data) < MAX_ENTRY_BYTES:
                yield line + 1, data, (offset, line), False
                return
            else:
                while (data := read_line(1 << 20)) and data[-1] != 10:
                    offset = self._checked(offset + len(data))
                offset, line = offset + len(data), line + 1
                yield line, TOO_LONG, (offset, line), bool(data)

    def _checked(self, offset: int) -> int:
        return offset


class Archive(FileTail):
    """Compressed files do not grow, and seeking in them is slow, so a change means a new read."""

    resumable = False

    def __init__(self, file: BinaryIO, path: str) -> None:
        import gzip

        from logwatch.sources.packing import zstd

        is_zstd = path.endswith(".zst")
        super().__init__(zstd.ZstdFile(file) if is_zstd else gzip.GzipFile(fileobj=file), path)
        self._damage = (zstd.ZstdError, zlib.error, gzip.BadGzipFile, EOFError)

    def entries(self, start: Position) -> Iterator[Entry]:
        position = start
        try:
            for entry in super().entries(start):
                position = self._checked(entry[2][0]), entry[2][1]
                yield entry
        except self._damage:
            yield position[1] + 1, "damaged compression from here on", position, True
        except OverflowError:
            yield position[1] + 1, "the rest unpacks to more than 1 GiB", position, True

    def _checked(self, offset: int) -> int:
        if offset > MAX_UNPACKED_BYTES:
            raise OverflowError
        return offset


class Document(FileTail):
    """A .json file, as test harnesses save one: a single entry, however many lines it has."""

    resumable = False

    def entries(self, start: Position) -> Iterator[Entry]:
        self.file.seek(0)
        data = self.file.read(MAX_ENTRY_BYTES)
        if len(data) < MAX_ENTRY_BYTES and data.count(b"}\n{") + data.count(b"}\r\n{"):
            yield from super().entries(start)  # JSONL under the wrong name
        else:
            yield 1, data if len(data) < MAX_ENTRY_BYTES else TOO_LONG, (len(data), 1), True
