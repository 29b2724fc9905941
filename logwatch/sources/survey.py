"""Finds the agents and transcripts under the sources, without opening a file."""

import os
import stat
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from logwatch.config.settings import Source
from logwatch.model import Trouble
from logwatch.sources.kinds import storage_of
from logwatch.sources.layout import CODEX_HOME, IN_AGENT, is_transcript, worth_a_look
from logwatch.sources.storage import Storage, UnreadableError
from logwatch.text import one_line

# The back end whose own file it is. It adds to OpenClaw's transcripts of the agent.
Annex = Literal["", "codex", "claude"]


class Home(Struct, frozen=True, cache_hash=True):
    """Where an agent was found. Two state directories may both have an agent `main`."""

    root: str
    name: str
    label: str
    source: str
    in_state_directory: bool

    def folder(self, root: str = "", name: str = "") -> str:
        """Or what it would be under another root and name."""
        return f"{root or self.root}{'/agents' * self.in_state_directory}/{name or self.name}"


class File(Struct, frozen=True, gc=False):
    home: Home
    storage: Storage
    stamp: int  # changes when the content may have
    inode: int
    size: int
    modified: float
    annex: Annex = ""
    sharers: tuple[Home, ...] = ()  # the agents that have parts in it, if they are several

    def as_it_is(self, path: str) -> "File":
        return replace(look_at(path, self.home, self.annex), sharers=self.sharers)


class Survey(Struct):
    homes: list[Home] = []
    whole_homes: list[Home] = []  # a source covers all of their folder
    files: dict[str, File] = {}
    folders: list[str] = []  # in which to watch for changes
    elsewhere: list[str] = []  # those of them that lie under no source
    troubles: dict[Trouble, Home | None] = {}  # these name no agent yet

    def add(self, path: str, home: Home, annex: Annex = "", is_expected: bool = False) -> None:
        try:
            path.encode()
            if path not in self.files:
                self.files[path] = look_at(path, home, annex)
        except UnicodeEncodeError:
            self.troubles[Trouble(None, one_line(path), "its name is not UTF-8", "rename it")] = (
                home
            )
        except OSError as error:
            # OpenClaw renames files all the time; the next survey finds the new name.
            if not isinstance(error, FileNotFoundError) or os.path.islink(path):
                self.troubles[unreadable(None, path, error)] = home
            elif is_expected:
                problem = "OpenClaw's session.store points here, but there is no such file"
                cure = "mount it at this path, or name it under 'sources' in the config"
                self.troubles[Trouble(None, one_line(path), problem, cure)] = home

    def follow(self, folder: str) -> None:
        if folder not in self.folders:
            self.folders.append(folder)
            self.elsewhere.append(folder)

    def beside(self, home: Home, names: Iterable[str]) -> tuple[Home, ...]:
        """Agents of the same place as this one, which are added if they are new."""
        known = {(each.root, each.name): each for each in self.homes}
        homes = tuple(known.get((home.root, name)) or replace(home, name=name) for name in names)
        self.homes += [each for each in homes if (each.root, each.name) not in known]
        return homes


def look_at(path: str, home: Home, annex: Annex = "") -> File:
    found, storage = os.stat(path), storage_of(path)
    inode, size, modified = found.st_ino, found.st_size, found.st_mtime
    stamp = hash((inode, size, found.st_mtime_ns))
    if not stat.S_ISREG(found.st_mode):
        raise OSError(0, "not a regular file")
    if storage.journal and os.path.exists(path + storage.journal):
        # A commit touches only the journal. An empty one is what a reader leaves.
        log = os.stat(path + storage.journal)
        if log.st_size:
            stamp = hash((stamp, log.st_size, log.st_mtime_ns))
            modified = max(modified, log.st_mtime)
    return File(home, storage, stamp, inode, size, modified, annex)


def survey(sources: Sequence[Source]) -> Survey:
    walker = _Walker()
    for source in sources:
        walker.visit(source)
    walker.found.homes = list(walker.homes.values())
    return walker.found


def unreadable(agent: str | None, path: str, error: OSError | UnreadableError) -> Trouble:
    if isinstance(error, UnreadableError):
        return Trouble(agent, one_line(path), *error.args)
    if isinstance(error, FileNotFoundError):
        cure = "set OPENCLAW_STATE_DIR or 'sources' in the config, or run as OpenClaw's user"
    elif isinstance(error, PermissionError):
        cure = "run logwatch as the user that owns it"
    else:
        cure = "check the file and its disk, or move it away"
    return Trouble(agent, one_line(path), (error.strerror or str(error)).lower(), cure)


class _Walker:
    def __init__(self) -> None:
        self.found = Survey()
        self.homes: dict[tuple[str, str], Home] = {}
        self.visited: set[str] = set()

    def visit(self, source: Source) -> None:
        if os.path.isdir(source.path):
            self._walk(source.path, source)
            return
        try:
            os.stat(source.path)
        except OSError as error:
            self.found.troubles[unreadable(None, source.path, error)] = None
            return
        self.found.add(source.path, self._home(os.path.dirname(source.path), source))

    def _walk(self, folder: str, source: Source, is_watched: bool = True) -> None:
        if (real := os.path.realpath(folder)) in self.visited:
            return
        self.visited.add(real)
        inside = IN_AGENT.match(folder)
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            if os.path.lexists(folder):
                home = self._home(folder, source) if inside else None
                self.found.troubles[unreadable(None, folder, error)] = home
            return
        self.found.folders += [folder] * is_watched
        home = self._home(folder, source) if inside else None
        if home and folder == home.folder():
            self.found.whole_homes.append(home)
        annex: Annex = "codex" if inside and CODEX_HOME in f"{folder}/" else ""
        # Codex makes a folder for each day, and a watch costs a thread.
        newest = max(entries, default="") if annex else ""
        for name in worth_a_look(folder, list(entries)):
            path = entries[name].path
            if entries[name].is_dir():
                is_past = newest.isdigit() and name != newest
                self._walk(path, source, is_watched and not is_past)
            elif is_transcript(name, loose=not inside):
                home = home or self._home(folder, source)
                self.found.add(path, home, annex)

    def _home(self, folder: str, source: Source) -> Home:
        """Outside a state directory, each top-level folder stands for an agent."""
        if inside := IN_AGENT.match(folder):
            root, name = inside.groups()
        elif len(folder) <= len(source.path):
            root, name = os.path.split(folder)
        else:
            root, name = source.path, os.path.relpath(folder, source.path).split("/")[0]
        root, name = one_line(root), one_line(name) or "unknown"
        home = Home(root, name, source.label, source.path, bool(inside))
        return self.homes.setdefault((root, name), home)
