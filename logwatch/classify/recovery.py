"""Tells a retry or a detour that reached the same end from a success at something else."""

import re
from collections.abc import Callable, Sequence

from logwatch.classify.actions import Action, stems

_AGENT_CAN_MEND = ("not_found", "invalid_input")


def is_retry(failed: Action, later: Action, turn: Sequence[Action], request: str,
             role: Callable[[str], str]) -> bool:  # fmt: skip
    """The same tool again, for the same purpose, whether or not the arguments were mended."""
    if failed.step.tool != later.step.tool:
        return False
    if failed.step.arguments == later.step.arguments:
        return True
    if failed.script and later.script and failed.in_workspace:
        return _same_work(failed, later)
    if failed.step.batch == later.step.batch >= 0 or is_other_errand(failed, later, request):
        return False
    if failed.script:
        return failed.acts == later.acts and bool(_endpoints(failed) & _endpoints(later))
    if failed.in_workspace:
        return not failed.files or bool(failed.files & later.files)
    for key, old in failed.values.items():
        new = later.values.get(key, old)
        is_target = key.endswith("name") or role(key.rpartition(".")[2]) in ("identity", "target")
        if is_target and not _alike(old, new) and not _corrected(failed, new, turn):
            return False
    return True


def is_other_errand(failed: Action, later: Action, request: str) -> bool:
    """The request names both what the first call was for and what the second is for."""
    asked, old, new = stems(request), stems(failed.text), stems(later.text)
    return bool((old - new) & asked) and bool((new - old) & asked)


def is_detour(failed: Action, later: Action) -> bool:
    """Another tool that served the same end."""
    if failed.step.tool == later.step.tool or "incidental" in later.traits - failed.traits:
        return False
    if failed.in_workspace or later.in_workspace:
        if failed.script and later.script:
            return _same_work(failed, later)
        same_file = any(name in later.text for name in failed.files)
        changes = not later.looks or bool(later.script and ">" in later.text)
        return same_file and (changes or failed.looks)
    shared = [v for v in failed.values.values() if len(v) > 2 and v in later.text]
    if not failed.acts:
        same_topic = stems(" ".join(failed.name[1:])) & later.subject
        return not later.acts and bool(shared or same_topic or stems(failed.text) & later.subject)
    if later.looks or "notifies" in failed.traits ^ later.traits:
        return False
    if "notifies" in failed.traits:
        common = stems(failed.text) & stems(later.text)
        return bool(shared) or len(common) > 1 or "speaks" not in later.traits
    same_object = failed.name[-1:] == later.name[-1:] or failed.name[:1] == later.name[-1:]
    return (same_object and bool(shared)) or len(shared) >= max(2, len(failed.values) - 1)


def _same_work(failed: Action, later: Action) -> bool:
    """Work in a shell is judged leniently: the agent mends something, and runs it again."""
    if later.looks and not failed.looks:
        return False
    return bool(failed.files & later.files or _programs(failed) & _programs(later))


def _programs(action: Action) -> set[str]:
    assert action.script
    parts = zip(action.script.parts, action.script.roles, strict=True)
    wanted = ("views", "searches") if action.looks else ("runs",)
    return {part.split()[0].rstrip("0123456789.") for part, role in parts if role in wanted}


def _endpoints(action: Action) -> set[str]:
    addresses = re.findall(r"https?://[^\s'\"?]+", action.text)
    return {address.rstrip("/").rpartition("/")[2] for address in addresses} or _programs(action)


def _alike(old: str, new: str) -> bool:
    """The same thing, spelt another way. Neighbouring ids are other things."""
    old, new = (re.sub(r"[\W_]", "", value).lstrip("0") for value in (old, new))
    return old == new or (min(len(old), len(new)) > 2 and (old in new or new in old))


def _corrected(failed: Action, new: str, turn: Sequence[Action]) -> bool:
    """A wrong id may be put right, but the next item of a list that was fetched before is not it."""
    assert failed.step.verdict
    earlier = (
        action.step.text.lower() for action in turn[max(0, failed.index - 10) : failed.index]
    )
    return failed.step.verdict.reason in _AGENT_CAN_MEND and not any(new in t for t in earlier)
