"""The `metrics` section of the config."""

import re
from typing import Annotated

from msgspec import Struct

MOST_TOOLS = 1000


def parse_listen(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:([\w.-]+|\[[0-9a-fA-F:]+\]):)?([0-9]{1,5})", text.strip())
    if not found or not 0 < int(found[2]) < 65536:
        raise ValueError("'listen' takes a port, as in 9464, or an address too, as in 0.0.0.0:9464")
    return (found[1] or "127.0.0.1").strip("[]"), int(found[2])


class Metrics(Struct):
    listen: Annotated[tuple[str, int], parse_listen] | None = None
    textfile: str = ""  # for the node exporter
    max_tools: int = 50  # of one agent, that get a label of their own
    log_failures: bool = False  # a JSON line for each, on stdout

    def __post_init__(self) -> None:
        if self.textfile and not (self.textfile.endswith(".prom") and self.textfile.isprintable()):
            raise ValueError("the node exporter reads only *.prom; give 'textfile' such a name")
        if not 0 <= self.max_tools <= MOST_TOOLS:
            raise ValueError(f"'max_tools' is out of range; give 0 to {MOST_TOOLS}")
