"""Says which conversation a session belongs to. Its transcript does not."""

import os
import re
from functools import lru_cache

import msgspec

from logwatch.model import Origin

_AGENT = re.compile(r"agent:([\w-]{1,64}):", re.ASCII)
_CHAT = re.compile(r"agent:[^:]+:([^:]+):(?:[^:]+:)?(?:direct|dm|group|channel):")
_CRON_RUN = re.compile(r"(:cron:[^:]+):run:.*")


class _Listed(msgspec.Struct, rename="camel", gc=False):
    session_id: str | None = None
    session_file: str | None = None
    spawned_by: str | None = None
    cli_session_ids: dict[str, str | None] | None = None


def session_origin(session: str, key: object, parent: object = None) -> Origin:
    """A job's runs share a conversation. A key names the channel only if it has but one."""
    if type(key) is not str or not key:
        return Origin(session)
    chat = _CHAT.match(key)
    return Origin(
        session,
        _CRON_RUN.sub(r"\1", key),
        channel=chat[1] if chat else None,
        parent=_CRON_RUN.sub(r"\1", parent) if type(parent) is str and parent else None,
    )


def agent_of(key: object) -> str | None:
    found = _AGENT.match(key) if type(key) is str else None
    return found[1] if found else None


def listed_beside(path: str) -> Origin | None:
    found = _entry(path)
    return found and session_origin("", found[0], found[1].spawned_by)


def cli_session_of(path: str, provider: str) -> str | None:
    found = _entry(path)
    return (found[1].cli_session_ids or {}).get(provider) if found else None


def _entry(path: str) -> tuple[str, _Listed] | None:
    """By the `sessions.json` of the JSONL releases, which lists only current sessions."""
    folder, _, name = path.rpartition("/")
    try:
        found = os.stat(index := f"{folder}/sessions.json")
    except OSError:
        return None
    return _listed(index, found.st_mtime_ns, found.st_size).get(name.partition(".jsonl")[0])


@lru_cache(maxsize=4)
def _listed(path: str, *stamp: int) -> dict[str, tuple[str, _Listed]]:
    """Calls are counted without it, so an index that cannot be read is no trouble."""
    try:
        with open(path, "rb") as file:
            index = msgspec.json.decode(file.read(), type=dict[str, _Listed | None])
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return {}
    return {
        name: (key, each)
        for key, each in index.items()
        if each
        for name in (each.session_id, os.path.basename(each.session_file or "")[: -len(".jsonl")])
        if name
    }
