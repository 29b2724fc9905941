"""Hands each entry to the module for its format. One file may mix formats."""

from typing import Any

from logwatch.model import Ending
from logwatch.transcripts import anthropic, flat, openclaw, rollout
from logwatch.transcripts.fields import seconds, word
from logwatch.transcripts.turns import Conversation, StrangeEntryError

# These show that a file is a transcript, though they hold no call.
_BOOKKEEPING = (
    "custom", "model_change", "thinking_level_change", "compaction", "branch_summary", "label",
    "session_info", "summary", "queue-operation", "file-history-snapshot", "progress", "system",
)  # fmt: skip
_OTHER_ROLES = ("system", "bashExecution", "compactionSummary", "branchSummary")


def read_entry(talk: Conversation, entry: Any) -> bool:
    """Returns whether the entry is of a known kind. Releases add new kinds, which are skipped."""
    if type(entry) is not dict:
        return _read_list(talk, entry)
    kind, message = entry.get("type"), entry.get("message")
    if type(message) is dict and "role" in message:
        if kind != "api-request-blob":  # Claude Code's copy of what it sent to the model
            _read_message(talk, entry, message)
    elif "role" in entry and "content" in entry:
        _read_message(talk, entry, entry)
    elif kind == "tool_result":
        flat.read_result(talk, entry)
    elif kind == "session":
        talk.close(Ending.INTERRUPTED)
        talk.name_session(word(entry.get("id")))
    elif kind == "reset":
        talk.close(Ending.INTERRUPTED, seconds(entry.get("timestamp")))
    elif kind == "custom_message":
        openclaw.read_notice(talk, entry)
    elif kind in rollout.KINDS and "payload" in entry:
        rollout.read_entry(talk, entry)
    elif kind == "message":
        raise StrangeEntryError("a message without a role")
    else:
        return kind in _BOOKKEEPING or _read_list(talk, entry.get("messages"))
    return True


def _read_message(talk: Conversation, entry: dict[str, Any], message: dict[str, Any]) -> None:
    role = message["role"]
    at = seconds(message.get("timestamp")) or seconds(entry.get("timestamp") or entry.get("ts"))
    if "sessionId" in entry:
        talk.name_session(word(entry["sessionId"]))
    if role == "toolResult":
        openclaw.read_result(talk, message, at)
    elif role == "assistant":
        if "stopReason" in message or (entry.get("type") == "message" and entry is not message):
            openclaw.read_assistant(talk, message, at)
        else:
            anthropic.read_assistant(talk, entry, message, at)
    elif role == "user":
        anthropic.read_user(talk, entry, message, at)
    elif role == "custom":
        openclaw.read_custom(talk, message, at)
    elif role not in _OTHER_ROLES:
        raise StrangeEntryError("a message with an unknown role")


def _read_list(talk: Conversation, messages: Any) -> bool:
    """A whole conversation in one entry."""
    if type(messages) is not list or not messages:
        return False
    if not all(type(message) is dict and "role" in message for message in messages):
        return False
    strange = None
    for message in messages:
        try:
            _read_message(talk, message, message)
        except StrangeEntryError as error:
            strange = error
        talk.grow(0)
    talk.close(Ending.INTERRUPTED)
    if strange:
        raise strange
    return True
