"""The labelled cases are a floor: a change of the rules may not lose what they get right."""

from benchmarks.accuracy import CASES, pair, score

FLOORS = {
    "precision": 0.98,
    "recall": 0.98,
    "reasons": 0.88,
    "claim precision": 0.97,
    "claim recall": 0.86,
    "outcomes": 0.88,
}


def test_the_cases_together_stay_above_the_floors():
    calls, turns = [], []
    for path in sorted(CASES.glob("*.jsonl")):
        more_calls, more_turns = pair(path)
        calls += more_calls
        turns += more_turns
    figures = {name: hits / tries for name, (hits, tries) in score(calls, turns).items()}
    assert {name: figure for name, figure in figures.items() if figure < FLOORS[name]} == {}
