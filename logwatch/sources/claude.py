"""Where Claude Code keeps the sessions that it runs in a workspace."""

import os
import pwd
import re
import unicodedata
from contextlib import suppress

PROVIDER = "claude-cli"
_LONGEST_NAME = 200  # a longer one is cut, and gets a hash


def project_folders(root: str, workspace: str) -> list[str]:
    """Those that exist, for a workspace of this state directory."""
    names = {_name_of(path) for path in (workspace, os.path.realpath(workspace))}
    found = []
    for projects in (f"{folder}/projects" for folder in _own_folders(root)):
        for name in sorted(names):
            if len(name) <= _LONGEST_NAME:
                found.append(f"{projects}/{name}")
            else:
                with suppress(OSError):
                    cut = f"{name[:_LONGEST_NAME]}-"
                    alike = [each for each in os.listdir(projects) if each.startswith(cut)]
                    found += [f"{projects}/{each}" for each in alike] if len(alike) == 1 else []
    return list(dict.fromkeys(os.path.realpath(each) for each in found if os.path.isdir(each)))


def last_written(folders: list[str]) -> float:
    """When a session that can be read was last written to."""
    latest = 0.0
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as listing:
            for entry in listing:
                with suppress(OSError):
                    if entry.name.endswith(".jsonl") and (at := entry.stat().st_mtime) > latest:
                        latest = at if os.access(entry.path, os.R_OK) else latest
    return latest


def _own_folders(root: str) -> list[str]:
    """Beside the state directory comes first, as a container's home is mounted or copied whole."""
    folders = [f"{os.path.dirname(root)}/.claude", os.environ.get("CLAUDE_CONFIG_DIR", "")]
    with suppress(OSError, KeyError):
        owner = os.stat(root).st_uid
        folders.append(f"{'~' if owner == os.getuid() else pwd.getpwuid(owner).pw_dir}/.claude")
    return [os.path.expanduser(folder) for folder in folders if folder]


def _name_of(workspace: str) -> str:
    """JavaScript counts a character beyond the first 65,536 as two."""
    path = re.sub("[\U00010000-\U0010ffff]", "--", unicodedata.normalize("NFC", workspace))
    return re.sub("[^a-zA-Z0-9]", "-", path)
