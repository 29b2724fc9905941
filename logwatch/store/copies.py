"""Makes a copy of a store fit for another config."""

from collections.abc import Collection, Iterator

from logwatch.store import agents, incidents, outbox
from logwatch.store.connection import Store
from logwatch.store.retention import DELETE_STRAY_NOTES, delete_calls

_BY_AGENT = (
    *("transcripts", "states", "counters"),
    *("events", "record_marks", "workspaces", "followers"),
)
_CONCLUSIONS = (
    *("states", "incidents", "notes", "alerts", "positions", "revisions", "counters"),
    "record_marks",
    *("outbox", "told", "destinations"),  # the same names may stand for other readers
)


def alerts_name(store: Store, titles: set[str]) -> bool:
    """Whether a message about one of these agents waits, or is owed."""
    told = {agent for (agent,) in store.rows("SELECT agent FROM told")}
    return bool(told & titles) or any(_messages_about(store, titles))


def keep_only(store: Store, kept: Collection[int]) -> None:
    """Forget all other agents."""
    db, values = store.db, {"agents": str(list(kept))}
    is_other = "NOT IN (SELECT value FROM json_each(:agents))"
    with store.transaction():
        others = {agent.title for agent in agents.everyone(store) if agent.id not in kept}
        outbox.remove(store, list(_messages_about(store, others)))
        db.executemany("DELETE FROM told WHERE agent = ?", ([title] for title in others))
        for table in _BY_AGENT:
            db.execute(f"DELETE FROM {table} WHERE agent {is_other}", values)
        db.execute(f"DELETE FROM agents WHERE id {is_other}", values)
        delete_calls(store, f"stream IN (SELECT id FROM streams WHERE agent {is_other})", values)
        db.execute("DELETE FROM leads WHERE origin NOT IN (SELECT id FROM origins)")
        names = "SELECT name FROM leads UNION SELECT name FROM followers"
        db.execute(f"DELETE FROM reports WHERE name NOT IN ({names})")
        # An incident that also hit others is written anew, without their part.
        titles = {agent.id: agent.title for agent in agents.everyone(store)}
        own = [each for each in incidents.incidents_since(store, titles, 0) if each.agents]
        db.execute("DELETE FROM incidents")
        incidents.save_incidents(store, titles, own)
        db.execute("DELETE FROM alerts WHERE incident NOT IN (SELECT id FROM incidents)")
        db.execute(DELETE_STRAY_NOTES)


def forget_conclusions(store: Store) -> None:
    """The calls stay. The next pass reads all again, by this config's rules and retention."""
    for table in _CONCLUSIONS:
        store.db.execute(f"DELETE FROM {table}")
    store.db.execute("UPDATE transcripts SET (stamp, cursor, due) = (NULL, NULL, NULL)")
    for name in ("clock", "pruned_before", "stands_in_for"):
        store.put(name, None)
    store.put("edition", store.get("edition", 0) + 1)
    store.put("inherited", True)


def forget_mutes(store: Store) -> None:
    store.db.execute("DELETE FROM mutes")


def _messages_about(store: Store, titles: set[str]) -> Iterator[int]:
    for destination in outbox.addressees(store):
        for number, message in outbox.waiting(store, destination).items():
            named = message.alert.incident.agents if message.alert else message.agents
            if titles.intersection(named):
                yield number
