"""An OpenAI-compatible chat server whose model plays the script, and a stub of Telegram's API."""

import json
import secrets
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, Queue

from tests.openclaw.script import PARENTS_WORDS, SUBAGENT

TOOL = "property-crm__create_work_order"
SPAWN = "sessions_spawn"


class Mocks(ThreadingHTTPServer):
    """Whoever directs the play sets `scene`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scene, self._called, self._replied = None, set(), set()
        self.to_the_bot, self.from_the_bot, self.replies = Queue(), Queue(), Queue()

    def next_step(self, request):
        offered = {tool["function"]["name"] for tool in request.get("tools", [])}
        asked = json.dumps([each for each in request["messages"] if each["role"] == "user"])
        scene = SUBAGENT if "[Subagent Task]" in asked else self.scene
        if not offered:
            return {"content": "Work orders"}, "stop"  # a title for the session
        if scene.request in self._replied:  # so its subagent has ended
            return {"content": PARENTS_WORDS}, "stop"
        if scene.request in self._called or not (scene.order or scene.task):
            self._replied.add(scene.request)
            return {"content": scene.reply}, "stop"
        self._called.add(scene.request)
        name, arguments = (TOOL, scene.order) if scene.order else (SPAWN, {"task": scene.task})
        if name not in offered:  # from 2026.9 on, most tools are behind a wrapper
            name, arguments = "tool_call", {"id": name, "args": arguments}
        function = {"name": name, "arguments": json.dumps(arguments)}
        call = {"index": 0, "id": f"call{secrets.token_hex(6)}", "type": "function"}
        return {"tool_calls": [call | {"function": function}]}, "tool_calls"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._telegram({})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if self.path.startswith("/bot"):
            return self._telegram(request)
        delta, finish = self.server.next_step(request)
        base = {"id": secrets.token_hex(4), "object": "chat.completion.chunk", "model": "scripted"}
        choices = [
            {"index": 0, "delta": {"role": "assistant", **delta}},
            {"index": 0, "delta": {}, "finish_reason": finish},
        ]
        events = [*(json.dumps(base | {"choices": [choice]}) for choice in choices), "[DONE]"]
        self._send("text/event-stream", "".join(f"data: {event}\n\n" for event in events))
        return self.server.replies.put(delta.get("content"))

    def _telegram(self, request):
        method, result = self.path.rpartition("/")[2], True
        if method == "getMe":
            result = {"id": 1, "is_bot": True, "first_name": "desk", "username": "desk_bot"}
        elif method == "getUpdates":
            result = []
            with suppress(Empty):
                result = [self.server.to_the_bot.get(timeout=2)]
        elif method == "sendMessage":
            self.server.from_the_bot.put(request["text"])
            chat = {"id": int(request["chat_id"]), "type": "private"}
            result = {"message_id": secrets.randbelow(10**6), "date": 0, "chat": chat}
        self._send("application/json", json.dumps({"ok": True, "result": result}))

    def _send(self, kind, body):
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
