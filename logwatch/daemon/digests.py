"""Puts each route's digest into the outbox when it is due."""

from typing import TYPE_CHECKING

from logwatch.alerts.digest import digest
from logwatch.detect.incidents import short_id
from logwatch.pipeline.coverage import Coverage
from logwatch.pipeline.view import View
from logwatch.store.queries import Selection

if TYPE_CHECKING:
    from logwatch.daemon.loop import Daemon


def post_digests(daemon: "Daemon", coverage: Coverage, now: float) -> None:
    """A new schedule waits for its first turn. After downtime, one digest covers the gap."""
    store = daemon.store
    for route in daemon.setup.routes:
        if not route.digest:
            continue
        key = f"digest_{short_id(route.to, route.agent, route.tool, route.digest)}"
        due, covered = route.digest.latest(now), store.get(key)
        if covered is None or covered > now:  # the clock may have been set back
            store.put(key, due)
        elif covered < due:
            own = coverage.within(route)
            message = digest(
                View(daemon.pipeline, own, Selection(own.agents, route, covered, now), now)
            )
            with store.transaction():
                daemon.delivery.post(message, route.to)
                store.put(key, now)
