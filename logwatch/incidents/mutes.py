"""Holds back the alerts of one incident, or of some agents and tools, for a time."""

from logwatch.incidents.incident import Impact, Incident
from logwatch.scope import Scope


class Mute(Scope, kw_only=True):
    id: str
    since: float
    until: float
    incident: str | None = None
    note: str = ""

    def silences(self, incident: Incident, impact: Impact, now: float) -> bool:
        """A mute for one tool does not cover an incident that has spread to others."""
        return (
            now < self.until
            and self.incident in (None, incident.id)
            and all(self.covers(impact.agent, tool) for tool in impact.tools)
        )
