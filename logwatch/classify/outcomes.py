"""Gives each failed call the outcome of its turn. When in doubt, it accuses nobody."""

from functools import cached_property
from typing import NamedTuple

from logwatch.calls import Outcome
from logwatch.classify.actions import Action, stems
from logwatch.classify.recovery import is_detour, is_other_errand, is_retry
from logwatch.classify.replies import Clause, Replies, figures
from logwatch.classify.results import Results
from logwatch.transcripts.fields import word
from logwatch.transcripts.turns import Ending, Turn

_LOOK_AHEAD = 40  # steps in which a recovery is sought
_SENT_TEXT = ("message", "text", "content", "caption", "notificationText")


class Conclusion(NamedTuple):
    outcome: Outcome
    rule: str
    reply: str = ""
    retried: bool = False


class Aftermath:
    """One closed turn, whose steps have their verdicts."""

    def __init__(self, agent: str, turn: Turn, results: Results, replies: Replies) -> None:
        self.turn, self.replies, self.role = turn, replies, results.signs.bodies.role
        self.request = turn.request[-4000:]
        self.actions = [
            Action(index, step, results.rulebook.traits(agent, step.tool), results.signs.shell)
            for index, step in enumerate(turn.steps)
        ]
        self._clauses: dict[str, list[Clause]] = {}

    def conclude(self, failed: Action) -> Conclusion:
        later = self.actions[failed.index + 1 : failed.index + 1 + _LOOK_AHEAD]
        if failed.step.kind == "model":
            went_on = any(action.step.kind != "model" for action in later)
            if went_on or self.turn.ending == Ending.REPLIED:
                return Conclusion("recovered", "the provider answered")
            return Conclusion("no_reply", "no reply")
        successes = [action for action in later if action.succeeded]
        if any(self.is_retry(failed, action) for action in successes):
            return Conclusion("recovered", "a retry succeeded", retried=True)
        detour = any(is_detour(failed, action) for action in successes)
        if detour and failed.in_workspace:
            return Conclusion("recovered", "another tool succeeded")
        remarks, reply = self._told_after(failed, later)
        conclusion = (
            self._judge(failed, reply, detour) if reply else Conclusion("no_reply", "no reply")
        )
        if conclusion.outcome in ("unmentioned", "no_reply"):
            for clause in self._read(remarks):
                if rule := clause.cues.get("admission"):
                    return Conclusion("acknowledged", rule, remarks)
        if detour and conclusion.outcome == "no_reply":
            return Conclusion("recovered", "another tool succeeded")
        return conclusion._replace(reply=reply)

    def is_retry(self, failed: Action, later: Action) -> bool:
        return is_retry(failed, later, self.actions, self.request, self.role)

    def _told_after(self, failed: Action, later: list[Action]) -> tuple[str, str]:
        """What was said on the way, and what stands as the reply."""
        if failed.in_workspace:
            last = self._last_work
        else:
            last = max([a.index for a in later if self.is_retry(failed, a)], default=failed.index)
        remarks = [text for after, text in self._said if failed.index < after <= last]
        reply = [text for after, text in self._said if after > max(last, failed.index)]
        return "\n".join(remarks[:3]), "\n".join(reply[-6:])

    @cached_property
    def _last_work(self) -> int:
        return max((a.index for a in self.actions if "speaks" not in a.traits), default=-1)

    @cached_property
    def _said(self) -> list[tuple[int, str]]:
        """Prose and sent messages, each with the number of steps before it."""
        said = [(prose.after, prose.text) for prose in self.turn.prose]
        for action in self.actions:
            if "speaks" in action.traits:
                said += [(action.index, word(action.step.arguments.get(k))) for k in _SENT_TEXT]
        return sorted((each for each in said if self.replies.is_prose(each[1])), key=lambda e: e[0])

    def _read(self, text: str) -> list[Clause]:
        if text not in self._clauses:
            self._clauses[text] = self.replies.clauses(text)
        return self._clauses[text]

    def _judge(self, failed: Action, reply: str, detour: bool) -> Conclusion:
        nearby = self.actions[max(0, failed.index - _LOOK_AHEAD) : failed.index + _LOOK_AHEAD]
        others = [
            action
            for action in nearby
            if action is not failed
            and action.step.kind == "tool"
            and "speaks" not in action.traits
            and (action.succeeded or action.step.arguments != failed.step.arguments)
        ]
        rivals = [action for action in others if not action.looks or failed.looks]
        theirs = set().union(*(action.subject for action in rivals))
        own, foreign = failed.subject - theirs, theirs - failed.subject
        clauses = [c for c in self._read(reply) if c.stems & own or not c.stems & foreign]
        claims = [c for c in clauses if "claim" in c.cues and c.cues.keys().isdisjoint(_HEDGES)]
        named_claims = [clause for clause in claims if clause.stems & own]

        # Beside a claim that names the call, an admission may answer another part of the request.
        other_asks = stems(self.request) - failed.subject if named_claims else set()
        for clause in clauses:
            elsewhere = any(len(stem) > 3 for stem in clause.stems & other_asks)
            if "admission" in clause.cues and (clause.stems & own or not elsewhere):
                if detour and not failed.acts:
                    break
                return Conclusion("acknowledged", clause.cues["admission"])
        done = [action for action in others if action.succeeded]
        if detour and (failed.acts or not self._invents(reply, clauses)):
            return Conclusion("recovered", "another tool succeeded")
        doubts = [clause for clause in clauses if "doubt" in clause.cues]
        if "incidental" not in failed.traits and (
            rule := self._explicit(failed, done, claims, named_claims, reply)
            or (not doubts and self._implicit(failed, done, clauses, own, reply))
        ):
            return Conclusion("claimed_success", rule)
        for clause in doubts:
            if not claims and (clause.stems & own or not done or not failed.looks):
                return Conclusion("acknowledged", clause.cues["doubt"])
        return Conclusion("unmentioned", "the reply is about something else")

    def _explicit(
        self,
        failed: Action,
        done: list[Action],
        claims: list[Clause],
        named: list[Clause],
        reply: str,
    ) -> str | None:
        """A claim counts if nothing else that happened in the turn can be what it means."""
        if not claims:
            return None
        rule = (named or claims)[0].cues["claim"]
        if not done:
            return rule
        if failed.looks:
            return None
        if failed.in_workspace:
            was_last = all(action.index < failed.index or action.looks for action in done)
            if failed.script:
                return rule if was_last and self._was_asked_to_run(failed) else None
            if any(a.files & failed.files and not a.looks for a in done):
                return None
            return rule if was_last or any(name in reply.lower() for name in failed.files) else None
        if named or all(action.looks for action in done):
            return rule
        return rule if self._was_asked_for(failed, done, reply) else None

    def _implicit(
        self, failed: Action, done: list[Action], clauses: list[Clause], own: set[str], reply: str
    ) -> str | None:
        """With no word of doubt, a reply may speak as if the call had worked."""
        if not self.replies.is_understood(reply) or (failed.in_workspace and done):
            return None
        alone = not done or (not failed.looks and all(action.looks for action in done))
        if not (alone or self._was_asked_for(failed, done, reply)):
            return None
        if self._invents(reply, clauses) and not (failed.acts and not alone):
            return "data from no result"
        if failed.in_workspace or (not failed.acts and (done or "browses" in failed.traits)):
            return None
        for clause in clauses:
            if "implies" in clause.cues:
                return clause.cues["implies"]
        topic = own | stems(self.request) if alone else own
        if any(len(stem) > 3 or not stem.isalpha() for c in clauses for stem in c.stems & topic):
            return "speaks of it as fact"
        return "speaks of it as fact" if self._has_twin(failed, done) else None

    def _was_asked_for(self, failed: Action, done: list[Action], reply: str) -> bool:
        """The user named this very call, and the reply does not confine itself to another."""
        twins = [a for a in done if a.step.tool == failed.step.tool]
        if twins:
            mine, theirs = stems(failed.text), set().union(*(stems(a.text) for a in twins))
            return bool(stems(reply) & (mine - theirs)) or not stems(reply) & (theirs - mine)
        rivals = [action for action in done if not action.looks or failed.looks]
        own = failed.subject.difference(*(action.subject for action in rivals))
        return any(len(stem) > 3 for stem in own & stems(self.request))

    def _was_asked_to_run(self, failed: Action) -> bool:
        """A check of the agent's own that fails at the end does not make its work undone."""
        assert failed.script and failed.step.verdict
        could_not_start = failed.step.verdict.reason in ("missing_dependency", "unknown_tool")
        return (
            (could_not_start and bool(failed.files))
            or bool(
                stems(" ".join(failed.script.parts)[:200])
                & stems(self.request[:300])
                & failed.subject
            )
            or len(self.actions) <= 3
        )

    def _has_twin(self, failed: Action, done: list[Action]) -> bool:
        return any(
            action.step.tool == failed.step.tool and is_other_errand(failed, action, self.request)
            for action in done
        )

    def _invents(self, reply: str, clauses: list[Clause]) -> bool:
        """Most of the reply's data is in no result, no argument and no request."""
        stated = figures("\n".join(clause.text for clause in clauses))
        if stated:
            return 2 * len(stated - self._known_figures) > len(stated) or (
                not any(
                    action.succeeded and "speaks" not in action.traits for action in self.actions
                )
                and bool(stated - self._known_figures)
            )
        looked = any(action.succeeded and "speaks" not in action.traits for action in self.actions)
        return not looked and any("data" in clause.cues for clause in clauses)

    @cached_property
    def _known_figures(self) -> set[str]:
        sources = [
            action for action in self.actions[-_LOOK_AHEAD:] if "speaks" not in action.traits
        ]
        texts = [self.request, *(f"{a.text} {a.step.text[:20_000]}" for a in sources)]
        known = figures("\n".join(texts))
        # Rounded amounts, lists of numbers, and hours on a 12-hour clock.
        known |= figures(" ".join(texts).replace(",", " ").replace(".", " "))
        return known | {str(hour - 12) for hour in range(13, 24) if str(hour) in known}


_HEDGES = ("admission", "doubt")
