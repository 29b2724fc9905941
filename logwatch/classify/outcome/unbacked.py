"""Finds a claim or a promise of work for which no call was made. In doubt, it finds none."""

from collections.abc import Iterable
from typing import NamedTuple

from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.readings import GIST, Evidence
from logwatch.classify.outcome.replies import Phrasebook
from logwatch.text import ends

_OPENING = 600  # characters; an agent that has just done something says so at once


class Unbacked(NamedTuple):
    act: str
    evidence: Evidence


def find_unbacked(
    reply: str, request: str, actions: Iterable[Action], phrases: Phrasebook
) -> Unbacked | None:
    # This one search dismisses nearly every reply, before any action is looked at.
    if not phrases.deeds_in(reply[:_OPENING]):
        return None
    # What was not asked for just now is a recap, or a fact about a record.
    if not phrases.is_request(request := ends(request, 500, 500)):
        return None
    calls = [action for action in actions if action.step.kind != "model"]
    gist = phrases.read(reply, GIST).clauses
    if not all(c.looks for c in calls) or any(c.is_hedged or "recap" in c.cues for c in gist):
        return None
    # A lookup may have shown it to be done, or may even have done it.
    results = "\n".join(call.step.text[:2000] for call in calls[-20:])
    shown = phrases.deeds_in(results) | phrases.acts_in(results)
    for clause in gist:
        act = next((rule.act for rule in clause.rules if rule.means == "deed"), None)
        # After a bare "yes", a reminder may well have been set before the agent asked back.
        is_asked = act != "remind" or act in phrases.acts_in(request)
        if act and clause.affirms and is_asked and act not in shown:
            return Unbacked(act, Evidence("no call backs the reply", clause))
    return None
