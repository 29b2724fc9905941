"""Shares a long read among processes. A short one stays here, and pays for none of this."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator

from logwatch.errors import CannotTellError
from logwatch.pipeline.plan import Task
from logwatch.pipeline.reader import Reader, Reading

_GROUP_BYTES, _GROUP_TASKS = 6 << 20, 400
_WORTH_SHARING = 3  # groups
_MAX_WORKERS = 4  # one process writes the store, and cannot keep up with more

_reader: Reader  # inherited by the workers


def read_all(reader: Reader, tasks: list[Task], now: float, share: bool) -> Iterator[Reading]:
    groups = _grouped(tasks)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # Forking is safe only without other threads.
    if share and len(groups) >= _WORTH_SHARING and (cores or 1) > 1 == threading.active_count():
        yield from _in_workers(reader, groups, now, min(cores or 1, _MAX_WORKERS))
        return
    while groups:
        reading = reader.read(groups.popleft(), now)
        groups.extendleft([task] for task in reading.unfinished)
        yield reading


def _grouped(tasks: list[Task]) -> deque[list[Task]]:
    groups: deque[list[Task]] = deque()
    size = 0
    for task in tasks:
        if not groups or size >= _GROUP_BYTES or len(groups[-1]) >= _GROUP_TASKS:
            groups.append([])
            size = 0
        groups[-1].append(task)
        size += task.size
    return groups


def _in_workers(
    reader: Reader, groups: deque[list[Task]], now: float, workers: int
) -> Iterator[Reading]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    global _reader
    _reader = reader
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker)
    running: deque[Future[Reading]] = deque()
    try:
        while groups or running:
            while groups and len(running) < 3 * workers:
                running.append(pool.submit(_read, groups.popleft(), now))
            reading = running.popleft().result()
            groups.extendleft([task] for task in reading.unfinished)
            yield reading
    except BrokenProcessPool:
        raise CannotTellError(
            "a reader process was killed, maybe for lack of memory; run it again to go on"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import multiprocessing

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(50_000)


def _read(tasks: list[Task], now: float) -> Reading:
    return _reader.read(tasks, now)
