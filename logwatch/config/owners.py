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
    config: str  # its path as it was given, whether or not the file exists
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
        return same_agents and os.path.realpath(self.config) == os.path.realpath(other.config)


def stores() -> dict[Path, Owner | None]:
    """Those of daemons come first, and then those that name no owner."""
    found = {path: _owner_of(path) for path in sorted(places.store_folder().glob("store*.sqlite"))}
    return dict(sorted(found.items(), key=lambda each: -each[1].daemon if each[1] else -0.5))


def store_of(me: Owner) -> Path | None:
    return next((path for path, owner in stores().items() if owner and owner.is_same(me)), None)


def new_store(owner: Owner) -> Path:
    path, number = places.store_folder() / "store.sqlite", zlib.crc32(json.encode(owner))
    while path.exists():
        path, number = path.with_name(f"store-{number:08x}.sqlite"), number + 1
    return path


def claim(store: Path, owner: Owner) -> Path:
    before = _owner_of(store)
    if before and before.daemon and not owner.daemon:
        # The daemon's way to the config may be a symlink that each deployment moves on.
        owner = replace(owner, config=before.config, daemon=True)
    if owner != before:
        with _explained():
            draft = store.with_suffix(f".{os.getpid()}.new")
            draft.touch(0o600)
            draft.write_bytes(json.format(json.encode(owner)) + b"\n")
            draft.replace(store.with_suffix(".owner"))
    return store


def delete(store: Path) -> None:
    with _explained():
        for file in store.parent.glob(f"{store.stem}.*"):
            file.unlink()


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
