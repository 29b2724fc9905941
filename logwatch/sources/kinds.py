"""The kinds of storage. The first that fits a file reads it."""

from logwatch.sources.database import Databases
from logwatch.sources.jsonl import Files
from logwatch.sources.storage import Storage

STORAGES: tuple[Storage, ...] = (Databases(), Files())


def storage_of(path: str) -> Storage:
    for storage in STORAGES:
        if storage.fits(path):
            break
    return storage


def journalled(path: str) -> str:
    """The file that a write to this path is a write to."""
    for storage in STORAGES:
        if storage.journal and storage.fits(owner := path.removesuffix(storage.journal)):
            return owner
    return path
