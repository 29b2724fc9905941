"""Codex's own record of a thread. An item is a call; the model's requests fill in what has none."""

from typing import Any

from msgspec.structs import replace

from logwatch.model import Ending, Step
from logwatch.toolnames import common_name, mcp_name
from logwatch.transcripts import mirror
from logwatch.transcripts.fields import json_object, mapping, seconds, text_of, word
from logwatch.transcripts.openclaw import with_details
from logwatch.transcripts.senders import origin_of, without_notes
from logwatch.transcripts.ties import task_in
from logwatch.transcripts.turns import Conversation, Draft

KINDS = ("session_meta", "turn_context", "event_msg", "response_item")
_STILL_RUNNING = "\nProcess running with session ID "  # its item comes when it ends


def read_entry(talk: Conversation, entry: dict[str, Any]) -> None:
    payload, at = mapping(entry.get("payload")), seconds(entry.get("timestamp"))
    kind, context = word(payload.get("type") or entry["type"]), talk.context
    if kind == "session_meta" and not context.provider:  # a fork repeats its parent's
        talk.name_session(word(payload.get("id")))
        context.provider = word(payload.get("model_provider")) or "openai"
        context.is_helper = bool(payload.get("parent_thread_id"))
    elif kind == "turn_context":
        context.model = word(payload.get("model"))
    elif kind == "task_started":
        _begin(talk, word(payload.get("turn_id")), at)
    elif kind == "item_completed":
        _read_item(talk, payload, at)
    elif (draft := talk.draft) is None:
        return
    elif kind in ("function_call", "custom_tool_call"):
        _read_call(talk, draft, payload, at)
    elif kind in ("function_call_output", "custom_tool_call_output"):
        _read_output(talk, draft, payload, at)
    elif kind in ("task_complete", "turn_aborted"):
        error = word(mapping(payload.get("error")).get("message"))
        if error and not talk.is_annex:
            talk.provider_failed(error, at)
        if not draft.prose and (reply := word(payload.get("last_agent_message"))):
            talk.say(reply, at)
        talk.close(Ending.INTERRUPTED if error or kind == "turn_aborted" else Ending.REPLIED, at)


def _begin(talk: Conversation, turn: str, at: float | None) -> None:
    talk.close(Ending.INTERRUPTED)
    draft, ties, is_helper = talk.current(at), talk.ties(), talk.context.is_helper
    draft.requested_at, draft.is_mirrored = at, talk.is_annex and not is_helper
    ties.follows, ties.is_subagent = [talk.context.origin.session] * is_helper + [turn], is_helper


def _read_item(talk: Conversation, event: dict[str, Any], at: float | None) -> None:
    item = mapping(event.get("item"))
    kind = item.get("type")
    if kind == "UserMessage" and not (draft := talk.current(at)).request:
        task = task_in(prompt := text_of(item.get("content")))
        draft.request = task or without_notes(prompt)
        draft.origin = origin_of(talk.context.origin, prompt, {})
        talk.ties().is_subagent |= bool(task)
    elif kind == "AgentMessage":
        talk.say(text_of(item.get("content")), at)
    elif kind == "SubAgentActivity" and talk.draft:
        helper = word(item.get("agent_thread_id"))
        talk.ties().helpers.setdefault(helper, len(talk.draft.steps))
    elif found := _call_in(item):
        step, tool = found
        draft, call_id = talk.current(at), word(item.get("id"))
        began, ended = (seconds(event.get(key)) for key in ("started_at_ms", "completed_at_ms"))
        draft.wrappers.pop(call_id, None)
        step = replace(step, call_id=call_id, identity=call_id, at=ended or at, asked_at=began)
        _add(talk, draft, replace(step, flagged=item.get("status") in ("failed", "declined")), tool)


def _call_in(item: dict[str, Any]) -> tuple[Step, str] | None:
    kind, step = item.get("type"), Step("tool", "", record="original")
    arguments = mapping(item.get("arguments"))
    if kind == "CommandExecution":
        command, code = item.get("command"), item.get("exit_code")
        if type(command) is list and len(command) == 3 and command[1] in ("-c", "-lc"):
            command = command[2]
        text, details = text_of(item.get("aggregated_output")), {"exitCode": code}
        return replace(step, arguments={"command": command}, text=text, details=details), "exec"
    if kind == "FileChange":
        text = text_of(item.get("stderr") or item.get("stdout"))
        arguments = {"path": next(iter(mapping(item.get("changes"))), "")}
        return replace(step, arguments=arguments, text=text), "apply_patch"
    if kind == "McpToolCall":
        step = mirror.of_mcp_result(replace(step, arguments=arguments), mapping(item.get("result")))
        text = word(mapping(item.get("error")).get("message")) or step.text
        return replace(step, text=text), mcp_name(word(item.get("server")), word(item.get("tool")))
    if kind == "DynamicToolCall":
        # OpenClaw ran this one itself, and so its own record is the better.
        text, tool = text_of(item.get("content_items") or item.get("error")), word(item.get("tool"))
        return with_details(Step("tool", tool, "", arguments, text, record="copy")), tool
    return None


def _read_call(talk: Conversation, draft: Draft, call: dict[str, Any], at: float | None) -> None:
    turn = mapping(call.get("internal_chat_message_metadata_passthrough")).get("turn_id")
    if turn and turn not in talk.ties().follows:
        return  # history that a fork has copied
    tool, space = word(call.get("name")), word(call.get("namespace"))
    tool = f"{space.rstrip('_')}__{tool}" if space.startswith("mcp__") else tool
    given = json_object(word(call.get("arguments"))) or {"input": word(call.get("input"))}
    call_id, steps = word(call.get("call_id")), len(draft.steps)
    draft.wrappers[call_id] = Step(
        "tool", tool, call_id, given, identity=call_id, asked_at=at, batch=steps, record="copy"
    )


def _read_output(
    talk: Conversation, draft: Draft, output: dict[str, Any], at: float | None
) -> None:
    if not (asked := draft.wrappers.pop(word(output.get("call_id")), None)):
        return
    step, made = (
        replace(asked, at=at, text=text_of(output.get("output"))),
        draft.steps[asked.batch :],
    )
    state = mirror.cell_state(step.text) if asked.tool in mirror.CELLS else ""
    if state == "failed" and not (made and made[-1].flagged):
        _add(talk, draft, *mirror.thrown(step, "exec"))
    elif state or _STILL_RUNNING in step.text[:200]:
        draft.shows_calls &= bool(made)  # some tools leave no item
    elif step.text.startswith(("unsupported ", "apply_patch verification failed")):
        step = replace(step, details={"error": step.text}, record="original")
        _add(talk, draft, step, common_name(asked.tool))
    else:
        _add(talk, draft, mirror.unframed(step), common_name(asked.tool))


def _add(talk: Conversation, draft: Draft, step: Step, tool: str) -> None:
    """A call that could not be told from its copy in the mirror is left to that."""
    if mirror.is_unique(step.call_id):
        talk.add(step, tool)
    elif not draft.is_mirrored:
        talk.add(step, tool, record="only")
