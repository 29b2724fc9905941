"""What changed just before an incident: the model, the release, the config, or a restart."""

from logwatch.incidents.incident import Change, Impact
from logwatch.model import Event
from logwatch.text import count
from logwatch.times import DAY, HOUR, MINUTE, WEEK, clock_time

MAX_KEYS = 3  # that are named
# Under any other key the next part may be the name of another client's server, account or chat.
_GENERAL = ("agents.defaults.", "cron.", "gateway.", "messages.", "session.", "tools.")


def change_of(event: Event) -> Change | None:
    if event.kind in ("config", "restart") or (event.kind, event.status) == ("version", "changed"):
        is_shared = event.kind == "config" and event.status == "shared"
        return Change(event.at, "shared_config" if is_shared else event.kind, event.subject)
    return None


def before(impact: Impact, changes: list[Change], now: float) -> list[Change]:
    """Those since it last worked. What has stopped was last seen before the cause, not after."""
    if impact.kind == "silence":
        since, until = (
            impact.since - (HOUR if impact.toll.last_success or not impact.job else DAY),
            now,
        )
    else:
        worked = max(impact.toll.last_success or impact.since - DAY, impact.since - WEEK)
        since, until = min(worked, impact.since - HOUR), impact.since + MINUTE
    return [
        _for_reader(each, impact)
        for each in changes
        if since <= each.at <= until and not (each.kind == "model" and each.subject == impact.model)
    ]


def in_words(changes: list[Change], now: float) -> str:
    """As in "config tools.exec.security (09:10); a restart (09:12)"."""
    by_kind: dict[str, list[Change]] = {}
    for each in sorted(changes, key=lambda each: each.at):
        by_kind.setdefault(each.kind, []).append(each)
    return "; ".join(
        f"{_words(kind, alike)} ({clock_time(alike[-1].at, now)})"
        for kind, alike in by_kind.items()
    )


def _for_reader(change: Change, impact: Impact) -> Change:
    if change.kind != "shared_config":
        return change
    key, parts = change.subject, change.subject.split(".")
    if impact.integration not in parts[2:3]:
        # Further down, as in session.identityLinks.ada, a key may name another client's people.
        depth = next((each.count(".") for each in _GENERAL if key.startswith(each)), 0)
        key = ".".join(parts[: depth + 1])
    return Change(change.at, "config", key)


def _words(kind: str, changes: list[Change]) -> str:
    if kind == "restart":
        return "a restart" if len(changes) == 1 else count(len(changes), "restart")
    if kind != "config":
        return f"{'the model' if kind == 'model' else 'OpenClaw'} to {changes[-1].subject}"
    keys = list(dict.fromkeys(each.subject for each in reversed(changes) if each.subject))
    more = f" and {len(keys) - MAX_KEYS:,} more" * (len(keys) > MAX_KEYS)
    return f"config {', '.join(keys[:MAX_KEYS])}{more}" if keys else "the config"
