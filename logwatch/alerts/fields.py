"""The facts of a message, for a program that receives it as JSON."""

from typing import Any

from logwatch.config.places import host
from logwatch.incidents.incident import Alert
from logwatch.store.outbox import Message

_FACTS = ("agent", "tool", "reason", "kind")


def webhook_fields(message: Message) -> dict[str, Any]:
    """Every message has the same fields. Those that say nothing of it are null or empty."""
    other = "summary" if message.summarised else "digest" if message.key == "digest" else "notice"
    return {
        "id": message.key or None,
        "event": other,
        "severity": message.severity,
        **dict.fromkeys(_FACTS),
        "agents": [],
        **(_about(message.alert) if message.alert else {}),
        "alerts": [_about(alert) for alert in message.summarised],
        "host": host(),
        "drill": message.drill,
    }


def _about(alert: Alert) -> dict[str, Any]:
    lead = alert.incident.lead
    return {
        "id": alert.incident.id,
        "event": alert.event,
        "severity": lead.severity,
        **{name: getattr(lead, name) or None for name in _FACTS},
        "agents": alert.incident.agents,
    }
