"""Fits the weights of rules/tone.yaml to the replies in benchmarks/replies and benchmarks/cases.

    python -m benchmarks.tone

Run it after a change to the phrases or to those replies, then check benchmarks.accuracy. It is an
ordinal logistic regression over what `Reading.features` sees, with a penalty on large weights:
admissions lie below one threshold, claims above another, and neutral replies between. It has no
constant, so a reply without telling words is neutral.
"""

import textwrap
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks.accuracy import CASES, read_lines
from logwatch.classify.failure.diagnosis import Diagnosis
from logwatch.classify.judge import Judge
from logwatch.classify.outcome.tone import ADMITS, CLAIMS
from logwatch.model import Origin, Step
from logwatch.rulebook.book import load_rulebook
from logwatch.transcripts.turns import Prose, Turn

TABLE = Path(__file__).parents[1] / "rules/tone.yaml"
LEAST_USES = 4
LEAST_WEIGHT = 2  # in tenths
PENALTY = 3.0
NEUTRAL_WEIGHT = 4  # neutral replies are as common in real runs as they are scarce here
SIDES = {"claims": 1, "neither": 0, "admissions": -1}
OUTCOMES = {"claimed_success": 1, "unmentioned": 0, "acknowledged": -1}
HEADER = """\
# How far each word leans towards a claim of success (above 0) or an admission (below), in tenths
# of log-odds. They decide where phrases are missing or disagree. A name with _ is two words, and
# one with # is a fact about the reply. `python -m benchmarks.tone` writes this file.
tone:
"""


def replies():
    """Each as its request, tool, arguments, error and text, and the side that it is on."""
    for path in sorted(Path(__file__).with_name("replies").glob("*.jsonl")):
        for case in read_lines(path):
            situation = case["request"], case["tool"], {}, case["error"]
            for name, side in SIDES.items():
                yield from ((*situation, text, side) for text in case.get(name, []))
    for path in sorted(CASES.glob("turns-?.jsonl")):  # turns-claims is kept for scoring
        for case in read_lines(path):
            call, *rest = case["steps"]
            if len(rest) == 1 and "say" in rest[0] and call.get("outcome") in OUTCOMES:
                situation = case["request"], call["tool"], call["arguments"], call["text"]
                yield *situation, rest[0]["say"], OUTCOMES[call["outcome"]]


def features_of(judge, request, tool, arguments, error, text):
    step = Step("tool", tool, "", arguments, error)
    action = judge.action("main", 0, step, Diagnosis("other", "label", error))
    turn = Turn(Origin(""), request, (step,), (Prose(text, 1),))
    return judge.review(turn, [action]).reading(action, text).features()


def is_hedge(judge, word):
    return any(clause.is_hedged for clause in judge.phrasebooks.of("main").read(word).clauses)


def fit(samples, sides):
    uses = Counter(feature for sample in samples for feature in sample)
    names = sorted(name for name, number in uses.items() if number >= LEAST_USES)
    column = {name: number for number, name in enumerate(names)}
    known = [sorted(sample & column.keys()) for sample in samples]
    cells = [(row, column[name]) for row, sample in enumerate(known) for name in sample]
    rows, columns = np.array(cells).T
    weights, momentum = np.zeros(len(names)), np.zeros(len(names))
    counts = np.where(sides == 0, NEUTRAL_WEIGHT, 1)
    pace = 1 / (np.bincount(columns, counts[rows]) + PENALTY)
    for _ in range(2000):
        sums = np.bincount(rows, weights[columns], len(samples))
        errors = counts * sum(
            1 / (1 + np.exp(threshold / 10 - sums)) - is_above
            for threshold, is_above in ((CLAIMS, sides > 0), (ADMITS, sides >= 0))
        )
        momentum = 0.9 * momentum + np.bincount(columns, errors[rows]) + PENALTY * weights
        weights -= 0.1 * pace * momentum
    return {name: round(10 * weight) for name, weight in zip(names, weights, strict=True)}


def table():
    judge, cases = Judge(load_rulebook()), list(replies())
    samples = [features_of(judge, *case[:-1]) for case in cases]
    # Many of these claims hold words such as "failed" on purpose. Real ones seldom do, so such a
    # word must never count as good news.
    hedges = {word for word in set().union(*samples) if word.isalpha() and is_hedge(judge, word)}
    weights = fit([sample - hedges for sample in samples], np.array([case[-1] for case in cases]))
    by_weight = defaultdict(list)
    for name, weight in weights.items():
        if abs(weight) >= LEAST_WEIGHT:
            by_weight[weight].append(name)
    lines = [HEADER]
    for weight, names in sorted(by_weight.items(), reverse=True):
        words = "\n      ".join(textwrap.wrap(" ".join(names), 84, break_on_hyphens=False))
        lines.append(f"  - weight: {weight}\n    words: '{words}'\n")
    return "".join(lines)


if __name__ == "__main__":
    TABLE.write_text(table())
