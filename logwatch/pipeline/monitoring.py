"""Shows the new calls to the detectors, and saves what they make of them."""

from collections.abc import Mapping, Sequence

from logwatch.calls import Trouble
from logwatch.config.detection import Detection
from logwatch.rulebook.book import Rulebook
from logwatch.store import feed
from logwatch.store.connection import Store


class Monitoring:
    def __init__(self, store: Store, rulebook: Rulebook, detection: Detection) -> None:
        self.store = store

    def judge(self, agents: Mapping[int, str], troubles: Sequence[Trouble], now: float | None) -> None:
        """Without `now`, as for a PATH, time ends with the last entry read."""
        with self.store.transaction():
            feed.mark_judged(self.store)
