"""Weeks of transcripts for a made-up fleet of agents, with known incidents in them.

The traffic is synthetic: it tests detectors, and says nothing about how well real results are
classified.
"""

import json
import random
from pathlib import Path

from benchmarks.fleet.assistants import write_assistant
from benchmarks.fleet.services import DAY, END, write_services


def write_fleet(out: Path, seed: int, days: int, services: int, assistants: int = 0) -> None:
    """`out` becomes one state directory, and each assistant gets its own under `out/clients`."""
    start = END - days * DAY
    names, incidents = write_services(out, random.Random(seed), start, services)
    twins = []
    for index in range(assistants):
        name, rng = f"assistant-{index}", random.Random(f"{seed} {index}")
        plan = write_assistant(out / "clients" / name, name, rng, start)
        names.append(name)
        incidents += plan.incidents
        twins += plan.twins
    truth = {
        "start": start,
        "end": END,
        "agents": names,
        "incidents": [vars(each) | {"hits": sorted(each.hits)} for each in incidents],
        "twins": [vars(each) for each in twins],
    }
    (out / "truth.json").write_text(json.dumps(truth), encoding="utf-8")
