"""What the daemon's side jobs get after each pass."""

from msgspec import Struct

from logwatch.alerts.delivery import Delivery
from logwatch.daemon.setup import Setup
from logwatch.pipeline.view import View


class Pass(Struct, frozen=True):
    view: View  # of all agents and all time
    setup: Setup
    delivery: Delivery
