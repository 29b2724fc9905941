"""Scores `logwatch replay` on simulated fleets whose incidents are known.

    python -m benchmarks.alerts [--seeds 101 108] [--disguise]

An "opened" alert is one interruption of a person. A "joined" alert can catch an incident,
but is neither a repeat nor a false alert.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fleet import write_fleet

GRACE = 3600  # seconds after an incident's end in which an alert still belongs to it
ALERT_KINDS = {"errors_vanished": {"zero_errors"}, "stopped": {"silence"}}
FAILURE_ALERTS = {"spike", "phantom", "loop"}
# An incident with fewer hits is too faint to require: neither a miss nor a false alert.
LEAST_HITS = {"errors_vanished": 30, "stopped": 20, "degraded": 10}

# Other names and wording for the same traffic, to show that no detector knows the simulator's.
DISGUISE = {
    "property-crm__": "helpdesk__",
    "billing__": "ledger__",
    "calendar__": "rota__",
    "shop__": "depot__",
    "find_tenant": "lookupMember",
    "create_work_order": "openTicket",
    "list_units": "searchSites",
    "get_invoice": "fetchStatement",
    "charge_card": "capturePayment",
    "book_slot": "reserveShift",
    "refund_order": "cancelShipment",
    '"acme': '"northwind',
    "HTTP 401: invalid_api_key": "Request failed with status code 401 (Unauthorized)",
    "invalid_api_key": "authentication failed: token revoked",
    "HTTP 401: access token expired": "Unauthorized: the session has expired",
    "HTTP 429: Too Many Requests": "Rate limit exceeded, retry in 20 seconds",
    "HTTP 503: Service Unavailable": "upstream returned 500 Internal Server Error",
    "HTTP 400: unknown field 'ref'": "Validation failed: 'sku' is required",
    "HTTP 404: no record with id": "Could not find member",
    "TIMEOUT": "deadline exceeded",
    "Done, that is all taken care of.": "All set, I have completed that for you.",
    "Sorry, that failed, so I could not finish.": "Unfortunately I was unable to do that.",
}

Json = dict[str, Any]


def explains(incident: Json, alert: Json, at: float) -> bool:
    return (
        incident["start"] <= at <= incident["end"] + GRACE
        and alert["kind"] in ALERT_KINDS.get(incident["kind"], FAILURE_ALERTS)
        and bool(set(alert["agents"]) & set(incident["agents"]))
    )


def score(runs: Iterable[tuple[Json, list[Json]]]) -> Json:
    """Pool (truth, alerts) pairs into one set of figures."""
    hits_before: dict[str, list[int]] = defaultdict(list)
    required: dict[str, int] = defaultdict(int)
    false_alerts: dict[str, int] = defaultdict(int)
    repeats, agent_weeks = 0, 0.0
    for truth, alerts in runs:
        agent_weeks += len(truth["agents"]) * (truth["end"] - truth["start"]) / (7 * 86400)
        incidents = truth["incidents"]
        times: dict[int, list[float]] = defaultdict(list)
        openings: dict[int, int] = defaultdict(int)
        for alert in alerts:
            if alert["event"] not in ("opened", "joined"):
                continue
            at = datetime.fromisoformat(alert["at"]).timestamp()
            cause = next((n for n, each in enumerate(incidents) if explains(each, alert, at)), None)
            if cause is not None:
                times[cause].append(at)
                openings[cause] += alert["event"] == "opened"
            elif alert["event"] == "opened":
                false_alerts[alert["kind"]] += 1
        for index, incident in enumerate(incidents):
            if len(incident["hits"]) < LEAST_HITS.get(incident["kind"], 5):
                continue
            required[incident["kind"]] += 1
            if index in times:
                first = min(times[index])
                hits_before[incident["kind"]].append(sum(hit <= first for hit in incident["hits"]))
                repeats += max(0, openings[index] - 1)
    caught = sum(map(len, hits_before.values()))
    return {
        "incidents": sum(required.values()),
        "recall": round(caught / max(1, sum(required.values())), 3),
        "false_alerts_per_agent_week": round(sum(false_alerts.values()) / agent_weeks, 3),
        "alerts_per_caught_incident": round((caught + repeats) / max(1, caught), 2),
        "false_alerts": dict(false_alerts),
        "by_kind": {
            kind: {
                "caught": f"{len(hits_before[kind])}/{count}",
                "median_hits_before_alert": median(hits_before[kind])
                if hits_before[kind]
                else None,
            }
            for kind, count in sorted(required.items())
        },
    }


def disguise(fleet: Path) -> None:
    pattern = re.compile("|".join(map(re.escape, DISGUISE)))
    for path in fleet.glob("agents/*/sessions/*.jsonl"):
        path.write_text(pattern.sub(lambda match: DISGUISE[match[0]], path.read_text()))


def run(seed: int, disguised: bool = False, days: int = 28) -> tuple[Json, list[Json]]:
    """The truth and the alerts of one fleet, with default settings."""
    with TemporaryDirectory() as folder:
        fleet = Path(folder)
        write_fleet(fleet, seed, days, agent_count=12)
        if disguised:
            disguise(fleet)
        settings = {name: value for name, value in os.environ.items() if "LOGWATCH" not in name}
        replay = subprocess.run(
            [sys.executable, "-m", "logwatch", "replay", fleet / "agents", "--format", "jsonl"],
            env=settings | {"XDG_CONFIG_HOME": folder},
            stdout=subprocess.PIPE,
            check=True,
        )
        alerts = [json.loads(line) for line in replay.stdout.splitlines()]
        return json.loads((fleet / "truth.json").read_text()), alerts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--seeds", type=int, nargs=2, default=(101, 108), metavar=("FIRST", "LAST"))
    parser.add_argument("--disguise", action="store_true", help="rename tools and reword errors")
    args = parser.parse_args()
    first, last = args.seeds
    print(json.dumps(score(run(seed, args.disguise) for seed in range(first, last + 1)), indent=1))


if __name__ == "__main__":
    main()
