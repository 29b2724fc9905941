"""Zstandard, in which OpenClaw packs its archives and its longer database rows."""

import sys

from logwatch.sources.storage import MAX_ENTRY_BYTES, TOO_LONG

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

__all__ = ["unpack_row", "zstd"]


def unpack_row(packed: bytes | None) -> bytes | str:
    """A compressed row, or why it cannot be read."""
    if not packed:
        return "stored in a way that this version cannot read"
    unpacker = zstd.ZstdDecompressor()
    try:
        data = unpacker.decompress(packed, MAX_ENTRY_BYTES + 1)
    except zstd.ZstdError:
        return "damaged compression"
    if len(data) > MAX_ENTRY_BYTES:
        return TOO_LONG
    return data if unpacker.eof else "damaged compression"
