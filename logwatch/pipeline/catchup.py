"""Brings the store up to date with the disk, and then the detectors with the store."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from logwatch.config.settings import DEFAULT_RETENTION, Config, Source
from logwatch.errors import CannotTellError
from logwatch.model import IDLE, Amendment, Call, Grounds, Trouble, Verdict
from logwatch.pipeline.coverage import Coverage, take_stock
from logwatch.pipeline.detecting import Detecting, saved_clock
from logwatch.pipeline.plan import Bookmark, Plan, Task
from logwatch.pipeline.recording import Recorder
from logwatch.pipeline.roster import Roster, enrol
from logwatch.rulebook.book import Rulebook
from logwatch.sources.elsewhere import add_claude_projects, survey_all
from logwatch.sources.kinds import journalled
from logwatch.sources.survey import Home, Survey
from logwatch.store import agents, errands, retention, transcripts
from logwatch.store.connection import Store
from logwatch.store.intake import Intake
from logwatch.store.transcripts import Known

if TYPE_CHECKING:
    from logwatch.pipeline.reader import Reader

# Called between bounded pieces of work, with the share that is done; None while waiting for a turn.
Progress = Callable[[float | None], None]


class Pipeline:
    def __init__(
        self,
        store: Store,
        config: Config,
        rulebook: Rulebook,
        sources: Sequence[Source],
        final: bool = False,
    ) -> None:
        """`final` is for PATHs: nothing more is to come, and nothing is too old."""
        self.store, self.config, self.rulebook, self.sources = store, config, rulebook, sources
        self.final = final
        self.share = True  # a long read may use other processes
        self.detecting = Detecting(store, rulebook, config.detection)
        self._recorder = Recorder(store, lambda: self._reader.judge, final)
        self._paths = [source.path for source in sources]
        self._survey, self._roster = Survey(), Roster()
        self._known: dict[str, Known] = {}
        self._bookmarks: dict[str, Bookmark] = {}
        self._workspaces: list[tuple[int, str]] = []
        self._data_version: int | None = None

    def catch_up(
        self,
        now: float,
        progress: Progress = lambda _: None,
        *,
        touched: Collection[str] = (),
        detect: bool = True,
    ) -> Coverage:
        """If only known files were `touched`, the folders are not searched again."""
        with self.store.turn_to_read(lambda: progress(None)) as our_turn:
            if not our_turn:
                return self._coverage(now, [self._busy()])
            return self._pass(now, progress, touched, detect)

    @contextmanager
    def revising(self, now: float, progress: Progress = lambda _: None) -> Iterator[Coverage]:
        """For a change in hindsight. What is new is seen first, so that it still alerts."""
        with self.store.turn_to_read(lambda: progress(None)) as our_turn:
            if not our_turn:
                raise CannotTellError(str(self._busy()))
            coverage = self._pass(now, progress)
            yield coverage
            self.detecting.catch_up(coverage, now)

    def judge_again(self, now: float, progress: Progress, only: str | None = None) -> list[Trouble]:
        """Read anew all that has been read, by today's rules. Call it while `revising`.

        A trial may read `only` the transcripts that have calls of one tool.
        """
        store = self.store
        store.put("edition", store.get("edition", 0) + 1)
        plan = self._plan(now, afresh=True)
        if only:
            wanted = transcripts.with_tool(store, only)
            plan.tasks = [task for task in plan.tasks if task.transcript in wanted]
        troubles = plan.troubles + self._read(plan, now, progress, "rules")
        if not troubles:
            store.put("rules", self.rulebook.fingerprint)
        store.scrub()  # the new excerpts may be masked better than those they replace
        return troubles

    def tasks_afresh(self, now: float) -> list[Task]:
        """For whoever wants to read a transcript again, as far as the latest pass has."""
        return self._plan(now, afresh=True).tasks

    def _pass(
        self, now: float, progress: Progress, touched: Collection[str] = (), detect: bool = True
    ) -> Coverage:
        store = self.store
        version, self._data_version = self._data_version, None  # a pass that fails leaves no cache
        if version != store.data_version():
            self._known, touched = transcripts.files(store), ()
            self._mask_again()
        if not (touched and self._refresh(touched)):
            self._search()
        plan = self._plan(now, afresh=False)
        inherited = store.get("inherited")
        grounds: Grounds = "rules" if inherited else "read"
        troubles = plan.troubles + self._read(plan, now, progress, grounds)
        if plan.tasks and self._find_claude():  # what was just read has led to more
            plan = self._plan(now, afresh=False)
            troubles = plan.troubles + self._read(plan, now, progress, grounds)
        if inherited:
            store.put("inherited", None)
            store.put("rules", self.rulebook.fingerprint)
        coverage = self._coverage(now, troubles)
        coverage.unsettled = plan.unsettled
        kept_since = 0 if self.final else retention.kept_since(store, self.config.retention, now)
        coverage.skipped += self._recorder.catch_up(self._roster, kept_since, now)
        if detect:
            self.detecting.catch_up(coverage, None if self.final else now)
        self._data_version = store.data_version()
        return coverage

    def _search(self) -> None:
        store = self.store
        self._survey = Survey()  # so that a daemon never holds two at once
        self._survey, self._workspaces = survey_all(self.sources), []
        with store.transaction():
            self._roster, moved = enrol(store, self._survey, self._paths)
        self._known = transcripts.files(store) if moved else self._known
        self._find_claude()

    def _find_claude(self) -> bool:
        """Returns whether the store knows of workspaces that the survey did not."""
        before, self._workspaces = self._workspaces, agents.workspaces(self.store)
        if before == self._workspaces:
            return False
        homes, paths = {a.id: home for home, a in self._roster.items()}, dict[Home, list[str]]()
        for agent, path in self._workspaces:
            if agent in homes:
                paths.setdefault(homes[agent], []).append(path)
        self._survey.folders = list(self._survey.folders)  # a new list is watched anew
        add_claude_projects(self._survey, paths)
        return True

    def _mask_again(self) -> None:
        """A new `secrets` rule takes effect at once, and not only with `rules apply`."""
        store, fingerprint = self.store, self.rulebook.secrets_fingerprint
        if store.get("secrets") != fingerprint:
            if store.get("rules") is not None:
                from logwatch.store.masking import mask_again

                mask_again(store, self._reader.judge.redactor.redact)
                store.scrub()
            store.put("secrets", fingerprint)
        if store.get("rules") is None:
            store.put("rules", self.rulebook.fingerprint)

    def _refresh(self, touched: Collection[str]) -> bool:
        files = self._survey.files
        try:
            for path in set(map(journalled, touched)):
                files[path] = files[path].as_it_is(path)
        except (KeyError, OSError):
            return False
        return True

    def _plan(self, now: float, afresh: bool) -> Plan:
        found = self._survey
        # What lies in a folder that cannot be listed is not known to be gone.
        ours = tuple(f"{path}/" for path in (*self._paths, *found.elsewhere))
        hidden = tuple(f"{trouble.path}/" for trouble in found.troubles)
        missing = [
            path
            for path in self._known.keys() - found.files.keys()
            if f"{path}/".startswith(ours) and not f"{path}/".startswith(hidden)
        ]
        with self.store.transaction():
            # The detectors have come this far, and a turn may be held back until it is idle.
            past = saved_clock(self.store).now - 2 * IDLE
            plan = Plan(self.store, self._roster, now, afresh, past)
            bookmarks, self._bookmarks = self._bookmarks, {}
            plan.compare(found.files, self._known, missing, bookmarks)
        return plan

    def _read(self, plan: Plan, now: float, progress: Progress, grounds: Grounds) -> list[Trouble]:
        store, kept = self.store, self.config.retention
        kept_since = 0 if self.final else retention.kept_since(store, kept, now)
        intake = Intake(store, kept_since, grounds, self._by_parent)
        troubles: list[Trouble] = []
        if plan.tasks:
            from logwatch.pipeline.workers import read_all

            tasks = {task.transcript: task for task in plan.tasks}
            total, done = sum(task.size + 1 for task in plan.tasks), 0
            for reading in read_all(self._reader, plan.tasks, now, self.share):
                if reading.past:
                    Intake(store, kept_since, "rules", self._by_parent).save(reading.past)
                intake.save(reading.batch)
                troubles += reading.troubles
                for each in reading.batch.checkpoints:
                    task = tasks[each.transcript]
                    done += task.size + 1 if each.stamp is not None else 0
                    if not task.part.name:
                        self._known[task.path] = Known(each.transcript, each.stamp, each.inode)
                progress(done / total)
        with store.transaction():
            for path, stamp in plan.settled.items():
                if all(trouble.path != path for trouble in troubles):
                    self._known[path].stamp = stamp
                    transcripts.set_stamp(store, self._known[path].id, stamp)
            intake.finish(now)
            errands.settle(store, self.rulebook)
            others_since = kept_since - max(DEFAULT_RETENTION - kept, 0)
            retention.prune(store, agents.titles(store, self._paths), kept_since, others_since)
        failed = {trouble.path for trouble in troubles}
        self._bookmarks = {p: mark for p, mark in plan.bookmarks.items() if p not in failed}
        return list(dict.fromkeys(troubles))

    def _by_parent(
        self, call: Call, verdict: Verdict, reply: str, at: float | None
    ) -> Amendment | None:
        return self._reader.judge.amender.by_parent(call, verdict, reply, at)

    @cached_property
    def _reader(self) -> "Reader":
        from logwatch.pipeline.reader import Reader

        return Reader(self.rulebook, self.final)

    def _busy(self) -> Trouble:
        cure = "try again when it is done"
        return Trouble(None, str(self.store.path), "another process is reading", cure)

    def _coverage(self, now: float, troubles: list[Trouble]) -> Coverage:
        return take_stock(self.store, self._paths, self._survey, self._roster, troubles, now)
