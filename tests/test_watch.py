"""The daemon's loop, stepped by an injected clock."""

from tests.world import CRM


def test_a_phantom_is_told_once_and_closed_after_a_success(watch, hook):
    watch.configure(hook)
    watch.start()
    watch.phantom()
    watch.minutes(40)
    assert hook.titles == [f"main: {CRM} failed (401 unauthorized), but success was claimed"]
    watch.success()
    watch.step()
    assert hook.titles[1:] == [f"main: {CRM} works again"]
    assert [post["type"] for post in hook.posts] == ["failure", "success"]
    assert "1 request to redo" in hook.posts[1]["message"]
