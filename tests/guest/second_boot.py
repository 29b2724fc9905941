"""Goes on after a reboot, with all that `first_boot` left. Each test builds on those above it."""

import time
from itertools import pairwise
from pathlib import Path

import pytest

from tests.guest.users import (
    HOOK,
    INSTALL_FOR_BOB,
    UNIT,
    alice,
    await_alert,
    bob,
    carol,
    received,
    run,
    until,
)


def test_both_start_with_nobody_logged_in_and_alert():
    for user in (alice, bob):
        user.append_phantom(f"{user}rebooted")
        await_alert(f"{user}rebooted", seconds=360)


def test_no_restart_has_repeated_an_alert():
    assert len(received("/alice", "main: one__create_order failed")) == 1


def test_remove_takes_the_user_unit_and_its_secrets():
    alice.login("logwatch service remove")
    assert alice.show("ActiveState") == "inactive"
    assert not alice.config.with_name("service.env").exists()


def test_a_state_directory_that_is_restored_from_a_copy_is_read_and_guarded():
    bob.login("mv .openclaw .openclaw.old && cp -a .openclaw.old .openclaw")
    bob.insert_phantom("restored")
    await_alert("restored")
    assert "unable to open database file" not in bob.journal()
    assert "Permission denied" in bob.in_sandbox("ls", bob.state / "credentials", status=2)


@pytest.mark.parametrize(
    ("server", "source"), [("folder", bob.state / "agents"), ("file", bob.database)]
)
def test_a_source_may_be_a_part_of_a_state_directory(server, source):
    bob.systemctl("stop")
    bob.configure(f"sources: {source}\nalerts: {{destinations: {{env: BOB_URL, group: false}}}}")
    bob.insert_phantom(server)
    assert not Path(f"{bob.database}-shm").exists()
    bob.login(INSTALL_FOR_BOB)
    await_alert(server)
    assert "unable to open database file" not in bob.journal()


def test_a_user_unit_beside_the_system_unit_is_refused():
    assert "service remove --system" in bob.login("logwatch service install", status=2)
    assert UNIT not in bob.login("systemctl --user list-unit-files")


def test_remove_takes_the_system_unit():
    bob.login("sudo openclaw-logwatch service remove --system")
    assert bob.show("ActiveState") == "inactive"


def test_an_install_without_a_session_names_the_cure():
    output = carol.without_session("logwatch", "service", "install", status=3)
    assert "log in as the user itself" in output


def test_a_long_first_read_holds_up_neither_the_start_nor_a_stop():
    run("loginctl", "enable-linger", "carol")
    carol.login(f"LOGWATCH_NOTIFY={HOOK}/carol logwatch service install")
    time.sleep(3)  # well into the read, which takes half a minute under emulation
    assert carol.show("StatusText") == "Catching up"
    carol.systemctl("stop")
    assert carol.show("Result") == "success"


def test_a_long_first_read_feeds_the_watchdog():
    carol.systemctl("start")
    fed = set()

    def is_over():
        fed.add(int(carol.show("WatchdogTimestampMonotonic")) / 1e6)
        return carol.has_caught_up()

    until(is_over, 900)
    moments = [*sorted(fed - {0}), time.monotonic()]
    assert max(later - earlier for earlier, later in pairwise(moments)) < 60  # half its patience
    assert carol.show("NRestarts") == "0"
