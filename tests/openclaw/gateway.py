"""Has a real OpenClaw gateway play one phantom success, with mocks for its model and its CRM.

python -m tests.openclaw.gateway INSTALL_FOLDER RELEASE STATE_DIR
"""

import json
import secrets
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

import requests

from tests.openclaw import crm
from tests.openclaw.model import Model
from tests.receivers import free_port

OWN_NETWORK = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def play_offline(install, release, state):
    """Where Linux allows it, in a network that has nothing but loopback."""
    isolated = shutil.which("unshare") and not subprocess.run([*OWN_NETWORK, "true"]).returncode
    command = [sys.executable, "-m", __name__, install, release, state]
    subprocess.run([*(OWN_NETWORK if isolated else []), *command], check=True)


def play(install, release, state):
    scratch, port, token = state / "scratch", free_port(), secrets.token_hex(16)
    scratch.mkdir(parents=True)
    model = ThreadingHTTPServer(("127.0.0.1", 0), Model)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    config = _config(release, scratch, port, token, model.server_port)
    (state / "openclaw.json").write_text(json.dumps(config))
    command = ["node", install / "node_modules/openclaw/openclaw.mjs", "gateway", "run"]
    gateway = subprocess.Popen(
        command, env=_environment(state, scratch), cwd=scratch, stdin=subprocess.DEVNULL
    )
    try:
        _await_ready(gateway, f"http://127.0.0.1:{port}/readyz")
        ask = {"role": "user", "content": "The tap in unit 4B is leaking. Open a work order."}
        requests.post(
            f"http://127.0.0.1:{port}/v1/chat/completions",
            json={"model": "openclaw", "messages": [ask]},
            headers={"Authorization": f"Bearer {token}", "x-openclaw-session-key": "agent:main:a"},
            timeout=180,
        ).raise_for_status()
    finally:
        gateway.terminate()
        with suppress(subprocess.TimeoutExpired):
            gateway.wait(40)
        gateway.kill()


def _await_ready(gateway, url):
    for _ in range(360):
        with suppress(requests.RequestException):
            if requests.get(url, timeout=5).ok:
                return
        with suppress(subprocess.TimeoutExpired):
            sys.exit(f"the gateway ended with status {gateway.wait(0.5)}")
    sys.exit("the gateway did not become ready")


def _environment(state, scratch):
    """Built from nothing, so that none of the caller's keys or proxies reach OpenClaw."""
    return {
        "PATH": f"{Path(shutil.which('node')).parent}:/usr/bin:/bin",
        "HOME": str(scratch),
        "TMPDIR": str(scratch),
        "OPENCLAW_STATE_DIR": str(state),
        "OPENCLAW_NO_AUTO_UPDATE": "1",
        "OPENCLAW_DISABLE_BONJOUR": "1",
        "OPENCLAW_NO_RESPAWN": "1",
        "OPENCLAW_SERVICE_REPAIR_POLICY": "external",
        "DO_NOT_TRACK": "1",
    }


def _config(release, scratch, port, token, model_port):
    provider = {
        "baseUrl": f"http://127.0.0.1:{model_port}/v1",
        "apiKey": "not-a-key",
        "api": "openai-completions",
        "models": [{"id": "scripted", "name": "scripted", "contextWindow": 200_000}],
    }
    agent = {
        "model": {"primary": "mock/scripted"},
        "workspace": str(scratch / "workspace"),
        "skipBootstrap": True,
        "heartbeat": {"every": "0m"},
        "skills": [],
    }
    config = {
        "update": {"checkOnStart": False},
        "logging": {"file": str(scratch / "openclaw.log")},
        "gateway": {
            "mode": "local",
            "bind": "loopback",
            "port": port,
            "controlUi": {"enabled": False},
            "auth": {"mode": "token", "token": token},
            "http": {"endpoints": {"chatCompletions": {"enabled": True}}},
        },
        "models": {"mode": "replace", "providers": {"mock": provider}},
        "agents": {"defaults": agent},
        "plugins": {"allow": ["memory-core"]},
        "mcp": {"servers": {"property-crm": {"command": sys.executable, "args": [crm.__file__]}}},
    }
    if tuple(map(int, release.split("."))) >= (2026, 8):
        config["telemetry"] = {"enabled": False}
        config["models"]["catalogRefresh"] = {"enabled": False}
    else:
        config["models"]["pricing"] = {"enabled": False}
    return config


if __name__ == "__main__":
    play(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
