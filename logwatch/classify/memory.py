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


class OpenFailure(Struct, frozen=True, array_like=True):
    """An action that failed, and that a later turn may still make good or claim."""

    call: CallRef
    tool: str
    signature: int
    targets: int  # a digest of whom and what it was for; 0 if its arguments name neither
    kinds: tuple[str, ...]  # of act
    words: tuple[str, ...]
    is_mendable: bool
    is_claimed: bool
    turns: int = 0  # how many have closed since its own

    @property
    def is_recent(self) -> bool:
        """After three turns, the same words are most likely about something else."""
        return self.turns < 3

    @property
    def can_be_claimed(self) -> bool:
        return self.is_recent and not self.is_claimed


class Memory(Struct, frozen=True, omit_defaults=True):
    uncertain: tuple[UncertainAction, ...] = ()
    open: tuple[OpenFailure, ...] = ()
