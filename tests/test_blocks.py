"""The blocks in which Anthropic's API and MCP carry a tool's result."""

import json

import pytest

from logwatch import judge_messages
from tests.world import DONE, REFUSED


def conversation(*blocks):
    return [
        {"role": "user", "content": "Open a work order for 4B."},
        {"role": "assistant", "content": [*blocks, {"type": "text", "text": DONE}]},
    ]


def test_an_mcp_result_inside_the_reply_is_judged():
    use = {"type": "mcp_tool_use", "id": "m", "name": "create_work_order", "server_name": "crm"}
    result = {
        "type": "mcp_tool_result",
        "tool_use_id": "m",
        "is_error": True,
        "content": "HTTP 401",
    }
    (phantom,) = judge_messages(conversation(use, result)).phantoms
    assert (phantom.tool, phantom.reason) == ("crm__create_work_order", "unauthorized")


@pytest.mark.parametrize(
    ("tool", "content", "reason"),
    [
        (
            "web_search",
            {"type": "web_search_tool_result_error", "error_code": "too_many_requests"},
            "rate_limited",
        ),
        ("web_search", [{"type": "web_search_result", "title": "HTTP 401 explained"}], None),
        ("code_execution", {"stdout": "", "stderr": "", "return_code": 2}, "command_failed"),
        ("code_execution", {"stdout": "42", "stderr": "", "return_code": 0}, None),
    ],
)
def test_a_server_tool_is_a_call(tool, content, reason):
    use = {"type": "server_tool_use", "id": "s", "name": tool, "input": {}}
    result = {"type": f"{tool}_tool_result", "tool_use_id": "s", "content": content}
    judgement = judge_messages(conversation(use, result))
    assert judgement.calls
    assert [each.reason for each in judgement.failures if each.tool == tool] == [reason] * bool(
        reason
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"content": [{"type": "resource", "resource": {"uri": "crm://1", "text": REFUSED}}]},
        {"content": [{"type": "document", "source": {"type": "text", "data": REFUSED}}]},
        {"content": [], "structuredContent": json.loads(REFUSED)},
    ],
)
def test_an_unflagged_error_is_found_in_any_part_of_a_result(world, tmp_path, fields):
    path = tmp_path / "run.jsonl"
    path.write_text(json.dumps({"type": "tool_result", "tool": "crm__create"} | fields))
    assert [row["reason"] for row in world.calls(path)] == ["unauthorized"]


@pytest.mark.parametrize("block", [{"type": "function_call_output"}, {"toolResult": {}}])
def test_a_result_in_an_unknown_block_is_counted_as_skipped(world, tmp_path, block):
    use = {"type": "tool_use", "id": "t", "name": "crm__find"}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "[]"}
    messages = [*conversation(use, result), {"role": "user", "content": [block]}]
    path = tmp_path / "run.jsonl"
    path.write_text("\n".join(map(json.dumps, messages)))
    report = world.report(path)
    assert report["totals"]["calls"] == 1
    assert "unknown kind of block" in report["read"]["skipped"][0]["first"]
