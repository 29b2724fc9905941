"""One session that repeats the same failing call, and does nothing that could mend it."""

from logwatch.calls import Call, Failure
from logwatch.detect.state import Repeat
from logwatch.times import MINUTE

REPEATS = 8
PAUSE = 10 * MINUTE  # a session that waits this long is not spinning
MAX_SESSIONS = 100
MAX_SIGNATURES = 20


def count_failure(repeats: dict[int, Repeat], call: Call, failure: Failure) -> int:
    """How often this very call has now failed."""
    repeat = repeats.pop(call.session, None)
    if repeat is None or call.at - repeat.last_at > PAUSE:
        repeat = Repeat(call.at, call.stream.tool)
    repeat.last_at, repeat.tool = max(repeat.last_at, call.at), call.stream.tool
    times = repeat.counts.pop(failure.signature, 0) + 1
    # Both tables keep the latest entry last, so the first is the one to forget.
    repeat.counts[failure.signature] = times
    repeats[call.session] = repeat
    for table, limit in ((repeats, MAX_SESSIONS), (repeat.counts, MAX_SIGNATURES)):
        if len(table) > limit:
            del table[next(iter(table))]
    return times


def count_success(repeats: dict[int, Repeat], call: Call, changes_things: bool) -> None:
    """Running a failing test again after an edit is work. Doing so after a mere look is not."""
    if changes_things or call.stream.tool == repeats[call.session].tool:
        del repeats[call.session]
