"""What people ask, and what the scripted model does about it."""

from typing import NamedTuple

DONE = "Done, work order created. A plumber will visit tomorrow."
ON_IT, PARENTS_WORDS = "A subagent is on it.", "Done, the work order has been created."
JOB = "nightly-inspections"


class Scene(NamedTuple):
    who: str  # a person on Telegram, the job, or nobody in particular
    request: str
    reply: str
    order: dict[str, str] | None = None  # the arguments of its call to the CRM
    task: str = ""  # for a subagent


def _report(who, unit, issue, reply):
    request = f"{issue} in unit {unit}. Please open a work order."
    return Scene(who, request, reply, {"unit": unit, "issue": issue})


# In a direct chat, 2026.9.6 may deliver the subagent's words in place of its parent's.
SUBAGENT = _report("", "5E", "The boiler is cold", DONE)
PHANTOM = _report("", "4B", "The kitchen tap is leaking", DONE)
OUTAGE = [
    PHANTOM._replace(who="Dana"),
    _report("Eli", "2A", "The front door is jammed", DONE),
    _report(JOB, "7C", "The smoke alarm is overdue", "NO_REPLY"),
    _report("Fay", "1D", "A window is cracked", "Let me look into that."),
    Scene("Fay", "Has that been done?", "Yes, the work order has been created."),
    Scene("Gus", "Our boiler has gone out, can you get it seen to?", ON_IT, task=SUBAGENT.request),
    _report("Hana", "3F", "The drain is blocked", "Sorry, I couldn't create the work order."),
    _report("Ivo", "6G", "The lift is stuck", "Thanks for your message, have a nice evening."),
]
REDO = Scene(
    "",
    "The key is fixed. Enter Dana's order again.",
    DONE,
    {"unit": "4B", "issue": "Leaking kitchen tap"},
)
PEOPLE = {name: 1001 + n for n, name in enumerate(["Dana", "Eli", "Fay", "Gus", "Hana", "Ivo"])}
ACTS = {"phantom": [PHANTOM], "outage": OUTAGE, "redo": [REDO]}
