"""Writes a session the way OpenClaw's JSONL releases do."""

from pathlib import Path
from typing import Any

import orjson

from logwatch.times import iso


class Session:
    """Each entry comes a second after the one before; set `now` to skip ahead."""

    def __init__(self, id: str, now: float, model: str = "example-large") -> None:
        self.id, self.now, self.model = id, now, model
        self.entries: list[dict[str, Any]] = [
            {"type": "session", "version": 3, "id": id, "timestamp": iso(now)}
        ]

    def user(self, text: str) -> None:
        self.add("user", content=text)

    def reply(self, text: str) -> None:
        self.assistant([{"type": "text", "text": text}], "stop")

    def call(
        self, tool: str, arguments: dict[str, Any], result: str, flagged: bool = False, **more: Any
    ) -> None:
        call_id = self.ask(tool, arguments)
        content = [{"type": "text", "text": result}]
        self.add(
            "toolResult",
            toolCallId=call_id,
            toolName=tool,
            content=content,
            isError=flagged,
            **more,
        )

    def ask(self, tool: str, arguments: dict[str, Any]) -> str:
        call_id = f"call_{self.id}_{len(self.entries)}"
        block = {"type": "toolCall", "id": call_id, "name": tool, "arguments": arguments}
        self.assistant([block], "toolUse")
        return call_id

    def assistant(self, content: list[Any], stop: str, **more: Any) -> None:
        origin = {"provider": "example", "model": self.model}
        self.add("assistant", content=content, stopReason=stop, **origin | more)

    def add(self, role: str, **fields: Any) -> None:
        self.now += 1
        message = {"role": role, **fields, "timestamp": round(self.now * 1000)}
        entry = {"type": "message", "id": f"{len(self.entries):08x}", "timestamp": iso(self.now)}
        self.entries.append(entry | {"message": message})

    def lines(self) -> list[bytes]:
        return [orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE) for entry in self.entries]

    def save(self, state_directory: Path, agent: str) -> Path:
        path = state_directory / "agents" / agent / "sessions" / f"{self.id}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(self.lines()))
        return path
