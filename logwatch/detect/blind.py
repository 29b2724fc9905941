"""Transcripts that cannot be read, and back ends that keep their tool calls to themselves."""

from collections.abc import Iterable

from logwatch.calls import Stream, Trouble
from logwatch.detect.incidents import Impact
from logwatch.detect.state import AgentState

GRACE = 20  # seconds; a lock or a rename passes sooner
BARE_TURNS = 5


def find_unreadable(
    first_seen: dict[str, float], troubles: Iterable[Trouble], now: float
) -> list[Impact]:
    """An impact for each agent whose trouble has lasted. Keeps `first_seen` up to date."""
    by_agent: dict[str, list[Trouble]] = {}
    for trouble in troubles:
        by_agent.setdefault(trouble.agent or "", []).append(trouble)
    current = {agent: min(first_seen.get(agent, now), now) for agent in by_agent}
    first_seen.clear()
    first_seen.update(current)
    return [
        _unreadable(agent, by_agent[agent], since, now)
        for agent, since in current.items()
        if now - since >= GRACE
    ]


def hides(trouble: Trouble, agent: str, home: str) -> bool:
    """Whether the agent, whose transcripts lie under `home`, may only seem to be quiet."""
    if trouble.agent is not None:
        return trouble.agent == agent
    return f"{trouble.path}/".startswith(f"{home}/")


def count_bare_turn(state: AgentState, stream: Stream, at: float) -> Impact | None:
    """Takes a turn of a back end that is known to hide tool calls. Speaks up only once."""
    turns = state.bare_turns.get(stream.provider, 0)
    if turns < 0:
        return None
    if turns + 1 < BARE_TURNS:
        state.bare_turns[stream.provider] = turns + 1
        return None
    state.bare_turns[stream.provider] = -1
    return Impact(
        agent=stream.agent,
        kind="blind",
        severity="info",
        since=at,
        last_at=at,
        integration=stream.provider,
        reason="hidden_backend",
        note=f"its back end {stream.provider} records replies, but no tool calls",
    )


def _unreadable(agent: str, troubles: list[Trouble], since: float, now: float) -> Impact:
    first, more = troubles[0], len(troubles) - 1
    return Impact(
        agent=agent,
        kind="blind",
        severity="critical",
        since=since,
        last_at=now,
        note=f"{first.path}: {first.problem}" + (f" (and {more:,} more)" if more else ""),
        cure=first.cure,
    )
