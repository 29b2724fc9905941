"""Words a message for its reader at the moment of sending, by the rules that hold by then."""

import shlex
from functools import cache

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.routing import Audience
from logwatch.classify.secrets import Redactor
from logwatch.config import places
from logwatch.config.settings import Settings
from logwatch.incidents.incident import Impact
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.store import incidents
from logwatch.store.connection import Store
from logwatch.store.outbox import Message

_bundled_rulebook = cache(load_rulebook)


class Composer:
    def __init__(self, store: Store, rulebook: Rulebook, settings: Settings) -> None:
        self._store, self._rulebook = store, rulebook
        self._redactor = Redactor(rulebook.rules.secrets, rulebook.rules.personal)
        is_usual = settings.path == places.config_file()
        self._options = "" if is_usual else f" --config {shlex.quote(str(settings.path))}"

    def compose(self, message: Message, audience: Audience, now: float) -> Message:
        """Nothing from a transcript goes out with a secret or with personal data in it."""
        if not (alert := message.alert):
            return replace(message, title=self._mask(message.title), body=self._mask(message.body))
        lead = alert.incident.lead
        impacts = [self._masked(impact) for impact in alert.incident.impacts]
        worded = wording.about_alert(
            replace(alert, incident=replace(alert.incident, impacts=impacts)),
            self._rulebook if audience.sees_own_steps(lead) else _bundled_rulebook(),
            self._mask(incidents.error_of(self._store, lead)),
            now,
            "" if audience.is_client else self._options,
        )
        return replace(worded, closes=message.closes)

    def _masked(self, impact: Impact) -> Impact:
        tools = {self._mask(tool): failed for tool, failed in impact.toll.tools.items()}
        return replace(
            impact,
            integration=self._mask(impact.integration),
            tool=impact.tool and self._mask(impact.tool),
            note=self._mask(impact.note),
            toll=replace(impact.toll, tools=tools),
        )

    def _mask(self, text: str) -> str:
        return text and self._redactor.mask_personal(self._redactor.redact(text))
