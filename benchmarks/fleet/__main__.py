"""Write a simulated fleet, and its incidents as OUT/truth.json. Score with benchmarks.alerts."""

import argparse
from pathlib import Path

from benchmarks.fleet import write_fleet

parser = argparse.ArgumentParser(prog="python -m benchmarks.fleet", description=__doc__)
parser.add_argument("out", type=Path)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--days", type=int, default=28)
parser.add_argument("--agents", type=int, default=12)
parser.add_argument("--assistants", type=int, default=12)
args = parser.parse_args()
write_fleet(args.out, args.seed, args.days, args.agents, args.assistants)
