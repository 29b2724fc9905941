"""Limits a rule, a setting or a query to some agents and tools."""

from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase
from typing import ClassVar

from msgspec import Struct

from logwatch.toolnames import common_name


class Scope(Struct, kw_only=True):
    """Names or globs. An empty list leaves nothing out."""

    filters: ClassVar[tuple[str, ...]] = ("agent", "tool")  # a file may not leave them empty
    agent: list[str] = []
    tool: list[str] = []

    def covers_agent(self, agent: str) -> bool:
        """A label alone covers all the agents of its state directory."""
        label, slash, _ = agent.partition("/")
        return _matches(agent, self.agent) or bool(slash and label in self.agent)

    def covers_tool(self, tool: str) -> bool:
        """A name may be spelled as on any runtime."""
        return _matches(tool, self.tool) or _matches(tool, [*map(common_name, self.tool)])

    def covers(self, agent: str, tool: str) -> bool:
        return self.covers_agent(agent) and self.covers_tool(tool)


ORIGIN_FILTERS = ("conversation", "sender", "channel", "job")


def is_wanted(field: str, value: object, wanted: Collection[str]) -> bool:
    """Those of an origin are names or globs in any case. `Dana (1001)` goes by either part too."""
    if field not in ORIGIN_FILTERS or not isinstance(value, str):
        return value in wanted
    name, bracket, id = value.casefold().removesuffix(")").rpartition(" (")
    names = [value.casefold(), *([name, id] if bracket and field == "sender" else ())]
    return any(_matches(each, [glob.casefold() for glob in wanted]) for each in names)


def _matches(name: str, globs: Sequence[str]) -> bool:
    return not globs or any(name == glob or fnmatchcase(name, glob) for glob in globs)
