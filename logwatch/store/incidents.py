"""Keeps incidents, alerts, mutes, and what the detectors have learned.

Incidents name agents by title, and a title changes with its label. So each row also holds the
agents' ids, and comes back under the titles of today, without the agents that are not configured.
"""

import os
from collections.abc import Iterable, Mapping

from msgspec import json, msgpack
from msgspec.structs import replace

from logwatch.incidents.incident import Alert, Event, Impact, Incident
from logwatch.incidents.mutes import Mute
from logwatch.store import events, positions, verdicts, work
from logwatch.store.connection import Store

Titles = Mapping[int, str]
States = dict[str, dict[str, bytes]]  # by detector and title

_ROUTER = "router"


def open_incidents(store: Store, titles: Titles) -> list[Incident]:
    return _incidents(store, titles, "ended_at IS NULL")


def incidents_since(store: Store, titles: Titles, since: float) -> list[Incident]:
    """Those that are open, or were at some time after `since`."""
    return _incidents(store, titles, "ended_at IS NULL OR ended_at >= ?", since)


def find_incidents(store: Store, titles: Titles, prefix: str) -> list[Incident]:
    """The latest incident of each id that starts like this."""
    found = _incidents(store, titles, "id >= ?1 AND id < ?1 || 'g'", prefix.lower())
    return list({incident.id: incident for incident in found}.values())


def error_of(store: Store, impact: Impact) -> str:
    """One redacted line, as the store has it now. Empty once the call has been pruned."""
    if (latest := impact.toll.latest) is None:
        return ""
    verdict = verdicts.standing(store, latest)
    return verdict.message if verdict else events.message(store, latest.key)


def save_incidents(store: Store, titles: Titles, incidents: Iterable[Incident]) -> None:
    ids = {title: agent for agent, title in titles.items()}
    for incident in incidents:
        absent, impacts = _unconfigured_part(store, titles, incident)
        agents = absent | {title: ids[title] for title in incident.agents if title in ids}
        body = msgpack.encode(replace(incident, impacts=incident.impacts + impacts))
        store.db.execute(
            """INSERT INTO incidents VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET (ended_at, agents, body) = (?3, ?4, ?5)""",
            (
                incident.id,
                incident.opened_at,
                incident.ended_at,
                json.encode(agents).decode(),
                body,
            ),
        )
        for impact in incident.impacts:
            if impact.agent in ids:
                work.note_outage(store, ids[impact.agent], impact)


def states(store: Store, titles: Titles) -> States:
    found: States = {}
    for detector, agent, body in store.rows("SELECT detector, agent, body FROM states"):
        if agent in titles:
            found.setdefault(detector, {})[titles[agent]] = body
    return found


def save_states(store: Store, titles: Titles, changed: States) -> None:
    rows = (
        (detector, id, bodies[title])
        for detector, bodies in changed.items()
        for id, title in titles.items()
        if title in bodies
    )
    store.db.executemany("INSERT OR REPLACE INTO states VALUES (?, ?, ?)", rows)


def add_alerts(store: Store, alerts: Iterable[Alert]) -> None:
    """Until a daemon has run, they are history that nobody will send, and need no body."""
    to_send = positions.get(store, _ROUTER) is not None
    store.db.executemany(
        "INSERT INTO alerts (at, incident, event, body) VALUES (?, ?, ?, ?)",
        (
            (
                each.at,
                each.incident.id,
                each.event,
                msgpack.encode(each) if to_send else None,
            )
            for each in alerts
        ),
    )


def alerts_about(store: Store, incident: Incident) -> list[tuple[float, Event]]:
    query = "SELECT at, event FROM alerts WHERE incident = ? AND at >= ? ORDER BY number"
    return store.rows(query, (incident.id, incident.opened_at))


def unrouted_alerts(store: Store) -> list[tuple[int, Alert]]:
    """Each with its number, oldest first, whichever process raised it."""
    query = "SELECT number, body FROM alerts WHERE number > ? AND body NOT NULL ORDER BY number"
    rows = store.rows(query, [positions.get(store, _ROUTER) or 0])
    return [(number, msgpack.decode(body, type=Alert)) for number, body in rows]


def mark_routed(store: Store, number: int) -> None:
    """Up to and including this alert. Call it in the transaction that fills the outbox."""
    positions.put(store, _ROUTER, number)
    store.db.execute("UPDATE alerts SET body = NULL WHERE number = ?", [number])


def begin_routing(store: Store) -> None:
    """The first time, pass over all the alerts so far."""
    if positions.get(store, _ROUTER) is None:
        mark_routed(store, store.rows("SELECT coalesce(max(number), 0) FROM alerts")[0][0])


def mutes(store: Store, now: float = 0) -> list[Mute]:
    rows = store.rows("SELECT body FROM mutes WHERE until > ? ORDER BY until", [now])
    return [msgpack.decode(body, type=Mute) for (body,) in rows]


def add_mute(store: Store, mute: Mute) -> None:
    row = (mute.id, mute.until, msgpack.encode(mute))
    with store.transaction():
        store.db.execute("INSERT OR REPLACE INTO mutes VALUES (?, ?, ?)", row)
        new_version(store)


def retitle_mutes(store: Store, old: str, new: str) -> None:
    for mute in mutes(store):
        if mute.covers_agent(old) and not mute.covers_agent(new):
            add_mute(store, replace(mute, agent=[*(a for a in mute.agent if a != old), new]))


def lift_mute(store: Store, mute: Mute) -> None:
    with store.transaction():
        store.db.execute("DELETE FROM mutes WHERE id = ?", [mute.id])
        new_version(store)


def version(store: Store) -> bytes:
    """Changes with everything that a monitor holds in memory."""
    return bytes(store.get("monitor_version", b""))


def new_version(store: Store) -> None:
    """Random, so that one which was rolled back is never mistaken for another's."""
    store.put("monitor_version", os.urandom(8))


def _unconfigured_part(
    store: Store, titles: Titles, incident: Incident
) -> tuple[dict[str, int], list[Impact]]:
    """It is kept for the day that its source returns, and lapses when the rest has ended."""
    query = "SELECT agents, body FROM incidents WHERE id = ? AND opened_at = ?"
    for agents, body in store.rows(query, (incident.id, incident.opened_at)):
        ids = json.decode(agents).items()
        if absent := {t: id for t, id in ids if id not in titles and t not in incident.agents}:
            impacts = [i for i in msgpack.decode(body, type=Incident).impacts if i.agent in absent]
            for impact in impacts:
                if incident.ended_at and not impact.ended_at:
                    impact.ended_at, impact.closure = incident.ended_at, "lapsed"
            return absent, impacts
    return {}, []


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
