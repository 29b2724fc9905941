"""What `logwatch doctor` looks at. Each finding that is not good has a cure."""

import os
import pwd
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from logwatch.alerts.routing import Audience
from logwatch.alerts.trial import send_test
from logwatch.classify.examples import check_examples
from logwatch.config import owners
from logwatch.config.settings import Settings
from logwatch.daemon import units
from logwatch.daemon.setup import Setup
from logwatch.pipeline.coverage import Coverage
from logwatch.rulebook.book import Rulebook
from logwatch.sources.database import Databases
from logwatch.store.pulse import Pulse
from logwatch.text import count
from logwatch.times import span

DEBIAN_LOGWATCH = "/usr/sbin/logwatch"


class Finding(NamedTuple):
    grade: Literal["ok", "note", "problem"]
    topic: str
    text: str
    cure: str = ""


def rules(rulebook: Rulebook) -> Iterator[Finding]:
    found = check_examples(rulebook)
    for fault in found.faults:
        yield Finding("problem", "rules", fault, "mend the rule, or its example")
    if not found.faults:
        yield Finding("ok", "rules", f"{count(found.tried, 'example')} pass")


def sources(coverage: Coverage) -> Iterator[Finding]:
    for each in coverage.troubles:
        yield Finding("problem", "sources", f"cannot read {each.path}: {each.problem}", each.cure)
    if coverage.skipped:
        first = coverage.skipped[0]
        yield Finding("note", "sources", f"skipped {first.path}:{first.first}", first.cure)
    if coverage.agents:
        yield Finding("ok", "sources", f"{', '.join(coverage.sources)}. {coverage.in_words()}")
    for path, agents in coverage.sources.items():
        # SQLite gives the files that root creates to the database's owner, but not another user's.
        if any(coverage.read[agent, Databases.noun] for agent in agents):
            with suppress(OSError):
                if os.geteuid() not in (0, os.stat(path).st_uid):
                    text = f"{path} is another user's, whom a reader's -shm file could lock out"
                    yield Finding("problem", "permissions", text, "run logwatch as its owner")


def permissions(settings: Settings) -> Iterator[Finding]:
    private = {*owners.stores(), units.secrets_path(system=False)}
    private.update(units.secrets_path(unit.system) for unit in units.on_our_store())
    for address in settings.config.alerts.addresses():
        if not address.env:
            private.add(address.path(settings.path) if address.file else settings.path)
    exposed = [path for path in sorted(private) if path.exists() and path.stat().st_mode & 0o004]
    for path in exposed:
        yield Finding("problem", "permissions", f"everybody can read {path}", f"chmod 600 {path}")
    if not exposed:
        yield Finding("ok", "permissions", "the store and the secrets are private")


def destinations(setup: Setup, agents: Iterable[str]) -> Iterator[Finding]:
    if not setup.destinations:
        cure = "run `logwatch init`, or set LOGWATCH_NOTIFY"
        yield Finding("problem", "destinations", "none is set, so alerts go to the log", cure)
        return
    yield Finding("ok", "destinations", ", ".join(setup.destinations))
    audiences = [Audience(name, setup.routes) for name in setup.destinations]
    if unheard := [agent for agent in agents if not any(a.may_know(agent) for a in audiences)]:
        yield Finding("problem", "routes", f"none covers {', '.join(unheard)}", "add a route")
    if not any(audience.wants_notice("critical", None) for audience in audiences):
        text = "nobody would hear of trouble with logwatch itself"
        yield Finding("note", "routes", text, "add a route without 'agent', 'tool' and 'kind'")
    if not setup.heartbeat:
        text = "none is set, so nobody would notice if this host died"
        yield Finding("note", "heartbeat", text, "put the URL of a cron monitor in the config")


def trials(setup: Setup, now: float) -> Iterator[Finding]:
    errors = send_test(setup.destinations, setup.heartbeat.ping if setup.heartbeat else None, now)
    for name, error in errors.items():
        if error:
            yield Finding("problem", "test", f"{name}: {error}", "check that service and its URL")
        else:
            yield Finding("ok", "test", f"reached {name}")


def daemon(pulse: Pulse, now: float) -> Iterator[Finding]:
    words = pulse.in_words().removeprefix("Daemon: ")
    if not pulse.running:
        yield Finding("problem", "daemon", words, "run `logwatch service install`")
    elif pulse.stalled:
        yield Finding("problem", "daemon", words, "read its log, and restart it")
    else:
        yield Finding("ok", "daemon", words)
    for each in pulse.destinations:
        if each.failing_since:
            text = f"{each.name} has failed for {span(now - each.failing_since)}: {each.error}"
            yield Finding("problem", "outbox", text, "check that service and its URL")
    if pulse.dropped:
        text = f"{count(pulse.dropped, 'message')} dropped so far"
        yield Finding("note", "outbox", text, "see what was missed with `logwatch incidents`")
    if len(both := units.on_our_store()) > 1:
        text = "a user unit and a system unit share one store, so one of them restarts for ever"
        yield Finding("problem", "daemon", text, f"run `{both[0].command('remove')}`")
    elif units.unit_path(system=False).exists():
        user = pwd.getpwuid(os.geteuid()).pw_name
        if not (units.LINGERING / user).exists():
            cure = f"sudo loginctl enable-linger {user}"
            yield Finding("problem", "daemon", "the user unit stops at logout", cure)


def command() -> Iterator[Finding]:
    """Debian's log analyser has the same name, and is written in Perl."""
    first, cure = shutil.which("logwatch"), "type openclaw-logwatch, which is the same as ours"
    if first and _is_perl(first):
        yield Finding("problem", "command", f"`logwatch` runs {first}, another program", cure)
    elif _is_perl(DEBIAN_LOGWATCH):
        text = f"`sudo logwatch` may run {DEBIAN_LOGWATCH}, another program"
        yield Finding("note", "command", text, cure)


def _is_perl(path: str) -> bool:
    with suppress(OSError), Path(path).open("rb") as file:
        return b"perl" in file.readline(80)
    return False
