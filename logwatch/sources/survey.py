"""Finds the agents and transcripts under the sources, without opening a file."""

import os
import re
import stat
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from logwatch.calls import Trouble
from logwatch.config.settings import Source
from logwatch.text import one_line

_DATABASE = "openclaw-agent.sqlite"
_AGENT_FOLDERS = ("sessions", "agent", "session-sqlite-import-archive")
_IN_AGENT = re.compile(rf"(.*)/agents/([^/]+)(?:$|/(?:{'|'.join(_AGENT_FOLDERS)})(?:/|$))")
_NO_TRANSCRIPT = re.compile(r"\.trajectory[.-]|\.(?:lock|tmp|swp)$|^\.", re.IGNORECASE)


class Agent(NamedTuple):
    """Two state directories may both have an agent `main`, so the root is part of who it is."""

    root: str
    name: str
    title: str
    source: str
    in_state_directory: bool


class File(Struct, frozen=True, gc=False):
    agent: Agent
    stamp: int  # changes when the content may have
    inode: int
    size: int
    modified: float


class Survey(Struct):
    agents: list[Agent] = []
    files: dict[str, File] = {}
    folders: list[str] = []
    troubles: list[Trouble] = []


def is_database(path: str) -> bool:
    return path.endswith(".sqlite")


def look_at(path: str, agent: Agent) -> File:
    found = os.stat(path)
    inode, size, modified = found.st_ino, found.st_size, found.st_mtime
    stamp = hash((inode, size, found.st_mtime_ns))
    if not stat.S_ISREG(found.st_mode):
        raise OSError(0, "not a regular file")
    if is_database(path) and os.path.exists(f"{path}-wal"):
        # A commit touches only the write-ahead log. An empty one is what a reader leaves.
        log = os.stat(f"{path}-wal")
        if log.st_size:
            stamp = hash((stamp, log.st_size, log.st_mtime_ns))
            modified = max(modified, log.st_mtime)
    return File(agent, stamp, inode, size, modified)


def survey(sources: Sequence[Source]) -> Survey:
    walker = _Walker()
    for source in sources:
        walker.visit(source)
    return walker.finish()


def unreadable(agent: str | None, path: str, error: OSError) -> Trouble:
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
        self.agents: dict[tuple[str, str], Agent] = {}
        self.visited: set[str] = set()

    def visit(self, source: Source) -> None:
        if os.path.isdir(source.path):
            self._walk(source.path, source)
            return
        try:
            os.stat(source.path)
        except OSError as error:
            self.found.troubles.append(unreadable(None, source.path, error))
            return
        self._add(source.path, self._agent(os.path.dirname(source.path), source))

    def finish(self) -> Survey:
        """Agents that share a title get their root's name before it, or else its whole path."""
        found, agents = self.found, {agent: agent for agent in self.agents.values()}
        for depth in (1, 100):
            uses = Counter(agent.title for agent in agents.values())
            for old, agent in agents.items():
                if uses[agent.title] > 1:
                    label = "-".join(old.root.split("/")[-depth:]).lstrip(".-")
                    agents[old] = old._replace(title=f"{label}/{old.name}")
        found.agents = list(agents.values())
        if found.agents != list(agents):
            found.files = {p: replace(f, agent=agents[f.agent]) for p, f in found.files.items()}
        return found

    def _walk(self, folder: str, source: Source) -> None:
        if (real := os.path.realpath(folder)) in self.visited:
            return
        self.visited.add(real)
        inside = _IN_AGENT.match(folder)
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            if os.path.lexists(folder):
                title = self._agent(folder, source).title if inside else None
                self.found.troubles.append(unreadable(title, folder, error))
            return
        self.found.folders.append(folder)
        agent = self._agent(folder, source) if inside else None
        for name in _worth_a_look(folder, list(entries)):
            path = entries[name].path
            if entries[name].is_dir():
                self._walk(path, source)
            elif is_transcript(name, loose=not inside):
                agent = agent or self._agent(folder, source)
                self._add(path, agent)

    def _add(self, path: str, agent: Agent) -> None:
        try:
            path.encode()
            self.found.files[path] = look_at(path, agent)
        except UnicodeEncodeError:
            trouble = Trouble(agent.title, one_line(path), "its name is not UTF-8", "rename it")
            self.found.troubles.append(trouble)
        except OSError as error:
            # OpenClaw renames files all the time; the next survey finds the new name.
            if not isinstance(error, FileNotFoundError) or os.path.islink(path):
                self.found.troubles.append(unreadable(agent.title, path, error))

    def _agent(self, folder: str, source: Source) -> Agent:
        """Outside a state directory, each top-level folder stands for an agent."""
        if inside := _IN_AGENT.match(folder):
            root, name = inside.groups()
        elif len(folder) <= len(source.path):
            root, name = os.path.split(folder)
        else:
            root, name = source.path, os.path.relpath(folder, source.path).split("/")[0]
        root, name = one_line(root), one_line(name) or "unknown"
        title = f"{source.label}/{name}" if source.label else name
        agent = Agent(root, name, title, source.path, bool(inside))
        return self.agents.setdefault((root, name), agent)


def _worth_a_look(folder: str, names: list[str]) -> list[str]:
    """A state directory also holds workspaces, logs and credentials, which are not ours to read."""
    parent, own_name = os.path.split(folder)
    if "openclaw.json" in names or ("agents" in names and _holds_agents(f"{folder}/agents")):
        return [name for name in names if name == "agents"]
    if os.path.basename(parent) == "agents" and set(names) & set(_AGENT_FOLDERS):
        return [name for name in _AGENT_FOLDERS if name in names]
    if own_name == "agent" and _IN_AGENT.match(folder):
        return [name for name in names if name == _DATABASE]
    return [name for name in names if name[0] != "." and name != "node_modules"]


def _holds_agents(folder: str) -> bool:
    try:
        names = os.listdir(folder)
    except OSError as error:
        return isinstance(error, PermissionError)
    return not names or any(
        os.path.isdir(f"{folder}/{name}/{part}") for name in names for part in _AGENT_FOLDERS
    )


def is_transcript(name: str, loose: bool) -> bool:
    """Copies keep `.jsonl` in the middle of their names."""
    if name.endswith(".jsonl"):
        return not name.endswith(".trajectory.jsonl")
    name = name.lower()
    if ".jsonl" in name or name.endswith(".ndjson"):
        return not _NO_TRANSCRIPT.search(name)
    return name == _DATABASE or (loose and name.endswith(".json"))
