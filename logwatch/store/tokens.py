"""What is the same in each record of a call that OpenClaw and a back end have both written down."""

from hashlib import sha256


def token_of(agent: int, call_id: str) -> int:
    """OpenClaw's audit log has only this hash of a call's id."""
    hashed = call_id if call_id.startswith("sha256:") else f"sha256:{_hash(call_id)}"
    return int(_hash(f"{agent} {hashed}")[:12], 16) >> 1


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
