"""An agent that runs on another model than it did, though nobody is known to have chosen that."""

from math import inf

from msgspec import Struct

from logwatch.detect.baselines import Account, make_room
from logwatch.detect.protocol import FAILING, FALLBACK, Description, Detector
from logwatch.detect.stopped.rhythm import SLOT
from logwatch.incidents.incident import Change, Closure, Impact
from logwatch.model import HEARTBEAT, Call, Event
from logwatch.times import DAY, HOUR, WEEK, span

MAX_USERS, MAX_FAMILIAR = 40, 8
SETTLED = 5  # quarters of an hour in a row on one model make it the usual one
STRAYED = 4  # likewise on another, or two that lie as far apart as a night's runs
APART = 6 * HOUR
ON_ITS_HEELS = SLOT
NEW_NORMAL = WEEK
# People can switch with /model, which the heartbeat follows. A job's model is on record.
_MAY_BE_SWITCHED = (None, HEARTBEAT)


class Choice(Struct, array_like=True, gc=False):
    """The model of one job, or of all conversations."""

    usual: str
    slot: int
    usual_at: float  # its latest use
    settled: int = 1
    other: str = ""
    other_since: float = 0
    strayed: int = 0
    failed_at: float = 0  # the latest request to the usual model that failed
    was_forced: bool = False  # the other model came just after such a failure
    reported: bool = False
    familiar: list[str] = []  # other models that people go to and come back from


class Choices(Struct):
    of: dict[str, Choice] = {}
    chosen_at: float = 0  # the latest change of the config or of a job that may have set a model
    pinned: dict[str, str] = {}  # the models that jobs name, perhaps by an alias


