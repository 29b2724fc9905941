"""What `logwatch doctor` looks at. Each check that is not good has a cure."""

import os
import pwd
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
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
from logwatch.report.shapes import client_of
from logwatch.rulebook.book import Rulebook
from logwatch.rulebook.schema import SECTIONS
from logwatch.scope import Scope
from logwatch.sources.database import Databases
from logwatch.store.pulse import Pulse
from logwatch.text import count
from logwatch.times import span

DEBIAN_LOGWATCH = "/usr/sbin/logwatch"


class Check(NamedTuple):
    grade: Literal["ok", "note", "problem"]
    topic: str
    text: str
    cure: str = ""


def rules(rulebook: Rulebook) -> Iterator[Check]:
    found = check_examples(rulebook)
    for fault in found.faults:
        yield Check("problem", "rules", fault, "mend the rule, or its example")
    if not found.faults:
        yield Check("ok", "rules", f"{count(found.tried, 'example')} pass")


def sources(coverage: Coverage) -> Iterator[Check]:
    for each in coverage.troubles:
        yield Check("problem", "sources", f"cannot read {each.path}: {each.problem}", each.cure)
    if coverage.skipped:
        first = coverage.skipped[0]
        yield Check("note", "sources", f"skipped {first.path}:{first.first}", first.cure)
    if coverage.agents:
        yield Check("ok", "sources", f"{', '.join(coverage.sources)}. {coverage.in_words()}")
    for path, agents in coverage.sources.items():
        # SQLite gives the files that root creates to the database's owner, but not another user's.
        if any(coverage.read[agent, Databases.noun] for agent in agents):
            with suppress(OSError):
                if os.geteuid() not in (0, os.stat(path).st_uid):
                    text = f"{path} is another user's, whom a reader's -shm file could lock out"
                    yield Check("problem", "permissions", text, "run logwatch as its owner")


def permissions(settings: Settings) -> Iterator[Check]:
    private = {*owners.stores(), units.secrets_path(system=False)}
    private.update(units.secrets_path(unit.system) for unit in units.on_our_store())
    for address in settings.config.alerts.addresses():
        if not address.env:
            private.add(address.path(settings.path) if address.file else settings.path)
    exposed = [path for path in sorted(private) if path.exists() and path.stat().st_mode & 0o004]
    for path in exposed:
        yield Check("problem", "permissions", f"everybody can read {path}", f"chmod 600 {path}")
    if not exposed:
        yield Check("ok", "permissions", "the store and the secrets are private")


def destinations(setup: Setup, agents: Iterable[str]) -> Iterator[Check]:
    if not setup.destinations:
        cure = "run `logwatch init`, or set LOGWATCH_NOTIFY"
        yield Check("problem", "destinations", "none is set, so alerts go to the log", cure)
        return
    yield Check("ok", "destinations", ", ".join(setup.destinations))
    audiences = [Audience(name, setup.routes) for name in setup.destinations]
    if unheard := [agent for agent in agents if not any(a.may_know(agent) for a in audiences)]:
        yield Check("problem", "routes", f"none covers {', '.join(unheard)}", "add a route")
    if not any(audience.wants_notice("critical", None) for audience in audiences):
        text = "nobody would hear of trouble with logwatch itself"
        yield Check("note", "routes", text, "add a route without 'agent', 'tool' and 'kind'")
    if not setup.heartbeat:
        text = "none is set, so nobody would notice if this host died"
        yield Check("note", "heartbeat", text, "put the URL of a cron monitor in the config")


def scopes(settings: Settings, rulebook: Rulebook, agents: Collection[str]) -> Iterator[Check]:
    """A slip in an agent's name turns a setting off without a word."""
    config = settings.config
    named: list[tuple[str, str, Scope]] = [
        *(("routes", f"the route to {', '.join(each.to)}", each) for each in config.alerts.routes),
        *(
            ("detection", f"override {n}", each)
            for n, each in enumerate(config.detection.overrides, 1)
        ),
        *(("detection", f"rule {n}", each) for n, each in enumerate(config.detection.rules, 1)),
        *(
            ("rules", f"rule {rule.id} in {rulebook.merged.origins[rule.id]}", rule)
            for section in SECTIONS
            for rule in getattr(rulebook.rules, section)
            if rule.agent and rulebook.is_own(rule)
        ),
    ]
    known = sorted({*agents, *map(client_of, agents)})
    for topic, what, scope in named if agents else ():
        for name in scope.agent:
            if not any(map(Scope(agent=[name]).covers_agent, agents)):
                close = get_close_matches(name, known, n=1) or [
                    a for a in known if a.endswith(f"/{name}")
                ]
                cure = (
                    f"did you mean {close[0]!r}?"
                    if close
                    else f"choose from {', '.join(known[:10])}"
                )
                yield Check(
                    "problem", topic, f"{what} is for {name!r}, and no agent is called that", cure
                )


def trials(setup: Setup, now: float) -> Iterator[Check]:
    errors = send_test(setup.destinations, setup.heartbeat.ping if setup.heartbeat else None, now)
    for name, error in errors.items():
        if error:
            yield Check("problem", "test", f"{name}: {error}", "check that service and its URL")
        else:
            yield Check("ok", "test", f"reached {name}")


def daemon(pulse: Pulse, now: float) -> Iterator[Check]:
    words = pulse.in_words().removeprefix("Daemon: ")
    if not pulse.running:
        yield Check("problem", "daemon", words, "run `logwatch service install`")
    elif pulse.stalled:
        yield Check("problem", "daemon", words, "read its log, and restart it")
    else:
        yield Check("ok", "daemon", words)
    for each in pulse.destinations:
        if each.failing_since:
            text = f"{each.name} has failed for {span(now - each.failing_since)}: {each.error}"
            yield Check("problem", "outbox", text, "check that service and its URL")
    if pulse.dropped:
        text = f"{count(pulse.dropped, 'message')} dropped so far"
        yield Check("note", "outbox", text, "see what was missed with `logwatch incidents`")
    if len(both := units.on_our_store()) > 1:
        text = "a user unit and a system unit share one store, so one of them restarts for ever"
        yield Check("problem", "daemon", text, f"run `{both[0].command('remove')}`")
    elif units.unit_path(system=False).exists():
        user = pwd.getpwuid(os.geteuid()).pw_name
        if not (units.LINGERING / user).exists():
            cure = f"sudo loginctl enable-linger {user}"
            yield Check("problem", "daemon", "the user unit stops at logout", cure)


def command() -> Iterator[Check]:
    """Debian's log analyser has the same name, and is written in Perl."""
    first, cure = shutil.which("logwatch"), "type openclaw-logwatch, which is the same as ours"
    if first and _is_perl(first):
        yield Check("problem", "command", f"`logwatch` runs {first}, another program", cure)
    elif _is_perl(DEBIAN_LOGWATCH):
        text = f"`sudo logwatch` may run {DEBIAN_LOGWATCH}, another program"
        yield Check("note", "command", text, cure)


def _is_perl(path: str) -> bool:
    with suppress(OSError), Path(path).open("rb") as file:
        return b"perl" in file.readline(80)
    return False
