"""The `detection` section of the config."""

from typing import Literal

from msgspec import Struct

Sensitivity = Literal["off", "low", "normal", "high"]


class Detection(Struct):
    sensitivity: Sensitivity = "normal"
