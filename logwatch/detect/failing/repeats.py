"""One session that repeats the same failing call, and does nothing that could mend it."""

from msgspec import Struct

from logwatch.model import Call, Verdict
from logwatch.times import MINUTE

LOOP = 8
PAUSE = 10 * MINUTE  # a session that waits this long is not spinning
MAX_SESSIONS = 100
MAX_SIGNATURES = 20


class Repeat(Struct, array_like=True):
    """Failures in one session since it last got anywhere."""

    last_at: float
    tool: str
    counts: dict[int, int] = {}  # by signature


def count_failure(repeats: dict[str, Repeat], call: Call, verdict: Verdict) -> int:
    """How often this very call has now failed."""
    repeat = repeats.pop(call.origin.session, None)
    if repeat is None or call.at - repeat.last_at > PAUSE:
        repeat = Repeat(call.at, call.stream.tool)
    repeat.last_at, repeat.tool = max(repeat.last_at, call.at), call.stream.tool
    times = repeat.counts.pop(verdict.signature, 0) + 1
    # Both tables keep the latest entry last, so the first is the one to forget.
    repeat.counts[verdict.signature] = times
    repeats[call.origin.session] = repeat
    if len(repeats) > MAX_SESSIONS:
        del repeats[next(iter(repeats))]
    if len(repeat.counts) > MAX_SIGNATURES:
        del repeat.counts[next(iter(repeat.counts))]
    return times


def count_success(repeats: dict[str, Repeat], call: Call, changes_things: bool) -> None:
    """Running a failing test again after an edit is work. Doing so after a mere look is not."""
    if changes_things or call.stream.tool == repeats[call.origin.session].tool:
        del repeats[call.origin.session]
