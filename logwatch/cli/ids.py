"""Finds what an id stands for. Its start is enough, as long as only one thing starts so."""

from collections.abc import Mapping

from logwatch.errors import SettingError
from logwatch.incidents.incident import Incident
from logwatch.model import CallRef
from logwatch.store import incidents, queries
from logwatch.store.connection import Store
from logwatch.store.queries import AnyRecord


class UnknownIdError(SettingError):
    pass


def looks_like_one(word: str) -> bool:
    return bool(CallRef.keys_of(word))


def find(store: Store, agents: Mapping[int, str], id: str) -> Incident | AnyRecord:
    """Successes are many, so they count only if no incident or failure fits."""
    found = incidents.find_incidents(store, agents, id) if id else []
    # An incident's whole id is shorter than a call's, and so may be the start of one.
    if whole := [each for each in found if each.id == id.lower()]:
        return whole[0]
    calls = queries.find_calls(store, agents, id, failed=True)
    calls = calls or ([] if found else queries.find_calls(store, agents, id, failed=False))
    _must_be_one(
        id,
        [each.id for each in found] + [each.call.ref.id for each in calls],
        f"no incident or call has the id {id!r}; take one from `logwatch report`, `incidents`, "
        "`redo` or `calls`, and add the PATH if you gave one there",
    )
    return found[0] if found else calls[-1]


def find_call(store: Store, agents: Mapping[int, str], id: str) -> AnyRecord:
    if isinstance(found := find(store, agents, id), Incident):
        raise SettingError(
            f"{found.id} is an incident; `logwatch show {found.id}` lists the ids of its calls"
        )
    return found


def find_incident(
    store: Store, agents: Mapping[int, str], id: str, only_open: bool = False
) -> Incident:
    found = incidents.find_incidents(store, agents, id) if id else []
    if only_open and len(found) == 1 and found[0].state != "open":
        raise SettingError(f"no open incident has the id {id!r}; that one is {found[0].state}")
    found = [each for each in found if each.state == "open" or not only_open]
    _must_be_one(
        id,
        [each.id for each in found],
        f"no {'open ' * only_open}incident has the id {id!r}; take one from `logwatch incidents`",
    )
    return found[0]


def _must_be_one(typed: str, ids: list[str], if_none: str) -> None:
    if not ids:
        raise UnknownIdError(if_none)
    if len(set(ids)) > 1:
        raise SettingError(f"{typed!r} starts several ids; give more of it: {', '.join(ids[:8])}")
