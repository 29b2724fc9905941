"""The config file as a whole."""

import os
import re
from pathlib import Path
from typing import Annotated, ClassVar

from msgspec import Struct, field

from logwatch.config import owners, places
from logwatch.config.delivery import Alerts
from logwatch.config.detection import Detection
from logwatch.config.metrics import Metrics
from logwatch.errors import SettingError
from logwatch.times import DAY, parse_duration

DEFAULT_RETENTION = 400.0 * DAY


class Source(Struct):
    """A state directory, or any folder or file of transcripts."""

    shorthand: ClassVar[str] = "path"
    path: str
    label: str = ""

    def __post_init__(self) -> None:
        if "/" in self.label or min(self.label + self.path, default=" ") < " ":
            raise ValueError("remove the slash from the label, or the control character")


def parse_retention(text: str) -> float:
    """What is pruned is gone for good, so a likely slip is refused."""
    seconds = parse_duration(text)
    if months := re.fullmatch(r"\s*([0-9.]+)\s*m\s*", text):
        cure = f"write {months[1]}mo for months, or give days, as in 90d"
        raise ValueError(f"{text!r} would keep calls for {months[1]} minutes; {cure}")
    if seconds < DAY:
        raise ValueError(f"{text!r} is too short a retention; give a day or more: 1d, 6mo, 2y")
    return seconds


class Config(Struct):
    sources: list[Source] = []
    retention: Annotated[float, parse_retention] = DEFAULT_RETENTION
    detection: Detection = field(default_factory=Detection)
    alerts: Alerts = field(default_factory=Alerts)
    metrics: Metrics = field(default_factory=Metrics)


class Settings(Struct):
    """A config, and the place that it came from or would come from."""

    path: Path
    config: Config

    @property
    def rules_folder(self) -> Path:
        return self.path.parent / "rules"

    def sources(self) -> list[Source]:
        """With absolute paths. Of OpenClaw's default places, the first that exists."""
        if self.config.sources:
            return [
                Source(str(places.absolute(source.path, self.path.parent)), source.label)
                for source in self.config.sources
            ]
        folders = places.openclaw_folders()
        return [Source(str(next(filter(os.path.exists, folders), folders[0])))]

    def owner(self, daemon: bool = False) -> owners.Owner:
        return owners.Owner(
            config=str(self.path),
            has_config=self.path.exists(),
            names_sources=bool(self.config.sources),
            sources=[source.path for source in self.sources()],
            daemon=daemon,
        )


def config_path(chosen: str | os.PathLike[str] | None = None) -> Path:
    chosen = chosen or os.environ.get("LOGWATCH_CONFIG") or places.config_file()
    return Path(os.path.abspath(os.path.expanduser(chosen)))


def load_settings(chosen: str | os.PathLike[str] | None = None) -> Settings:
    """Only the default file may be absent: a name that the user gave must be right."""
    path = config_path(chosen)
    if path == places.config_file() and not os.path.lexists(path):
        if os.path.exists(other := path.with_suffix(".yml")):
            raise SettingError(f"{other}: logwatch reads {path.name}; rename the file")
        return Settings(path, Config())
    from logwatch import yamlfile

    return Settings(path, yamlfile.load(path, Config))
