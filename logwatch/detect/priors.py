"""What to expect of a kind of failure before a stream has shown its own habits."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from logwatch.config.detection import Sensitivity
from logwatch.incidents.incident import LENIENT, Setting
from logwatch.model import Call, Severity

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

Mender = Literal["operator", "service", "agent"]  # who can end a failure; a runbook's `fault`

# Scales how much evidence every detector asks for.
CAUTION: dict[Sensitivity, float] = {"off": float("inf"), "low": 1.5, "normal": 1, "high": 0.7}

SCHEDULED = " (scheduled)"
# An agent's files and shell break together, and a model that garbles names is one problem.
_POOLED: dict[Setting, str] = {
    "workspace": "the workspace",
    "invented": "invented tools",
    "unbacked": "claims without a call",
}
# Failures come in clusters, so no stream is trusted to be more reliable than this.
_LEAST_RATE: dict[Mender, float] = {"operator": 0.001, "service": 0.004, "agent": 0.015}
_LEAST_LENIENT_RATE = 0.08


class Prior(Struct, frozen=True):
    mender: Mender
    setting: Setting
    least_rate: float
    severity: Severity
    severity_chosen: bool  # by the user, so it stands
    routine: bool  # it is no problem, unless the same call meets it turn after turn

    @property
    def lenient(self) -> bool:
        return self.setting in LENIENT


def setting_of(call: Call, traits: frozenset[str]) -> Setting:
    if call.stream.kind == "unbacked":
        return "unbacked"
    if "browses" in traits:
        return "web"
    if "shell" in traits:
        return "host" if call.host else "job" if call.program and call.origin.job else "workspace"
    return "workspace" if "workspace" in traits else "service"


def integration_of(call: Call, setting: Setting) -> str:
    if setting in ("host", "job", "program"):
        return call.host or call.program + SCHEDULED * (setting == "job")
    return _POOLED.get(setting, call.stream.integration)


def prior_for(
    rulebook: "Rulebook",
    agent: str,
    tool: str,
    setting: Setting,
    of_model: bool,
    reason: str,
    remedy: str | None,
    in_job: bool,
) -> Prior:
    advice = rulebook.advice(reason, agent, tool, remedy=remedy, of_model=of_model)
    chosen = rulebook.own_severity(reason, agent, tool)
    # In a chat somebody is there to approve. A program is charged only with an operator's troubles.
    routine = remedy == "approval_pending" and not in_job
    mender = "agent" if routine else "operator" if setting == "program" else advice.fault
    least_rate = _LEAST_LENIENT_RATE if setting in LENIENT else _LEAST_RATE[mender]
    severity = "warning" if setting == "program" and advice.severity == "info" else advice.severity
    return Prior(mender, setting, least_rate, chosen or severity, bool(chosen), routine)
