"""What a long wait looks like on a terminal."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from logwatch.store.connection import Store
from tests.world import CREATED, DONE

HIDE_CURSOR, SHOW_CURSOR, ERASE_LINE = b"\x1b[?25l", b"\x1b[?25h", b"\x1b[A\x1b[K"


def heed_ctrl_c():
    """A suite that runs as a background job would pass on that it ignores the signal."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("stopped", [False, True])
def test_the_bar_goes_and_the_cursor_returns_however_the_wait_ends(world, stopped):
    world.turn(CREATED, DONE)
    screen, terminal = pty.openpty()
    command, shown = [sys.executable, "-m", "logwatch", "report", "--since", "all"], b""
    with Store(world.store) as store, ExitStack() as other_reader:
        other_reader.enter_context(store.turn_to_read(lambda: None))
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=terminal, preexec_fn=heed_ctrl_c
        ) as process:
            os.close(terminal)
            while b"Waiting for another logwatch" not in shown:
                shown += os.read(screen, 4096)
            if stopped:
                process.send_signal(signal.SIGINT)
            else:
                other_reader.close()
            report = process.stdout.read()
    with open(screen, "rb", buffering=0) as rest, suppress(OSError):
        while more := rest.read(4096):
            shown += more
    assert process.returncode == (130 if stopped else 0)
    assert b"Waiting" not in report
    assert shown.rindex(HIDE_CURSOR) < shown.rindex(SHOW_CURSOR) < shown.rindex(ERASE_LINE)
