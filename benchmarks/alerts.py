"""Scores `logwatch replay` on simulated fleets whose incidents are known.

    python -m benchmarks.alerts [--seeds 201 220] [--disguise] [--list]

An incident is caught by a message at `warning` or above that names it. Each such message about
anything else is a false one: an opening, a reminder and a closing count alike.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fleet import write_fleet
from benchmarks.fleet.mishaps import MISHAPS
from benchmarks.fleet.services import KINDS

GRACE = 3600  # seconds after an incident's end in which an alert still belongs to it
ALERT_KINDS = {
    "errors_vanished": {"zero_errors"},
    **{kind: {"silence"} for kind in ("stopped", "job_stopped", "server_gone", "channel_dead")},
    "success_loop": {"loop"},
    "slow_tool": {"degraded"},
    "fallback": {"degraded", "spike"},
}
FAILURE_ALERTS = {"spike", "phantom", "loop"}
# An incident with fewer hits than these, or 5, is too faint to require, but is no false alert.
LEAST_HITS = {
    "errors_vanished": 30,
    "stopped": 20,
    "degraded": 10,
    "server_gone": 20,
    "channel_dead": 20,
    "slow_tool": 10,
    "fallback": 10,
    "job_stopped": 2,
    "job_failing": 2,
    "undelivered": 2,
}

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


def explains(incident: Json, alert: Json) -> bool:
    return (
        incident["start"] <= time_of(alert) <= incident["end"] + GRACE
        and alert["kind"] in ALERT_KINDS.get(incident["kind"], FAILURE_ALERTS)
        and bool(set(alert["agents"]) & set(incident["agents"]))
    )


def time_of(alert: Json) -> float:
    return datetime.fromisoformat(alert["at"]).timestamp()


def catches(incident: Json, alert: Json) -> bool:
    """Missing errors are never more than `info`."""
    return (
        alert["event"] in ("opened", "joined", "escalated", "spread")
        and (alert["severity"] != "info" or incident["kind"] == "errors_vanished")
        and incident["names"] in f"{alert['headline']} {alert['figures']}"
        and explains(incident, alert)
    )


def score(runs: Iterable[tuple[Json, list[Json]]]) -> Json:
    """Pool (truth, alerts) pairs into one set of figures."""
    hits_before: dict[str, list[int]] = defaultdict(list)
    required, twins, false, misses = Counter(), Counter(), [], []
    openings, agent_weeks = 0, 0.0
    for truth, alerts in runs:
        agent_weeks += len(truth["agents"]) * (truth["end"] - truth["start"]) / (7 * 86400)
        twins.update(each["kind"] for each in truth["twins"])
        true = set()
        for incident in truth["incidents"]:
            own = [alert for alert in alerts if explains(incident, alert)]
            true |= {(alert["id"], agent) for alert in own for agent in incident["agents"]}
            if len(incident["hits"]) < LEAST_HITS.get(incident["kind"], 5):
                continue
            required[incident["kind"]] += 1
            if telling := [alert for alert in own if catches(incident, alert)]:
                first = time_of(telling[0]) + 30  # a hit is dated by the start of its turn
                hits_before[incident["kind"]].append(sum(at <= first for at in incident["hits"]))
                openings += len({a["id"] for a in own if a["severity"] != "info"} or {0})
            else:
                misses.append(incident | {"seed": truth["seed"], "hits": len(incident["hits"])})
        false += [
            alert | {"seed": truth["seed"]}
            for alert in alerts
            if alert["severity"] != "info"
            and not any((alert["id"], agent) in true for agent in alert["agents"])
        ]

    def recall(kinds: Collection[str]) -> str:
        caught, known = sum(len(hits_before[k]) for k in kinds), sum(required[k] for k in kinds)
        return f"{caught}/{known} = {caught / max(known, 1):.3f}"

    return {
        "caught_in_calls": recall(KINDS),
        "caught_without_a_failed_call": recall(MISHAPS),
        "agent_weeks": agent_weeks,
        "false_messages_per_agent_week": round(len(false) / agent_weeks, 3),
        "false_messages": dict(Counter(alert["kind"] for alert in false)),
        "false_incidents": len({(alert["seed"], alert["id"]) for alert in false}),
        "incidents_per_catch": round(openings / max(sum(map(len, hits_before.values())), 1), 2),
        "twins": dict(twins),
        "by_kind": {
            kind: f"{recall([kind])}, after {median(hits_before[kind] or [0]):g} hits"
            for kind in sorted(required)
        },
        "false": false,
        "missed": misses,
    }


def disguise(fleet: Path) -> None:
    pattern = re.compile("|".join(map(re.escape, DISGUISE)))
    for path in fleet.glob("**/agents/*/sessions/*.jsonl"):
        path.write_text(pattern.sub(lambda match: DISGUISE[match[0]], path.read_text()))


def run(seed: int, disguised: bool = False, days: int = 28) -> tuple[Json, list[Json]]:
    """The truth and the alerts of one fleet, with default settings."""
    with TemporaryDirectory() as folder:
        fleet = Path(folder)
        write_fleet(fleet, seed, days, services=12, assistants=12)
        if disguised:
            disguise(fleet)
        sources = [fleet / "agents", *sorted(fleet.glob("clients/*"))]
        settings = {name: value for name, value in os.environ.items() if "LOGWATCH" not in name}
        replay = subprocess.run(
            [sys.executable, "-m", "logwatch", "replay", *sources, "--format", "jsonl"],
            env=settings | {"XDG_CONFIG_HOME": folder},
            stdout=subprocess.PIPE,
            check=True,
        )
        alerts = [json.loads(line) for line in replay.stdout.splitlines()]
        return json.loads((fleet / "truth.json").read_text()) | {"seed": seed}, alerts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--seeds", type=int, nargs=2, default=(201, 220), metavar=("FIRST", "LAST"))
    parser.add_argument("--disguise", action="store_true", help="rename tools and reword errors")
    parser.add_argument("--list", action="store_true", help="print each false message and miss")
    args = parser.parse_args()
    first, last = args.seeds
    figures = score(run(seed, args.disguise) for seed in range(first, last + 1))
    for each in [*figures.pop("false"), *figures.pop("missed")] * args.list:
        print(json.dumps(each))
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
