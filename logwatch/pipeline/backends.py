"""Finds the calls of a turn of which OpenClaw has recorded only the request and the reply."""

import sqlite3
from contextlib import ExitStack, suppress
from functools import cache

from msgspec.structs import replace

from logwatch.pipeline.plan import Task
from logwatch.sources import claude, state
from logwatch.sources.storage import START, UnreadableError
from logwatch.store.batch import Batch
from logwatch.transcripts import audit
from logwatch.transcripts.fields import mapping, parse_json, word
from logwatch.transcripts.ties import Ties, prompt_name
from logwatch.transcripts.turns import Prose, Turn

_CLOCK_SLACK = 2.0  # some file systems round times


class Backends:
    """Serves one batch, and looks at each place once. What it opens goes on the `stack`."""

    def __init__(self, batch: Batch, stack: ExitStack) -> None:
        self._batch = batch
        self._workspaces: dict[int, str] = {}
        self._state = cache(lambda root: stack.enter_context(state.open_state(root)))
        self._last_written = cache(lambda *at: claude.last_written(claude.project_folders(*at)))

    def complete(self, turn: Turn, task: Task) -> Turn:
        """Claude Code's files are transcripts of their own, so a turn need only lead to them."""
        home = task.file.home
        if turn.provider == claude.PROVIDER and home.in_state_directory:
            if task.transcript not in self._workspaces:
                self._workspaces[task.transcript] = _workspace(task) or f"{home.root}/workspace"
            self._batch.workspaces.add((task.agent.id, path := self._workspaces[task.transcript]))
            leads = prompt_name(turn.request, turn.origin, turn.ties) if turn.request else ""
            turn = replace(turn, ties=replace(turn.ties or Ties(), leads=leads), is_outline=True)
            if self._last_written(home.root, path) >= (turn.first_at or 0) - _CLOCK_SLACK:
                return turn
        turn = replace(turn, is_hidden=True)
        if turn.request and all(step.kind == "model" for step in turn.steps):
            with suppress(sqlite3.Error):
                if found := audit.steps_of(self._state(home.root), turn):
                    steps = (*turn.steps, *found)
                    prose = tuple(Prose(each.text, len(steps)) for each in turn.prose)
                    return replace(turn, steps=steps, prose=prose, is_outline=True)
        return turn


def _workspace(task: Task) -> str:
    """The session's header names it. The file is opened anew, as the read is in its midst."""
    with suppress(OSError, UnreadableError, ValueError), task.file.storage.open(task.path) as tail:
        for _, data, *_ in tail(task.part.name).entries(START):
            named = word(mapping(parse_json(data)).get("cwd"))
            return named if named.startswith("/") and "\0" not in named else ""
    return ""
