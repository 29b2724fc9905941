"""Brings the store up to date with the disk, and then the detectors with the store."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from logwatch.calls import Trouble
from logwatch.config.settings import Config, Source
from logwatch.pipeline.coverage import Coverage, take_stock
from logwatch.pipeline.monitoring import Monitoring
from logwatch.pipeline.tasks import Plan
from logwatch.rulebook.book import Rulebook
from logwatch.sources.survey import Survey, look_at, survey
from logwatch.store import retention, transcripts
from logwatch.store.connection import Store
from logwatch.store.intake import Intake
from logwatch.store.transcripts import Known

if TYPE_CHECKING:
    from logwatch.pipeline.reading import Reader

# Called between bounded pieces of work, with the share that is done; None while waiting for a turn.
Progress = Callable[[float | None], None]


class Pipeline:
    """A throwaway store means PATHs: nothing more is to come, and nothing is too old."""

    def __init__(
        self, store: Store, config: Config, rulebook: Rulebook, sources: Sequence[Source]
    ) -> None:
        self.store, self.config, self.rulebook, self.sources = store, config, rulebook, sources
        self.share = True  # a long read may use other processes
        self.final = store.path is None
        self.monitoring = Monitoring(store, rulebook, config.detection)
        self._survey = Survey()
        self._known: dict[str, Known] = {}
        self._edition: int | None = None

    def catch_up(
        self,
        now: float,
        progress: Progress = lambda _: None,
        *,
        touched: Collection[str] = (),
        detect: bool = True,
        rejudge: bool = False,
    ) -> Coverage:
        """If only known files were `touched`, the folders are not searched again."""
        with self.store.turn_to_read(lambda: progress(None)) as our_turn:
            edition, self._edition = self._edition, None  # a pass that fails leaves no cache
            if edition != self.store.edition():
                self._known, touched = transcripts.files(self.store), ()
            if not (touched and self._refresh(touched)):
                self._survey = Survey()  # so that a daemon never holds two at once
                self._survey = survey(self.sources)
            if not our_turn:
                path, cure = str(self.store.path), "try again when it is done"
                return self._coverage([Trouble(None, path, "another process is reading", cure)])
            plan = self._plan(now, rejudge)
            troubles = self._read(plan, now, progress, rejudge)
            coverage = self._coverage(plan.troubles + troubles)
            coverage.unsettled = plan.unsettled
            if detect:
                self.monitoring.judge(
                    coverage.agents, coverage.troubles, None if self.final else now
                )
            self._edition = self.store.edition()
            return coverage

    def _refresh(self, touched: Collection[str]) -> bool:
        files = self._survey.files
        try:
            for path in {path.removesuffix("-wal").removesuffix("-shm") for path in touched}:
                files[path] = look_at(path, files[path].agent)
        except (KeyError, OSError):
            return False
        return True

    def _plan(self, now: float, afresh: bool) -> Plan:
        found = self._survey
        # What lies in a folder that cannot be listed is not known to be gone.
        ours = tuple(f"{source.path}/" for source in self.sources)
        hidden = tuple(f"{trouble.path}/" for trouble in found.troubles)
        missing = [
            path
            for path in self._known.keys() - found.files.keys()
            if f"{path}/".startswith(ours) and not f"{path}/".startswith(hidden)
        ]
        with self.store.transaction():
            ids = transcripts.agent_ids(self.store, [agent[:4] for agent in found.agents])
            plan = Plan(self.store, dict(zip(found.agents, ids, strict=True)), now, afresh)
            plan.compare(found.files, self._known, missing)
        return plan

    def _read(self, plan: Plan, now: float, progress: Progress, rejudge: bool) -> list[Trouble]:
        store = self.store
        kept_since = 0 if self.final else retention.kept_since(store, self.config.retention, now)
        intake = Intake(store, kept_since, rejudge)
        troubles: list[Trouble] = []
        if plan.tasks:
            from logwatch.pipeline.workers import read_all

            tasks = {task.transcript: task for task in plan.tasks}
            total, done = sum(task.size + 1 for task in plan.tasks), 0
            for reading in read_all(self._reader, plan.tasks, now, self.share):
                intake.save(reading.batch)
                troubles += reading.troubles
                for inode, stamp, *_, transcript in reading.batch.cursors:
                    task = tasks[transcript]
                    done += task.size + 1 if stamp is not None else 0
                    if not task.part:
                        self._known[task.path] = Known(transcript, stamp, inode)
                progress(done / total)
        with store.transaction():
            for path, stamp in plan.settled.items():
                if all(trouble.path != path for trouble in troubles):
                    self._known[path].stamp = stamp
                    transcripts.set_stamp(store, self._known[path].id, stamp)
            if rejudge or store.get("rules") is None:
                store.put("rules", self.rulebook.fingerprint)
            intake.close_orphans(now)
            retention.prune(store, kept_since)
        return list(dict.fromkeys(troubles))

    @cached_property
    def _reader(self) -> "Reader":
        from logwatch.pipeline.reading import Reader

        return Reader(self.rulebook, self.final)

    def _coverage(self, troubles: list[Trouble]) -> Coverage:
        return take_stock(self.store, [s.path for s in self.sources], self._survey, troubles)
