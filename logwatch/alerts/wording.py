"""Puts alerts, summaries and notices into words that fit a phone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from logwatch.config.places import host
from logwatch.detect import explain
from logwatch.incidents.incident import CLOSURES, Alert, Incident
from logwatch.model import RANK, Severity
from logwatch.report import standing
from logwatch.report.hints import Hints
from logwatch.rulebook.book import Rulebook
from logwatch.store.outbox import Message
from logwatch.text import count, one_line, shorten
from logwatch.times import clock_time, span

ALERT_LENGTH = 550  # later runbook steps are left out to stay within it
SUMMARY_LENGTH = 1500  # Discord takes 2,000 with the title
_TITLE_LENGTH = 150
_SUMMARY_FRAME = _TITLE_LENGTH + 150  # with its last lines and any remarks
_NAMED_AGENTS = 3


class Details(Struct):
    """What an alert does not hold, as the store has it when the alert is sent."""

    error: str = ""  # the line to quote
    to_redo: int = 0
    author: str = ""  # who resolved it by hand
    note: str = ""


def about_alert(
    alert: Alert, rulebook: Rulebook, details: Details, now: float, hints: Hints | None
) -> Message:
    """Without hints, its last line names no command."""
    incident, lead = alert.incident, alert.incident.lead
    verb = "redo" if details.to_redo else "show"
    command = hints.command(verb, incident.id) if hints else f"incident {incident.id}"
    last_line = f"On {host()}: {command}"
    if alert.event in CLOSURES:
        title, lines = _title(incident, standing.ending(lead)), _aftermath(incident, details, now)
        gist = " ".join(lines)
    else:
        title = _title(incident, explain.headline(lead))
        lines = _evidence(alert, details.error, now)
        advice = explain.advice(lead, rulebook)
        fix, *later = (
            (hints or Hints()).within(_line(s, 200), incident.example_id) for s in advice.steps
        )
        gist, link = f"Do: {fix}", [_line(advice.link, 200)] if advice.link else []
        lines.append(gist)
        for step in later:
            if len("\n".join([title, *lines, f"Then: {step}", *link, last_line])) > ALERT_LENGTH:
                break
            lines.append(f"Then: {step}")
        lines += link
    return Message(
        at=alert.at,
        title=title,
        body="\n".join([*lines, last_line]),
        severity=lead.severity,
        key=incident.id,
        alert=alert,
        gist=gist,
        command=command,
        overview=hints.command("incidents") if hints else "the list of incidents",
    )


def summary(messages: Sequence[Message], now: float, room: int) -> Message:
    """Many alerts as one: the latest news of each problem, with what is open and grave first."""
    news = sorted(_latest(messages), key=lambda each: (_is_over(each), -RANK[each.severity]))
    still_open = [each for each in news if not _is_over(each)]
    since = clock_time(min(each.at for each in messages), now)
    lines = [
        f"{count(len(messages), 'alert')} since {since}: "
        f"{len(still_open):,} open, {len(news) - len(still_open):,} over."
    ]
    for number, each in enumerate(news):
        entry = f"{each.key} {each.title}" + f"\n  {each.gist}" * (number < 3)
        if len("\n".join([*lines, entry])) > min(SUMMARY_LENGTH, room - _SUMMARY_FRAME):
            lines.append(f"And {len(news) - number:,} more.")
            break
        lines.append(entry)
    more = f" (+{len(news) - 1:,} more)" * (len(news) > 1)
    return Message(
        at=now,
        title=shorten(news[0].title, _TITLE_LENGTH - len(more)) + more,
        body="\n".join([*lines, f"On {host()}: {news[0].overview}"]),
        severity=news[0].severity,
        closes=not still_open,
        summarised=[each.alert for each in messages if each.alert],
    )


def notice(
    key: str, title: str, body: str, severity: Severity, now: float, closes: bool = False
) -> Message:
    """News of logwatch itself."""
    return Message(
        at=now,
        title=_line(f"logwatch on {host()}: {title}", _TITLE_LENGTH),
        body=_line(body, ALERT_LENGTH - _TITLE_LENGTH),
        severity=severity,
        key=key,
        closes=closes,
    )


def with_remarks(message: Message, delayed: bool, dropped: int, now: float) -> Message:
    """Add what has happened to the message, and to others, while it waited."""
    lines = [message.body]
    if delayed:
        lines.append(f"Delayed by {span(now - message.at)}.")
    if dropped:
        lines.append(f"The outbox dropped {count(dropped, 'other message')}.")
    return replace(message, body="\n".join(lines), delayed=delayed)


def stand_in(refused: Message, cause: str) -> Message:
    """Takes the place of a refused message, with no word that came from a transcript."""
    what = "an alert" if refused.alert else "a message"
    if refused.closes:
        what = "news that a problem is over"
    where = refused.command or "the daemon's log has its title"
    body = f"This service refused it ({cause}). Its severity is {refused.severity}."
    title = f"{what} could not be delivered"
    message = notice(refused.key, title, body, refused.severity, refused.at, refused.closes)
    return replace(message, body=f"{message.body}\nOn {host()}: {where}")


def fit(title: str, body: str, room: int, in_bytes: bool) -> tuple[str, str]:
    """Leave out lines from the end, and those last that say what to do and where to look."""
    lines = body.split("\n")

    def excess() -> int:
        text = "\n".join([title, *lines])
        return len(text.encode() if in_bytes else text) - room

    def worth(line: str) -> int:
        return 2 if line.startswith(f"On {host()}: ") else line.startswith(("Do: ", "And "))

    while excess() > 0 and len(lines) > 1:
        lines.remove(min(reversed(lines), key=worth))
    # Of a single long line, apprise cuts off what is still too much.
    return shorten(title, max(len(title) - excess(), room // 2)), "\n".join(lines)


def _title(incident: Incident, news: str) -> str:
    agents = incident.agents or [host()]
    names = ", ".join(_line(agent, 40) for agent in agents[:_NAMED_AGENTS])
    if len(agents) > _NAMED_AGENTS:
        names = f"{_line(incident.lead.agent, 40)} and {len(agents) - 1:,} more"
    news = news if incident.agents else f"a state directory {news}"
    # The cause stands at the end, so a long tool name gives way in the middle.
    title = one_line(f"{names}: {news}")
    return (
        title if len(title) <= _TITLE_LENGTH else shorten(title, _TITLE_LENGTH - 60) + title[-60:]
    )


def _evidence(alert: Alert, error: str, now: float) -> list[str]:
    impacts, lead = alert.incident.impacts, alert.incident.lead
    opening = {
        "joined": "Part of an open incident. ",
        "escalated": f"Now {lead.severity}. ",
        "spread": "It has spread. ",
        "reminder": f"Still open after {span(alert.at - lead.since)}. ",
    }.get(alert.event, "")
    whose = f"{lead.agent}: " * (len(impacts) > 1)
    figures = _line(whose + explain.figures(lead, alert.at), 200)
    lines = [f"{opening}{figures}. Since {clock_time(lead.since, now)}."]
    if lead.rests_on_failed_calls and lead.toll.last_success:
        lines[0] += f" Last success {clock_time(lead.toll.last_success, now)}."
    if lead.setting == "unbacked":
        return [*lines, "Somebody is waiting for work that was never started."]
    if phantoms := sum(impact.toll.phantoms for impact in impacts):
        times = "once" if phantoms == 1 else f"{phantoms:,} times"
        lines.append(f"The agent claimed success {times}; that work may be missing.")
    if error:
        lines.append(f"Error: {_line(error, 120)}" + " (not flagged)" * bool(lead.toll.unflagged))
    if changed := explain.what_changed(lead, now):
        lines.append(f"Changed: {_line(changed, 160)}")
    return lines


def _aftermath(incident: Incident, details: Details, now: float) -> list[str]:
    impacts, lead = incident.impacts, incident.lead
    since = incident.since
    if lead.closure == "withdrawn":
        lines = ["The calls behind it were judged again, and it no longer stands."]
        lines[0] += " Nothing to do." * (not details.to_redo)
    elif not lead.rests_on_failed_calls:
        lines = [f"It lasted {span((lead.ended_at or now) - since)}."]
        lines += [f"{_line(lead.note, 200)}."] * (lead.closure == "lapsed" and bool(lead.note))
    elif lead.setting == "unbacked":
        claims = count(sum(impact.toll.phantoms for impact in impacts), "claim")
        lines = [f"{claims} had no call, from {clock_time(since, now)} on."]
    else:
        failed = count(sum(impact.toll.failed for impact in impacts), "call")
        lines = [f"{failed} failed from {clock_time(since, now)} on."]
        if lead.toll.last_success and lead.toll.last_success > lead.last_at:
            lines[0] += f" Succeeded at {clock_time(lead.toll.last_success, now)}."
        elif lead.closure == "lapsed":
            last = clock_time(lead.last_at, now)
            lines[0] += f" Not called since {last}, so it may still be broken."
        elif lead.by_hand:
            lines[0] += " It has not been seen to work since."
    if details.author or details.note:
        who = f"Resolved by {_line(details.author, 60)}" if details.author else "Note"
        lines.append(f"{who}: {_line(details.note, 200)}" if details.note else f"{who}.")
    return lines + [f"{count(details.to_redo, 'request')} to redo."] * bool(details.to_redo)


def _latest(messages: Sequence[Message]) -> list[Message]:
    """Without those that a later message makes stale."""
    known: set[tuple[str, str]] = set()
    latest = []
    for message in reversed(messages):
        impacts = message.alert.incident.impacts if message.alert else []
        if fresh := {(message.key, impact.agent) for impact in impacts} - known:
            known |= fresh
            latest.append(message)
    return latest[::-1]


def _is_over(message: Message) -> bool:
    return message.alert is not None and message.alert.event in CLOSURES


def _line(text: str, limit: int) -> str:
    return shorten(one_line(text), limit)
