"""What a pass could see and what it could not, so that no zero is shown without it."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from logwatch.model import Trouble
from logwatch.pipeline.roster import Roster
from logwatch.scope import Scope
from logwatch.sources.layout import is_session
from logwatch.sources.survey import File, Survey
from logwatch.store import agents, transcripts
from logwatch.store.connection import Store
from logwatch.text import count, one_line
from logwatch.times import HOUR


class Skipped(Struct):
    """The entries of one transcript that could not be read."""

    agent: str
    path: str
    entries: int
    first: str  # its line and cause
    cure: str = "mend or remove such lines"


class Coverage(Struct):
    agents: dict[int, str]  # titles by id, with the agents that have left the disk
    sources: dict[str, list[str]]  # each path, with its agents
    folders: list[str]
    read: Counter[tuple[str, str]]  # files, by agent and by the noun of their storage
    troubles: list[Trouble]
    unseen: list[str] = []  # the agents whose new calls may lie behind a trouble
    skipped: list[Skipped] = []
    ignored: int = 0  # files that are no transcripts
    unsettled: bool = False  # a database is being written: look again in a moment

    def total(self, noun: str) -> int:
        return sum(number for (_, each), number in self.read.items() if each == noun)

    def in_words(self) -> str:
        nouns = sorted({noun for _, noun in +self.read}) or ["file"]
        skipped = sum(each.entries for each in self.skipped)
        parts = [count(len(self.agents), "agent"), *(count(self.total(n), n) for n in nouns)]
        parts.append(count(skipped, "unreadable entry", "unreadable entries"))
        parts += [f"{count(self.ignored, 'other file')} ignored"] if self.ignored else []
        return f"Read: {', '.join(parts)}."

    def within(self, scope: Scope) -> "Coverage":
        """The same for some agents, with no trace of the others unless none is left."""
        if not scope.agent:
            return self
        chosen = {id: title for id, title in self.agents.items() if scope.covers_agent(title)}
        titles = set(chosen.values())
        sources = {
            path: mine for path, all in self.sources.items() if (mine := sorted(titles & set(all)))
        }
        others = self.sources.keys() - sources.keys()
        troubles = [
            each
            for each in self.troubles
            if each.agent in titles
            or (each.agent is None and not titles)
            or (each.agent is None and _lies_in(each.path, sources) and each.path not in others)
        ]
        return replace(
            self,
            agents=chosen,
            sources=sources,
            folders=[],
            read=Counter({key: number for key, number in self.read.items() if key[0] in titles}),
            troubles=troubles,
            unseen=[title for title in self.unseen if title in titles],
            skipped=[each for each in self.skipped if each.agent in titles],
            ignored=0,
        )


def take_stock(
    store: Store,
    paths: list[str],
    found: Survey,
    roster: Roster,
    troubles: list[Trouble],
    now: float,
) -> Coverage:
    stored = [agent for agent in agents.everyone(store) if agent.source in paths]
    coverage = Coverage(
        agents={agent.id: agent.title for agent in stored},
        sources={path: [a.title for a in stored if a.source == path] for path in paths},
        folders=found.folders,
        read=Counter(),
        troubles=[
            *(replace(t, agent=home and roster[home].title) for t, home in found.troubles.items()),
            *troubles,
        ],
    )
    # A database that is there only for credentials holds no part.
    for (home, storage), number in Counter(
        (file.home, file.storage)
        for path, file in found.files.items()
        if not file.storage.journal or transcripts.has_parts(store, path)
    ).items():
        coverage.read[roster[home].title, storage.noun] += number
    for flaw in transcripts.flaws(store):
        if file := found.files.get(flaw.path):
            _note_flaw(coverage, flaw, file, roster[file.home].title)
    with_files = {title for title, _ in +coverage.read}
    with_files |= {roster[h].title for file in found.files.values() for h in file.sharers}
    fruitful = {home.source for home, agent in roster.items() if agent.title in with_files}
    for path in paths if roster or not troubles else ():
        explained = any(_lies_in(each.path, [path]) for each in coverage.troubles)
        if not (_lies_in(path, fruitful) or explained):
            cure = "name OpenClaw's state directory, and run as the user that owns it"
            coverage.troubles.append(Trouble(None, one_line(path), "no transcripts", cure))
    # A loose folder is an agent only if something in it is a transcript.
    for home, agent in roster.items():
        if not home.in_state_directory and agent.title not in with_files:
            coverage.agents.pop(agent.id, None)
    for trouble in coverage.troubles:
        # No new call can lie in a file that nothing writes to, so it explains no silence.
        if not (file := found.files.get(trouble.path)) or now - file.modified < HOUR:
            behind = [a.title for a in stored if _lies_in(trouble.path, [a.source])]
            coverage.unseen += [trouble.agent] if trouble.agent else behind
    return coverage


def _note_flaw(coverage: Coverage, flaw: transcripts.Flaw, file: File, agent: str) -> None:
    path, in_state_directory = one_line(flaw.path), file.home.in_state_directory
    is_expected = is_session(flaw.path) if in_state_directory else flaw.skipped
    if flaw.understood is None or flaw.understood:
        coverage.skipped.append(Skipped(agent, path, flaw.skipped, flaw.first_skipped or ""))
    elif is_expected or file.storage.journal or flaw.path in coverage.sources:
        problem = f"line {flaw.first_skipped}" if flaw.skipped else "no entry is of a known kind"
        cure = "restore it, save it as UTF-8 with one JSON entry per line, or upgrade logwatch"
        coverage.troubles.append(Trouble(agent, path, problem, cure))
    else:
        coverage.ignored += 1
        coverage.read[agent, file.storage.noun] -= 1


def _lies_in(path: str, folders: Iterable[str]) -> bool:
    return f"{path}/".startswith(tuple(f"{folder}/" for folder in folders))