class Fallback(Detector[Choices]):
    name = FALLBACK
    state_type = Choices

    def on_activity(self, call: Call, failed: bool, account: Account) -> None:
        stream, origin, at = call.stream, call.origin, call.at
        if origin.parent or not (stream.model and stream.provider):
            return
        choices, model = self._choices(account.agent), account.model
        if (choice := choices.of.get(origin.job or "")) is None:
            make_room(choices.of, MAX_USERS, lambda each: (each.settled, each.slot))
            choices.of[origin.job or ""] = Choice(model, int(at // SLOT), at)
        elif at < max(choice.usual_at, choice.other_since):
            return
        elif model != choice.usual:
            self._stray(choice, call, failed, account)
        elif failed:
            choice.failed_at = at
        else:
            if choice.other:
                self._return(choice, call)
            if choice.settled < SETTLED and at // SLOT > choice.slot:
                choice.settled += 1
            choice.slot, choice.usual_at = int(at // SLOT), at

    def on_event(self, event: Event) -> None:
        if event.kind not in ("config", "model"):
            return
        choices = self._choices(event.agent)
        if event.kind == "model":
            make_room(choices.pinned, MAX_USERS, lambda _: ())
            choices.pinned[event.subject] = event.message
        # A record without key names may be of anything.
        may_choose = "model" in event.subject.lower() or not event.subject
        if event.status == "changed" if event.kind == "model" else may_choose:
            choices.chosen_at = max(choices.chosen_at, event.at)

    def on_rewind(self, now: float) -> None:
        for choices in self.states.values():
            choices.of.clear()
            choices.chosen_at = min(choices.chosen_at, now)

    def closure(self, impact: Impact, now: float) -> Closure | None:
        if now - impact.last_at < NEW_NORMAL:
            return None
        impact.note += "; that now counts as normal"
        choices = self._choices(impact.agent).of
        for name in [name for name, each in choices.items() if each.usual == impact.topic]:
            del choices[name]
        self.scene.changed.add(impact.agent)
        return "lapsed"

    @staticmethod
    def describe(impact: Impact, now: float) -> Description:
        who = f"job {impact.job} " * bool(impact.job)
        figures = f"for {span(now - impact.since)}, in place of {impact.topic}; {impact.note}"
        headline, ending = f"{who}now runs on {impact.model}", f"back on {impact.topic}"
        return Description(headline, figures, ending, "fallback")

    def _choices(self, agent: str) -> Choices:
        return self.states.get(agent) or self.states.setdefault(agent, Choices())

    def _return(self, choice: Choice, call: Call) -> None:
        agent = call.stream.agent
        if not choice.was_forced and call.origin.job in _MAY_BE_SWITCHED:
            choice.familiar = [*choice.familiar[-MAX_FAMILIAR:], choice.other]
        choice.other, choice.strayed, choice.reported = "", 0, False
        self.scene.baselines.of[agent].stand_ins.pop(call.stream.provider, None)
        impact = self.ledger.find(agent, self.name, choice.usual)
        if impact and impact.job == call.origin.job:
            self.ledger.end(impact, self.scene.moment(call.at))

    def _stray(self, choice: Choice, call: Call, failed: bool, account: Account) -> None:
        at, agent, model = call.at, account.agent, account.model
        follows_failure = choice.usual_at < choice.failed_at > at - ON_ITS_HEELS
        if model in choice.familiar and model != choice.other and not follows_failure:
            return
        if not choice.other:
            choice.other_since = at
        is_new, choice.other = choice.other != model, model
        choice.was_forced = follows_failure or (choice.was_forced and not is_new)
        if is_new and (choice.settled >= SETTLED or follows_failure):
            account.baseline.note_change(Change(at, "model", model))
        if failed:
            return
        choice.strayed += at // SLOT > choice.slot or not choice.strayed
        choice.slot, has_failed = int(at // SLOT), choice.was_forced
        # Sessions that were open may go on with the old model for a while.
        choices = self.states[agent]
        pinned = choices.pinned.get(call.origin.job or "")
        is_chosen = choices.chosen_at > min(choice.usual_at, choice.other_since - DAY)
        is_chosen |= bool(pinned and pinned in model)
        if has_failed:
            account.baseline.stand_ins[choice.usual.partition("/")[0]] = model
        if not has_failed and (is_chosen or choice.settled < SETTLED):
            self._adopt(choice, call)
        elif choice.reported and not self.ledger.find(agent, self.name, choice.usual):
            if at - choice.other_since > NEW_NORMAL:  # a person has closed the incident
                self._adopt(choice, call)
        elif has_failed and self._told_as_failing(choice, account):
            return
        elif choice.strayed >= STRAYED * account.caution or (
            choice.strayed >= 2 and at - choice.other_since >= APART and account.caution < inf
        ):
            self._report(choice, call, has_failed)

    def _adopt(self, choice: Choice, call: Call) -> None:
        if impact := self.ledger.find(call.stream.agent, self.name, choice.usual):
            impact.note = "it has been set in the config since"
            self.ledger.end(impact, self.scene.moment(call.at), "lapsed")
        choice.usual, choice.usual_at, choice.settled = choice.other, call.at, 1
        choice.other, choice.strayed, choice.reported = "", 0, False

    def _told_as_failing(self, choice: Choice, account: Account) -> bool:
        """The incident about the usual model's failures then names its stand-in."""
        for impact in self.ledger.of(account.agent, FAILING):
            is_general = impact.of_model and not impact.conversation
            if is_general and choice.usual.startswith(f"{impact.integration}/"):
                impact.model = choice.other
                return True
        return False

    def _report(self, choice: Choice, call: Call, has_failed: bool) -> None:
        agent, job, now = call.stream.agent, call.origin.job, self.scene.moment(call.at)
        is_sure = has_failed or job not in _MAY_BE_SWITCHED
        impact = self.ledger.find(agent, self.name, choice.usual) or Impact(
            agent=agent,
            detector=self.name,
            topic=choice.usual,
            kind="degraded",
            severity="info",
            since=choice.other_since,
            last_at=call.at,
            integration=choice.usual.partition("/")[0],
            of_model=True,
            job=job,
            note="somebody may have chosen it with /model",
        )
        impact.model, choice.reported = choice.other, True
        if is_sure:
            impact.severity = "warning"
            impact.note = "requests to that failed" if has_failed else "no such change is on record"
        self.scene.report(impact, now, shared=True)
