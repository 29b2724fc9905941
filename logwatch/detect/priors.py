"""What to expect of a kind of failure before a stream has shown its own habits."""

from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from logwatch.calls import SCHEDULED, Call, Severity
from logwatch.config.detection import Sensitivity

if TYPE_CHECKING:
    from logwatch.rulebook.book import Rulebook

# A service is the operator's own or paid for. A host is one that a shell command went to.
Setting = Literal["service", "host", "job", "workspace", "web", "invented"]
Fault = Literal["operator", "service", "agent"]

WORKSPACE, INVENTED = "the workspace", "invented tools"

# Scales how much evidence every detector asks for.
CAUTION: dict[Sensitivity, float] = {"off": float("inf"), "low": 1.5, "normal": 1, "high": 0.7}

# Failures come in clusters, so no stream is trusted to be more reliable than this.
_LEAST_RATE: dict[Fault, float] = {"operator": 0.001, "service": 0.004, "agent": 0.015}
_LEAST_LENIENT_RATE = 0.08
_LENIENT = ("job", "workspace", "web", "invented")


class Prior(Struct, frozen=True):
    fault: Fault
    setting: Setting
    least_rate: float
    severity: Severity
    severity_chosen: bool  # by a rule of the user's for this tool, so it stands

    @property
    def lenient(self) -> bool:
        return self.setting in _LENIENT


def setting_of(traits: frozenset[str], host: str | None) -> Setting:
    if "browses" in traits:
        return "web"
    if "shell" in traits:
        return "workspace" if not host else "job" if host.endswith(SCHEDULED) else "host"
    return "workspace" if "workspace" in traits else "service"


def integration_of(call: Call, setting: Setting) -> str:
    """An agent's files and shell break together, and a model that garbles names is one problem."""
    if setting in ("host", "job") and call.host:
        return call.host
    return {"workspace": WORKSPACE, "invented": INVENTED}.get(setting, call.stream.integration)


def prior_for(rulebook: "Rulebook", agent: str, tool: str, setting: Setting, reason: str) -> Prior:
    advice = rulebook.advice(reason, agent, tool)
    runbook = rulebook.rules.runbooks.get(reason)
    chosen = advice.severity != ((runbook and runbook.severity) or "warning")
    least_rate = _LEAST_LENIENT_RATE if setting in _LENIENT else _LEAST_RATE[advice.fault]
    return Prior(advice.fault, setting, least_rate, advice.severity, chosen)
