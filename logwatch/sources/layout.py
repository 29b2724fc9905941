"""Where OpenClaw keeps transcripts, and what it calls them."""

import os
import re

_DATABASE = "openclaw-agent.sqlite"
CODEX_HOME = "/agent/codex-home/"
_AGENT_FOLDERS = ("sessions", "agent", "session-sqlite-import-archive")
IN_AGENT = re.compile(rf"(.*)/agents/([^/]+)(?:$|/(?:{'|'.join(_AGENT_FOLDERS)})(?:/|$))")
# What OpenClaw keeps beside a transcript, under its name: trajectories, the stream of an ACP
# child, the binding to a Codex thread (`.jsonl.codex-app-server.json`), locks and drafts.
_SIDECAR = re.compile(
    r"\.(?:trajectory|acp-stream)[.-]|\.jsonl\..*\.json\b|\.jsonl-stage"
    r"|\.(?:lock|tmp|swp)$|^\.",
    re.IGNORECASE,
)
_SESSION_FILE = re.compile(
    r"[^.]+(?:-topic-.*|\.checkpoint\..*)?\.jsonl(?:\.(?:reset|deleted|bak|zst|gz)\b.*)?"
)


def is_transcript(name: str, loose: bool) -> bool:
    """Copies keep `.jsonl` in the middle of their names. `loose` is outside a state directory."""
    if name.endswith(".jsonl") and name.count(".") == 1:
        return True
    name = name.lower()
    if ".jsonl" in name or name.endswith(".ndjson"):
        return not _SIDECAR.search(name)
    return name == _DATABASE or (loose and name.endswith(".json"))


def may_be_transcript(path: str) -> bool:
    """`session.store` can give a database any name. Codex has busy ones of its own."""
    if path.endswith(".sqlite"):
        return CODEX_HOME not in path and not path.endswith("/state/openclaw.sqlite")
    return is_transcript(os.path.basename(path), "/agents/" not in path)


def is_usual_database(path: str) -> bool:
    return path.endswith(f"/agent/{_DATABASE}") and IN_AGENT.match(path) is not None


def is_session(path: str) -> bool:
    """Whether OpenClaw gives this name only to transcripts. Any other may be a new sidecar."""
    name = os.path.basename(path)
    return name == _DATABASE or _SESSION_FILE.fullmatch(name) is not None


def worth_a_look(folder: str, names: list[str]) -> list[str]:
    """A state directory also holds workspaces, logs and credentials, which are not ours to read."""
    parent, own_name = os.path.split(folder)
    if "openclaw.json" in names or ("agents" in names and _holds_agents(f"{folder}/agents")):
        return [name for name in names if name == "agents"]
    if os.path.basename(parent) == "agents" and set(names) & set(_AGENT_FOLDERS):
        return [name for name in _AGENT_FOLDERS if name in names]
    if own_name == "agent" and IN_AGENT.match(folder):
        return [name for name in names if name in (_DATABASE, "codex-home")]
    if f"{folder}/".endswith(CODEX_HOME):
        return [name for name in names if name in ("sessions", "archived_sessions")]
    return [name for name in names if name[0] != "." and name != "node_modules"]


def _holds_agents(folder: str) -> bool:
    try:
        names = os.listdir(folder)
    except OSError as error:
        return isinstance(error, PermissionError)
    return not names or any(
        os.path.isdir(f"{folder}/{name}/{part}") for name in names for part in _AGENT_FOLDERS
    )
