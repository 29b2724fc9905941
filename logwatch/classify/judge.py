"""The way into this package: a turn goes in, and its failures come out with their evidence."""

import re

from msgspec import Struct

from logwatch.classify.actions import Action
from logwatch.classify.hosts import host_of, job_of
from logwatch.classify.outcomes import Aftermath, Conclusion
from logwatch.classify.replies import Replies
from logwatch.classify.results import Results
from logwatch.classify.secrets import Redactor
from logwatch.classify.shell import command_of
from logwatch.rulebook.book import Rulebook
from logwatch.transcripts.fields import to_json
from logwatch.transcripts.turns import Ending, Step, Turn, Verdict

# Characters kept of each text. Work to redo needs its whole story, a mended slip only a hint.
_ROOM_FOR_PHANTOM, _ROOM, _ROOM_FOR_SLIP = 1000, 200, 60
_MESSAGE_LENGTH = 140
_UNKNOWN_OUTCOMES = ("timeout", "outcome_unknown")
_ERROR_WORD = re.compile(r"[Ee](?:rr(?:or)?\b|xception)|fatal|FAILED|failed|not found|No such")


class Evidence(Struct, gc=False):
    """Redacted excerpts."""

    message: str
    request: str
    arguments: str
    result: str
    reply: str


class Failed(Struct, gc=False):
    index: int
    step: Step
    verdict: Verdict
    acted: bool
    conclusion: Conclusion | None  # None while the turn is open
    evidence: Evidence


class Judge:
    """The rules, compiled once for all transcripts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.results = Results(rulebook)
        self.replies = Replies(rulebook.rules.replies, rulebook.rules.tone)
        self.redactor = Redactor(rulebook.rules.secrets)

    def judge(self, agent: str, turn: Turn) -> list[Failed]:
        """Give new steps their verdicts. Returns the new failures, or all once the turn closes."""
        steps = turn.steps
        if turn.ending == Ending.REPLIED and turn.prose:
            self._add_written_call(turn)
        for step in steps[turn.judged :]:
            step.tool = step.tool[:1000] or "unknown"
            step.verdict = step.verdict or self.results.verdict(agent, step)
        first, turn.judged = 0 if turn.ending else turn.judged, len(steps)
        failed = [index for index in range(first, len(steps)) if steps[index].verdict]
        if not failed:
            return []
        aftermath = Aftermath(agent, turn, self.results, self.replies)
        return [self._explain(aftermath.actions[index], aftermath) for index in failed]

    def destination(self, agent: str, step: Step, turn: Turn) -> str:
        """The host that a general tool went to, or the program that a scheduled turn ran."""
        traits = self.rulebook.traits(agent, step.tool)
        if (host := host_of(step, traits)) or "shell" not in traits:
            return host
        job = job_of(step, turn.request, self.results.signs.shell)
        return job and self.redactor.name(job)

    def may_have_happened(self, agent: str, step: Step) -> bool:
        """Whether repeating this failed step could do the same thing twice."""
        if not step.verdict or step.verdict.reason not in _UNKNOWN_OUTCOMES or step.kind == "model":
            return False
        traits = self.rulebook.traits(agent, step.tool)
        if "repeatable" in traits or "idempoten" in to_json(step.arguments).lower():
            return False
        if "shell" in traits:
            return self.results.signs.shell.read(command_of(step.arguments)).acts
        return "acts" in traits

    def _add_written_call(self, turn: Turn) -> None:
        """Some models write a call as text. Nothing runs, and the turn counts as complete."""
        last = turn.prose[-1]
        if last.after < len(turn.steps) or (tool := self.replies.written_call(last.text)) is None:
            return
        step = Step("unanswered", tool, text=last.text, at=turn.last_at, identity="text")
        step.line, step.provider, step.model = turn.last_line, turn.provider, turn.model
        step.verdict = Verdict("never_ran", "call-markup", "The call was written as text.")
        turn.steps.append(step)

    def _explain(self, action: Action, aftermath: Aftermath) -> Failed:
        step, turn, excerpt = action.step, aftermath.turn, self.redactor.excerpt
        assert step.verdict
        conclusion = aftermath.conclude(action) if turn.ending else None
        outcome = conclusion and conclusion.outcome
        message = self.redactor.line(_headline(step.verdict.error), _MESSAGE_LENGTH)
        arguments = to_json(step.arguments) if step.arguments else ""
        if outcome == "recovered" and action.in_workspace:
            evidence = Evidence(message, "", excerpt(arguments, _ROOM_FOR_SLIP), message, "")
        else:
            room = _ROOM_FOR_PHANTOM if outcome == "claimed_success" else _ROOM
            texts = turn.request, arguments, step.text, conclusion.reply if conclusion else ""
            evidence = Evidence(message, *[text and excerpt(text, room) for text in texts])
        return Failed(action.index, step, step.verdict, action.acts, conclusion, evidence)


def _headline(error: str) -> str:
    """A long output, from the line that most likely names the trouble."""
    rest, _, last = error.rpartition("\n")
    text = rest.rstrip() if rest.strip() and "exited with code" in last else error
    if text.startswith("Traceback"):
        return text[text.rfind("\n") + 1 :]
    found = _ERROR_WORD.search(text, 0, 2000) if len(text) > _MESSAGE_LENGTH else None
    return text[text.rfind("\n", 0, found.start()) + 1 :] if found else text or "(no message)"
