"""The places that messages go to. Nothing that leaves this module holds a part of a URL."""

import logging
import re
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Protocol, cast

from logwatch.config.delivery import NOTIFY_VARIABLE, Target
from logwatch.config.places import host
from logwatch.errors import SettingError
from logwatch.store.outbox import Message

if TYPE_CHECKING:
    from apprise import AppriseAsset, NotifyBase

log = logging.getLogger(__name__)

# What a chat would make a mention or a disguised link. Mail addresses stay as they are.
_LIVE_MARKUP = re.compile(r"@(?=everyone|here|channel|all)|(?<!\w)@|<(?=[!@#])|\](?=\()", re.I)
_COMMON_PLUGINS = {
    "discord": "discord.NotifyDiscord",
    "json jsons": "custom_json.NotifyJSON",
    "mailto mailtos": "email.NotifyEmail",
    "ntfy ntfys": "ntfy.NotifyNtfy",
    "pagerduty": "pagerduty.NotifyPagerDuty",
    "slack": "slack.NotifySlack",
    "tgram": "telegram.NotifyTelegram",
}
_TYPES = {"info": "info", "warning": "warning", "critical": "failure"}


class DeliveryError(Exception):
    """Its text is logged, stored and sent to others."""


class Destination(Protocol):
    groups: bool  # it takes a summary in place of many alerts

    def send(self, message: Message) -> None:
        """Runs on a thread of its own, and may block. Raises DeliveryError."""


class LogDestination:
    """Stands in when there is no other."""

    groups = False

    def send(self, message: Message) -> None:
        log.warning("%s\n  %s", message.title, message.body.replace("\n", "\n  "))


class AppriseDestination:
    def __init__(self, url: str) -> None:
        """Raises ValueError."""
        import apprise

        silence_libraries()
        # With no time limit of its own, apprise stays on our thread, and cannot delay an exit.
        asset = apprise.AppriseAsset(
            app_id="logwatch", app_desc="logwatch", image_url_mask="", image_url_logo="",
            image_path_mask=False, service_timeout=0,
        )  # fmt: skip
        service = _common_service(url, asset) or apprise.Apprise.instantiate(url, asset=asset)
        if service is None:
            raise ValueError("apprise cannot use its URL; compare it with docs/alerts.md")
        if service.optional:
            raise ValueError("'optional' would hide a failed delivery; take it out of the URL")
        self.service = service
        self._apprise = apprise.Apprise(service, asset=asset)
        # A page is opened and closed by its key, which a summary does not have.
        self._pages = service.service_name == "Pager Duty"
        self.groups = not self._pages

    def send(self, message: Message) -> None:
        if self._pages:
            key = f"logwatch-{host()}-{message.key or message.at}"
            vars(self.service).update(action="map", dedup=key)
        with self._apprise.notify(
            title=defused(message.title),
            body=defused(message.body),
            notify_type="success" if message.closes else _TYPES[message.severity],
            body_format="text",
        ) as result:
            if not result:
                raise DeliveryError(_cause(" ".join(entry.message for entry in result.logs())))


def open_destination(target: Target, config: Path) -> Destination:
    """Takes a target with its URL revealed. Contacts nobody. Raises SettingError."""
    from logwatch.alerts.alertmanager import AlertmanagerDestination

    is_alertmanager = re.match("alertmanagers?://", target.url, re.I)
    try:
        destination: Destination = (
            AlertmanagerDestination if is_alertmanager else AppriseDestination
        )(target.url)
    except ValueError as error:
        place = f"{config} or ${NOTIFY_VARIABLE}"
        raise SettingError(f"destination {target.name}, in {place}: {error}") from None
    if target.group is not None and not is_alertmanager:
        destination.groups = target.group
    return destination


def silence_libraries() -> None:
    """They log whole URLs, tokens included."""
    for name in ("apprise", "urllib3"):
        logger = logging.getLogger(name)
        logger.propagate = False
        logger.handlers = logger.handlers or [logging.NullHandler()]


def _common_service(url: str, asset: "AppriseAsset") -> "NotifyBase | None":
    """Loads one plugin, where apprise would load them all, at a sixth of the daemon's memory."""
    for schemes, name in _COMMON_PLUGINS.items():
        if url.partition("://")[0] in schemes.split():
            # Apprise has the last word on whatever goes wrong here.
            with suppress(Exception):
                plugin = resolve_name(f"apprise.plugins.{name}")
                options = plugin.parse_url(url.replace("/#", "/%23"))
                return cast("NotifyBase", plugin(**options | {"asset": asset}))
    return None


def defused(text: str) -> str:
    return _LIVE_MARKUP.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)


def _cause(logs: str) -> str:
    """In our own words, since apprise's may quote the URL or whatever the server answered."""
    if status := re.search(r"\berror=([1-5]\d\d)\b", logs):
        return f"HTTP {status[1]}"
    return "no connection, or login refused" if "connect" in logs.lower() else "message refused"
