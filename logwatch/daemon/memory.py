"""Keeps a long-running process small.

RE2 adds to its automata for each new kind of text, by 60 MB in all, and never lets go. Building
them anew takes about a tenth of a second, at the next call that needs them.
"""

import ctypes
import gc
from contextlib import suppress

from logwatch.rulebook.patterns import forget_compiled
from logwatch.store.connection import Store
from logwatch.times import MINUTE

EVERY = 2 * MINUTE


def give_back(store: Store) -> None:
    forget_compiled()
    store.drop_cache()
    gc.collect()
    with suppress(AttributeError):  # only glibc has it, and needs it
        ctypes.CDLL(None).malloc_trim(0)
