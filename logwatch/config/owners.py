"""Whose each store is. A small file beside the store says so, and can be read without it."""

import fcntl
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from logwatch.config import places
from logwatch.errors import CannotTellError


class Owner(Struct, frozen=True):
    config: str  # its real path, whether or not the file exists
    has_config: bool
    names_sources: bool  # if not, the environment chose them
    sources: list[str]
    daemon: bool  # one has run with it

    @property
    def places(self) -> set[str]:
        """Where its sources are today: one may have become a symlink since."""
        return set(map(os.path.realpath, self.sources))

    def is_same(self, other: "Owner") -> bool:
        """A config may change its sources. One without any goes with the state directory."""
        same_agents = bool(self.places & other.places) or (
            self.names_sources and other.names_sources
        )
        return self.config == other.config and same_agents


def stores() -> dict[Path, Owner | None]:
    """Those of daemons come first."""
    found = {path: _owner_of(path) for path in sorted(places.store_folder().glob("store*.sqlite"))}
    return dict(sorted(found.items(), key=lambda each: not (each[1] and each[1].daemon)))


def new_store(owner: Owner) -> Path:
    path, number = places.store_folder() / "store.sqlite", zlib.crc32(json.encode(owner))
    while path.exists():
        path, number = path.with_name(f"store-{number:08x}.sqlite"), number + 1
    return path


def claim(store: Path, owner: Owner) -> Path:
    before = _owner_of(store)
    owner = replace(owner, daemon=owner.daemon or bool(before and before.daemon))
    if owner != before:
        with _explained():
            draft = store.with_suffix(f".{os.getpid()}.new")
            draft.touch(0o600)
            draft.write_bytes(json.format(json.encode(owner)) + b"\n")
            draft.replace(store.with_suffix(".owner"))
    return store


@contextmanager
def choosing() -> Iterator[None]:
    """One process at a time gives out stores."""
    with _explained():
        places.store_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder = os.open(places.store_folder(), os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def _owner_of(store: Path) -> Owner | None:
    with suppress(OSError, DecodeError):
        return json.decode(store.with_suffix(".owner").read_bytes(), type=Owner)
    return None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(error) from None


def unwritable(error: OSError) -> CannotTellError:
    cure = "give this user a writable folder with free space, or set XDG_STATE_HOME"
    return CannotTellError(f"{error.filename or places.store_folder()}: {error.strerror}; {cure}")
