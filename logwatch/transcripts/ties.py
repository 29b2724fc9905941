"""What ties a turn to the turns of other transcripts.

One turn leads another if it spawned it as a subagent, or is OpenClaw's record of the turn that a
back end wrote down. Neither can look the other up, so both go by a name that each can know.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct

from logwatch.model import Origin, Step
from logwatch.transcripts.fields import mapping, word
from logwatch.transcripts.senders import without_preamble

SPAWN = "sessions_spawn"
_TASK, _BEGIN = "[Subagent Task]", "\n\nBegin. Execute the assigned task"
_TASK_FOLLOWS = re.compile(r"^\[Subagent Task\]:?", re.MULTILINE)
_COMPLETION = "[Internal task completion event]"
_COMPLETED = re.compile(
    re.escape(_COMPLETION) + r"\nsource: \w+\nsession_key: (\S+)(?:\nsession_id: (\S+))?"
)
_ANNOUNCED = re.compile(r"announce:v1:(agent:.+):[^:]+$")
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Ties(Struct):
    """Most turns have none."""

    follows: list[str] = []  # the names by which its leader knows it, the surest first
    leads: str = ""  # the name of the back end's turn that it is a record of
    is_subagent: bool = False
    task: str = ""  # a subagent's, without the instructions around it
    helpers: dict[str, int] = {}  # the back end's own subagents, each with the steps before it
    reports_on: dict[str, str] = {}  # subagents that have ended, each with its session if known
    relayed: str = ""  # such a subagent's own words, which were sent in place of its parent's


class Spawn(NamedTuple):
    step: Step
    key: str  # the subagent's conversation
    run: str
    task: str  # its name, if it has to go by its task


def in_request(text: str, message: dict[str, Any], origin: Origin) -> Ties | None:
    is_subagent = bool(origin.parent) or _TASK in text
    if not is_subagent and _COMPLETION not in text:
        return None
    ties = Ties(
        is_subagent=is_subagent, task=task_in(text), reports_on=dict(_COMPLETED.findall(text))
    )
    if is_subagent:
        # An archived session has lost its key, and only later releases note the run.
        run = word(message.get("idempotencyKey")).removesuffix(":user")
        names = (
            [origin.conversation]
            if origin.conversation
            else [run, ties.task and f"task {ties.task}"]
        )
        ties.follows += filter(None, names)
    return ties


def announced(run: str) -> dict[str, str]:
    """The subagents that a run was started to tell of: one by its key, or several by their runs."""
    found = _ANNOUNCED.search(run)
    return dict.fromkeys([found[1]] if found else _UUID.findall(run), "")


def spawns(steps: tuple[Step, ...]) -> Iterator[Spawn]:
    for step in steps:
        if step.tool == SPAWN and (key := word(step.details.get("childSessionKey"))):
            task = word(mapping(step.arguments).get("task"))
            yield Spawn(step, key, word(step.details.get("runId")), f"task {task.strip()}")


def prompt_name(request: str, origin: Origin, ties: Ties | None) -> str:
    """What is alike in a request and in the longer prompt that OpenClaw makes of it for a CLI."""
    if origin.job:
        return f"prompt job {origin.job}"
    last_line = without_preamble(request.strip().rpartition("\n")[2])
    return f"prompt {(ties and ties.task) or last_line}"


def task_in(request: str) -> str:
    found = _TASK_FOLLOWS.search(request)
    return request[found.end() :].partition(_BEGIN)[0].strip() if found else ""
