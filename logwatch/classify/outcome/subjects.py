"""Says what a failed call was to its turn, and so which clauses of a reply can be about it."""

import re
from enum import Enum

from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.outcome.replies import Clause
from logwatch.classify.outcome.work import Group, Work
from logwatch.classify.words import stems

_VAGUE = frozenset({"create", "save", "update"})  # kinds of act whose verbs fit almost any work
_WISH_END = re.compile(r"[.?!;]\s|\n|, and ")


class Role(Enum):
    SPARE = "no reply can claim it"
    SIDE = "only a clause that names it can"
    MAIN = "so can any clause that is not about other work"


class About(Enum):
    THIS = "the failed call"
    OTHER = "other work"
    OPEN = "nothing in particular"


class Subject:
    """One failed call that was not made good, among the turn's other calls."""

    def __init__(self, failed: Action, work: Work) -> None:
        self.failed, self.work = failed, work

    @lazy
    def role(self) -> Role:
        failed = self.failed
        is_reaction = "speaks" in failed.traits and "emoji" in failed.values
        if is_reaction or ("incidental" in failed.traits and not self._was_asked_by_name):
            return Role.SPARE
        if failed.operation and not self.work.partly_done.isdisjoint(failed.operation.names):
            return Role.SPARE
        if not self.work.done:
            return Role.MAIN
        return self._role_in_the_workspace() if failed.in_workspace else self._role_outside()

    def _role_in_the_workspace(self) -> Role:
        """There most failures are probes, and most later steps are mending."""
        failed, work = self.failed, self.work
        if failed.looks:
            return Role.SPARE
        goes_on = work.last_change > failed.index
        if failed.script:
            could_not_start = failed.reason in ("missing_dependency", "unknown_tool")
            is_main = could_not_start and failed.files
            return Role.SPARE if goes_on else Role.MAIN if is_main else Role.SIDE
        if failed.files & work.changes.files:
            return Role.SPARE  # the reply may truly say that the file was changed
        # Beside a real action, a file is most likely the agent's note about it.
        return Role.SIDE if goes_on or work.has_acted_outside else Role.MAIN

    def _role_outside(self) -> Role:
        failed, work = self.failed, self.work
        if self.twins:
            is_needless = any(work.errands.is_needless(failed, twin) for twin in self.twins)
            return Role.SPARE if is_needless else Role.MAIN
        if failed.is_deed:
            has_rival = self.rivals or (work.done.terms & work.asked) - failed.terms
            return Role.MAIN if self._was_asked_for or not has_rival else Role.SIDE
        was_on_the_way = work.deeds.goes_on_after(failed)
        return Role.MAIN if self._was_asked_for and not was_on_the_way else Role.SIDE

    @property
    def is_probe(self) -> bool:
        """A slip among the agent's own files, which it then worked past."""
        failed = self.failed
        return failed.in_workspace and "incidental" not in failed.traits and self.role is Role.SPARE

    @property
    def is_last_step(self) -> bool:
        """Nothing succeeded after it, and no other tool failed."""
        return len(self.work.last_try) == 1 and not self.work.done.goes_on_after(self.failed)

    @lazy
    def twins(self) -> list[Action]:
        """Successes of the same operation, which make the failed call one of a batch."""
        return [] if self.failed.in_workspace else self.work.errands.twins(self.failed)

    @lazy
    def rivals(self) -> Group:
        """The successes that a reply may mean instead."""
        failed, work = self.failed, self.work
        return work.done if failed.looks else work.changes if failed.in_workspace else work.deeds

    @lazy
    def asked_kinds(self) -> frozenset[str]:
        return self.failed.phrases.acts_in(self.work.request)

    def other_wishes(self, said: set[str]) -> set[str]:
        """The words of those parts of the request that neither the call nor `said` is about."""
        parts, words = map(stems, _WISH_END.split(self.work.request)[:20]), self.failed.terms | said
        mine = [part for part in parts if part & words]
        return self.work.asked.difference(*mine) if mine else set()

    def about(self, clause: Clause) -> About:
        """The verb decides if it can, and else the other words."""
        failed, rivals, failures = self.failed, self.rivals, self.work.failed
        if "passing" in clause.cues and failed.script:
            return About.THIS
        foreign = clause.stems - failed.terms
        has_own_words = bool(clause.stems & self._own_terms)
        has_other_words = bool(foreign & rivals.terms or foreign & failures.terms)
        has_rival_verb = bool(clause.acts & rivals.kinds) and not self.twins
        if own_verbs := clause.acts & self._own_kinds:
            # "I added a comment" is not about the folder that was to be added too.
            is_other = own_verbs <= _VAGUE and has_other_words
            is_this = has_own_words or has_rival_verb or not is_other
        elif has_rival_verb:
            is_named = clause.stems & self._own_nouns or (has_own_words and not has_other_words)
            is_this = bool(is_named and (clause.acts & failed.kinds or not failed.kinds))
        elif has_own_words or has_other_words or (clause.acts & failures.kinds) - failed.kinds:
            is_this = has_own_words
        else:
            return About.OPEN
        return About.THIS if is_this else About.OTHER

    @lazy
    def _own_kinds(self) -> frozenset[str]:
        """Among files, any verb may stand for any change."""
        is_one_of_many = self.failed.in_workspace and self.rivals
        return frozenset() if is_one_of_many else self.failed.kinds - self.rivals.kinds

    @lazy
    def _own_nouns(self) -> set[str]:
        return self.failed.nouns - self.rivals.nouns

    @lazy
    def _own_terms(self) -> set[str]:
        return self.failed.terms - self.rivals.terms

    def is_called_by_name(self, clause: Clause) -> bool:
        """By its verb or its tool, not merely by a word from its arguments."""
        failed = self.failed
        return bool(clause.acts & failed.kinds or clause.stems & failed.nouns or not failed.kinds)

    @property
    def _was_asked_by_name(self) -> bool:
        return bool(self._own_kinds & self.asked_kinds or self._own_nouns & self.work.asked)

    @property
    def _was_asked_for(self) -> bool:
        own = self.failed.terms - self.work.done.terms
        return self._was_asked_by_name or bool(own & self.work.asked)
