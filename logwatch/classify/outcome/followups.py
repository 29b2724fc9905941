"""Follows a failure beyond its turn: to a later retry, or to a later claim that it worked.

All that is left of the failure by then is its redacted excerpts, so only plain cases count.
"""

from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet

from logwatch.classify.facts import digest, signature
from logwatch.classify.memory import OpenFailure
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.errands import targets
from logwatch.classify.outcome.readings import GIST, Evidence
from logwatch.classify.outcome.replies import Clause, Phrasebook, Reply
from logwatch.classify.words import stems
from logwatch.model import Call, Verdict
from logwatch.rulebook.book import words_of

_MAX_WORDS = 24
_SLIPS = ("not_found", "invalid_input", "edit_mismatch")


def open_failure(
    failed: Action, call: Call, verdict: Verdict, role: Callable[[str], str]
) -> OpenFailure | None:
    """What to remember of an action that a user may still be waiting for."""
    if verdict.outcome == "recovered" or failed.step.kind not in ("tool", "unanswered"):
        return None
    if failed.is_note or not failed.is_deed or "speaks" in failed.traits:
        return None
    # Only words that the redacted excerpt holds too.
    words = failed.terms & stems(f"{words_of(call.stream.tool)} {verdict.arguments}")
    return OpenFailure(
        call.ref,
        call.stream.tool,
        verdict.signature,
        _targets(failed, role),
        tuple(sorted(failed.kinds)),
        tuple(sorted(words))[:_MAX_WORDS],
        failed.is_mendable,
        is_claimed=verdict.outcome == "claimed_success",
    )


def is_retried_by(failure: OpenFailure, later: Action, role: Callable[[str], str]) -> bool:
    """The same call, or much the same words for the same person and thing."""
    if signature(later.step) == failure.signature:
        return True
    if not failure.is_recent or later.looks or tuple(sorted(later.kinds)) != failure.kinds:
        return False
    words = set(failure.words) - later.nouns
    lost = words - later.terms
    has_same_targets = failure.targets == _targets(later, role)
    if failure.is_mendable:  # the user may just have put right what was wrong with it
        is_for_the_same = bool(failure.targets and has_same_targets)
        return is_for_the_same or (failure.turns == 0 and 2 * len(lost) <= len(words))
    # It may be reworded, but another number makes it another job.
    return has_same_targets and 4 * len(lost) <= len(words) and all(map(str.isalpha, lost))


def later_claim(
    failure: OpenFailure, text: str, request: str, phrases: Phrasebook
) -> Evidence | None:
    """For a reply in a turn that made no call."""
    if phrases.acts_in(request) and phrases.is_request(request):
        return None  # the reply is about that new order
    what, reply = "a later reply claims it", phrases.read(text)
    if clause := _named_claim(reply, set(failure.kinds), set(failure.words)):
        return Evidence(what, clause)
    if failure.turns == 0 and (clause := _bare_claim(reply)):
        return Evidence(what, clause, strong="?" in request)  # else it may be a mere goodbye
    return None


def parents_claim(call: Call, verdict: Verdict, text: str, phrases: Phrasebook) -> Evidence | None:
    """For what an agent tells the user once its subagent, whose failure this is, has ended."""
    if verdict.outcome == "recovered" or verdict.made_good_at:
        return None
    # Unless it acted, the failure must have stopped the subagent, or have been worth its mention.
    if not verdict.acted and (verdict.outcome == "unmentioned" or verdict.reason in _SLIPS):
        return None
    job, reply = f"{words_of(call.stream.tool)} {verdict.request}", phrases.read(text)
    clause = _named_claim(reply, phrases.acts_in(job), stems(f"{job} {verdict.arguments}"))
    clause = clause or _bare_claim(reply)
    return Evidence("the parent agent claims it", clause) if clause else None


def _plain_claims(reply: Reply) -> Iterable[Clause]:
    gist = reply.clauses[:GIST]
    is_hedged = any(c.is_hedged for c in gist) or any("admission" in c.cues for c in reply.clauses)
    return [] if is_hedged else [clause for clause in gist if clause.claims]


def _named_claim(reply: Reply, kinds: AbstractSet[str], words: set[str]) -> Clause | None:
    """By its verb, or else by its words if it has no verb of another kind."""
    for clause in _plain_claims(reply):
        if clause.acts & kinds or (clause.stems & words and not (clause.acts and kinds)):
            return clause
    return None


def _bare_claim(reply: Reply) -> Clause | None:
    """As in "Yes, all sorted", where the reply does not go on to say that something else is."""
    claims = list(_plain_claims(reply))
    return claims[0] if claims and all(len(c.stems) < 2 and not c.acts for c in claims) else None


def _targets(action: Action, role: Callable[[str], str]) -> int:
    return digest(repr(found)) if (found := sorted(targets(action, role))) else 0
