"""Where a general tool went, since that and not the tool is what breaks."""

import re

from logwatch.classify.shell import Shell, command_of
from logwatch.model import Step
from logwatch.transcripts.fields import word

_HOST = re.compile(r"https?://(?:[^\s/'\"]{0,300}@)?([\w.-]{1,100})(?::\d{1,5})?(?![^\s/?#'\"])")
_CLIENT = re.compile(r"\b(?:curl|wget|http|https|xh)\s")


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


def program_of(step: Step, shell: Shell) -> str:
    """A program that runs on a schedule is counted alone, or the day's other commands hide it."""
    program = shell.read(command_of(step.arguments)).program
    return program if program and len(program) <= 60 else ""
