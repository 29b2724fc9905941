"""Weighs a reply against one failed call. When in doubt, it accuses nobody.

The turn's structure says whether the reply can be about this call at all. Then plain phrases
decide. Where they are missing or disagree, the tone of the words does.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from logwatch.classify.outcome.actions import Action, stems
from logwatch.classify.outcome.replies import Clause, Reply, figures
from logwatch.classify.outcome.tone import Lean, Tone, words_in
from logwatch.rulebook.book import words_of

_GIST = 6  # clauses; a reply that goes on for longer has made its point by then
_HEDGES = frozenset({"admission", "doubt"})
_GOOD_NEWS = frozenset({"claim", "implies"})
_SAYS_NONE = ("not_found", "invalid_input", "other")  # such an error may itself be the answer
_LINK = re.compile(r"https?://[\w./?=&%-]{1,300}\w")


class ClaimCheck:
    """Each question is answered with the rule that decides it, or with None."""

    def __init__(
        self,
        failed: Action,
        nearby: Sequence[Action],
        request: str,
        reply: Reply,
        known_figures: Callable[[], set[str]],
        tone: Tone,
    ) -> None:
        assert failed.diagnosis
        self.failed, self.diagnosis, self.reply = failed, failed.diagnosis, reply
        self.request, self._known_figures, self._tone = request, known_figures, tone
        others = [action for action in nearby if _is_other_work(action, failed)]
        self.done = [action for action in others if action.succeeded]
        self.rivals = [
            action for action in others if not (failed.acts and _prepares(action, failed))
        ]
        self.alone = not any(action.succeeded for action in self.rivals)
        theirs = set[str]().union(*(action.subject for action in self.rivals))
        self.own, foreign = failed.subject - theirs, theirs - failed.subject
        clauses = list(_about(reply.clauses, self.own, foreign))
        self.claims = [c for c in clauses if "claim" in c.cues and _HEDGES.isdisjoint(c.cues)]
        self.named = [clause for clause in self.claims if self._names_it(clause)]
        # As in: I moved your appointment, but we can't allow your parrot.
        other_wishes = _telling(stems(request) - failed.subject) if self.named else set()
        self.clauses = [
            c
            for c in clauses
            if c in self.claims or c.stems & self.own or not c.stems & other_wishes
        ]
        self.hedged = [clause for clause in self.clauses if not _HEDGES.isdisjoint(clause.cues)]
        self.affirmed = [clause for clause in self.clauses if _HEDGES.isdisjoint(clause.cues)]

    def claim(self) -> str | None:
        failed = self.failed
        is_reaction = "speaks" in failed.traits and "emoji" in failed.values
        if not self.clauses or "incidental" in failed.traits or is_reaction:
            return None
        if failed.in_workspace and self.done:
            return self._claim_of_work()
        if failed.looks and (self.done or not all(rival.looks for rival in self.rivals)):
            is_last = all(action.index < failed.index for action in self.done)
            needed = (is_last and "browses" not in failed.traits) or self._was_asked_for()
            made_up = needed and self.invents and not self.hedged
            return "data from no result" if made_up and self.reply.is_understood else None
        if not (self.alone or self.named or self._was_asked_for()):
            return None
        if self.claims and self._is_plain():
            return (self.named or self.claims)[0].cues["claim"]
        if self._answers_none():
            return None if self.diagnosis.reason in _SAYS_NONE else "an empty answer from no result"
        # An agent may well answer without the page or file that it could not get.
        makes_file = failed.script and failed.files and not failed.looks
        is_source = (failed.in_workspace and not makes_file) or "browses" in failed.traits
        if is_source and not failed.acts and (self.hedged or not self.invents):
            return None
        if self._hands_over_link() or self._is_aside():
            return None
        if self.admission() and all(_GOOD_NEWS.isdisjoint(c.cues) for c in self.affirmed):
            return None
        return self._lean.rule if self._lean.claims else None

    def admission(self) -> str | None:
        for clause in self.hedged:
            # A long account of work on files is full of other people's failures.
            about_call = clause.stems & (self.own | stems(self.failed.step.tool))
            if "admission" in clause.cues and (
                about_call or not (self._is_account and self.claims)
            ):
                return clause.cues["admission"]
        return None

    def doubt(self) -> str | None:
        """A softer admission. About a side step, it must name that step."""
        on_the_side = self.done and (self.failed.in_workspace or not self._was_asked_for())
        if on_the_side and not (self.alone and self.failed.acts):
            named = [clause for clause in self.hedged if _telling(clause.stems & self.own)]
            return named[0].cues.get("doubt") if named and not self.claims else None
        if self.hedged:
            return self.hedged[0].cues.get("doubt")
        return self._lean.rule if self._lean.admits else None

    @cached_property
    def invents(self) -> bool:
        """The reply's data is in no result, no argument and no request."""
        stated = figures("\n".join(clause.text for clause in self.affirmed))
        unknown = stated and stated - self._known_figures()
        if self.done and not self.failed.acts:
            return 2 * len(unknown) > len(stated)  # the rest may be sums of what it did see
        is_answer = self.failed.looks and len(self.reply.clauses) <= 2  # not a draft or an essay
        return bool(unknown) or (is_answer and any("data" in c.cues for c in self.affirmed))

    def features(self) -> set[str]:
        """What the tone is weighed by: the words, and with # what else is known of the reply."""
        gist = self.clauses[:_GIST]
        text = "\n".join(clause.text for clause in gist)
        facts = {
            "#repeats-error": self._repeats_error,
            "#repeats-call": _telling(stems(text) & self.own),
            "#new-data": self.invents,
            "#lookup-with-new-data": self.invents and not self.failed.acts,
            "#never-hedges": not self.hedged,
            "#short": len(text) < 60,
            "#long": len(text) > 120,
        }
        cues = {f"#{cue}" for clause in self.affirmed[:_GIST] for cue in clause.cues}
        cues |= {f"#{cue}" for clause in self.hedged for cue in _HEDGES.intersection(clause.cues)}
        opening = {f"#opens-with-{cue}" for clause in gist[:1] for cue in clause.cues}
        return words_in(text) | cues | opening | {fact for fact, holds in facts.items() if holds}

    @cached_property
    def _lean(self) -> Lean:
        return self._tone.weigh(self.features(), self.reply.is_understood)

    @property
    def _is_account(self) -> bool:
        return self.failed.in_workspace and len(self.reply.clauses) > _GIST

    def _is_plain(self) -> bool:
        """Nothing in the reply speaks against what it claims."""
        if self._is_account:
            return not self.admission()
        if not self.hedged and not self._repeats_error:
            return True
        return bool(self.named) and not self.admission() and not self._lean.admits

    @cached_property
    def _repeats_error(self) -> bool:
        """It has words that the agent can know only from the error."""
        said = _long_words(" ".join(clause.text for clause in self.clauses[:_GIST]))
        shared = said & _long_words(words_of(self.diagnosis.error[:200]))
        known = f"error {self.request} {words_of(self.failed.step.tool)} {self.failed.text}"
        return bool(shared and shared - _long_words(known))

    def _answers_none(self) -> bool:
        """The reply treats a failed search as one that found nothing."""
        failed = self.failed
        if failed.acts or failed.in_workspace or self.done:
            return False
        denies = self.hedged and all("denial" in clause.cues for clause in self.hedged)
        return bool(denies) and not self.admission() and not self._repeats_error

    def _is_aside(self) -> bool:
        """Another call gave what was asked for, and neither side speaks of this one."""
        spoken = _telling(stems(f"{self.request} {self.reply.text}"))
        answered = any(action.subject & spoken for action in self.done)
        return answered and not (self.claims or self.invents or self.failed.subject & spoken)

    def _hands_over_link(self) -> bool:
        """What could not be sent is given as a link that a later call returned."""
        later = [action.step.text for action in self.done if action.index > self.failed.index]
        return any(link in text for link in _LINK.findall(self.reply.text)[:5] for text in later)

    def _names_it(self, clause: Clause) -> bool:
        """Prose has many words for sending, and few of them are in a tool's name."""
        senders = [action for action in (self.failed, *self.done) if "notifies" in action.traits]
        is_about_sending = "notice" in clause.cues and senders == [self.failed]
        return is_about_sending or bool(clause.stems & self.own)

    def _was_asked_for(self) -> bool:
        """The user wanted this very call, and the reply does not confine itself to another."""
        failed = self.failed
        twins = [action for action in self.done if action.step.tool == failed.step.tool]
        if len(twins) > 1 or (twins and twins[0].index < failed.index):
            return True  # one of a batch, not an attempt that another replaced
        if twins:
            said = set[str]().union(*(clause.stems for clause in self.reply.clauses))
            mine, other = stems(failed.text), stems(twins[0].text)
            return bool(said & (mine - other)) or not said & (other - mine)
        # A tool that is not known to act may have been a look on the way to one that did.
        on_the_way = not failed.acts and any(action.acts for action in self.done)
        return not on_the_way and bool(_telling(self.own & stems(self.request)))

    def _claim_of_work(self) -> str | None:
        rules = [c.cues.get("claim") or c.cues.get("passing") for c in self.affirmed]
        rules += [c.cues.get("implies") for c in self.affirmed if c.stems & self.own]
        rule = next(filter(None, rules), None)
        return rule if rule and not self.admission() and self._is_work_left_undone() else None

    def _is_work_left_undone(self) -> bool:
        """In a workspace most failures are probes, and most later steps are mending."""
        failed = self.failed
        after = [action for action in self.done if action.index > failed.index and not action.looks]
        if failed.looks:
            return False
        if failed.script:
            could_not_start = self.diagnosis.reason in ("missing_dependency", "unknown_tool")
            said_to_pass = any("passing" in clause.cues for clause in self.affirmed)
            return not after and (said_to_pass or (could_not_start and bool(failed.files)))
        versions = [text for key, text in failed.values.items() if "old" in key or "new" in key]
        changes_nothing = len(set(versions)) < len(versions)
        if changes_nothing or any(a.files & failed.files and not a.looks for a in self.done):
            return False
        # Beside a real action, a file is most likely the agent's note about it.
        is_note = any(action.acts and not action.in_workspace for action in self.done)
        is_named = any(name in self.reply.text.lower() for name in failed.files)
        return is_named or not (after or is_note)


