"""Keeps the logs of apprise and urllib3 private, and learns from them what came of a send.

They hold whole URLs, tokens included. They are also the only place where apprise says more than
"it failed", or where a redirect shows.
"""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import unquote

from logwatch.alerts import causes
from logwatch.alerts.causes import DeliveryError

_EXCHANGE = re.compile(r'"([A-Z]+) \S+ HTTP/[\d.]+" (\d{3}) ')
# Plain words alone, as the whole answer or as its error field: a server may quote a token.
_REMARK = re.compile(
    r"""Response Details:\s*(?:b'|.*?"(?:error|description|message)": ?")"""
    r"""([A-Za-z_ :,.]{2,80})['"]"""
)
_TURN_INTO_GET = (301, 302, 303)  # requests follows these without the body

_current: ContextVar["Attempt | None"] = ContextVar("attempt", default=None)


class Attempt:
    """What the libraries logged while they sent one message."""

    def __init__(self, url: str) -> None:
        self.lost_in_redirect: DeliveryError | None = None
        self._secrets = set(re.findall(r"\w{3,}", unquote(url.partition("://")[2]).lower()))
        self._exception: OSError | None = None
        self._status, self._remark = 0, ""

    def note(self, line: str) -> None:
        # A plugin logs a connection's failure while it handles the exception.
        if isinstance(error := sys.exception(), OSError):
            self._exception = error
        if exchange := _EXCHANGE.search(line):
            self._status, self._remark, self._exception = int(exchange[2]), "", None
            if exchange[1] != "GET" and self._status in _TURN_INTO_GET:
                self.lost_in_redirect = causes.from_status(self._status)
        elif (remark := _REMARK.match(line)) and self._is_harmless(remark[1]):
            self._remark = remark[1].rstrip(".")

    def cause(self) -> DeliveryError:
        """Of its failure."""
        if self._exception:
            return causes.from_exception(self._exception)
        if self._status:
            return causes.from_status(self._status, self._remark)
        return DeliveryError("apprise could not send it; check the URL's recipients", "unclear")

    def _is_harmless(self, remark: str) -> bool:
        return self._secrets.isdisjoint(re.findall(r"\w+", remark.lower()))


class _Tap(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if attempt := _current.get():
            attempt.note(record.getMessage())


_TAP = _Tap()


def keep_private() -> None:
    """Call it before either library sees a URL."""
    for name in ("apprise", "urllib3"):
        logger = logging.getLogger(name)
        logger.propagate = False
        logger.setLevel(logging.DEBUG)
        logger.addHandler(_TAP)


@contextmanager
def observed(url: str) -> Iterator[Attempt]:
    """For what this thread sends meanwhile."""
    token = _current.set(attempt := Attempt(url))
    try:
        yield attempt
    finally:
        _current.reset(token)
