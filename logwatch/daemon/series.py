"""The metrics: their names, labels and values."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from logwatch.incidents.incident import Impact
from logwatch.pipeline.coverage import Coverage
from logwatch.store import counters, outbox
from logwatch.store.connection import Store

_OF_FAILURE = ("agent", "tool", "reason", "flagged")
_COUNTERS = {
    "calls": ("Tool calls, failed or not.", ("agent", "tool", "flagged")),
    "failures": ("Tool calls that failed.", _OF_FAILURE),
    "phantoms": ("Failed tool calls over which success was claimed.", ("agent",)),
    "model_failures": ("Failed requests to a model provider.", ("agent", "provider", "reason")),
    "unanswered_calls": ("Tool calls that got no result.", ("agent",)),
    "unbacked_claims": ("Claims of work for which no call was made.", ("agent",)),
    "failures_added": ("Past calls that were later judged to have failed.", _OF_FAILURE),
    "failures_withdrawn": ("Counted failures that were later judged otherwise.", _OF_FAILURE),
    "phantoms_added": ("Past failures that were later judged to be phantoms.", ("agent",)),
    "phantoms_withdrawn": ("Counted phantoms that were later judged otherwise.", ("agent",)),
}


def of_reading(read_at: float, now: float | None) -> Iterator[Metric]:
    """A file has no `now`: a lag written there would stand still when the daemon does."""
    meaning = "When the latest complete read began; 0 before the first."
    yield GaugeMetricFamily("logwatch_last_read_timestamp_seconds", meaning, read_at)
    if read_at and now is not None:
        meaning = "The age of the latest complete read."
        yield GaugeMetricFamily("logwatch_read_lag_seconds", meaning, max(now - read_at, 0))


def of_store(store: Store, coverage: Coverage) -> Iterator[Metric]:
    agents = coverage.agents
    yield from _counters(store, agents)
    yield _gauge("agents", "Agents that are followed.", (), {(): len(agents)})
    meaning = "Files and folders that cannot be read."
    yield _gauge("unreadable_sources", meaning, (), {(): len(coverage.troubles)})
    skipped = sum(each.entries for each in coverage.skipped)
    yield _gauge("skipped_entries", "Transcript entries that cannot be read.", (), {(): skipped})
    waiting = {(name,): each.waiting for name, each in outbox.statuses(store).items()}
    yield _gauge("outbox_messages", "Messages that wait to be sent.", ("destination",), waiting)
    meaning = "Messages dropped from the outbox."
    yield CounterMetricFamily("logwatch_outbox_dropped", meaning, outbox.total_dropped(store))


def of_incidents(impacts: Iterable[Impact]) -> Metric:
    labels = ("agent", "kind", "integration", "reason", "severity", "muted")
    values = Counter(
        (i.agent, i.kind, i.integration, i.reason or "", i.severity, _word(i.muted))
        for i in impacts
    )
    return _gauge("incidents_open", "Open incidents, once for each agent hit.", labels, values)


def _counters(store: Store, agents: Mapping[int, str]) -> Iterator[Metric]:
    values = {name: Counter[tuple[str, ...]]() for name in _COUNTERS}
    # increase() cannot see the step with which a series begins, so these begin at zero.
    for name in ("phantoms", "unanswered_calls", "unbacked_claims"):
        values[name].update({(title,): 0 for title in agents.values()})
    for count in counters.read(store):
        if count.agent in agents:
            labels = {
                "agent": agents[count.agent], "tool": count.tool, "provider": count.tool,
                "reason": count.reason, "flagged": _word(count.flagged),
            }  # fmt: skip
            values[count.name][tuple(labels[n] for n in _COUNTERS[count.name][1])] += count.value
    for name, (meaning, names) in _COUNTERS.items():
        family = CounterMetricFamily(f"logwatch_{name}", meaning, labels=names)
        for key, value in values[name].items():
            family.add_metric(key, value)
        yield family


def _gauge(name: str, meaning: str, labels: tuple[str, ...], values: Mapping[Any, int]) -> Metric:
    family = GaugeMetricFamily(f"logwatch_{name}", meaning, labels=labels)
    for key, value in values.items():
        family.add_metric(key, value)
    return family


def _word(switch: int) -> str:
    return "true" if switch else "false"
