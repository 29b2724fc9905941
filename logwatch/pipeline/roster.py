"""Says which stored agent each folder is, also after it has moved, and what to call it."""

import os
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress

from msgspec.structs import replace

from logwatch.sources.storage import UnreadableError
from logwatch.sources.survey import Home, Survey
from logwatch.store import agents, incidents, outbox, transcripts
from logwatch.store.agents import Agent
from logwatch.store.connection import Store

Roster = dict[Home, Agent]

_SAMPLE = 50  # transcripts that are looked for in a new folder


def recognise(store: Store, found: Survey) -> Roster:
    """The agents that the store knows already, as it has them. It changes nothing."""
    stored = {(agent.root, agent.name): agent for agent in agents.everyone(store)}
    roster = {h: agent for h in found.homes if (agent := stored.pop((h.root, h.name), None))}
    for home in found.homes if stored else ():
        moved = (key for key, each in stored.items() if _has_moved(store, each, home, found))
        if home not in roster and (key := next(moved, None)):
            roster[home] = stored.pop(key)
    return roster


def enrol(store: Store, found: Survey, sources: Collection[str]) -> tuple[Roster, bool]:
    """Every agent that was found, and whether one has moved. Call it inside a transaction."""
    known, stored = recognise(store, found), agents.everyone(store)
    ids = {agent.id for agent in known.values()}
    absent = [each.title for each in stored if each.source in sources and each.id not in ids]
    next_id, roster, moved = max((each.id for each in stored), default=0) + 1, Roster(), False
    retitled = {}
    for home, title in _titles(found.homes, known, absent).items():
        if (before := known.get(home)) is None:
            agent = Agent(next_id, home.root, home.name, title, home.source, home.root, home.name)
            next_id += 1
        else:
            agent = replace(before, root=home.root, name=home.name, title=title, source=home.source)
            if (old := home.folder(before.root, before.name)) != home.folder():
                transcripts.move(store, agent.id, old, home.folder())
                moved = True
            if title != before.title:
                retitled[before.title] = title
        if agent != before:
            agents.save(store, agent)
        roster[home] = agent
    for old, new in retitled.items():
        outbox.retitle(store, old, new)
        incidents.retitle_mutes(store, old, new)
    return roster, moved


def _has_moved(store: Store, agent: Agent, home: Home, found: Survey) -> bool:
    old = home.folder(agent.root, agent.name)
    if os.path.realpath(old) == os.path.realpath(home.folder()):
        return True
    # Behind a trouble it may well be where it was, and this folder only a copy.
    if any(f"{old}/".startswith(f"{trouble.path}/") for trouble in found.troubles):
        return False
    if home.label and agent.title == f"{home.label}/{home.name}" and not os.path.exists(old):
        return True
    for path, part, saved in transcripts.latest(store, agent.id, _SAMPLE):
        if file := found.files.get(path := home.folder() + path.removeprefix(old)):
            from logwatch.pipeline.cursor import Cursor

            with suppress(OSError, UnreadableError), file.storage.open(path) as tail_of:
                if (cursor := Cursor.valid_in(tail_of(part), saved)) and cursor.understood:
                    return True
    return False


def _titles(homes: list[Home], known: Mapping[Home, Agent], absent: list[str]) -> dict[Home, str]:
    """Routes go by title, so where two agents would share one, whoever had a title keeps it.

    The others get their root's name before their own, or else its whole path.
    """
    titles = {home: f"{home.label}/{home.name}" if home.label else home.name for home in homes}
    namesakes = Counter(home.name for home in homes if not home.label)
    namesakes.update(title.rpartition("/")[2] for title in absent)
    uses, settled = Counter([*titles.values(), *absent]), set()
    for home, agent in known.items():
        is_contested = uses[titles[home]] > 1 or (not home.label and namesakes[home.name] > 1)
        is_free = agent.title == titles[home] or agent.title not in uses
        if is_contested and is_free and agent.name == home.name:
            titles[home] = agent.title
            settled.add(home)
    for depth in (1, 100):
        uses = Counter([*titles.values(), *absent])
        for home, title in titles.items():
            if uses[title] > 1 and home not in settled:
                titles[home] = f"{'-'.join(home.root.split('/')[-depth:]).lstrip('.-')}/{home.name}"
    return titles
