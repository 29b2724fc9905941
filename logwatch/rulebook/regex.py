"""Compiles patterns with RE2, which takes linear time, so that none can stall the daemon."""

from functools import cache
from typing import Any

import re2

OPTIONS = re2.Options()
OPTIONS.case_sensitive = False
OPTIONS.log_errors = False
OPTIONS.max_mem = 16 << 20


@cache
def compile_pattern(pattern: str) -> Any:
    try:
        return re2.compile(pattern, OPTIONS)
    except re2.error as error:
        raise ValueError(
            f"bad pattern ({error.args[0].decode(errors='replace')}); put \\ before punctuation, "
            "and use 'unless' in place of lookaround and backreferences"
        ) from None
