"""Finds an agent's transcripts that lie outside its folder."""

import os
import re
import sqlite3
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import lru_cache

from msgspec.structs import replace

from logwatch.config.settings import Source
from logwatch.sources import claude, index, state
from logwatch.sources.database import Database
from logwatch.sources.layout import is_session, is_usual_database
from logwatch.sources.storage import UnreadableError
from logwatch.sources.survey import File, Home, Survey, survey, unreadable

# The config is JSON5 and holds secrets. Nothing but this value is taken from it.
_STORE = re.compile(rb"""\bstore["']?\s*:\s*["']([^"'\n]+)["']""")
_UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-")
_SESSION_KEY = re.compile(rb"""[\s{,]["']?session["']?\s*:\s*\{""")


def survey_all(sources: Sequence[Source]) -> Survey:
    """Follows OpenClaw's `session.store` too. A file under a source stays with that source."""
    found = survey(sources)
    roots: dict[str, dict[str, Home]] = {}
    for home in found.whole_homes:
        roots.setdefault(home.root, {})[home.name] = home
    for root, homes in roots.items():
        _add_databases(found, root, homes)
        _add_moved_sessions(found, root, homes)
    _name_sharers(found)
    return found


def add_claude_projects(found: Survey, workspaces: Mapping[Home, Collection[str]]) -> None:
    """`workspaces` are where Claude Code has run for each agent."""
    folders: dict[str, list[Home]] = {}
    for home, paths in workspaces.items():
        for folder in {each for path in paths for each in claude.project_folders(home.root, path)}:
            folders.setdefault(folder, []).append(home)
    for folder, users in folders.items():
        _add_project(found, folder, users)


def _name_sharers(found: Survey) -> None:
    """Several agents can share a database, and need have no folder of their own."""
    for path, file in found.files.items():
        is_unusual = file.storage.journal and not is_usual_database(path)
        if is_unusual and len(names := _agents_in(path, file.stamp)) > 1:
            found.files[path] = replace(file, sharers=found.beside(file.home, names))


def _add_databases(found: Survey, root: str, homes: dict[str, Home]) -> None:
    """`session.store` leaves an empty database behind, which looks like a quiet agent."""
    rows = _registered(root, state.stamp(root))
    latest = dict(rows)
    for name, stored in rows:
        path = os.path.normpath(os.path.join(root, stored))
        if name not in homes or is_usual_database(path):
            continue
        # Outside a container it has another path, which the config may give.
        ending = f"/{os.path.basename(path)}"
        is_named = any(p.endswith(ending) and not is_usual_database(p) for p in found.files)
        is_expected = os.path.lexists(path) or (stored == latest[name] and not is_named)
        if is_expected:
            found.add(path, homes[name], is_expected=True)
            found.follow(os.path.dirname(path))


def _add_moved_sessions(found: Survey, root: str, homes: dict[str, Home]) -> None:
    """The JSONL releases keep their transcripts beside the index that `session.store` names."""
    folders: dict[str, dict[str, Home]] = {}
    for name, home in homes.items() if (setting := _store_setting(root)) else ():
        path = setting.replace("{agentId}", name)
        path = os.path.dirname(root) + path[1:] if path.startswith("~/") else path
        if os.path.isabs(path):
            folders.setdefault(os.path.dirname(os.path.normpath(path)), {})[name] = home
    for folder, users in folders.items():
        for entry in _listing(found, folder, next(iter(users.values()))):
            if ".jsonl" in entry.name and is_session(entry.name):
                # The folder may hold other things, and an archive does not say whose it is.
                listed, is_ours = index.listed_beside(entry.path), _UUID.search(entry.name)
                sole = next(iter(users)) if len(users) == 1 and is_ours else ""
                if owner := users.get(index.agent_of(listed and listed.conversation) or sole):
                    found.add(entry.path, owner)


def _add_project(found: Survey, folder: str, users: list[Home]) -> None:
    """Where agents share a workspace, a session counts only while one of them names it."""
    owners = {}
    for path, file in found.files.items() if len(users) > 1 else ():
        if file.home.root in {home.root for home in users} and not file.annex:
            for session, name in _claude_sessions(path, file):
                owners[session] = replace(file.home, name=name)
    for entry in _listing(found, folder, users[0]):
        owner = owners.get(entry.name.removesuffix(".jsonl")) if len(users) > 1 else users[0]
        if owner not in users or not owner:
            continue
        if entry.name.endswith(".jsonl"):
            found.add(entry.path, owner, "claude")
        elif entry.is_dir():
            for inner, _, names in os.walk(f"{entry.path}/subagents"):
                for name in (name for name in names if name.endswith(".jsonl")):
                    found.add(f"{inner}/{name}", owner, "claude")


def _listing(found: Survey, folder: str, home: Home) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            found.follow(folder)
            return list(listing)
    except OSError as error:
        if not isinstance(error, FileNotFoundError):
            found.troubles[unreadable(None, folder, error)] = home
        return []


def _claude_sessions(path: str, file: File) -> Iterator[tuple[str, str]]:
    if file.storage.journal:
        keys = _claude_sessions_in(path, file.stamp)
        yield from ((id, index.agent_of(key) or file.home.name) for id, key in keys)
    elif (listed := index.listed_beside(path)) and (
        id := index.cli_session_of(path, claude.PROVIDER)
    ):
        yield id, index.agent_of(listed.conversation) or file.home.name


# These are cached by the stamp of what they read. A database that cannot be read is named later.
@lru_cache(maxsize=256)
def _claude_sessions_in(path: str, stamp: int) -> list[tuple[str, str]]:
    with suppress(UnreadableError), closing(Database(path)) as database:
        return database.cli_sessions(claude.PROVIDER)
    return []


@lru_cache(maxsize=256)
def _agents_in(path: str, stamp: int) -> list[str]:
    with suppress(UnreadableError), closing(Database(path)) as database:
        return database.agents()
    return []


@lru_cache(maxsize=256)
def _registered(root: str, stamp: int | None) -> list[tuple[str, str]]:
    """Each agent's databases, with the one in use last."""
    with suppress(sqlite3.Error), state.open_state(root) as database:
        rows = database.select("agent_databases", "agent_id, path", "ORDER BY last_seen_at")
        return [(name, path) for name, path in rows if type(path) is str and "\0" not in path]
    return []


def _store_setting(root: str) -> str:
    with suppress(OSError):
        config = state.document(root, "openclaw.json") or b""
        for block in _SESSION_KEY.finditer(config):
            if found := _STORE.search(_first_level(config, block.end())):
                return found[1].decode(errors="replace").replace("\0", "")
    return ""


def _first_level(config: bytes, start: int) -> bytes:
    """An object's own text, without the objects in it. A path may hold `{agentId}`."""
    depth, kept = 1, []
    for token in re.finditer(rb""""[^"\n]*"|'[^'\n]*'|//[^\n]*|[^"'/{}]+|.""", config[start:]):
        depth += (token[0] == b"{") - (token[0] == b"}")
        if depth == 0:
            break
        kept += [token[0]] if depth == 1 and not token[0].startswith(b"//") else []
    return b"".join(kept)
