"""Who did something by hand, and what they wrote about it."""

import os
import pwd
from contextlib import suppress

from logwatch.errors import SettingError
from logwatch.rulebook.book import Rulebook
from logwatch.text import one_line, shorten

_LONGEST_NOTE = 2000


def author(given: str | None) -> str:
    """Under sudo, the person rather than the account that runs logwatch."""
    name = given or os.environ.get("SUDO_USER") or os.environ.get("USER")
    with suppress(KeyError):
        name = name or pwd.getpwuid(os.getuid()).pw_name
    return shorten(one_line(name or ""), 60) or "somebody"


def as_note(text: str | None, rulebook: Rulebook) -> str:
    """A note about a new key may well have the key in it."""
    if not text:
        return ""
    if len(text) > _LONGEST_NOTE:
        raise SettingError(f"the note is too long; keep it to {_LONGEST_NOTE:,} characters")
    from logwatch.classify.secrets import Redactor

    return one_line(Redactor(rulebook.rules.secrets).redact(one_line(text)))
