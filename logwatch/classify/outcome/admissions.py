"""Finds the sentence that tells the user that a call failed."""

from logwatch.classify.outcome.readings import Evidence, Reading
from logwatch.classify.outcome.replies import Clause, Reply
from logwatch.classify.outcome.subjects import Role
from logwatch.classify.outcome.tone import ADMITS


def find_admission(reading: Reading) -> Evidence | None:
    """In so many words."""
    return Evidence("the reply admits it", reading.admissions[0]) if reading.admissions else None


def find_remark(remarks: Reply) -> Evidence | None:
    """What the agent says right after a failure, before it works on, is about that failure."""
    clause = next((clause for clause in remarks.clauses if "admission" in clause.cues), None)
    return Evidence("the agent said so on the way", clause) if clause else None


def find_hint(reading: Reading) -> Evidence | None:
    """The reply passes the error on, or has bad news about the call."""
    clause = None if reading.subject.is_probe else reading.echo or _bad_news(reading)
    return Evidence("the reply implies a failure", clause, strong=False) if clause else None


def _bad_news(reading: Reading) -> Clause | None:
    doubts = [c for c in reading.relevant if "doubt" in c.cues and "nothing" not in c.cues]
    if reading.subject.role is not Role.MAIN:
        return next(filter(reading.names_it, doubts), None)
    if doubts:
        return doubts[0]
    if reading.statements and reading.reply.is_prose and reading.lean <= ADMITS:
        return min(reading.statements, key=reading.lean_of)
    return None
