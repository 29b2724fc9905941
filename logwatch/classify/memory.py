"""What judging carries from one turn of a session to the next.

It is stored with the cursor, so it is small, and any text in it is redacted.
"""

from msgspec import Struct

from logwatch.model import CallRef


class UncertainAction(Struct, frozen=True):
    """It may or may not have happened, and so must not be repeated blindly."""

    call: CallRef
    signature: int
    line: int


class Memory(Struct, frozen=True, omit_defaults=True):
    uncertain: tuple[UncertainAction, ...] = ()
