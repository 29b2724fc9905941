"""Turns the config's URLs into destinations."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from logwatch.alerts.alertmanager import AlertmanagerDestination
from logwatch.alerts.destinations import Destination
from logwatch.alerts.services import AppriseDestination
from logwatch.config.delivery import NOTIFY_VARIABLE, Alerts, Route, Target
from logwatch.errors import SettingError


def open_destinations(alerts: Alerts, config: Path) -> tuple[dict[str, Destination], list[Route]]:
    """By name, and the routes that lead to them. Contacts nobody. Raises SettingError.

    Each recipient of a URL is a destination of its own: ops, ops#2 and so on.
    """
    targets, routes = alerts.resolve(config)
    opened = {
        target.name: {
            target.name + f"#{number}" * (number > 1): destination
            for number, destination in enumerate(_open(target, config), 1)
        }
        for target in targets
    }
    return (
        {name: each for recipients in opened.values() for name, each in recipients.items()},
        [replace(route, to=[n for name in route.to for n in opened[name]]) for route in routes],
    )


def _open(target: Target, config: Path) -> Sequence[Destination]:
    try:
        if re.match("alertmanagers?://", target.url, re.I):
            return [AlertmanagerDestination(target.url)]
        destinations = AppriseDestination(target.url).by_recipient()
    except ValueError as error:
        place = f"{config} or ${NOTIFY_VARIABLE}"
        raise SettingError(f"destination {target.name}, in {place}: {error}") from None
    for each in destinations:
        each.groups = each.groups if target.group is None else target.group
    return destinations
