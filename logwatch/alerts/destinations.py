"""What all destinations have in common."""

import logging
import re
from typing import Protocol

from logwatch.store.outbox import Message

log = logging.getLogger(__name__)

# In seconds. To give up on a slow server that has taken the message is to send it twice.
CONNECT_TIMEOUT, ANSWER_TIMEOUT = 15, 100
ROOMY = 1 << 15  # characters, for a destination that sets no limit

# What a chat would make a mention or a disguised link. Mail addresses stay as they are.
_LIVE_MARKUP = re.compile(r"@(?=everyone|here|channel|all)|(?<!\w)@|<(?=[!@#])|\](?=\()", re.I)


class Destination(Protocol):
    groups: bool  # it takes a summary in place of many alerts
    pages: bool  # what a message opens there stays open until one with the same key closes it
    room: int  # for the title and the body together

    def send(self, message: Message) -> None:
        """Runs on a thread of its own, and may block. Raises DeliveryError."""


class LogDestination:
    """Stands in when there is no other."""

    groups, pages, room = False, False, ROOMY

    def send(self, message: Message) -> None:
        log.warning("%s\n  %s", message.title, message.body.replace("\n", "\n  "))


def defused(text: str) -> str:
    return _LIVE_MARKUP.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)
