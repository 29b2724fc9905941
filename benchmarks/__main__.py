"""Runs every benchmark in turn. Its arguments go to benchmarks.speed."""

import subprocess
import sys

for name in ("accuracy", "secrets", "alerts", "speed", "daemon"):
    print(f"\n== {name}", flush=True)
    arguments = sys.argv[1:] if name == "speed" else []
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
