"""Decides who hears of what. A destination whose routes all name agents belongs to a client."""

from collections.abc import Sequence

from logwatch.config.delivery import Route, Topic
from logwatch.incidents.incident import Impact
from logwatch.model import RANK, Severity


class Audience:
    """The routes that lead to one destination."""

    def __init__(self, destination: str, routes: Sequence[Route]) -> None:
        self._routes = [route for route in routes if destination in route.to]
        self.agents = {name for route in self._routes for name in route.agent or ["*"]}
        self.is_client = "*" not in self.agents

    def may_know(self, agent: str) -> bool:
        """No name means a whole state directory, whose path may give a client away."""
        return not self.is_client or (
            bool(agent) and any(route.covers_agent(agent) for route in self._routes)
        )

    def wants(self, impact: Impact) -> bool:
        kinds: set[Topic] = {impact.kind, "phantom"} if impact.toll.phantoms else {impact.kind}
        return self.may_know(impact.agent) and any(
            impact.is_within(route) and _takes(route, kinds, impact.severity)
            for route in self._routes
        )

    def sees_own_steps(self, impact: Impact) -> bool:
        """The steps and links that the operator wrote. A client's route must ask for them."""
        return any(
            not self.is_client if route.own_steps is None else route.own_steps
            for route in self._routes
            if impact.is_within(route)
        )

    def wants_notice(self, severity: Severity, about: "Audience | None") -> bool:
        """A client hears of nothing but its own other destinations."""
        routes = [route for route in self._routes if not route.tool]
        if self.is_client and not (about and about.agents <= self.agents):
            return False
        return any(_takes(route, {"notice"}, severity) for route in routes)


def _takes(route: Route, kinds: set[Topic], severity: Severity) -> bool:
    return RANK[severity] >= RANK[route.severity] and not kinds.isdisjoint(route.kind or kinds)
