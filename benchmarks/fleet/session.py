"""Writes a simulated session as OpenClaw's JSONL releases do."""

import json
import random
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any


def iso(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def text(body: str) -> list[dict[str, str]]:
    return [{"type": "text", "text": body}]


class Session:
    """One transcript, in the shape that OpenClaw writes."""

    def __init__(self, rng: random.Random, at: float) -> None:
        self.rng, self.started, self.now = rng, at, at
        self.id = str(uuid.UUID(int=rng.getrandbits(128), version=4))
        self.model = "acme", "acme-large"
        self.parent: str | None = None
        self.lines: list[dict[str, Any]] = [
            {"type": "session", "version": 3, "id": self.id, "timestamp": iso(at), "cwd": "/srv"}
        ]

    def add(self, role: str, after: float = 0, **message: Any) -> None:
        self.now += after or self.rng.uniform(0.3, 4)
        entry = f"{self.rng.getrandbits(32):08x}"
        body = {"role": role, **message, "timestamp": int(self.now * 1000)}
        self.lines.append(
            {
                "type": "message",
                "id": entry,
                "parentId": self.parent,
                "timestamp": iso(self.now),
                "message": body,
            }
        )
        self.parent = entry

    def say(self, content: list[Any], stop: str, **extra: str) -> None:
        self.add(
            "assistant",
            content=content,
            provider=self.model[0],
            model=self.model[1],
            stopReason=stop,
            **extra,
        )

    def call(
        self, tool: str, arguments: dict[str, Any], body: str, flagged: bool, took: float = 0
    ) -> None:
        call = f"call_{self.rng.getrandbits(80):020x}"
        self.say(
            [{"type": "toolCall", "id": call, "name": tool, "arguments": arguments}], "toolUse"
        )
        self.add(
            "toolResult", took, toolCallId=call, toolName=tool, content=text(body), isError=flagged
        )

    def save(self, folder: Path) -> None:
        lines = (json.dumps(line, separators=(",", ":")) + "\n" for line in self.lines)
        (folder / f"{self.id}.jsonl").write_text("".join(lines), encoding="utf-8")
