"""Says why a delivery failed. A library's own words may quote the URL, so these are ours."""

import os
from collections.abc import Iterator
from typing import Literal

# Whether another message might get through: likely ("message"), perhaps, or not ("destination").
Blame = Literal["message", "unclear", "destination"]

_ABOUT_THE_CALLER = (401, 407, 408, 429)


class DeliveryError(Exception):
    """Its text is logged, stored and sent to others."""

    def __init__(self, cause: str, blame: Blame = "destination") -> None:
        super().__init__(cause)
        self.blame = blame


class NoAnswerError(DeliveryError):
    """The message may have arrived even so."""


def from_status(status: int, remark: str = "") -> DeliveryError:
    """`remark` is the service's own name for the trouble, such as Slack's not_in_channel."""
    if status < 300:
        return DeliveryError(f"refused: {remark or 'an unexpected answer'}", "message")
    if status < 400:
        return DeliveryError(f"HTTP {status}: it redirects, so use the address that it leads to")
    cause = f"HTTP {status}: {remark}" if remark else f"HTTP {status}"
    if status > 500 or status in _ABOUT_THE_CALLER:
        return DeliveryError(cause)
    return DeliveryError(cause, "unclear" if status == 500 else "message")


def from_exception(error: BaseException) -> DeliveryError:
    """For what requests or smtplib raised. The root of the chain knows best."""
    from requests.exceptions import ConnectTimeout, ProxyError

    if isinstance(error, ConnectTimeout):
        return DeliveryError("timed out while connecting")
    known = filter(None, map(_explain, reversed(list(_chain(error)))))
    found = next(known, DeliveryError(type(error).__name__))
    return DeliveryError(f"at the proxy: {found}") if isinstance(error, ProxyError) else found


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _explain(error: BaseException) -> DeliveryError | None:
    import smtplib
    import socket
    import ssl

    match error:
        case ssl.SSLCertVerificationError(verify_message=problem):
            # What follows the comma is the host's name.
            return DeliveryError(f"TLS certificate not accepted: {problem.partition(',')[0]}")
        case ssl.SSLError():
            return DeliveryError("TLS handshake failed; does that port speak TLS?")
        case socket.gaierror():
            return DeliveryError("host name not found in DNS")
        case TimeoutError():
            return NoAnswerError("timed out waiting for the answer")
        case ConnectionResetError() | smtplib.SMTPServerDisconnected():
            return NoAnswerError("connection closed without an answer")
        case smtplib.SMTPAuthenticationError(smtp_code=code):
            return DeliveryError(f"SMTP {code}: login refused")
        case smtplib.SMTPNotSupportedError():
            return DeliveryError("the mail server offers no STARTTLS, or no login")
        case smtplib.SMTPSenderRefused(smtp_code=code):
            return DeliveryError(f"SMTP {code}: sender refused")
        case smtplib.SMTPRecipientsRefused(recipients=refused):
            return DeliveryError(f"SMTP {min(refused.values())[0]}: recipient refused")
        case smtplib.SMTPDataError(smtp_code=code) if code >= 500:
            return DeliveryError(f"SMTP {code}: message refused", "message")
        case smtplib.SMTPResponseException(smtp_code=code):
            return DeliveryError(f"SMTP {code}")
        case OSError(errno=int(number)):
            return DeliveryError(os.strerror(number).lower())
    return None
