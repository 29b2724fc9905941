"""Puts each route's digest into the outbox when it is due."""

from msgspec.structs import replace

from logwatch.alerts.composer import hints_for
from logwatch.alerts.digest import digest
from logwatch.daemon.passes import Pass
from logwatch.incidents.incident import short_id
from logwatch.store import positions
from logwatch.store.queries import Selection


def post_digests(done: Pass) -> None:
    """A new schedule waits for its first turn. After downtime, one digest covers the gap."""
    store, now = done.view.store, done.view.now
    for route in done.setup.routes:
        if not route.digest:
            continue
        name = f"digest_{short_id(route.to, route.agent, route.tool, route.digest)}"
        due, covered = route.digest.latest(now), positions.get(store, name)
        if covered is None or covered > now:  # the clock may have been set back
            positions.put(store, name, due)
        elif covered < due:
            own = done.view.coverage.within(route)
            selection = Selection(own.agents, route, covered, now)
            hints = hints_for(done.setup.settings.path, is_client=bool(route.agent), scope=route)
            message = digest(replace(done.view, coverage=own, selection=selection), hints)
            with store.transaction():
                done.delivery.post(message, route.to)
                positions.put(store, name, now)
