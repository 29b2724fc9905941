"""Both units under a real systemd, in a Debian 12 guest that has no network.

Needs root on x86-64, uv, and Debian's debootstrap, e2fsprogs and qemu-system-x86. The tests proper
are `tests/guest/first_boot.py` and `second_boot.py`, which pytest runs inside the guest.
$GUEST_FOLDER keeps the base system from run to run, and the console's log.
"""

import os
import shutil
from pathlib import Path

import pytest

from tests.guest import image

PROGRAMS = ("uv", "debootstrap", "mkfs.ext4", "qemu-system-x86_64")


@pytest.fixture(scope="module")
def folder():
    """Module scope, so that the downloads have the real home and proxy."""
    if os.geteuid() or not all(map(shutil.which, PROGRAMS)):
        pytest.skip(f"needs root, and {', '.join(PROGRAMS)} on PATH")
    folder = Path(os.environ.get("GUEST_FOLDER", "~/.cache/logwatch-guest")).expanduser().resolve()
    image.build(folder)
    return folder


@pytest.mark.on_request
def test_both_units_work_as_the_manual_says(folder):
    print(console := image.boot(folder))
    assert "first_boot exited with 0" in console
    assert "second_boot exited with 0" in console
