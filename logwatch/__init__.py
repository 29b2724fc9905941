"""Finds failed tool calls in agent transcripts. Each name loads its module on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logwatch.errors import CannotTellError, LogwatchError, SettingError
    from logwatch.frames import load_calls
    from logwatch.messages import FailedCall, Judgement, judge_messages

__all__ = [
    "CannotTellError",
    "FailedCall",
    "Judgement",
    "LogwatchError",
    "SettingError",
    "judge_messages",
    "load_calls",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'logwatch' has no attribute {name!r}")
    module = (
        "errors" if name.endswith("Error") else "frames" if name == "load_calls" else "messages"
    )
    return getattr(import_module(f"logwatch.{module}"), name)
