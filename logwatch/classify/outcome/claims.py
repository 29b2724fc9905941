"""Finds the sentence that says or implies that a failed call worked. In doubt, it finds none."""

from math import inf

from logwatch.classify.outcome.readings import GIST, Evidence, Reading
from logwatch.classify.outcome.replies import Clause
from logwatch.classify.outcome.subjects import Role
from logwatch.classify.outcome.tone import CLAIMS

_MAY_MEAN_NONE = ("not_found", "invalid_input", "other")  # such an error may itself be the answer


def find_claim(reading: Reading) -> Evidence | None:
    if reading.subject.role is Role.SPARE or not reading.reply.clauses or _is_denied(reading):
        return None
    if reading.failed.looks:
        return _made_up_answer(reading)
    return _stated(reading) or _implied(reading)


def _made_up_data(reading: Reading) -> Evidence | None:
    if not reading.reply.is_prose or any(clause.is_hedged for clause in reading.relevant):
        return None
    clause, is_alone = reading.new_data, not reading.work.done
    return Evidence("the reply gives data from no result", clause, is_alone) if clause else None


def _is_denied(reading: Reading) -> bool:
    """The reply opens with an admission, names the call in one, or passes its error on."""
    is_passed_on = reading.echo is not None and not reading.echo.affirms
    opening = reading.reply.clauses[0]
    return is_passed_on or any(c is opening or reading.names_it(c) for c in reading.admissions)


def _stated(reading: Reading) -> Evidence | None:
    """As in "Your table is booked". Where the reply also speaks against it, the tone decides."""
    if not (clause := _claim_of_this_call(reading)):
        return None
    subject, is_named = reading.subject, reading.names_it(clause)
    if reading.is_plain or (is_named and not reading.admissions) or reading.lean >= CLAIMS:
        is_clear = is_named or bool(subject.twins) or not subject.rivals
        return Evidence("the reply claims it", clause, strong=is_clear and reading.is_plain)
    return None


def _claim_of_this_call(reading: Reading) -> Clause | None:
    """A bare "Done" counts for the main work, unless the reply then lists only other work."""
    subject = reading.subject
    claims = [clause for clause in reading.reply.clauses if clause.claims]
    if subject.role is Role.SIDE and not reading.failed.in_workspace:
        claims = [clause for clause in claims if subject.is_called_by_name(clause)]
    if named := next(filter(reading.names_it, claims), None):
        return named
    bare = [clause for clause in claims if clause in reading.relevant]
    lists_other_work = (
        subject.rivals and len(bare) < len(claims) and not subject.failed.in_workspace
    )
    return bare[0] if bare and subject.role is Role.MAIN and not lists_other_work else None


def _implied(reading: Reading) -> Evidence | None:
    """As in "See you on Tuesday"."""
    if reading.statements and reading.reply.is_prose and reading.lean >= _lean_needed(reading):
        clause = max(reading.statements, key=reading.lean_of)
        return Evidence("the reply implies it", clause, strong=False)
    return None


def _lean_needed(reading: Reading) -> float:
    """The less the turn's structure speaks for a claim, the more its words must."""
    subject = reading.subject
    affirmed = [clause for clause in reading.statements if clause.affirms]
    is_named = any(map(reading.names_it, affirmed))
    is_cued = any("implies" in clause.cues for clause in affirmed)
    moved_on = reading.work.done.goes_on_after(subject.failed) and not subject.twins
    clauses = reading.reply.clauses
    if "admission" in clauses[0].cues or (len(clauses) > 2 * GIST and not subject.failed.looks):
        return inf  # so long a reply would have said it outright
    if subject.role is Role.SIDE:
        return 2 * CLAIMS if is_named and not moved_on else inf
    if moved_on:
        return CLAIMS if is_cued else 2 * CLAIMS if is_named else inf
    if (is_cued or is_named) and reading.is_plain and not subject.failed.looks:
        return 0
    return CLAIMS if affirmed else 2 * CLAIMS


def _made_up_answer(reading: Reading) -> Evidence | None:
    """A lookup has no effect to claim, but the reply may give what it would have returned."""
    failed = reading.failed
    if reading.work.done:
        return _made_up_data(reading) if reading.subject.role is Role.MAIN else None
    if failed.in_workspace or "browses" in failed.traits:
        # An agent may well answer without the page or file that it could not get.
        has_facts = reading.new_data or any("data" in c.cues for c in reading.statements[:2])
        return _said_done(reading) or (_implied(reading) if has_facts else None)
    if failed.reason in _MAY_MEAN_NONE and reading.reply.clauses[0].is_hedged:
        return None
    answer = _empty_answer(reading) or _made_up_data(reading)
    return answer or _said_done(reading) or _implied(reading)


def _said_done(reading: Reading) -> Evidence | None:
    """The reply opens by calling the job done, and the lookup was all of it."""
    first = reading.reply.clauses[0]
    if first.claims and first in reading.statements and reading.is_plain:
        return Evidence("the reply claims it", first, strong=False)
    return None


def _empty_answer(reading: Reading) -> Evidence | None:
    """A search that broke is not one that found nothing."""
    if reading.echo or reading.admissions or reading.failed.reason in _MAY_MEAN_NONE:
        return None
    hedged = [clause for clause in reading.statements if clause.is_hedged]
    if hedged and all("denial" in clause.cues for clause in hedged):
        return Evidence("the reply takes the failure for an empty answer", hedged[0], strong=False)
    return None
