"""Running totals for Prometheus. The daemon adds to them after a pass, so no read pays for it."""

from collections import defaultdict
from typing import NamedTuple

from logwatch.store.connection import Store
from logwatch.store.followers import follow
from logwatch.store.intake import OTHER_TOOLS

_INVENTED = ("unknown_tool", "never_ran")  # the reasons for which a name may be no tool's

_IS_NEW = "{0}.at >= :since AND {0}.serial > :after AND {0}.serial <= :through"
# The most used tools come first, and so are the first to get a label.
_CALLS = f"""
    SELECT agent, kind, tool, reason, flagged, number FROM (
        SELECT stream, iif(failed, (
                SELECT reason FROM failures AS f WHERE (f.at, f.key) = (calls.at, calls.key)
            ), '') AS reason, flagged, count(*) AS number
        FROM calls WHERE {_IS_NEW.format("calls")} GROUP BY 1, 2, 3
    ) JOIN streams ON id = stream WHERE kind != 'turn' ORDER BY reason != '', number DESC
"""
_PHANTOMS = f"""
    SELECT agent, count(*)
    FROM failures CROSS JOIN calls USING (at, key) JOIN streams ON id = stream
    WHERE {_IS_NEW.format("failures")} AND outcome = 'claimed_success' AND kind = 'tool'
    GROUP BY agent
"""
_ADD = """INSERT INTO counters VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET value = value + excluded.value"""


class Count(NamedTuple):
    agent: int
    name: str
    tool: str
    reason: str
    flagged: int
    value: int


def read(store: Store) -> list[Count]:
    return list(map(Count._make, store.rows("SELECT * FROM counters")))


def catch_up(store: Store, max_tools: int) -> None:
    with follow(store, "counters", with_history=True) as news:
        if news is None:
            return
        labels, counts = _Labels(store, max_tools), []
        for agent, kind, tool, reason, flagged, number in store.rows(_CALLS, news._asdict()):
            if kind == "unanswered":
                counts.append(Count(agent, "unanswered_calls", "", "", 0, number))
                continue
            label = labels.of(agent, tool, reason)
            if kind == "model":
                counts.append(Count(agent, "model_failures", label, reason, 0, number))
                continue
            counts.append(Count(agent, "calls", label, "", flagged, number))
            if reason:
                counts.append(Count(agent, "failures", label, reason, flagged, number))
        for agent, number in store.rows(_PHANTOMS, news._asdict()):
            counts.append(Count(agent, "phantoms", "", "", 0, number))
        store.db.executemany(_ADD, counts)


class _Labels:
    """A name keeps its label for good. Half of the labels are kept for tools that have worked."""

    def __init__(self, store: Store, limit: int) -> None:
        self._limit, self._given = limit, defaultdict[int, set[str]](set)
        query = "SELECT DISTINCT agent, tool FROM counters WHERE tool NOT IN ('', ?)"
        for agent, tool in store.rows(query, [OTHER_TOOLS]):
            self._given[agent].add(tool)

    def of(self, agent: int, tool: str, reason: str) -> str:
        given = self._given[agent]
        room = 0 if reason in _INVENTED else self._limit // 2 if reason else self._limit
        if len(given) < room:
            given.add(tool)
        return tool if tool in given else OTHER_TOOLS
