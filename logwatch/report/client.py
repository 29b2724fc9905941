"""What a client is told: what happened, what was done and what is open.

It has no command, host, path, error text or runbook step, and only the notes marked as public.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from logwatch.incidents.incident import COMMANDS, Impact, Incident
from logwatch.pipeline.view import View
from logwatch.report import standing, work
from logwatch.report.formats import markdown
from logwatch.report.headlines import period, verdict
from logwatch.report.shapes import Summary, client_of
from logwatch.report.tables import totals_line
from logwatch.store import incidents, notes, worklist
from logwatch.store.worklist import Item
from logwatch.text import count, shorten
from logwatch.times import local

_LISTED = 50
_REQUEST_LENGTH = 300
_PROBLEMS = {
    "not done": "It was not carried out.",
    "never tried": "It was not carried out.",
    "made up": "The answer may be wrong, as the lookup behind it failed.",
    "maybe done twice": "It may have been carried out twice.",
    "unknown": "It is not known whether it was carried out.",
}


class Happening(Struct):
    title: str
    state: str
    sentences: list[str]


class Request(Struct):
    when: str
    agent: str
    asker: str
    text: str
    sentences: list[str]


class Statement(Struct):
    name: str
    happenings: list[Happening]
    done: list[str]
    requests: list[Request]  # the open ones
    more_requests: int
    lasting: list[str]  # the titles of what is not over


def statement(view: View, summary: Summary, name: str | None) -> Statement:
    store, selection = view.store, view.selection
    with store.transaction("DEFERRED"):
        past = [
            part
            for each in incidents.incidents_since(store, selection.agents, selection.since)
            if each.opened_at < selection.until
            and (part := each.within(selection.scope))
            and part.state != "withdrawn"
            and part.lead.severity != "info"
        ]
        items = worklist.items(store, replace(selection, since=0), closed_too=True)
        left = work.in_order(item for item in items if not item.closure)
        happenings = [_happening(each, items) for each in past]
        return Statement(
            name=name or ", ".join(_names(summary, selection.scope.agent)),
            happenings=happenings,
            done=list(_done(view, past, items)),
            requests=list(_requests(view, left[:_LISTED])),
            more_requests=len(left[_LISTED:]),
            lasting=[h.title for h in happenings if h.state in ("open", "recovering")],
        )


def as_markdown(summary: Summary, told: Statement) -> list[str]:
    requests = [
        f"{each.when}, {each.asker}"
        + f": “{each.text}”" * bool(each.text)
        + " "
        + " ".join(each.sentences)
        for each in told.requests
    ]
    requests += [f"And {count(told.more_requests, 'more request')}."] * bool(told.more_requests)
    sections = {
        "What happened": [f"{h.title}. {' '.join(h.sentences)}" for h in told.happenings]
        or ["There was no incident."],
        "What was done": told.done,
        "What is open": [*(f"{title}." for title in told.lasting), *requests] or ["Nothing."],
    }
    phrase = verdict(summary)[1]
    lines = [f"# {markdown(told.name)}: {period(summary)}", ""]
    lines.append(f"**{phrase[:1].upper()}{phrase[1:]}.** {totals_line(summary)}")
    for title, entries in sections.items():
        lines += ["", f"## {title}", "", *(f"- {markdown(e)}" for e in entries)] * bool(entries)
    return lines


def headline(impact: Impact) -> str:
    """The host or program behind a shell command is the operator's business."""
    is_via_shell = impact.kind != "loop" and impact.tool and impact.integration not in impact.tool
    if impact.setting in COMMANDS or (impact.setting == "service" and is_via_shell):
        toll = replace(impact.toll, tools={}, integrations=[])
        impact = replace(impact, integration="a connected service", tool=None, toll=toll)
    return standing.problem(impact)


def _names(summary: Summary, chosen: Sequence[str]) -> list[str]:
    """The labels of its agents, unless single agents were asked for."""
    titles = (agent.agent for agent in summary.agents)
    return sorted({title if title in chosen else client_of(title) for title in titles})


def _when(at: float) -> str:
    """Always with the date, since the page is read on another day."""
    return f"{local(at):%b %-d at %H:%M}"


def _title(incident: Incident) -> str:
    return f"{', '.join(incident.agents)}: {headline(incident.lead)}"


def _happening(incident: Incident, items: list[Item]) -> Happening:
    state = standing.state_of(incident)
    began, ended = _when(incident.since), _when(standing.ended_at(incident))
    last = _when(incident.lead.last_at)
    sentences = [
        {
            "open": f"It began on {began}, and is not over.",
            "recovering": f"It began on {began}. It works again, and is being watched.",
            "lapsed": f"It began on {began}, and was last seen on {last}.",
        }.get(state, f"It began on {began}, and was resolved on {ended}.")
    ]
    if incident.lead.rests_on_failed_calls and incident.lead.setting != "unbacked":
        failed = sum(impact.toll.failed for impact in incident.impacts)
        sentences.append(f"{count(failed, 'attempt')} failed.")
    if hit := worklist.part_of(items, incident):
        left = sum(not item.closure for item in hit)
        rest = f"{left:,} still open" if left else "none is still open"
        sentences.append(f"It affected {count(len(hit), 'request')}; {rest}.")
    return Happening(_title(incident), state, sentences)


def _done(view: View, past: Sequence[Incident], items: Sequence[Item]) -> Iterator[str]:
    moments = []
    for incident in past:
        title = _title(incident)
        for note in notes.about(view.store, incident):
            if note.action == "acknowledged":
                moments.append((note.at, f"We took it up ({title})."))
            if note.text and note.is_public_for(view.selection.agents, incident):
                moments.append((note.at, note.text))
        if incident.state == "resolved":
            moments.append((standing.ended_at(incident), f"It was resolved ({title})."))
    yield from (f"{_when(at)}: {text}" for at, text in sorted(moments, key=lambda each: each[0]))
    since, until = view.selection.since, view.selection.until
    closings = [i.closure.how for i in items if i.closure and since <= i.closure.at < until]
    if redone := closings.count("redone"):
        yield f"{count(redone, 'request')} went through on a later try."
    if by_hand := closings.count("by hand"):
        yield f"{count(by_hand, 'request')} {'was' if by_hand == 1 else 'were'} closed by hand."


def _requests(view: View, items: Sequence[Item]) -> Iterator[Request]:
    """A job's request is a prompt that the operator wrote, and a subagent's is the agent's own."""
    for item, failure in worklist.with_failures(view.store, view.selection.agents, items):
        asker = failure.call.origin
        is_theirs = not (asker.job or asker.parent)
        told = "The agent said that it was done." * bool(item.lead.misled)
        yield Request(
            when=_when(item.attempts[0].at),
            agent=item.stream.agent,
            asker=work.who_asked(asker) if asker.sender or asker.job else "a user",
            text=shorten(failure.verdict.request, _REQUEST_LENGTH) if is_theirs else "",
            sentences=[_PROBLEMS[work.problem_of(item)], *filter(None, [told])],
        )
