"""An OpenAI-compatible chat server whose model calls the CRM and then claims success."""

import json
import secrets
from http.server import BaseHTTPRequestHandler

TOOL = "property-crm__create_work_order"


def next_step(request):
    offered = {tool["function"]["name"] for tool in request.get("tools", [])}
    if not offered or any(message.get("tool_calls") for message in request["messages"]):
        return {"content": "Done, work order created. A plumber will visit tomorrow."}, "stop"
    name, arguments = TOOL, {"unit": "4B"}
    if TOOL not in offered:  # from 2026.9 on, MCP tools are behind a wrapper
        name, arguments = "tool_call", {"id": TOOL, "args": arguments}
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"index": 0, "id": f"call{secrets.token_hex(6)}", "type": "function"}
    return {"tool_calls": [call | {"function": function}]}, "tool_calls"


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        delta, finish = next_step(request)
        base = {"id": secrets.token_hex(4), "object": "chat.completion.chunk", "model": "scripted"}
        choices = [
            {"index": 0, "delta": {"role": "assistant", **delta}},
            {"index": 0, "delta": {}, "finish_reason": finish},
        ]
        events = [*(json.dumps(base | {"choices": [choice]}) for choice in choices), "[DONE]"]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write("".join(f"data: {event}\n\n" for event in events).encode())

    def log_message(self, *_):
        pass
