"""Weighs a reply against one failed call. When in doubt, it accuses nobody."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from logwatch.classify.actions import Action, stems
from logwatch.classify.replies import Clause, Reply, figures
from logwatch.rulebook.book import words_of

_SHORT_REPLY = 6  # clauses
_GOOD_NEWS = frozenset({"claim", "implies"})
_HEDGES = frozenset({"admission", "doubt"})
# After these, "nothing found" is simply true.
_MISSES = ("not_found", "invalid_input")


class Hearing:
    """Each question is answered with the rule that decides it, or with None."""

    def __init__(
        self,
        failed: Action,
        nearby: Sequence[Action],
        request: str,
        reply: Reply,
        known_figures: Callable[[], set[str]],
    ) -> None:
        assert failed.step.verdict
        self.failed, self.verdict, self.reply = failed, failed.step.verdict, reply
        self.request, self.asked, self._known_figures = request, stems(request), known_figures
        others = [
            action
            for action in nearby
            if action is not failed
            and action.step.kind == "tool"
            and "speaks" not in action.traits
            and (action.succeeded or not _is_same_call(action, failed))
        ]
        # A note to itself does nothing for the user, even if it repeats the call's words.
        others = [a for a in others if failed.in_workspace or failed.looks or not a.takes_notes]
        self.done = [action for action in others if action.succeeded]
        # A look that only prepares the failed action shares its subject.
        self.rivals = [action for action in others if failed.looks or not action.looks]
        self.alone = not any(action.succeeded for action in self.rivals)
        theirs = set[str]().union(*(action.subject for action in self.rivals))
        self.own, foreign = failed.subject - theirs, theirs - failed.subject
        self.clauses = [
            _as_promise(clause) if "stops" in failed.traits else clause
            for clause in reply.clauses
            if clause.stems & self.own or not clause.stems & foreign
        ]
        self.hedged = [clause for clause in self.clauses if self._is_hedged(clause)]
        self.affirmed = [clause for clause in self.clauses if clause not in self.hedged]

    def admission(self) -> str | None:
        for clause in self.clauses:
            if "admission" in clause.cues and not self._is_about_something_else(clause):
                return clause.cues["admission"]
            if len(self._from_error(clause)) > 1 and not self._lead and clause in self.hedged:
                return "repeats the error"
        return None

    def claim(self) -> str | None:
        if "incidental" in self.failed.traits:
            return None
        return self._explicit() or (self._implicit() if self.reply.is_understood else None)

    def doubt(self) -> str | None:
        """A softer admission, which counts only where nothing is claimed."""
        if any("claim" in clause.cues for clause in self.affirmed):
            return None
        matters = not self.done or not (self.failed.looks or self.failed.in_workspace)
        for clause in self.clauses:
            if "doubt" in clause.cues and (matters or clause.stems & self.own):
                return clause.cues["doubt"]
            if matters and self._from_error(clause):
                return "repeats the error"
        return None

    @cached_property
    def invents(self) -> bool:
        """The reply's data is in no result, no argument and no request."""
        stated = figures("\n".join(clause.text for clause in self.affirmed))
        unknown = stated - self._known_figures() if stated else stated
        if self.done:
            return 2 * len(unknown) > len(stated)  # the rest may be sums of what it did see
        is_answer = not self.failed.acts and len(self.reply.clauses) <= 2  # not a draft or essay
        return bool(unknown) or (is_answer and any("data" in c.cues for c in self.affirmed))

    def _explicit(self) -> str | None:
        """A claim counts if nothing else that happened in the turn can be what it means."""
        failed = self.failed
        claims = [clause for clause in self.affirmed if "claim" in clause.cues]
        named = [clause for clause in claims if self._names_it(clause)]
        if not claims or (failed.looks and any(a.succeeded or not a.looks for a in self.rivals)):
            return None
        # Where another step can be what is claimed, any doubt may be about this one.
        if not named and ((self.done and self.hedged) or self._is_doubted()):
            return None
        if self.done and failed.in_workspace:
            holds = self._is_work_left_undone()
        else:
            holds = self.alone or bool(named) or self._was_asked_for()
        return (named or claims)[0].cues["claim"] if holds else None

    def _implicit(self) -> str | None:
        """A reply may speak as if the call had worked, without saying that it did."""
        failed = self.failed
        if (failed.in_workspace and self.done) or not (self.alone or self._was_asked_for()):
            return None
        if absences := [clause for clause in self.clauses[:2] if self._invents_absence(clause)]:
            return absences[0].cues["absence"]
        # An honest reply hedges first. Doubt that follows good news is about something else.
        if (self.hedged and not self._lead) or (self.rivals and self._is_doubted()):
            return None
        if self.invents and (self.alone or not failed.acts):
            return "data from no result"
        if not failed.acts and (self.done or failed.in_workspace or "browses" in failed.traits):
            return None
        for clause in self.affirmed:
            if "implies" in clause.cues:
                return clause.cues["implies"]
        topic = self.own | self.asked
        answers = failed.looks and self.request.rstrip().endswith(("?", "？"))
        echoes = any(answers or _telling(clause.stems & topic) for clause in self.affirmed)
        return "speaks of it as fact" if self.alone and echoes and not self.hedged else None

    @cached_property
    def _lead(self) -> Clause | None:
        """The good news that the reply opens with, if it does."""
        for clause in self.clauses:
            if clause in self.hedged:
                return None
            if not _GOOD_NEWS.isdisjoint(clause.cues) or (
                self.failed.looks and figures(clause.text)
            ):
                return clause
        return None

    def _is_doubted(self) -> bool:
        return any(_telling(clause.stems & self.own) for clause in self.hedged)

    def _is_hedged(self, clause: Clause) -> bool:
        echoes_error = _GOOD_NEWS.isdisjoint(clause.cues) and self._from_error(clause)
        return bool(echoes_error) or not _HEDGES.isdisjoint(clause.cues)

    def _names_it(self, clause: Clause) -> bool:
        """Prose has many words for sending, and few of them are in a tool's name."""
        senders = [action for action in (self.failed, *self.done) if "notifies" in action.traits]
        return bool(clause.stems & self.own) or (
            "notice" in clause.cues and senders == [self.failed]
        )

    def _invents_absence(self, clause: Clause) -> bool:
        could_not_look = not (self.failed.acts or self.done or self.verdict.reason in _MISSES)
        return "absence" in clause.cues and could_not_look

    def _is_about_something_else(self, clause: Clause) -> bool:
        """As the second half of: I moved your appointment, but we can't allow dogs."""
        if self._invents_absence(clause):
            return True
        concerned = _telling(clause.stems & self.failed.subject) or self._from_error(clause)
        if self._lead is None or concerned:
            return False
        # A long account of work on files is full of other people's failures.
        is_account = self.failed.in_workspace and len(self.reply.clauses) > _SHORT_REPLY
        return "limit" in clause.cues or (
            is_account and not clause.stems & stems(self.failed.step.tool)
        )

    def _was_asked_for(self) -> bool:
        """The user wanted this very call, and the reply does not confine itself to another."""
        if not self._twins:
            # A tool that is not known to act may have been a look on the way to another that did.
            on_the_way = not self.failed.acts and any(action.acts for action in self.done)
            return not on_the_way and bool(_telling(self.own & self.asked))
        if len(self._twins) > 1 or self._twins[0].index < self.failed.index:
            return True  # one of a batch, not an attempt that another replaced
        said = set[str]().union(*(clause.stems for clause in self.reply.clauses))
        mine, other = stems(self.failed.text), stems(self._twins[0].text)
        return bool(said & (mine - other)) or not said & (other - mine)

    def _is_work_left_undone(self) -> bool:
        """In a workspace most failures are probes, and most later steps are mending."""
        failed = self.failed
        after = [a for a in self.done if a.index > failed.index and not a.looks]
        if failed.script:
            could_not_start = self.verdict.reason in ("missing_dependency", "unknown_tool")
            said_to_pass = any("passing" in clause.cues for clause in self.affirmed)
            return not after and (said_to_pass or (could_not_start and bool(failed.files)))
        if any(action.files & failed.files and not action.looks for action in self.done):
            return False
        return not after or any(name in self.reply.text.lower() for name in failed.files)

    @cached_property
    def _twins(self) -> list[Action]:
        return [action for action in self.done if action.step.tool == self.failed.step.tool]

    def _from_error(self, clause: Clause) -> set[str]:
        """The words that the agent can have only from the error."""
        if self.failed.in_workspace:
            return set()
        known = f"{self.request} {words_of(self.failed.step.tool)} {self.failed.text}"
        shared = _long_words(words_of(self.verdict.error[:200])) & _long_words(clause.text)
        return shared and shared - _long_words(known)


def _as_promise(clause: Clause) -> Clause:
    """Whoever asked for something to stop is promised by a negation."""
    if "ceases" not in clause.cues or "admission" in clause.cues:
        return clause
    return clause._replace(cues={"implies": clause.cues["ceases"]})


def _is_same_call(one: Action, other: Action) -> bool:
    return (one.step.tool, one.step.arguments) == (other.step.tool, other.step.arguments)


def _long_words(text: str) -> set[str]:
    """Their first five letters. Shorter words are mostly grammar."""
    return {word[:5] for word in re.findall(r"[a-z]{5,}", text.lower())}


def _telling(shared: set[str]) -> set[str]:
    """Without the three-letter words, which any two sentences share."""
    return {stem for stem in shared if len(stem) > 3 or not stem.isascii() or not stem.isalpha()}
