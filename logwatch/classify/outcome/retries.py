"""Tells a retry or a detour that reached the same end from a success at something else."""

import re
from collections.abc import Sequence

from logwatch.classify.failure.bodies import Bodies
from logwatch.classify.outcome.actions import Action, stems
from logwatch.classify.shell import command_of

_DECORATION = re.compile(r"\.[a-z]{2,4}$|[\W_]")  # also a file's or a domain's ending
_ADDRESSED = frozenset({"to", "target", "channel", "media", "filePath", "path"})
_AGENT_CAN_MEND = ("not_found", "invalid_input")


class Retries:
    def __init__(self, actions: Sequence[Action], request: str, bodies: Bodies) -> None:
        self.actions, self.request, self.bodies = actions, request, bodies

    def is_retry(self, failed: Action, later: Action) -> bool:
        """The same tool again for the same purpose, whether or not the arguments were mended."""
        if failed.step.tool != later.step.tool:
            return False
        if failed.step.arguments == later.step.arguments:
            return True
        if failed.script and failed.in_workspace:
            return _same_work(failed, later)
        if failed.step.batch == later.step.batch >= 0 or self._is_other_errand(failed, later):
            return False
        if failed.script:
            return failed.acts == later.acts and bool(_endpoints(failed) & _endpoints(later))
        if failed.in_workspace:
            return not failed.files or bool(failed.files & later.files)
        changes = ((old, later.values.get(key, old)) for key, old in self._targets(failed))
        return all(_alike(old, new) or self._is_correction(failed, new) for old, new in changes)

    def _is_other_errand(self, failed: Action, later: Action) -> bool:
        """The request names both what the first call was for and what the second is for."""
        asked, old, new = stems(self.request), stems(failed.text), stems(later.text)
        return bool((old - new) & asked) and bool((new - old) & asked)

    def _targets(self, action: Action) -> list[tuple[str, str]]:
        """The arguments that say whom or what it is for."""
        roles = {key: self.bodies.argument_role(key.rpartition(".")[2]) for key in action.values}
        people = [key for key, role in roles.items() if role == "person"]
        things = [key for key, role in roles.items() if role == "thing"]
        return [(key, action.values[key]) for key in people + things[:1]]

    def _is_correction(self, failed: Action, new: str) -> bool:
        """A wrong id may be put right, but the next item of a list fetched before is not it."""
        assert failed.diagnosis
        earlier = self.actions[max(0, failed.index - 10) : failed.index]
        listed = any(new in action.step.text.lower() for action in earlier if action.succeeded)
        return failed.diagnosis.reason in _AGENT_CAN_MEND and not listed


def is_detour(failed: Action, later: Action) -> bool:
    """Another tool that served the same end."""
    if failed.step.tool == later.step.tool or "incidental" in later.traits - failed.traits:
        return False
    if failed.in_workspace or later.in_workspace:
        if failed.script and later.script:
            return _same_work(failed, later)
        # A script that mends the file may name it only inside a here-document.
        text = f"{later.text} {command_of(later.step.arguments).lower()}"
        same_file = any(name in text for name in failed.files)
        changes = not later.looks or bool(later.script and ">" in later.text)
        if failed.looks:
            return same_file or (not later.acts and bool(failed.subject & stems(later.text)))
        return same_file and changes
    shared = [v for v in failed.values.values() if len(v) > 2 and v in later.text]
    if not failed.acts:
        same_topic = stems(" ".join(failed.name[1:])) & later.subject
        return not later.acts and bool(shared or same_topic or stems(failed.text) & later.subject)
    assert failed.diagnosis
    if failed.diagnosis.reason == "unknown_tool":
        return not later.looks and bool(stems(failed.text) & stems(later.text))
    if later.looks or "notifies" in later.traits - failed.traits:
        return False
    if "notifies" in failed.traits:
        if "speaks" in later.traits:  # with no address of its own, it is only the reply
            common = stems(failed.text) & stems(later.text)
            return not _ADDRESSED.isdisjoint(later.values) and (bool(shared) or len(common) > 1)
        return "notifies" in later.traits or len(shared) == len(failed.values) > 1
    # As when "already exists" names the record, which is then updated.
    hints = [
        value for value in later.values.values() if len(value) > 2 and value not in failed.text
    ]
    if later.acts and any(f'"{hint}"' in failed.step.text[:2000].lower() for hint in hints):
        return True
    same_object = later.name[-1:] in (failed.name[-1:], failed.name[:1])
    return (same_object and bool(shared)) or len(shared) >= max(2, len(failed.values) - 1)


def _same_work(failed: Action, later: Action) -> bool:
    """Work in a shell is judged leniently: the agent mends something, and runs it again."""
    assert failed.diagnosis
    if later.looks and not failed.looks and failed.diagnosis.reason != "missing_dependency":
        return False
    return bool(failed.programs & later.programs or failed.files & later.files)


def _endpoints(action: Action) -> set[str]:
    addresses = re.findall(r"https?://[^\s'\"?]+", action.text)
    return {address.rstrip("/").rpartition("/")[2] for address in addresses} or action.programs


def _alike(old: str, new: str) -> bool:
    """The same thing, spelt another way. Neighbouring ids are other things."""
    old, new = (_DECORATION.sub("", value).lstrip("0") for value in (old, new))
    if old == new or (min(len(old), len(new)) > 2 and (old in new or new in old)):
        return True
    return (old + new).isalpha() and min(len(old), len(new)) > 4 and old[:4] == new[:4]
