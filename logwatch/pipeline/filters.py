"""Finds the filters that fit nothing known, and so would give a zero that means nothing."""

from collections.abc import Collection, Mapping, Sequence

from logwatch.rulebook.book import Rulebook
from logwatch.scope import Scope, is_wanted
from logwatch.store import queries
from logwatch.store.connection import Store

_LISTED = 10


def unmatched(
    store: Store,
    agents: Mapping[int, str],
    scope: Scope,
    rulebook: Rulebook | None = None,
    **wanted: Sequence[str],
) -> list[str]:
    """A warning for each. `wanted` has the values given for other fields, such as `reason`."""
    titles = agents.values()
    misses = [
        ("agent", name, set(titles))
        for name in scope.agent
        if not any(map(Scope(agent=[name]).covers_agent, titles))
    ]
    if scope.tool:
        tools = queries.values_of(store, agents, "tool")
        misses += [
            ("tool", name, tools)
            for name in scope.tool
            if not any(map(Scope(tool=[name]).covers_tool, tools))
        ]
    for field, names in wanted.items():
        if names and field not in ("kind", "outcome"):  # these are choices, checked on entry
            known = queries.values_of(store, agents, field)
            if field == "reason" and rulebook:
                known |= {rule.reason for rule in rulebook.rules.results if rule.reason}
                known |= rulebook.rules.runbooks.keys()
            misses += [
                (field, name, known)
                for name in names
                if not any(is_wanted(field, each, [name]) for each in known)
            ]
    return [f"no {field} is called {name!r}; {_hint(name, known)}" for field, name, known in misses]


def _hint(name: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name[:100], known, n=1) or sorted(k for k in known if name in k)
    if close:
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(sorted(known)[:_LISTED])}" if known else "none is known yet"
