"""Where a general tool went, since that and not the tool is what breaks."""

import re

from logwatch.classify.shell import Shell, command_of
from logwatch.model import Step
from logwatch.transcripts.fields import word

_HOST = re.compile(r"https?://(?:[^\s/'\"]{0,300}@)?([\w.-]{1,100})(?::\d{1,5})?(?![^\s/?#'\"])")
_CLIENT = re.compile(r"\b(?:curl|wget|http|https|xh)\s")
# Not what runs, builds or tests the agent's own code: an error in its output is that code's.
_SKILL = re.compile(
    r"(?!(?:python[\d.]*|node|deno|bun|ruby|perl|php|java|(?:ba|z)?sh|tsx?|ts-node|tsc|uvx?|pip3?"
    r"|poetry|p?np[mx]|yarn|c?make|cargo|go|gcc|g\+\+|clang|mvn|gradlew?|dotnet|swift|bundle|rake"
    r"|pytest|tox|jest|vitest|mocha|rspec|ruff|mypy|eslint|curl|wget|https?|xh"
    r"|mkdir|rm|cp|mv|touch|chmod|ln|tar|sed|kill)$|test[_-]|.*[._-](?:test|spec)\.)"
    r"[A-Za-z][\w.-]{0,59}",
    re.ASCII,
)


def host_of(step: Step, traits: frozenset[str]) -> str:
    if "browses" in traits:
        address = word(step.arguments.get("url"))
    elif "shell" in traits and "://" in (address := command_of(step.arguments)):
        client = _CLIENT.search(address, 0, 2000)
        address = address[client.start() :] if client else ""
    else:
        return ""
    found = _HOST.search(address, 0, 2000)
    return found[1].lower() if found else ""


def program_of(step: Step, shell: Shell, in_job: bool) -> str:
    """A skill's or a job's program is counted alone, or the day's other commands hide it."""
    command = command_of(step.arguments)
    for name in shell.programs_from_last(command):
        if _SKILL.fullmatch(name):
            return name
    return name if in_job and len(name := shell.read(command).program) <= 60 else ""
