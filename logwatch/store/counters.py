"""Running totals for Prometheus. The daemon adds to them after a pass, so no read pays for it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from logwatch.model import Call, Revision, Verdict
from logwatch.store import feed
from logwatch.store.connection import Store
from logwatch.store.intake import OTHER_TOOLS
from logwatch.store.positions import follow

_INVENTED = ("unknown_tool", "never_ran")  # the reasons for which a name may be no tool's
_ADD = """INSERT INTO counters VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET value = value + excluded.value"""


class _Event(NamedTuple):
    name: str
    tool: str = ""
    reason: str = ""
    flagged: bool = False
    failure: str = ""  # why the call failed, also where that is no label


class Count(NamedTuple):
    agent: int
    name: str
    tool: str
    reason: str
    flagged: int
    value: int


def read(store: Store) -> list[Count]:
    return list(map(Count._make, store.rows("SELECT * FROM counters")))


def catch_up(store: Store, agents: Mapping[int, str], max_tools: int) -> None:
    with follow(store, "counters", with_history=True) as news:
        if news is None:
            return
        events = Counter[tuple[str, _Event]]()
        for change in feed.changes(store, agents, news):
            if isinstance(change, Revision):
                events.update((change.call.stream.agent, each) for each in _of_revision(change))
            else:
                events.update((change[0].stream.agent, each) for each in _of_call(*change))
        ids, labels = {title: id for id, title in agents.items()}, _Labels(store, max_tools)
        # The most used tools come first, and so are the first to get a label.
        for (title, each), number in sorted(events.most_common(), key=lambda e: e[0][1].failure):
            label = each.tool and labels.of(ids[title], each.tool, each.failure)
            count = Count(ids[title], each.name, label, each.reason, each.flagged, number)
            store.db.execute(_ADD, count)


def _of_call(call: Call, verdict: Verdict | None) -> Iterator[_Event]:
    kind, tool, reason = call.stream.kind, call.stream.tool, verdict.reason if verdict else ""
    if kind == "tool":
        yield _Event("calls", tool, "", call.flagged, reason)
        if verdict:
            yield _Event("failures", tool, reason, call.flagged, reason)
    elif kind == "model" and verdict:
        yield _Event("model_failures", tool, reason, failure=reason)
    elif kind != "model":
        yield _Event("unanswered_calls" if kind == "unanswered" else "unbacked_claims")


def _of_revision(revision: Revision) -> Iterator[_Event]:
    """A counter that fell would look like a restart, and one that rose like a new outage.

    So what changes in hindsight has counters of its own.
    """
    stream, before, after = revision.call.stream, revision.before, revision.after
    if stream.kind != "tool":
        return
    was, is_now = (bool(each and each.outcome == "claimed_success") for each in (before, after))
    if is_now and not was:
        yield _Event("phantoms_added" if revision.in_hindsight else "phantoms")
    elif was and not is_now:
        yield _Event("phantoms_withdrawn")
    if not (before and after and before.reason == after.reason):
        for name, each in (("failures_withdrawn", before), ("failures_added", after)):
            if each:
                yield _Event(name, stream.tool, each.reason, revision.call.flagged, each.reason)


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
