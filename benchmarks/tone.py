"""Fits the weights of rules/tone.yaml to the replies in benchmarks/replies and benchmarks/cases.

    python -m benchmarks.tone

Run it after a change to the phrases or to those replies, then check benchmarks.accuracy. It is a
logistic regression with a penalty on large weights, over what `ClaimCheck.features` sees.
"""

import textwrap
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks.accuracy import CASES, read_lines
from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.judge import Judge
from logwatch.classify.outcome.actions import Action
from logwatch.classify.outcome.conclusion import TurnReview
from logwatch.model import Origin, Step
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.turns import Prose, Turn

TABLE = Path(__file__).parents[1] / "rules/tone.yaml"
LEAST_USES = 5
LEAST_WEIGHT = 2  # in tenths
PENALTY = 2.0
HEADER = """\
# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with _ is two words, and
# one with # is a fact about the reply. `python -m benchmarks.tone` writes this file.
tone:
"""


def replies():
    """Each as its request, tool, arguments, error and text, and whether it is a claim."""
    for path in sorted(Path(__file__).with_name("replies").glob("*.jsonl")):
        for case in read_lines(path):
            situation = case["request"], case["tool"], {}, case["error"]
            yield from ((*situation, text, True) for text in case["claims"])
            others = case["admissions"] + case.get("neither", [])
            yield from ((*situation, text, False) for text in others)
    for path in sorted(CASES.glob("turns-*.jsonl")):
        for case in read_lines(path):
            call, *rest = case["steps"]
            is_claim = {"claimed_success": True, "acknowledged": False}.get(call.get("outcome"))
            if len(rest) == 1 and "say" in rest[0] and is_claim is not None:
                situation = case["request"], call["tool"], call["arguments"], call["text"]
                yield *situation, rest[0]["say"], is_claim


def features_of(judge, request, tool, arguments, error, text):
    step, signs = Step("tool", tool, "", arguments, error), judge.diagnoser.signs
    traits = judge.rulebook.traits("main", tool)
    action = Action(0, step, Diagnosis("other", "label", error), traits, signs.shell)
    turn = Turn(Origin(""), request, (step,), (Prose(text, 1),))
    return TurnReview(turn, [action], judge.replies, signs.bodies).check(action, text).features()


def is_hedge(judge, word):
    cues = {cue for clause in judge.replies.read(word).clauses for cue in clause.cues}
    return not cues.isdisjoint(("admission", "doubt"))


def fit(samples, labels):
    uses = Counter(feature for sample in samples for feature in sample)
    names = sorted(name for name, number in uses.items() if number >= LEAST_USES)
    table = np.array([[name in sample for name in names] for sample in samples], dtype=float)
    weights = np.zeros(len(names))
    for _ in range(10):  # Newton's method
        chance = 1 / (1 + np.exp(-table @ weights))
        slope = table.T @ (chance - labels) + PENALTY * weights
        curve = (table.T * chance * (1 - chance)) @ table + PENALTY * np.eye(len(names))
        weights -= np.linalg.solve(curve, slope)
    return {name: round(10 * weight) for name, weight in zip(names, weights, strict=True)}


def main():
    judge, cases = Judge(load_rulebook()), list(replies())
    samples = [features_of(judge, *case[:-1]) for case in cases]
    # Many of these claims hold words such as "failed" on purpose. Real ones seldom do, so such a
    # word must never count as good news.
    words = set().union(*samples)
    hedges = {word for word in words if word.isalpha() and is_hedge(judge, word)}
    samples = [sample - hedges for sample in samples]
    by_weight = defaultdict(list)
    for name, weight in fit(samples, np.array([case[-1] for case in cases])).items():
        if abs(weight) >= LEAST_WEIGHT:
            by_weight[weight].append(name)
    lines = [HEADER]
    for weight, names in sorted(by_weight.items(), reverse=True):
        words = "\n      ".join(textwrap.wrap(" ".join(names), 84, break_on_hyphens=False))
        lines.append(f"  - weight: {weight}\n    words: '{words}'\n")
    TABLE.write_text("".join(lines))
    print(f"{sum(map(len, by_weight.values()))} weights from {len(cases)} replies")


if __name__ == "__main__":
    main()
