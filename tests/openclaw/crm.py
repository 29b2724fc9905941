"""An MCP server on stdio whose key has expired, and which does not flag that as an error.

With the argument `mended`, the key works.
"""

import json
import sys

TOOL = {
    "name": "create_work_order",
    "description": "Create a maintenance work order.",
    "inputSchema": {
        "type": "object",
        "properties": {"unit": {"type": "string"}, "issue": {"type": "string"}},
    },
}
REFUSAL = {"status": 401, "error": "Unauthorized", "message": "Access token expired"}
RESULT = {"id": "WO-1042", "status": "open"} if sys.argv[-1] == "mended" else REFUSAL


def answer(method, params):
    return {
        "initialize": {
            "protocolVersion": params.get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "property-crm", "version": "1.0.0"},
        },
        "tools/list": {"tools": [TOOL]},
        "tools/call": {"content": [{"type": "text", "text": json.dumps(RESULT)}]},
    }.get(method, {})


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            result = answer(request["method"], request.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
