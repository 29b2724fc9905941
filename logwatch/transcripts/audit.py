"""OpenClaw's audit log has the name and the status of each call on every runtime, and no text."""

from logwatch.model import Step
from logwatch.sources.state import StateDatabase
from logwatch.toolnames import common_name
from logwatch.transcripts.fields import word
from logwatch.transcripts.turns import Turn

_COLUMNS = "occurred_at, action, status, tool_name, tool_call_id"
_OF_TURN = """WHERE occurred_at BETWEEN ? AND ? AND session_id = ? AND +kind = 'tool_action'
    ORDER BY occurred_at, sequence LIMIT 4000"""
_ERRORS = {
    "timed_out": "The call timed out.",
    "cancelled": "The call was aborted.",
    "blocked": "The call was blocked by policy.",
    "failed": "Failed, but the error was not recorded.",
}


def steps_of(database: StateDatabase, turn: Turn) -> list[Step]:
    if not (turn.first_at and turn.last_at):
        return []
    period = [round(turn.first_at * 1000), round(turn.last_at * 1000)]
    rows = database.select("audit_events", _COLUMNS, _OF_TURN, [*period, turn.origin.session])
    steps, began = [], {}
    for at, action, status, tool, call_id in rows:
        if action == "tool.action.started":
            began[call_id] = at / 1000
        elif action == "tool.action.finished":
            step = Step(
                "tool",
                common_name(word(tool)[:1000]) or "unknown",
                word(call_id),
                text=_ERRORS.get(status, "(not recorded)"),
                flagged=status in _ERRORS,
                at=at / 1000,
                identity=word(call_id) or "audit",
                line=turn.last_line,
                asked_at=began.get(call_id),
                record="outline" if call_id else "only",
            )
            steps.append(step)
    return steps
