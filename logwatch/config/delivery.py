"""The `alerts` section of the config. A URL is a secret, so no message here repeats one."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import ClassVar, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from logwatch.config.detection import Duration
from logwatch.config.digest import Schedule
from logwatch.errors import SettingError
from logwatch.model import IncidentKind, Severity
from logwatch.scope import Scope

NOTIFY_VARIABLE = "LOGWATCH_NOTIFY"

# The kinds of incident, "notice" for trouble of logwatch itself, and "digest" for no alert at all.
Topic = Literal[IncidentKind, "notice", "digest"]

_NAME = re.compile(r"[\w.-]{1,40}")


class Address(Struct, kw_only=True):
    """A URL, or the environment variable or file that holds it."""

    shorthand: ClassVar[str] = "url"
    url: str = ""
    env: str = ""
    file: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.url, self.env, self.file))) != 1:
            raise ValueError("give exactly one of 'url', 'env' and 'file'")
        if (self.env and not self.env.isidentifier()) or "://" in self.file:
            raise ValueError("'env' takes a variable's name and 'file' a path; put a URL in 'url'")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def path(self, config: Path) -> Path:
        return config.parent / os.path.expanduser(self.file)

    def reveal(self, config: Path) -> str:
        """Raises SettingError."""
        if self.url:
            return self.url.strip()
        place = f"${self.env}" if self.env else self.path(config)
        try:
            text = os.getenv(self.env, "") if self.env else self.path(config).read_text("utf-8-sig")
        except (OSError, UnicodeError) as error:
            problem = getattr(error, "strerror", "not UTF-8")
            raise SettingError(f"{place}: {problem}; check the file, named in {config}") from None
        if not text.strip():
            raise SettingError(f"{config}: {place} is empty or not set; put the URL there")
        return text.strip()


class Target(Address, kw_only=True):
    """A destination, as the config describes it."""

    name: str = ""
    group: bool | None = None  # fold a storm or a backlog into one message; None leaves it open

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.name and not _NAME.fullmatch(self.name):
            raise ValueError("a destination's name is one short word, such as ops or acme-mail")


class Route(Scope, kw_only=True):
    """Every route that fits an alert applies."""

    filters: ClassVar[tuple[str, ...]] = (*Scope.filters, "to", "kind", "severity")
    to: list[str]
    kind: list[Topic] = field(default_factory=list)
    severity: Severity = "warning"  # the least that it takes
    digest: Schedule | None = None
    own_steps: bool | None = None  # the operator's runbook; by default for all but clients

    def __post_init__(self) -> None:
        if "digest" in self.kind and not self.digest:
            raise ValueError("this route does not say when its digest is due; add 'digest: daily'")


class Heartbeat(Address, kw_only=True):
    every: Duration = 60.0


class Alerts(Struct):
    filters: ClassVar[tuple[str, ...]] = ("routes",)
    destinations: list[Target] = []
    routes: list[Route] = []
    heartbeat: Heartbeat | None = None

    def __post_init__(self) -> None:
        names = [target.name for target in self.destinations]
        routed = {name for route in self.routes for name in route.to}
        for number, name in enumerate(names, 1):
            if name and names.count(name) > 1:
                raise ValueError(f"two destinations are called {name}; rename one")
            # A client's destination that lacks its route must not hear of everybody.
            if self.routes and name not in routed - {""}:
                raise ValueError(f"no route leads to destination {name or number}; name it in one")
        for name in routed.difference(names):
            shown = repr(name) if _NAME.fullmatch(name) else "something that is no name"
            raise ValueError(f"a route leads to {shown}; give a destination that 'name'")

    def resolve(self, config: Path) -> tuple[list[Target], list[Route]]:
        """Every destination with its name and URL, and the routes that lead to them."""
        listed = [*self.destinations, *_from_environment()]
        taken = {target.name for target in listed}
        targets = []
        for target in listed:
            url = target.reveal(config)
            name = target.name or next(name for name in _names_for(url) if name not in taken)
            taken.add(name)
            targets.append(replace(target, name=name, url=url, env="", file=""))
        unrouted = targets[len(self.destinations) :] if self.routes else targets
        return targets, [*self.routes, *(Route(to=[target.name]) for target in unrouted)]

    def addresses(self) -> list[Address]:
        return [*self.destinations, *filter(None, [self.heartbeat])]


def write_private(path: Path, text: str) -> None:
    """For a file that holds URLs."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    path.chmod(0o600)
    path.write_text(text, "utf-8")


def _from_environment() -> list[Target]:
    return [Target(url=url) for url in os.environ.get(NOTIFY_VARIABLE, "").split()]


def _names_for(url: str) -> Iterator[str]:
    scheme = re.match(r"([a-z0-9]{1,20})://", url.lower())
    stem = scheme[1] if scheme else "unnamed"
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))
