"""The copy of Codex's calls that OpenClaw's plugin writes into the transcript."""

import re
import shlex
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from logwatch.model import Step
from logwatch.toolnames import common_name
from logwatch.transcripts.fields import json_object, text_of, word
from logwatch.transcripts.turns import Conversation

PREFIX = "codex-app-server:"  # of a message's idempotencyKey; the thread and the turn follow
CELLS = ("exec", "wait")  # the tools that run a JavaScript cell, and wait for one
_IN_SHELL = re.compile(r"(?:/[\w/.-]*/)?(?:ba|z|da)?sh -l?c ")
_CELL = re.compile(r"Script (completed|failed|running|terminated)\b")
_CELL_FRAME = re.compile(r".*?Script error:\s*", re.DOTALL)
_FRAME = re.compile(
    r"(?:Chunk ID: .*\n)?(?:Exit code: (-?\d+)\n)?Wall time.*\n"
    r"(?:Process exited with code (-?\d+)\n)?(?:(?!Output:).*\n){0,3}Output:\n?"
)
_MISSING_TOOL = re.compile(r"\btools\.(\w+) is not a function")
_UNIQUE_ID = re.compile(r"[\w-]*[A-Za-z0-9]{12}[\w-]*")


def note_turn(talk: Conversation, key: str, at: float | None) -> None:
    """The mirror lacks some calls, so that the want of one in it means nothing."""
    talk.current(at).shows_calls = False
    talk.ties().leads = key.removeprefix(PREFIX).partition(":")[2].partition(":")[0]


def read_result(talk: Conversation, result: Step) -> None:
    draft = talk.current(result.at)
    asked = draft.pending.pop(result.call_id, None) or result
    tool = common_name(written := result.tool or asked.written or asked.tool)
    step = replace(
        result,
        arguments=asked.arguments,
        asked_at=asked.asked_at,
        batch=asked.batch,
        written=written,
        record="copy" if is_unique(result.call_id) else "only",
    )
    if written in CELLS and "command" not in asked.arguments:
        # Later plugins store the cell after the calls that it made.
        if step.flagged and not (draft.steps and draft.steps[-1].flagged):
            talk.add(*thrown(step, tool))
    elif written == "bash":
        arguments = asked.arguments | {"command": _command(word(asked.arguments.get("command")))}
        talk.add(_of_command(step), tool, arguments=arguments)
    else:
        talk.add(_of_mcp(step) if "." in written else step, tool)


def is_unique(call_id: str) -> bool:
    """Whether it tells a call from all others, as OpenAI's ids do and a local model's may not."""
    return _UNIQUE_ID.fullmatch(call_id[:200]) is not None


def cell_state(output: str) -> str:
    found = _CELL.match(output)
    return found[1] if found else ""


def thrown(cell: Step, tool: str) -> tuple[Step, str]:
    """A cell that failed, and the tool that it failed on, as far as its error tells."""
    error = _CELL_FRAME.sub("", cell.text, 1)
    if missing := _MISSING_TOOL.search(error):
        tool = common_name(missing[1])
    elif error.startswith("apply_patch "):
        tool = "apply_patch"
    return replace(cell, text=error, details={"error": error or "The cell failed."}), tool


def unframed(step: Step) -> Step:
    """Without the lines that Codex puts before an output for the model."""
    if not (frame := _FRAME.match(step.text)):
        return step
    code = frame[1] or frame[2]
    details = {"exitCode": int(code)} if code else step.details
    return replace(step, text=step.text[frame.end() :], details=details)


def of_mcp_result(step: Step, result: dict[str, Any]) -> Step:
    structured = result.get("structuredContent")
    details = {"structuredContent": structured} if structured else {}
    return replace(step, text=text_of(result.get("content")), details=details)


def _of_mcp(step: Step) -> Step:
    """The text is the server's whole result as JSON, or Codex's own error."""
    result = json_object(step.text)
    if type(result.get("content")) is list:
        return of_mcp_result(step, result)
    is_error = step.flagged and result.keys() == {"message"}
    return replace(step, text=word(result["message"])) if is_error else unframed(step)


def _of_command(step: Step) -> Step:
    """The exit code is there only in place of an output."""
    report = json_object(step.text) if len(step.text) < 200 else {}
    if report.keys() == {"status", "exitCode", "durationMs"}:
        return replace(step, text="", details={"exitCode": report["exitCode"]})
    return unframed(step)


def _command(line: str) -> str:
    if _IN_SHELL.match(line) and len(line) < 20_000:
        with suppress(ValueError):
            return shlex.split(line)[-1]
    return line
