"""Words a message for its reader at the moment of sending, by the rules that hold by then."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from logwatch.alerts import wording
from logwatch.alerts.routing import Audience
from logwatch.classify.secrets import Redactor
from logwatch.config.settings import Settings
from logwatch.incidents.incident import CLOSURES, Alert, Impact
from logwatch.report.hints import Hints
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.scope import Scope
from logwatch.store import agents, incidents, notes, worklist
from logwatch.store.connection import Store
from logwatch.store.outbox import Message
from logwatch.store.queries import Selection

_bundled_rulebook = cache(load_rulebook)


def hints_for(config: Path, is_client: bool, scope: Scope | None = None) -> Hints | None:
    """None where a command would need the config's path, which may name another client."""
    hints = Hints.of(config, scope=scope)
    return None if is_client and hints.config else hints


class Composer:
    def __init__(self, store: Store, rulebook: Rulebook, settings: Settings) -> None:
        self._store, self._rulebook = store, rulebook
        self._redactor = Redactor(rulebook.rules.secrets, rulebook.rules.personal)
        self._config = settings.path

    def compose(self, message: Message, audience: Audience, now: float) -> Message:
        """Nothing from a transcript goes out with a secret or with personal data in it."""
        if not (alert := message.alert):
            return replace(message, title=self._mask(message.title), body=self._mask(message.body))
        lead = alert.incident.lead
        impacts = [self._masked(impact) for impact in alert.incident.impacts]
        worded = wording.about_alert(
            replace(alert, incident=replace(alert.incident, impacts=impacts)),
            self._rulebook if audience.sees_own_steps(lead) else _bundled_rulebook(),
            self._from_the_store(alert, audience),
            now,
            hints_for(self._config, audience.is_client),
        )
        return replace(worded, closes=message.closes)

    def _from_the_store(self, alert: Alert, audience: Audience) -> wording.Details:
        store, incident = self._store, alert.incident
        if alert.event not in CLOSURES:
            return wording.Details(error=self._mask(incidents.error_of(store, incident.lead)))
        titles = {a.id: a.title for a in agents.everyone(store) if a.title in incident.agents}
        details = wording.Details(
            to_redo=len(worklist.of_incident(store, Selection(titles), incident))
        )
        for note in notes.about(store, incident):
            if note.action == "resolved" and incident.lead.by_hand:
                details.author = "" if audience.is_client else self._mask(note.author)
                if not audience.is_client or note.is_public_for(titles, incident):
                    details.note = self._mask(note.text)
        return details

    def _masked(self, impact: Impact) -> Impact:
        tools = {self._mask(tool): failed for tool, failed in impact.toll.tools.items()}
        return replace(
            impact,
            integration=self._mask(impact.integration),
            tool=impact.tool and self._mask(impact.tool),
            job=impact.job and self._mask(impact.job),
            conversation=impact.conversation and self._mask(impact.conversation),
            changes=[replace(each, subject=self._mask(each.subject)) for each in impact.changes],
            note=self._mask(impact.note),
            toll=replace(impact.toll, tools=tools),
        )

    def _mask(self, text: str) -> str:
        return text and self._redactor.mask_personal(self._redactor.redact(text))
