"""`logwatch mute`."""

import sys

import click

from logwatch.cli import ids
from logwatch.cli.context import (
    Context,
    agent_option,
    config_option,
    format_option,
    pass_context,
    tool_option,
)
from logwatch.errors import SettingError
from logwatch.incidents.incident import short_id
from logwatch.incidents.mutes import Mute
from logwatch.pipeline.filters import unmatched
from logwatch.report.formats import write_rows
from logwatch.report.layout import screen, table
from logwatch.store import incidents
from logwatch.store.connection import Store
from logwatch.text import one_line
from logwatch.times import DAY, clock_time, iso, parse_duration

LONGEST = 90 * DAY
_COLUMNS = ("id", "until", "incident", "agent", "tool", "note")


@click.command()
@click.argument("incident", required=False)
@agent_option
@tool_option
@click.option("--for", "duration", metavar="TIME", help="How long, such as 2h or 7d; up to 90d.")
@click.option("--note", default="", metavar="TEXT", help="Why, for whoever lists the mutes.")
@click.option("--list", "listing", is_flag=True, help="List the mutes; the default.")
@click.option("--lift", metavar="ID", help="End a mute now. Takes its id or its incident's.")
@format_option("jsonl", "json", "csv")
@config_option
@pass_context
def mute(
    context: Context,
    incident: str | None,
    agent: tuple[str, ...],
    tool: tuple[str, ...],
    duration: str | None,
    note: str,
    listing: bool,
    lift: str | None,
    format: str,
) -> None:
    """Silence an incident, agent or tool for a time. What outlasts its mute is announced then.

    \b
    Examples:
      logwatch mute 7f3a --for 4h
      logwatch mute --agent shop --tool 'crm__*' --for 2d --note 'CRM migration'
      logwatch mute --lift c210
    """
    now, target = context.clock(), bool(incident or agent or tool)
    if (target or bool(duration)) + listing + (lift is not None) > 1:
        raise SettingError("set, --list or --lift a mute, but only one of these at a time")
    if target != bool(duration):
        raise SettingError("a mute needs an incident, --agent or --tool, and a time: --for 4h")
    context.follow_daemon()
    with context.store() as (store, titles):
        if lift is not None:
            _lift(store, lift, now)
        elif duration:
            new = Mute(
                id=short_id(incident, agent, tool, now),
                since=now,
                until=now + _seconds(duration),
                incident=incident and ids.find_incident(store, titles, incident, only_open=True).id,
                agent=[*agent],
                tool=[*tool],
                note=one_line(note),
            )
            for warning in unmatched(store, titles, new):
                context.warn(f"the mute waits for its name to turn up, as {warning}")
            incidents.add_mute(store, new)
            until = clock_time(new.until, now)
            undo = context.hints().command("mute", "--lift", new.id)
            click.echo(f"Muted {_target(new)} until {until}. Undo: {undo}")
        else:
            _list(incidents.mutes(store, now), now, format)


def _seconds(duration: str) -> float:
    try:
        seconds = parse_duration(duration)
    except ValueError as error:
        raise SettingError(f"--for: {error}") from None
    if seconds > LONGEST:
        raise SettingError("--for: at most 90d; for longer, set `sensitivity: off` in an override")
    return seconds


def _lift(store: Store, prefix: str, now: float) -> None:
    found = [
        (name, each)
        for each in incidents.mutes(store, now)
        for name in (each.id, each.incident)
        if prefix and name and name.startswith(prefix.lower())
    ]
    if len({name for name, _ in found}) != 1:
        raise SettingError(f"{prefix!r} is not the id of one mute; see `logwatch mute --list`")
    for _, each in found:
        incidents.lift_mute(store, each)
        click.echo(f"Lifted the mute of {_target(each)}.")


def _list(mutes: list[Mute], now: float, format: str) -> None:
    if format != "terminal":
        rows = [{c: getattr(m, c) for c in _COLUMNS} | {"until": iso(m.until)} for m in mutes]
        write_rows(rows, _COLUMNS, format, sys.stdout)
    elif mutes:
        cells = [(each.id, clock_time(each.until, now), _target(each), each.note) for each in mutes]
        click.echo("\n".join(table(("ID", "UNTIL", "MUTES", "NOTE"), cells, screen()[0])))
    else:
        click.echo("Nothing is muted.")


def _target(mute: Mute) -> str:
    parts = {"incident": mute.incident, "agent": ",".join(mute.agent), "tool": ",".join(mute.tool)}
    return one_line(", ".join(f"{what} {names}" for what, names in parts.items() if names))
