"""Each runtime spells a tool's name in its own way. The embedded runtime's is the one shown."""

import re

_NATIVE = {
    "bash": "exec",
    "exec_command": "exec",
    "Bash": "exec",
    "Read": "read",
    "Edit": "edit",
    "Write": "write",
    "WebFetch": "web_fetch",
    "WebSearch": "web_search",
}
_OWN_SERVER = "openclaw__"  # through which a back end gets OpenClaw's own tools
_UNSAFE = re.compile(r"[^\w*?-]", re.ASCII)


def common_name(tool: str) -> str:
    """Of a name that a back end wrote, or of a glob for such names."""
    if tool.startswith("mcp__"):
        name = tool.removeprefix("mcp__")
        if name.startswith(_OWN_SERVER) and (own := name.removeprefix(_OWN_SERVER)).strip("*"):
            return own
        return name if "__" in name else f"{name}__*" if name.endswith("*") else tool
    server, dot, name = tool.partition(".")
    return mcp_name(server, name) if dot and "__" not in tool else _NATIVE.get(tool, tool)


def mcp_name(server: str, tool: str) -> str:
    return f"{_UNSAFE.sub('-', server)}__{_UNSAFE.sub('-', tool)}"
