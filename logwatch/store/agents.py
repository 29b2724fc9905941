"""The agents that the store knows, and where each was found last."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import astuple

from logwatch.store.connection import Store
from logwatch.store.rows import columns, slots


class Agent(Struct, frozen=True):
    """The schema explains the fields."""

    id: int
    root: str
    name: str
    title: str
    source: str
    first_root: str
    first_name: str


def everyone(store: Store) -> list[Agent]:
    return [Agent(*row) for row in store.rows(f"SELECT {columns(Agent)} FROM agents")]


def titles(store: Store, sources: Collection[str]) -> dict[int, str]:
    """Of the agents found under these sources, now or earlier."""
    return {agent.id: agent.title for agent in everyone(store) if agent.source in sources}


def workspaces(store: Store) -> list[tuple[int, str]]:
    return store.rows("SELECT agent, path FROM workspaces")


def save(store: Store, agent: Agent) -> None:
    store.db.execute(f"INSERT OR REPLACE INTO agents VALUES ({slots(Agent)})", astuple(agent))
