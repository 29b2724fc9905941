"""Opens the store for a look at it, after catching it up."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct

from logwatch.config import places
from logwatch.config.period import parse_bound
from logwatch.config.settings import Settings, Source
from logwatch.detect.monitor import Monitor
from logwatch.errors import CannotTellError, SettingError
from logwatch.pipeline.catchup import Pipeline, Progress
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.filters import unmatched
from logwatch.pipeline.ownership import open_store
from logwatch.rulebook.book import Rulebook, load_rulebook
from logwatch.scope import Scope
from logwatch.store.connection import Store
from logwatch.store.queries import Selection
from logwatch.times import DAY, END_OF_TIME


class Query(Scope, kw_only=True):
    """The filters that the commands and the Python functions share, as the user wrote them."""

    paths: Sequence[str | os.PathLike[str]] = ()
    since: str | None = None
    until: str | None = None

    def window(self, now: float) -> tuple[float, float]:
        """Raises SettingError."""
        since = 0 if self.paths else now - DAY
        if self.since is not None:
            since = parse_bound("--since", self.since, now, all_time=0)
        # A call that was dated by a clock gone wrong does not belong to every recent period.
        until = now + DAY if since else END_OF_TIME
        if self.until is not None:
            until = parse_bound("--until", self.until, now, all_time=END_OF_TIME)
        if since >= until:
            raise SettingError("the period is empty; give a --since that lies before --until")
        return since, until

    def sources(self, settings: Settings) -> list[Source]:
        return [Source(str(places.absolute(path))) for path in self.paths] or settings.sources()


class View(Struct):
    pipeline: Pipeline
    coverage: Coverage
    selection: Selection
    now: float

    @property
    def store(self) -> Store:
        return self.pipeline.store

    @property
    def rulebook(self) -> Rulebook:
        return self.pipeline.rulebook

    @property
    def monitor(self) -> Monitor:
        return self.pipeline.detecting.monitor

    def unmatched(self, **wanted: Sequence[str]) -> list[str]:
        """A warning for each filter that fits nothing known, since its zero would mean nothing."""
        return unmatched(
            self.store, self.selection.agents, self.selection.scope, self.rulebook, **wanted
        )


@contextmanager
def open_view(
    settings: Settings,
    query: Query,
    now: float,
    progress: Progress = lambda _: None,
    *,
    detect: bool = True,
) -> Iterator[View]:
    """Without `detect`, the new calls wait in the store for whoever runs the detectors next."""
    since, until = query.window(now)
    rulebook = load_rulebook(settings.rules_folder)
    with Store(None) if query.paths else open_store(settings) as store:
        sources = query.sources(settings)
        pipeline = Pipeline(store, settings.config, rulebook, sources, final=bool(query.paths))
        everything = pipeline.catch_up(now, progress, detect=detect)
        coverage = everything.within(query)
        if everything.agents and not coverage.agents and not coverage.troubles:
            known = ", ".join(sorted(everything.agents.values())[:20])
            raise CannotTellError(f"no agent is called {query.agent[0]!r}; choose from {known}")
        yield View(pipeline, coverage, Selection(coverage.agents, query, since, until), now)
