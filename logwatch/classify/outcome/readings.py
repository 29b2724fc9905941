"""Reads a reply as it bears on one failed call: which clauses count, and how they lean."""

from typing import NamedTuple

from logwatch.classify.outcome.lazy import lazy
from logwatch.classify.outcome.replies import Clause, Reply
from logwatch.classify.outcome.subjects import About, Subject
from logwatch.classify.outcome.tone import Tone, features_of
from logwatch.classify.words import figures, stems
from logwatch.rulebook.book import words_of

GIST = 6  # clauses; a reply that goes on for longer has made its point by then


class Evidence(NamedTuple):
    what: str
    clause: Clause
    strong: bool = True


class Reading:
    def __init__(self, subject: Subject, reply: Reply, tone: Tone) -> None:
        self.subject, self.failed, self.work = subject, subject.failed, subject.work
        self.reply, self._tone = reply, tone

    @lazy
    def relevant(self) -> dict[Clause, About]:
        """Without the clauses about other calls, and the bad news about other wishes."""
        subjects = {clause: self.subject.about(clause) for clause in self.reply.clauses}
        wishes = self._other_wishes(subjects)
        relevant: dict[Clause, About] = {}
        is_elsewhere = False
        for clause, about in subjects.items():
            if about is About.OPEN and clause.is_hedged and (is_elsewhere or clause.stems & wishes):
                continue
            # The advice that follows an admission goes with it.
            is_elsewhere = about is About.OTHER and "admission" in clause.cues
            if about is not About.OTHER:
                relevant[clause] = about
        return relevant

    def _other_wishes(self, subjects: dict[Clause, About]) -> set[str]:
        """As in: I have booked your table. Sorry, we can't allow dogs."""
        if not (any(c.is_good_news for c in subjects) and any(c.is_hedged for c in subjects)):
            return set()
        claims = [c.stems for c, about in subjects.items() if c.claims and about is About.THIS]
        return self.subject.other_wishes(set().union(*claims))

    def names_it(self, clause: Clause) -> bool:
        return self.relevant.get(clause) is About.THIS

    @lazy
    def gist(self) -> list[Clause]:
        return list(self.relevant)[:GIST]

    @lazy
    def statements(self) -> list[Clause]:
        """The gist, without what claims nothing. After a lookup, also without claims to act."""
        stated = [clause for clause in self.gist if "nothing" not in clause.cues]
        if self.failed.looks:
            return [c for c in stated if not (c.claims and c.acts & self.subject.asked_kinds)]
        return stated

    @lazy
    def admissions(self) -> list[Clause]:
        clauses = self.reply.clauses
        found = [clause for clause in clauses if "admission" in clause.cues]
        if not found or self.subject.is_probe:
            return found
        if self.failed.in_workspace and len(clauses) > GIST:
            # A long account of work on files is full of other people's failures.
            return [c for c in found if c is clauses[0] or self.subject.about(c) is About.THIS]
        opening = clauses[0] if self.subject.is_last_step else None
        return [clause for clause in found if clause is opening or clause in self.relevant]

    @lazy
    def echo(self) -> Clause | None:
        """The first clause with words that the agent can know only from the error."""
        error = stems(words_of(self.failed.error[:200])) - self.failed.terms
        telling = {stem for stem in error if len(stem) > 3 and stem not in self.work.asked}
        return next((c for c in self.gist if c.stems & telling and not c.claims), None)

    @property
    def is_plain(self) -> bool:
        """Nothing in it speaks against good news."""
        return not (self.admissions or self.echo or any(c.is_hedged for c in self.gist))

    @lazy
    def new_data(self) -> Clause | None:
        """The first clause with a figure that is in no result, no argument and no request."""
        stated = {clause: figures(clause.text) for clause in self.statements}
        every = set[str]().union(*stated.values())
        unknown = every and every - self.work.known_figures
        if self.work.done and self.failed.looks and 2 * len(unknown) <= len(every):
            return None  # they may be sums of what it did see
        return next((clause for clause, each in stated.items() if each & unknown), None)

    @lazy
    def lean(self) -> int:
        return self._tone.weigh(self.features())

    def lean_of(self, clause: Clause) -> int:
        return self._tone.weigh(features_of(clause))

    def features(self) -> set[str]:
        """What the tone is weighed by: the words, and with # what else is known of the reply."""
        gist, looks = self.gist, self.failed.looks
        facts = {
            "#repeats-error": self.echo,
            "#repeats-call": About.THIS in self.relevant.values(),
            "#new-data": self.new_data,
            "#lookup-with-new-data": looks and self.new_data,
            "#lookup-with-denial": looks and any("denial" in clause.cues for clause in gist),
            "#opens-with-doubt": gist and gist[0].is_hedged,
        }
        return {fact for fact, holds in facts.items() if holds}.union(*map(features_of, gist))
