"""Who or what began a turn, as OpenClaw notes it beside the request or in front of it."""

import re
from contextlib import suppress
from typing import Any

from logwatch.model import HEARTBEAT, Origin
from logwatch.transcripts.fields import mapping, parse_json, word

_HEAD = 4000  # characters in which the notes must lie
# Queued system events and the time of day come first.
_PREAMBLE = re.compile(
    r"(?:System(?: \(untrusted\))?: [^\n]*\n+)*(?:\[[A-Z][a-z]{2} \d{4}-\d\d-\d\d [^\]\n]*\] *)?"
)
_CRON = re.compile(r"\[cron:([^\s\]]+) ?((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]")
_HEARTBEATS = ("[OpenClaw heartbeat", "Read HEARTBEAT.md", "Follow the heartbeat monitor scratch")
_NOTE = re.compile(
    r"(Conversation info|Sender)(?: \(untrusted metadata\):|: ⟦openclaw:ctx⟧)\s*"
    r"```json\n(.*?)\n```\s*",
    re.DOTALL,
)
_STARTS_NOTE = re.compile(
    r"System: \[|Delivery: Final assistant text|\[OpenClaw conversation info: "
    r"|.{0,200}(?:⟦openclaw:ctx⟧|\(untrusted metadata\):)\n"
)
# As in `[Telegram Dana (@dana) id:1001 +5m Sat 2026-01-03 10:00 UTC] Hello`.
_ENVELOPE = re.compile(
    r"\[(WebChat|WhatsApp|Telegram|Signal|Slack|Discord|Google Chat|iMessage|Teams|Matrix|Zalo) "
    r"([^\]\n]{1,200}?)(?: id:(\S+))?(?: \+\d+[a-z]+)?(?: [A-Z][a-z]{2})? \d{4}-\d\d-\d\d[^\]\n]*\]"
    r"(?: ([^\n:()]{1,100}) \(([^\s()]{1,100})\): )?"  # in a group, the sender follows
)


def origin_of(session: Origin, request: str, message: dict[str, Any]) -> Origin:
    """What the request does not say is as in its `session`."""
    sender = channel = job = None
    if facts := mapping(message.get("__openclaw")):
        name = facts.get("senderName") or facts.get("senderUsername")
        sender = _person(name, facts.get("senderId"))
        channel = word(mapping(facts.get("transport")).get("channel"))
    elif "sourceChannel" in message or "senderId" in message:
        sender = _person(message.get("senderName"), message.get("senderId"))
        channel = word(message.get("sourceChannel"))
    if not sender and request.startswith(("[", "Conv", "Sender", "System", "Read ", "Follow ")):
        sender, named, job = _noted_in(request[:_HEAD])
        channel = channel or named
    if not (sender or channel or job):
        return session
    channel = channel or session.channel
    return Origin(session.session, session.conversation, sender, channel, job, session.parent)


def without_preamble(text: str) -> str:
    return _PREAMBLE.sub("", text, 1)


def without_notes(prompt: str) -> str:
    """The request in the prompt that OpenClaw has made of it for a back end."""
    paragraphs = prompt.rpartition("\nCurrent user request:\n")[2].split("\n\n", 20)
    while len(paragraphs) > 1 and _STARTS_NOTE.match(paragraphs[0]):
        del paragraphs[0]
    return without_preamble("\n\n".join(paragraphs))


def own_words(request: str) -> str:
    """Without what says who or what asked, and without the instructions that follow a job's."""
    text = without_preamble(request)
    if cron := _CRON.match(text):
        return text[cron.end() :].partition("\nCurrent time: ")[0].strip()
    while note := _ENVELOPE.match(text, 0, _HEAD) or _NOTE.match(text, 0, _HEAD):
        text = text[note.end() :]
    return text.strip()


def _noted_in(text: str) -> tuple[str | None, str | None, str | None]:
    """The sender, channel and job. Only the very start counts: a person can type the rest."""
    text, start = without_preamble(text), 0
    if cron := _CRON.match(text):
        return None, None, cron[2].strip() or cron[1]
    if text.startswith(_HEARTBEATS):
        return None, None, HEARTBEAT
    if found := _ENVELOPE.match(text):
        name, id = (found[4], found[5]) if found[4] else (found[2], found[3])
        return _person(name, id), found[1].lower().replace(" ", ""), None
    notes: dict[str, dict[str, Any]] = {}
    while note := _NOTE.match(text, start):
        with suppress(ValueError):
            notes.setdefault(note[1], mapping(parse_json(note[2])))
        start = note.end()
    info = notes.get("Conversation info", {})
    person = notes.get("Sender") or mapping(info.get("sender"))
    name = person.get("name") or person.get("username") or person.get("label") or info.get("sender")
    channel, colon, _ = word(info.get("chat_id")).partition(":")
    is_channel = colon and channel not in ("user", "channel", "group", "chat", "conversation")
    id = person.get("id") or person.get("e164") or info.get("sender_id")
    return _person(name, id), channel if is_channel else None, None


def _person(name: Any, id: Any) -> str | None:
    """As in `Dana (1001)`: the name is for people, and the id tells namesakes apart."""
    name, id = word(name).strip()[:80], word(id).strip()[:80]
    return f"{name} ({id})" if name and id and id not in name else name or id or None
