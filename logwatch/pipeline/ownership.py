"""Gives each config a store of its own, so that no command can harm another's daemon.

A config that is new starts with a copy of what another store knows of its agents.
"""

import os
from contextlib import nullcontext, suppress
from pathlib import Path

from logwatch.config import owners
from logwatch.config.owners import Owner
from logwatch.config.settings import Settings, load_settings
from logwatch.errors import CannotTellError
from logwatch.pipeline.roster import recognise
from logwatch.sources.survey import survey
from logwatch.store import agents, outbox, retention
from logwatch.store.connection import Store
from logwatch.store.locks import daemon_of


def settings_in_force(chosen: str | os.PathLike[str] | None = None) -> Settings:
    """With no config at all, that of the daemon which last watched just the same sources."""
    settings = load_settings(chosen)
    if chosen or settings.path.exists():
        return settings
    places = settings.owner().places
    daemons = [
        (daemon_of(path), owner.config)
        for path, owner in owners.stores().items()
        if owner and owner.daemon and owner.places == places
    ]
    theirs = max(daemons)[1] if daemons else ""
    return load_settings(theirs) if os.path.exists(theirs) else settings


def open_store(settings: Settings, daemon: bool = False) -> Store:
    me = settings.owner(daemon)
    stores = owners.stores()
    path = next((path for path, owner in stores.items() if owner and owner.is_same(me)), None)
    if path is None:
        with owners.choosing():
            path = _adopt_or_create(settings, me)
    store = Store(path)
    owners.claim(path, me)
    return store


def _adopt_or_create(settings: Settings, me: Owner) -> Path:
    stores, found, origin = owners.stores(), None, None
    for path, owner in stores.items():
        if owner and owner.is_same(me):  # another process of this config has just made it
            return path
        # Another config's damaged store must not stop this one.
        with suppress(CannotTellError) if owner else nullcontext(), Store(path) as store:
            stored, found = agents.everyone(store), found or survey(settings.sources())
            mine = {each.id for each in stored if each.source in me.sources}
            mine |= {each.id for each in recognise(store, found).values()}
            if (mine or not (owner or stored)) and _is_vacant(store, owner, settings, me):
                return owners.claim(path, me)
            if mine and not origin:
                origin = path, mine, owner
    new = owners.new_store(me)
    if origin:
        _copy(*origin, new)
    with Store(new):
        return owners.claim(new, me)


def _is_vacant(store: Store, owner: Owner | None, settings: Settings, me: Owner) -> bool:
    assert store.path
    if daemon_of(store.path)[0]:
        return False
    if owner is None:
        # It does not say whose it is, but the names of its daemon's destinations give a hint.
        served = {name.partition("#")[0] for name in outbox.statuses(store)} - {"log"}
        return me.daemon or not served or settings.config.alerts.may_include(served)
    if owner.config == me.config:
        return not any(map(os.path.exists, owner.sources))
    if owner.has_config:
        return not os.path.lexists(owner.config)
    return me.daemon and not owner.daemon


def _copy(origin: Path, mine: set[int], owner: Owner | None, new: Path) -> None:
    """Under another name at first, so that a kill leaves no store with other agents' calls."""
    draft = new.with_suffix(".new")
    with Store(origin) as store, Store(draft) as copy:
        store.copy_to(copy)
        retention.keep_only(copy, mine)
        if owner:
            outbox.forget_all(copy)
        copy.scrub()
    draft.rename(new)
