"""Real servers on this machine that keep what they are sent."""

import email.policy
import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

TOKEN = "canary7f3a91token"


class Webhook(ThreadingHTTPServer):
    """Answers with `status`, and only when `open` is set. It keeps what it has accepted.

    `rule` may give a request another status, from its path and its text.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.status, self.attempts, self.pings = 200, 0, 0
        self.rule, self.answer, self.headers = lambda _path, _text: None, None, {}
        self.posts, self.arrivals, self.post_headers = [], [], []
        self.open, self.changed = threading.Event(), threading.Condition()
        self.open.set()
        self.address = f"http://127.0.0.1:{self.server_port}/{TOKEN}"
        self.url = self.address.replace("http", "json", 1)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.open.set()
        self.shutdown()
        self.server_close()

    @property
    def titles(self):
        return [post["title"] for post in self.posts]

    @property
    def text(self):
        return "\n".join(f"{post['title']}\n{post['message']}" for post in self.posts)

    def expect(self, condition, seconds=30):
        with self.changed:
            assert self.changed.wait_for(condition, seconds), self.posts


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hook = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with hook.changed:
            hook.attempts += 1
            hook.changed.notify_all()
        hook.open.wait()
        with hook.changed:
            status = hook.rule(self.path, body.decode()) or hook.status
            if status == 200 and self.command == "GET":
                hook.pings += 1
            elif status == 200 and body:
                hook.posts.append(json.loads(body))
                hook.post_headers.append(self.headers)
                hook.arrivals.append(time.monotonic())
            hook.changed.notify_all()
        # Slack's plugin wants exactly "ok". Real servers quote the path that they refuse.
        answer = b"ok" if status == 200 else f"cannot serve {self.path}".encode()
        answer = hook.answer or answer
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in hook.headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    do_GET = do_POST

    def log_message(self, *_):
        pass


def stand_in_for_services(hook, monkeypatch):
    """The URLs of these services name no host, so their plugins are pointed at loopback."""
    from apprise.plugins import discord, opsgenie, pagerduty, slack, splunk, telegram

    address = hook.address + "/"
    monkeypatch.setitem(pagerduty.PAGERDUTY_API_LOOKUP, "us", address)
    monkeypatch.setitem(opsgenie.OPSGENIE_API_LOOKUP, "us", hook.address)
    monkeypatch.setattr(slack.NotifySlack, "webhook_url", address)
    monkeypatch.setattr(slack.NotifySlack, "api_url", address + "{}")
    monkeypatch.setattr(slack.NotifySlack, "request_rate_per_sec", 0)
    for plugin in (discord.NotifyDiscord, telegram.NotifyTelegram, splunk.NotifySplunk):
        monkeypatch.setattr(plugin, "notify_url", address)
        monkeypatch.setattr(plugin, "request_rate_per_sec", 0)


class Mailbox:
    def __init__(self):
        port = free_port()
        self.url = f"mailto://127.0.0.1:{port}?from=logwatch@example.test&to=ops@example.test"
        self.mails, self.recipients, self.unknown = [], [], set()
        self._server = Controller(self, hostname="127.0.0.1", port=port, server_hostname="mailbox")

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.recipients += envelope.rcpt_tos
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


class Systemd(socket.socket):
    """The other end of $NOTIFY_SOCKET."""

    def __init__(self, address):
        super().__init__(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.bind(address.replace("@", "\0"))
        self.settimeout(120)

    def until(self, news):
        """All that it is told, up to the first line that starts like this."""
        lines = []
        while not any(line.startswith(news) for line in lines):
            lines += self.recv(4096).decode().split("\n")
        return lines

    def so_far(self):
        self.sendto(b"MARK", self.getsockname())
        return self.until("MARK")[:-1]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
