"""What a pass could see and what it could not, so that no zero is shown without it."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from logwatch.calls import Trouble
from logwatch.scope import Scope
from logwatch.sources.survey import File, Survey, is_database
from logwatch.store import transcripts
from logwatch.store.connection import Store
from logwatch.text import count, one_line


class Skipped(Struct):
    """The entries of one transcript that could not be read."""

    agent: str
    path: str
    entries: int
    first: str  # its line and cause


class Coverage(Struct):
    agents: dict[int, str]  # titles by id, with the agents that have left the disk
    sources: dict[str, list[str]]  # each path, with its agents
    folders: list[str]
    files: Counter[str]  # by agent
    databases: Counter[str]
    troubles: list[Trouble]
    skipped: list[Skipped] = []
    ignored: int = 0  # loose files that are no transcripts
    unsettled: bool = False  # a database is being written: look again in a moment

    def in_words(self) -> str:
        parts = [count(len(self.agents), "agent")]
        parts += [count(n, "SQLite store") for n in [self.databases.total()] if n]
        parts += [count(n, "file") for n in [self.files.total()] if n or len(parts) == 1]
        skipped = sum(each.entries for each in self.skipped)
        parts.append(count(skipped, "unreadable entry", "unreadable entries"))
        parts += [f"{count(self.ignored, 'other file')} ignored"] if self.ignored else []
        return f"Read: {', '.join(parts)}."

    def within(self, scope: Scope) -> "Coverage":
        """The same for some agents, with no trace of the others unless none is left."""
        if not scope.agent:
            return self
        agents = {id: title for id, title in self.agents.items() if scope.covers_agent(title)}
        titles = set(agents.values())
        sources = {
            path: mine for path, all in self.sources.items() if (mine := sorted(titles & set(all)))
        }
        troubles = [
            each
            for each in self.troubles
            if each.agent in titles
            or (each.agent is None and (not titles or each.path.startswith(tuple(sources))))
        ]
        return replace(
            self,
            agents=agents,
            sources=sources,
            folders=[],
            files=Counter({title: self.files[title] for title in titles}),
            databases=Counter({title: self.databases[title] for title in titles}),
            troubles=troubles,
            skipped=[each for each in self.skipped if each.agent in titles],
            ignored=0,
        )


def take_stock(store: Store, paths: list[str], found: Survey, troubles: list[Trouble]) -> Coverage:
    agents, homes = transcripts.agent_titles(store, paths), transcripts.agent_sources(store)
    sources = {path: [agents[id] for id in agents if homes[id] == path] for path in paths}
    stores = {path: file.agent.title for path, file in found.files.items() if is_database(path)}
    files = Counter(file.agent.title for file in found.files.values()) - Counter(stores.values())
    databases = Counter(
        agent for path, agent in stores.items() if transcripts.has_parts(store, path)
    )
    coverage = Coverage(agents, sources, found.folders, files, databases, found.troubles + troubles)
    for flaw in transcripts.flaws(store):
        if file := found.files.get(flaw.path):
            _note_flaw(coverage, flaw, file)
    fruitful = {a.source for a in found.agents if files[a.title] or databases[a.title]}
    for path in paths:
        overlaps = any(f"{path}/".startswith(f"{other}/") for other in fruitful)
        if not overlaps and not any(each.path.startswith(path) for each in coverage.troubles):
            cure = "name OpenClaw's state directory, and run as the user that owns it"
            coverage.troubles.append(Trouble(None, one_line(path), "no transcripts", cure))
    # A loose folder is an agent only if something in it is a transcript.
    for agent in found.agents:
        if not agent.in_state_directory and not files[agent.title] + databases[agent.title]:
            coverage.agents = {id: t for id, t in coverage.agents.items() if t != agent.title}
    return coverage


def _note_flaw(coverage: Coverage, flaw: transcripts.Flaw, file: File) -> None:
    agent, path = file.agent.title, one_line(flaw.path)
    if flaw.understood is None or flaw.understood:
        coverage.skipped.append(Skipped(agent, path, flaw.skipped, flaw.first_skipped or ""))
    elif file.agent.in_state_directory or flaw.path in coverage.sources or flaw.skipped:
        problem = f"line {flaw.first_skipped}" if flaw.skipped else "no entry is of a known kind"
        cure = "restore it, save it as UTF-8 with one JSON entry per line, or upgrade logwatch"
        coverage.troubles.append(Trouble(agent, path, problem, cure))
    else:
        coverage.ignored += 1
        coverage.files[agent] -= 1
