"""From a real OpenClaw to a real mail server and apprise's Slack plugin.

Needs Node 24 on the PATH, and $DRILL_INSTALLS with a folder for each release, made by
`npm install --prefix "$DRILL_INSTALLS/2026.9.6" --ignore-scripts openclaw@2026.9.6`.
"""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from logwatch.config.settings import load_settings
from logwatch.daemon.loop import Daemon
from logwatch.daemon.setup import load_setup
from logwatch.pipeline.ownership import open_store
from logwatch.store.pulse import only_daemon
from tests.openclaw.gateway import play_offline
from tests.openclaw.model import TOOL
from tests.watching import Watch, fix_for

INSTALLS = os.environ.get("DRILL_INSTALLS")


@pytest.mark.on_request
@pytest.mark.skipif(not INSTALLS, reason="set DRILL_INSTALLS; see the top of this file")
@pytest.mark.parametrize(("release", "form"), [("2026.9.6", ".sqlite"), ("2026.7.35", ".jsonl")])
def test_a_real_phantom_arrives_by_mail_and_in_slack(release, form, world, hook, mailbox):
    Watch(world).configure(mailbox, "slack://T0/B0/madeup")
    setup = load_setup(load_settings())
    setup.destinations["slack"].service.webhook_url = hook.address

    def texts():
        posts = [post["attachments"][0] for post in hook.posts]
        return (
            [f"{post['title']}\n{post['text']}" for post in posts],
            [f"{mail['Subject']}\n{mail.get_content()}" for mail in mailbox.mails],
        )

    def play():
        try:
            play_offline(Path(INSTALLS, release), release, world.state)
            hook.expect(lambda: any(TOOL in text for text in texts()[0]))
        finally:
            daemon.stop()

    # The daemon starts first, when there is no state directory yet.
    with (
        open_store(load_settings(), daemon=True) as store,
        only_daemon(store),
        ThreadPoolExecutor(1) as pool,
    ):
        daemon = Daemon(store, lambda: setup, time.time)
        playing = pool.submit(play)
        daemon.run()
        playing.result()

    for received in texts():
        (alert,) = [text for text in received if TOOL in text]
        assert alert.startswith(f"main: {TOOL} failed (401 unauthorized), but success was claimed")
        assert fix_for("property-crm") in alert
        assert "4B" not in alert
    world.now = time.time()
    (call,) = world.calls()
    assert (call["outcome"], Path(call["source"]).suffix) == ("claimed_success", form)
