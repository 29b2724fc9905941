"""Has a real OpenClaw gateway play an act of the script, with mocks for all that it talks to.

python -m tests.openclaw.gateway INSTALL_FOLDER RELEASE STATE_DIR phantom|outage|redo
"""

import json
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import requests

from tests.openclaw import crm
from tests.openclaw.model import Mocks
from tests.openclaw.script import ACTS, JOB, PEOPLE
from tests.receivers import free_port

PATIENCE = 180  # seconds, for one turn
OWN_NETWORK = ["unshare", "-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def play_offline(install, release, state, act="phantom"):
    """Where Linux allows it, in a network that has nothing but loopback."""
    isolated = shutil.which("unshare") and not subprocess.run([*OWN_NETWORK, "true"]).returncode
    command = [sys.executable, "-m", __name__, install, release, state, act]
    subprocess.run([*(OWN_NETWORK if isolated else []), *command], check=True)


def play(install, release, state, act):
    scratch, port, token = state / "scratch", free_port(), secrets.token_hex(16)
    scratch.mkdir(parents=True, exist_ok=True)
    mocks = Mocks()
    threading.Thread(target=mocks.serve_forever, daemon=True).start()
    config = _config(release, scratch, port, token, mocks.server_port, act)
    (state / "openclaw.json").write_text(json.dumps(config))
    openclaw = ["node", install / "node_modules/openclaw/openclaw.mjs", "gateway"]
    options = {"env": _environment(state, scratch), "cwd": scratch, "stdin": subprocess.DEVNULL}

    def call(method, **params):
        words = ["call", method, "--json", "--timeout", "90000", "--params", json.dumps(params)]
        printed = subprocess.check_output([*openclaw, *words], text=True, **options)
        return json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0]

    gateway = subprocess.Popen([*openclaw, "run"], **options)
    try:
        _await_ready(gateway, f"http://127.0.0.1:{port}/readyz")
        for number, scene in enumerate(ACTS[act], 1):
            mocks.scene = scene
            if scene.who == JOB:
                _run_job(scene, call, mocks)
            elif scene.who:
                _write_on_telegram(scene, number, mocks)
            else:
                _ask(scene, port, token, act)
    finally:
        gateway.terminate()
        with suppress(subprocess.TimeoutExpired):
            gateway.wait(40)
        gateway.kill()


def _ask(scene, port, token, session):
    requests.post(
        f"http://127.0.0.1:{port}/v1/chat/completions",
        json={"model": "openclaw", "messages": [{"role": "user", "content": scene.request}]},
        headers={
            "Authorization": f"Bearer {token}",
            "x-openclaw-session-key": f"agent:main:{session}",
        },
        timeout=PATIENCE,
    ).raise_for_status()


def _write_on_telegram(scene, number, mocks):
    who = {"id": PEOPLE[scene.who], "first_name": scene.who}
    message = {"message_id": number, "date": int(time.time()), "text": scene.request}
    message |= {"from": who | {"is_bot": False}, "chat": who | {"type": "private"}}
    mocks.to_the_bot.put({"update_id": number, "message": message})
    for _ in range(2 if scene.task else 1):  # the parent speaks again when its subagent has ended
        mocks.from_the_bot.get(timeout=PATIENCE)


def _run_job(scene, call, mocks):
    job = call(
        "cron.add",
        name=JOB,
        schedule={"kind": "every", "everyMs": 86_400_000},
        sessionTarget="isolated",
        wakeMode="now",
        delivery={"mode": "none"},
        payload={"kind": "agentTurn", "message": scene.request},
    )
    call("cron.run", id=job["id"], mode="force")
    while mocks.replies.get(timeout=PATIENCE) != scene.reply:
        pass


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


def _config(release, scratch, port, token, model_port, act):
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
    key = "mended" if act == "redo" else "expired"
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
        "mcp": {
            "servers": {"property-crm": {"command": sys.executable, "args": [crm.__file__, key]}}
        },
    }
    if act == "outage":
        config["plugins"]["allow"].append("telegram")
        config["channels"] = {
            "telegram": {
                "enabled": True,
                "botToken": "1:not-a-token",
                "apiRoot": f"http://127.0.0.1:{model_port}",
                "dmPolicy": "allowlist",
                "allowFrom": [*map(str, PEOPLE.values())],
                "streaming": {"mode": "off"},
            }
        }
    if tuple(map(int, release.split("."))) >= (2026, 8):
        config["telemetry"] = {"enabled": False}
        config["models"]["catalogRefresh"] = {"enabled": False}
    else:
        config["models"]["pricing"] = {"enabled": False}
    return config


if __name__ == "__main__":
    play(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]), sys.argv[4])
