"""Keeps incidents, alerts, mutes, and what the detectors have learned.

Incidents name agents by title, and a title changes with its label. So each row also holds the
agents' ids, and comes back under the titles of today, without the agents that are not configured.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress

from msgspec import DecodeError, json, msgpack

from logwatch.detect.incidents import Alert, Event, Incident, Mute
from logwatch.detect.state import AgentState, Clock
from logwatch.store.connection import Store

Titles = Mapping[int, str]


def open_incidents(store: Store, titles: Titles) -> list[Incident]:
    return _incidents(store, titles, "ended_at IS NULL")


def incidents_since(store: Store, titles: Titles, since: float) -> list[Incident]:
    """Those that are open, or were at some time after `since`."""
    return _incidents(store, titles, "ended_at IS NULL OR ended_at >= ?", since * 1000)


def find_incidents(store: Store, titles: Titles, prefix: str) -> list[Incident]:
    """The latest incident of each id that starts like this."""
    found = _incidents(store, titles, "id >= ?1 AND id < ?1 || 'g'", prefix.lower())
    return list({incident.id: incident for incident in found}.values())


def save_incidents(store: Store, titles: Titles, incidents: Iterable[Incident]) -> None:
    ids = {title: agent for agent, title in titles.items()}
    for incident in incidents:
        agents = json.encode({title: ids[title] for title in incident.agents if title in ids})
        ended_at = incident.ended_at and int(incident.ended_at * 1000)
        store.db.execute(
            """INSERT INTO incidents VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET (ended_at, agents, body) = (?3, ?4, ?5)""",
            (
                incident.id,
                int(incident.opened_at * 1000),
                ended_at,
                agents.decode(),
                msgpack.encode(incident),
            ),
        )


def agent_states(store: Store, titles: Titles) -> dict[str, AgentState]:
    states = {}
    for agent, body in store.rows("SELECT agent, body FROM agent_states"):
        # What another release learned in another shape is simply learned again.
        with suppress(DecodeError):
            if agent in titles:
                states[titles[agent]] = msgpack.decode(body, type=AgentState)
    return states


def save_agent_states(store: Store, titles: Titles, states: Mapping[str, AgentState]) -> None:
    rows = ((id, msgpack.encode(states[title])) for id, title in titles.items() if title in states)
    store.db.executemany("INSERT OR REPLACE INTO agent_states VALUES (?, ?)", rows)


def clock(store: Store) -> Clock:
    return msgpack.decode(body, type=Clock) if (body := store.get("clock")) else Clock()


def save_clock(store: Store, clock: Clock) -> None:
    store.put("clock", msgpack.encode(clock))


def add_alerts(store: Store, alerts: Iterable[Alert]) -> None:
    """Until a daemon has run, they are history that nobody will send, and need no body."""
    to_send = store.get("alerts_routed") is not None
    store.db.executemany(
        "INSERT INTO alerts (at, incident, event, body) VALUES (?, ?, ?, ?)",
        (
            (
                int(each.at * 1000),
                each.incident.id,
                each.event,
                msgpack.encode(each) if to_send else None,
            )
            for each in alerts
        ),
    )


def alerts_about(store: Store, incident: Incident) -> list[tuple[float, Event]]:
    query = "SELECT at / 1000.0, event FROM alerts WHERE incident = ? AND at >= ? ORDER BY number"
    return store.rows(query, (incident.id, int(incident.opened_at * 1000)))


def unrouted_alerts(store: Store) -> list[tuple[int, Alert]]:
    """Each with its number, oldest first, whichever process raised it."""
    query = "SELECT number, body FROM alerts WHERE number > ? AND body NOT NULL ORDER BY number"
    rows = store.rows(query, [store.get("alerts_routed", 0)])
    return [(number, msgpack.decode(body, type=Alert)) for number, body in rows]


def mark_routed(store: Store, number: int) -> None:
    """Up to and including this alert. Call it in the transaction that fills the outbox."""
    store.put("alerts_routed", number)


def mutes(store: Store, now: float = 0) -> list[Mute]:
    rows = store.rows("SELECT body FROM mutes WHERE until > ? ORDER BY until", [now * 1000])
    return [msgpack.decode(body, type=Mute) for (body,) in rows]


def add_mute(store: Store, mute: Mute) -> None:
    row = (mute.id, int(mute.until * 1000), msgpack.encode(mute))
    with store.transaction():
        store.db.execute("INSERT OR REPLACE INTO mutes VALUES (?, ?, ?)", row)
        new_edition(store)


def lift_mute(store: Store, mute: Mute) -> None:
    with store.transaction():
        store.db.execute("DELETE FROM mutes WHERE id = ?", [mute.id])
        new_edition(store)


def prune(store: Store, kept_since: float) -> None:
    for table, column in (("incidents", "ended_at"), ("alerts", "at"), ("mutes", "until")):
        store.db.execute(f"DELETE FROM {table} WHERE {column} < ?", [kept_since * 1000])


def edition(store: Store) -> bytes:
    """Changes with everything that a monitor holds in memory."""
    return bytes(store.get("monitor_edition", b""))


def new_edition(store: Store) -> None:
    """Random, so that one which was rolled back is never mistaken for another's."""
    store.put("monitor_edition", os.urandom(8))


def _incidents(store: Store, titles: Titles, condition: str, *values: object) -> list[Incident]:
    query = f"SELECT agents, body FROM incidents WHERE {condition} ORDER BY opened_at, rowid"
    found = []
    for agents, body in store.rows(query, values):
        ids, incident = json.decode(agents), msgpack.decode(body, type=Incident)
        incident.impacts = [
            each for each in incident.impacts if each.agent not in ids or ids[each.agent] in titles
        ]
        for impact in incident.impacts:
            if impact.agent in ids:
                impact.agent = titles[ids[impact.agent]]
        if incident.impacts:
            found.append(incident)
    return found