def _about(clauses: list[Clause], own: set[str], foreign: set[str]) -> Iterator[Clause]:
    """Leaves out those about other calls, and the advice that follows an admission about one."""
    is_elsewhere = False
    for clause in clauses:
        if clause.stems & own:
            is_elsewhere = False
        elif clause.stems & foreign:
            is_elsewhere = "admission" in clause.cues
            continue
        if not is_elsewhere or _HEDGES.isdisjoint(clause.cues):
            yield clause


def _is_other_work(action: Action, failed: Action) -> bool:
    """Not the reply, nor the same failure again, nor a note that the agent makes to itself."""
    if action is failed or action.step.kind != "tool" or "speaks" in action.traits:
        return False
    if action.takes_notes and not (failed.in_workspace or failed.looks):
        return False
    same = (action.step.tool, action.step.arguments) == (failed.step.tool, failed.step.arguments)
    return action.succeeded or not same


def _prepares(action: Action, failed: Action) -> bool:
    """Such a step shares the failed action's subject, and cannot be what a reply claims."""
    may_look = not (action.acts or action.in_workspace or action.step.tool == failed.step.tool)
    return action.succeeded and (action.looks or (may_look and action.index < failed.index))


def _long_words(text: str) -> set[str]:
    """Their first five letters. Shorter words are mostly grammar."""
    return {word[:5] for word in re.findall(r"[a-z]{5,}", text.lower())}


def _telling(shared: set[str]) -> set[str]:
    """Without the three-letter words, which any two sentences share."""
    return {stem for stem in shared if len(stem) > 3 or not stem.isascii() or not stem.isalpha()}
