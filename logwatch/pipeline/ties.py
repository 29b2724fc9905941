"""Puts a turn's ties into a batch, where the store joins them to those of other transcripts."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from logwatch.classify.judge import Judge, JudgedStep
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import all_said, as_text
from logwatch.model import IDLE, Origin, Outcome
from logwatch.store.agents import Agent
from logwatch.store.batch import Batch, Follower, Lead, Report
from logwatch.store.rows import id_of
from logwatch.times import DAY, HOUR
from logwatch.transcripts.ties import SPAWN, Ties, spawns
from logwatch.transcripts.turns import Context, Turn

_QUEUED = 10 * 60  # how long a subagent that is known only by its task may take to begin
_LONGEST_RUN = 2 * HOUR  # of a subagent that is known only from the notice of its end
_REPLY_LENGTH = 1000


class TurnTies:
    """Serves one turn."""

    def __init__(
        self,
        judge: Judge,
        agent: Agent,
        turn: Turn,
        origin: Origin,
        steps: Sequence[JudgedStep],
        batch: Batch,
    ) -> None:
        """`origin` is the turn's, redacted."""
        self._judge, self._agent, self._turn, self._batch = judge, agent, turn, batch
        self._steps, self._origin = steps, origin
        self._until = max(turn.last_at or 0, turn.first_at or 0)
        self._since = min([turn.first_at or self._until, *(s.call.at for s in steps[:1])])

    def save(self, context: Context) -> None:
        turn, batch, ties = self._turn, self._batch, self._turn.ties or Ties()
        for rank, name in enumerate([*ties.follows, *(f"about {k}" for k in ties.reports_on)]):
            self._follow(name, self._origin.session, self._since, rank)
        if ties.leads:
            self._lead(ties.leads, self._since, self._until)
        for helper in ties.helpers:
            self._lead(helper, self._since, self._until + DAY, subagent=helper)
        spawned = list(spawns(turn.steps))
        for step, key, run, task in spawned:
            began, key_shown = step.asked_at or self._since, self._judge.redactor.name(key)
            for name, wait in ((key, DAY), (run, DAY), (task, _QUEUED)):
                if name:
                    self._lead(name, began, (step.at or began) + wait, key, key_shown)
            self._lead(f"about {key}", began, began + DAY)
        for key, session in ties.reports_on.items():
            if session:
                self._follow(key, self._judge.redactor.name(session), self._since - _LONGEST_RUN, 9)
        if not turn.ending:
            return
        ended = [self._name(name) for name in ties.reports_on]
        # Some releases store the parent's report with nothing to say what it is about.
        if ended or not (turn.request or spawned):
            ended = ended or (context.awaited if len(context.awaited) == 1 else [])
            context.awaited = []
        context.awaited = [*{*context.awaited, *(self._name(each.key) for each in spawned)}][:2]
        if ties.relayed:
            batch.reports += (self._relayed(name, ties.relayed) for name in ended)
            return
        batch.reports += self._reports(ended, 0, self._until)
        # The back ends' own subagents are spoken of in the turn that began them, even while they
        # run. An earlier one may have been replaced by a later.
        last = max(ties.helpers.values(), default=0)
        helpers = [self._name(name) for name, index in ties.helpers.items() if index == last]
        batch.reports += self._reports(helpers, last, self._until + IDLE)

    def _name(self, name: str) -> int:
        """A subagent may be another agent of the same state directory."""
        return id_of(self._agent.root, name.startswith("prompt ") and self._agent.name, name)

    def _follow(self, name: str, session: str, since: float, rank: int) -> None:
        follower = Follower(session, since, self._name(name), self._until, self._agent.id, rank)
        self._batch.followers.append(follower)

    def _lead(
        self, name: str, since: float, until: float, subagent: str = "", shown: str | None = None
    ) -> None:
        origin = self._origin
        self._batch.leads.append(
            Lead(
                self._name(name),
                self._since,
                origin.session,
                self._batch.origin_id(origin),
                since,
                until,
                self._name(subagent) if subagent else None,
                shown,
            )
        )

    def _relayed(self, name: int, text: str) -> Report:
        reply = self._judge.redactor.excerpt(text, _REPLY_LENGTH)
        clauses = self._judge.phrasebooks.of(self._agent.title).read(reply).clauses
        admits = any("admission" in clause.cues for clause in clauses)
        outcome: Outcome = "acknowledged" if admits else "unmentioned"
        return Report(name, self._until, self._until, reply, outcome)

    def _reports(self, names: list[int], first_step: int, until: float) -> Iterator[Report]:
        """A parent that went on to do something itself may be telling of that."""
        if not names or self._turn.is_outline:
            return
        judge, title, steps = self._judge, self._agent.title, self._turn.steps
        actions = [
            judge.action(title, index, each.step, each.diagnosis)
            for index, each in enumerate(self._steps[: len(steps)])
        ]
        spawning = len(list(takewhile(_spawns, actions[first_step:])))
        if not any(map(_does_work, actions[first_step + spawning :])):
            said = as_text(all_said(self._turn, actions)[-2:], judge.phrasebooks.of(title))
            reply = judge.redactor.excerpt(said, _REPLY_LENGTH)
            yield from (Report(name, self._until, until, reply) for name in names)


def _spawns(action: Action) -> bool:
    return action.step.tool in ("Agent", "Task", "spawn_agent")


def _does_work(action: Action) -> bool:
    is_talk = "speaks" in action.traits or action.step.tool.startswith(("wait", "close_agent"))
    return action.succeeded and (action.step.tool == SPAWN or not (is_talk or action.looks))
