"""Where things are when nobody says otherwise."""

import os
from pathlib import Path


def host() -> str:
    return os.uname().nodename.partition(".")[0]


def config_file() -> Path:
    return _ours("XDG_CONFIG_HOME", ".config") / "config.yaml"


def store_folder() -> Path:
    return _ours("XDG_STATE_HOME", ".local/state")


def cache_folder() -> Path:
    return _ours("XDG_CACHE_HOME", ".cache")


def openclaw_folders() -> list[Path]:
    """The state directories that OpenClaw would try, in its order."""
    if chosen := os.environ.get("OPENCLAW_STATE_DIR"):
        return [absolute(chosen)]
    home = absolute(os.environ.get("OPENCLAW_HOME") or "~")
    return [home / ".openclaw", home / ".clawdbot"]


def absolute(path: str | os.PathLike[str], base: Path = Path()) -> Path:
    return Path(os.path.realpath(base / os.path.expanduser(path)))


def _ours(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default) / "logwatch"


def bundled(folder: str) -> Path:
    """`rules` or `systemd`. A wheel has them inside the package, and a clone beside it."""
    package = Path(__file__).parents[1]
    inside = package / f"bundled_{folder}"
    return inside if inside.is_dir() else package.with_name(folder)
