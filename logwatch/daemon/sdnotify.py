"""systemd's notify protocol, which is one datagram for each piece of news. See sd_notify(3)."""

import os
import socket
from contextlib import suppress


def notify(*news: str) -> None:
    """Does nothing outside a unit. A socket that is gone or full is no reason to stop."""
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.settimeout(1)
        abstract = address.startswith("@")
        channel.sendto("\n".join(news).encode(), f"\0{address[1:]}" if abstract else address)
