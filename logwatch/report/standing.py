"""How an incident stands, in the same words for the report, the lists and the alerts."""

from collections.abc import Sequence

from msgspec.structs import replace

from logwatch.detect import explain
from logwatch.incidents.incident import Impact, Incident
from logwatch.incidents.mutes import Mute
from logwatch.times import clock_time


def state_of(incident: Incident) -> str:
    return "recovering" if incident.is_recovering else incident.state


def problem(impact: Impact) -> str:
    """Its headline, for a place where false claims get a line of their own."""
    return explain.headline(replace(impact, kind="spike") if impact.kind == "phantom" else impact)


def ending(impact: Impact) -> str:
    """The headline of one that is over."""
    words = explain.describe(impact)
    if impact.by_hand:
        return f"resolved by hand: {problem(impact)}"
    if impact.closure == "resolved":
        return words.ending
    label = "false alarm" if impact.closure == "withdrawn" else "closed, no news"
    return f"{label}: {words.headline}"


def ended_at(incident: Incident) -> float:
    return max(impact.ended_at or 0 for impact in incident.impacts)


def mute_of(incident: Incident, mutes: Sequence[Mute], now: float) -> Mute | None:
    """The one that ends first, if all that lasts of it is muted."""
    lasting = [impact for impact in incident.impacts if not impact.ended_at]
    found = [[m for m in mutes if m.silences(incident, impact, now)] for impact in lasting]
    if not (found and all(found)):
        return None
    return min((max(each, key=lambda m: m.until) for each in found), key=lambda m: m.until)


def marks(incident: Incident, mute: Mute | None, now: float) -> list[str]:
    owner = incident.state == "open" and incident.owner
    return [
        *([f"acknowledged by {owner}"] if owner else []),
        *([f"muted until {clock_time(mute.until, now)}"] if mute else []),
    ]
