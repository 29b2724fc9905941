"""Chat, mail, pagers and webhooks as destinations, through apprise."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from logwatch.alerts import library_logs, wording
from logwatch.alerts.destinations import ANSWER_TIMEOUT, CONNECT_TIMEOUT, ROOMY, defused
from logwatch.alerts.fields import webhook_fields
from logwatch.alerts.plugins import UNUSABLE, find_plugin
from logwatch.config.places import host
from logwatch.store.outbox import Message

if TYPE_CHECKING:
    from apprise import NotifyBase

_TYPES = {"info": "info", "warning": "warning", "critical": "failure"}
_PAGE_KEYS = ("dedup", "alias", "entity_id")  # what pagers' plugins call the key of a page
_TITLE_GAP = 16  # what apprise puts between a title and a body that share a limit


class AppriseDestination:
    def __init__(self, url: str, recipient: str | None = None) -> None:
        """With `recipient`, it leaves out the URL's others. Raises ValueError."""
        library_logs.keep_private()
        self._plugin, self._url = find_plugin(url)
        self._given, self._recipient = url, recipient
        self._chosen = {name.lower() for name in re.findall(r"[?&](\w+)=", url)}
        self._scheme = self._url.partition("://")[0].lower()
        # Kept, since a plugin paces its requests, and may hold a login or the ids of its pages.
        self._service_with = lru_cache(maxsize=100)(self._instantiate)
        try:
            self.service = service = self._service_with("")
        except Exception:  # each plugin has its own, and may quote the URL
            raise ValueError(UNUSABLE) from None
        if service.optional:
            raise ValueError("'optional' would hide a failed delivery; take it out of the URL")
        takes = service.template_args
        self._page_key = next((k for k in _PAGE_KEYS if k in takes and "action" in takes), None)
        self.pages = self._page_key is not None
        self.groups = not self.pages  # a summary has no key
        self.room = ROOMY if "overflow" in self._chosen else service.body_maxlen - _TITLE_GAP

    def by_recipient(self) -> list["AppriseDestination"]:
        """One for each recipient, so that a retry for one is no repeat for the others."""
        options = self._options("")
        listed = [part for each in options.get("targets") or [] for part in each.split(",")]
        if self._is_mail:
            mail: Any = self.service
            listed = [address for _, address in mail.targets] + sorted(mail.cc | mail.bcc)
        elif len(listed) != len(self._plugin(**options | {"retry": 0})):
            return [self]  # one request serves them all
        if len(listed) < 2:
            return [self]
        return [AppriseDestination(self._given, each) for each in dict.fromkeys(listed)]

    def send(self, message: Message) -> None:
        import apprise

        service = self._service_for(message)
        title, body = wording.fit(
            defused(message.title), defused(message.body), self.room, service.maxlen_in_bytes
        )
        kind = "success" if message.closes else _TYPES[message.severity]
        with (
            library_logs.observed(self._url) as attempt,
            apprise.Apprise(service, asset=service.asset).notify(
                title=title, body=body, notify_type=kind, body_format="text"
            ) as result,
        ):
            accepted = bool(result)
        if attempt.lost_in_redirect and "redirect" not in self._chosen:
            raise attempt.lost_in_redirect
        if not accepted:
            raise attempt.cause()

    @property
    def _is_mail(self) -> bool:
        return self._scheme.startswith("mailto")

    def _service_for(self, message: Message) -> "NotifyBase":
        if self._scheme.startswith("json"):
            options = self._options("")
            options["payload"] = webhook_fields(message) | options["payload"]
            return self._plugin(**options)
        query = {}
        if self._page_key:
            query = {"action": "map"} if "action" not in self._chosen else {}
            query[self._page_key] = f"logwatch-{host()}-{message.key or message.at}"
        elif self._scheme.startswith("ntfy") and "priority" not in self._chosen:
            urgent = message.severity == "critical" and not message.closes
            query = {"priority": "max"} if urgent else {}
        return self._service_with(urlencode(query))

    def _instantiate(self, query: str) -> "NotifyBase":
        return self._plugin(**self._options(query))

    def _options(self, query: str) -> dict[str, Any]:
        """What the URL says with this query added, and our defaults where its author was silent."""
        from apprise import AppriseAsset

        joint = "&" if "?" in self._url else "?"
        options = self._plugin.parse_url(self._url + joint + query if query else self._url)
        if not options:
            raise ValueError(UNUSABLE)
        # smtplib has one time limit, for connecting and for each answer.
        connect = ANSWER_TIMEOUT if self._is_mail else CONNECT_TIMEOUT
        defaults = {"cto": connect, "rto": ANSWER_TIMEOUT, "overflow": "truncate"}
        options |= {name: value for name, value in defaults.items() if name not in self._chosen}
        if self._recipient:
            options["targets"] = [self._recipient]
            options |= {"cc": [], "bcc": []} if self._is_mail else {}
        # With no time limit of its own, apprise stays on our thread, and cannot delay an exit.
        options["asset"] = AppriseAsset(
            app_id="logwatch", app_desc="logwatch", image_url_mask="", image_url_logo="",
            image_path_mask=False, service_timeout=0,
        )  # fmt: skip
        return options
