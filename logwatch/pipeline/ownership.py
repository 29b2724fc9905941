"""Gives each config a store of its own, so that no command can harm another's daemon.

A store is abandoned when its config is gone, or when it names none, as those of format 1 do. If a
daemon has served it, only a daemon takes it over. A command works on a copy meanwhile, and if it
was that daemon's config after all, the copy takes the place of the original.
"""

import os
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from logwatch.config import owners
from logwatch.config.detection import Detection
from logwatch.config.owners import Owner
from logwatch.config.settings import Settings, load_settings
from logwatch.errors import CannotTellError
from logwatch.pipeline.roster import enrol, recognise
from logwatch.sources.survey import Survey, survey
from logwatch.store import agents, copies
from logwatch.store.connection import Store
from logwatch.store.locks import daemon_of


class Candidate(NamedTuple):
    """Another's store, as a config that has none sees it."""

    path: Path
    owner: Owner | None
    mine: set[int]  # the agents in it that this config watches
    has_others: bool
    alerts_of_others: bool


def settings_in_force(
    chosen: str | os.PathLike[str] | None = None,
    fits: Callable[[set[str], set[str]], bool] = set.__eq__,
) -> Settings:
    """With no config at all, that of the latest daemon whose sources fit the default ones."""
    settings = load_settings(chosen)
    if chosen or settings.path.exists():
        return settings
    places = settings.owner().places
    daemons = [
        (daemon_of(path), owner.config)
        for path, owner in owners.stores().items()
        if owner and owner.daemon and fits(owner.places, places)
    ]
    theirs = max(daemons)[1] if daemons else ""
    return load_settings(theirs) if os.path.exists(theirs) else settings


def daemon_elsewhere(settings: Settings) -> str | None:
    """The config of a daemon that watches some of these sources, if none runs with this one."""
    me = settings.owner()
    running = [owner for path, owner in owners.stores().items() if owner and daemon_of(path)[0]]
    if any(map(me.is_same, running)):
        return None
    return next((owner.config for owner in running if owner.places & me.places), None)


def open_store(settings: Settings, daemon: bool = False) -> Store:
    me = settings.owner(daemon)
    if daemon or not (path := owners.store_of(me)):
        with owners.choosing():
            path = owners.store_of(me) or _inherit(me, settings)
            path = owners.claim(_put_back(path, me) if daemon else path, me)
    store = Store(path)
    owners.claim(path, me)
    return store


def _inherit(me: Owner, settings: Settings) -> Path:
    candidates, found = [], survey(settings.sources())
    for path, owner in owners.stores().items():
        # Another config's damaged store must not stop this one.
        with suppress(CannotTellError) if owner else nullcontext():
            candidates.append(each := _look_into(path, owner, me, found))
            if _may_take(each, me):
                if not (_is_abandoned(owner, me) or _concludes_alike(each, settings)):
                    with Store(path) as store:
                        _start_afresh(store, me, found)
                return path
    new = owners.new_store(me)
    origins = sorted(candidates, key=lambda each: not _is_abandoned(each.owner, me))
    if origin := next((each for each in origins if each.mine), None):
        _copy(origin, new, me, found, _concludes_alike(origin, settings))
    with Store(new):
        return new


def _look_into(path: Path, owner: Owner | None, me: Owner, found: Survey) -> Candidate:
    with Store(path) as store:
        stored = agents.everyone(store)
        mine = {each.id for each in stored if each.source in me.sources}
        mine |= {each.id for each in recognise(store, found).values()}
        others = {each.title for each in stored if each.id not in mine}
        return Candidate(path, owner, mine, bool(others), copies.alerts_name(store, others))


def _is_abandoned(owner: Owner | None, me: Owner) -> bool:
    if owner is None:
        return True
    if owner.config == me.config:
        return not any(map(os.path.exists, owner.sources))
    return owner.has_config and not os.path.lexists(owner.config)


def _may_take(store: Candidate, me: Owner) -> bool:
    owner, (running, served_at) = store.owner, daemon_of(store.path)
    if running or not (store.mine or not (owner or store.has_others)):
        return False
    if _is_abandoned(owner, me):
        return not store.alerts_of_others if me.daemon else not served_at
    # Commands without any config will follow this daemon from now on.
    return me.daemon and bool(owner and not (owner.has_config or owner.daemon))


def _concludes_alike(store: Candidate, settings: Settings) -> bool:
    """A first config that sets no rules goes on with the incidents, and their notes."""
    if not (owner := store.owner) or owner.has_config or owner.daemon or store.has_others:
        return False
    folders = settings.rules_folder, Path(owner.config).with_name("rules")
    has_rules = any(any(folder.glob("*")) for folder in folders)
    return not has_rules and settings.config.detection == Detection()


def _copy(origin: Candidate, new: Path, me: Owner, found: Survey, is_alike: bool) -> None:
    """Under another name at first, so that a kill leaves no store with other agents' calls."""
    draft = new.with_suffix(".new")
    with Store(origin.path) as store, Store(draft) as copy:
        store.copy_to(copy)
        copies.keep_only(copy, origin.mine)
        if not _is_abandoned(origin.owner, me):
            copies.forget_mutes(copy)
            if not is_alike:
                _start_afresh(copy, me, found)
        elif not origin.has_others:
            copy.put("stands_in_for", origin.path.name)
            copy.put("copied_after", daemon_of(origin.path)[1])
        copy.scrub()
    draft.rename(new)


def _start_afresh(store: Store, me: Owner, found: Survey) -> None:
    with store.transaction():
        enrol(store, found, me.sources)  # while there are cursors to know a moved agent by
        copies.forget_conclusions(store)


def _put_back(path: Path, me: Owner) -> Path:
    """A daemon goes on in the original of its copy, unless another has taken that."""
    with Store(path) as copy:
        original = path.with_name(copy.get("stands_in_for", path.name))
        running, served_at = daemon_of(original)
        owner = owners.stores().get(original, me)
        if original == path or running or not _is_abandoned(owner, me):
            return path
        if served_at == copy.get("copied_after"):  # or else the original knows more
            with Store(original) as store:
                copy.copy_to(store)
                store.scrub()
    owners.claim(original, me)
    owners.delete(path)
    return original
