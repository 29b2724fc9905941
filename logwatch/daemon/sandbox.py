"""Which folders the system unit may write to, and when it must start again to get them back."""

import os
from collections.abc import Iterable
from pathlib import Path

from logwatch.config import places
from logwatch.config.settings import Settings
from logwatch.sources.elsewhere import survey_all
from logwatch.sources.kinds import storage_of

VARIABLE = "LOGWATCH_WRITABLE"  # the unit lists those folders here


def own_folders() -> list[Path]:
    return [places.absolute(places.store_folder()), places.absolute(places.cache_folder())]


def exceptions(settings: Settings) -> tuple[list[Path], list[Path]]:
    """The folders to open for writing beside our own, and those to hide. Any may be absent.

    Even a read-only connection to a WAL database creates its -wal and -shm files if they are gone.
    """
    sources = settings.sources()
    databases = [Path(path) for path in survey_all(sources).files if storage_of(path).journal]
    folders = [Path(source.path) for source in sources if not os.path.isfile(source.path)]
    states = [folder.parent if _is_agents_folder(folder) else folder for folder in folders]
    states += [path.parents[3] for path in databases if path.match("agents/*/agent/*")]
    states = list(dict.fromkeys(states))
    writable = [state / name for state in states for name in ("agents", "state")]
    writable += [folder / "agent" for folder in folders if folder.match("agents/*")]
    writable += [places.absolute(path).parent for path in databases]
    if textfile := settings.config.metrics.textfile:
        writable.append(places.absolute(textfile, settings.path.parent).parent)
    return _outermost(writable), [state / "credentials" for state in states]


def _is_agents_folder(folder: Path) -> bool:
    """A state directory may have that name too."""
    return folder.name == "agents" and not os.path.isdir(folder / "agents")


def _outermost(folders: Iterable[Path]) -> list[Path]:
    unique = dict.fromkeys(folders)
    return [folder for folder in unique if not any(above in unique for above in folder.parents)]


class Openings:
    """systemd opens the folders that are there at the start. A later one is read-only, whether it
    is new or a copy put in the place of the old."""

    def __init__(self) -> None:
        listed = os.environ.get(VARIABLE, "").split(os.pathsep)
        # One that is read-only even now is so outside the sandbox too, and no restart would help.
        self._folders = [folder for folder in listed if folder and not _is_read_only(folder)]

    def lost(self) -> str | None:
        return next(filter(_is_read_only, self._folders), None)


def _is_read_only(folder: str) -> bool:
    try:
        return bool(os.statvfs(folder).f_flag & os.ST_RDONLY)
    except OSError:
        return False
