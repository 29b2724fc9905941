"""`logwatch redo`."""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial

import click
from msgspec.structs import replace

from logwatch.cli import ids
from logwatch.cli.context import Context, by_option, format_option
from logwatch.cli.people import as_note, author
from logwatch.cli.reading import origin_options, query_options, reading
from logwatch.errors import SettingError
from logwatch.incidents.incident import Incident
from logwatch.pipeline.view import Query, View
from logwatch.report import work
from logwatch.report.formats import write_rows
from logwatch.report.hints import Hints
from logwatch.report.layout import screen, wrap
from logwatch.store import incidents, worklist
from logwatch.store.queries import Failure
from logwatch.store.worklist import Item
from logwatch.text import count
from logwatch.times import DAY

_LISTED, _LISTED_IF_OLD = 20, 5


@click.command()
@partial(query_options, arguments="[ID|PATH]...", since="all")
@click.option("--done", is_flag=True, help="Close the items that the IDs or the filters choose.")
@click.option("--note", metavar="TEXT", help="With --done, what was done.")
@by_option
@click.option("--reopen", "--undo", is_flag=True, help="Open them again; alone, those closed last.")
@click.option("--closed", is_flag=True, help="List the closed items instead.")
@click.option("--all", "everything", is_flag=True, help=f"Do not stop at {_LISTED} items.")
@origin_options
@format_option("csv", "json", "jsonl")
def redo(
    context: Context,
    query: Query,
    done: bool,
    note: str | None,
    by: str | None,
    reopen: bool,
    closed: bool,
    everything: bool,
    format: str,
    **wanted: tuple[str, ...],
) -> None:
    """List the work that failed and was never made good, and close what is done.

    An ID is an item's or an incident's. An item stays until you close it, or until the same
    action succeeds.

    \b
    Examples:
      logwatch redo
      logwatch redo 7f3a --format csv > redo.csv
      logwatch redo --done 91c2e0 5b77d1 --note 'entered by hand'
      logwatch redo --done --until 30d
    """
    given = [str(each) for each in query.paths]
    named = [each for each in given if ids.looks_like_one(each) and not os.path.lexists(each)]
    is_chosen = bool(named or query.since or query.until or query.agent or query.tool)
    is_chosen |= any(wanted.values())
    query = replace(query, paths=[p for p in given if p not in named], since=query.since or "all")
    if done + reopen + closed > 1:
        raise SettingError("give only one of --done, --reopen and --closed")
    if (note or by) and not done:
        raise SettingError("--note and --by go with --done")
    if (done or reopen) and query.paths:
        raise SettingError(
            f"{query.paths[0]} is no id, and nothing is kept of a PATH; to close its work, name it "
            "under `sources` in the config"
        )
    if done and not is_chosen:
        raise SettingError("say which items: give their IDs, an incident's, --agent or --until")
    if done or reopen:
        context.warn_of_daemon()
    with reading(context, query, detect=True, **wanted) as view:
        hints, store = context.hints(query), view.store
        with store.transaction("IMMEDIATE" if done or reopen else "DEFERRED"):
            found = _chosen(view, named, closed_too=reopen or closed or bool(named))
            if any(wanted.values()):
                found = [item for item, failure in _details(view, found) if failure.fits(wanted)]
            if reopen:
                found = _to_reopen(found, named, is_chosen)
            items = work.in_order(i for i in found if bool(i.closure) == (reopen or closed))
            others = [item for item in found if bool(item.closure) != (reopen or closed)]
            if done:
                worklist.close(store, items, view.now, author(by), as_note(note, view.rulebook))
            elif reopen:
                worklist.reopen(store, items, view.now)
            if done or reopen:
                lines = _receipt(view, items, others if named else [], reopen, hints)
            elif format == "terminal":
                lines = _listing(view, items, others, closed, everything, is_chosen, hints)
            else:
                write_rows(_rows(view, items), work.COLUMNS, format, sys.stdout)
                return
        click.echo("\n".join(lines))


def _chosen(view: View, named: Sequence[str], closed_too: bool) -> list[Item]:
    """One wrong id changes nothing."""
    found, chosen = worklist.items(view.store, view.selection, closed_too), dict[int, Item]()
    for id in named:
        match ids.find(view.store, view.selection.agents, id):
            case Incident() as incident:
                items = worklist.part_of(found, incident)
            case record:
                ref = record.call.ref
                if not (items := [i for i in found if any(a.key == ref.key for a in i.attempts)]):
                    raise SettingError(
                        f"call {ref.id} has left no work that these filters choose; take an id "
                        "from `logwatch redo`"
                    )
        chosen |= {item.lead.key: item for item in items}
    return list(chosen.values()) if named else found


def _to_reopen(found: list[Item], named: Sequence[str], is_chosen: bool) -> list[Item]:
    """What a success has closed is opened only by its own id."""
    by_hand = [(i, i.closure.at) for i in found if i.closure and i.closure.how == "by hand"]
    if not is_chosen:
        latest = max((at for _, at in by_hand), default=0)
        return [item for item, at in by_hand if at == latest]
    starts = tuple(id.lower() for id in named)
    return [
        item
        for item in found
        if not (item.closure and item.closure.how == "redone")
        or any(attempt.ref.id.startswith(starts) for attempt in item.attempts)
    ]


def _details(view: View, items: Sequence[Item]) -> Iterator[tuple[Item, Failure]]:
    return worklist.with_failures(view.store, view.selection.agents, items)


def _rows(view: View, items: Sequence[Item]) -> Iterator[dict[str, object]]:
    since = min((item.attempts[0].at for item in items), default=view.now)
    known = incidents.incidents_since(view.store, view.selection.agents, since)
    part_of = worklist.incidents_of(items, (each for each in known if each.state != "withdrawn"))
    for item, failure in _details(view, items):
        incident = part_of.get(item.lead.key)
        yield work.row(item, failure, incident.id if incident else None)


def _listing(
    view: View,
    items: list[Item],
    others: list[Item],
    closed: bool,
    everything: bool,
    is_chosen: bool,
    hints: Hints,
) -> list[str]:
    """If there are too many, a fresh false claim gets the room before last year's."""
    width, old = screen()[0], view.now - work.RECENT
    ranked = sorted(items, key=lambda i: (i.lead.at < old, not i.lead.misled, -i.lead.at))
    if closed:
        ranked.sort(key=lambda item: -item.closure.at if item.closure else 0)
    room, recent = len(items), sum(item.lead.at >= old for item in items)
    if room > _LISTED and not everything:
        room = _LISTED if closed else min(max(recent, _LISTED_IF_OLD), _LISTED)
    lines = [
        line
        for details in _details(view, work.in_order(ranked[:room]))
        for line in (*work.entry(*details, view.now, width), "")
    ]
    if rest := ranked[room:]:
        lines += [*work.overview(rest, view.now, width), ""]
    misled = sum(item.lead.misled for item in items)
    total = (
        work.to_redo(len(items)) + work.claimed(len(items), misled) if items else "Nothing to redo"
    )
    if closed:
        total = count(len(items), "closed item")
    elif others:
        total += f"; {len(others):,} closed"
    texts = [f"{total}{'; --all lists every one' * bool(rest)}."]
    if items and not (closed or view.pipeline.final):
        texts.append(f"When one is done: `{hints.command('redo', '--done', 'ID')}`")
        if rest and len(items) > recent and not is_chosen:
            command = hints.command("redo", "--done", "--until", f"{work.RECENT // DAY}d")
            texts.append(f"To close all that is over two weeks old: `{command}`")
    if view.store.get("rules") != view.rulebook.fingerprint:
        apply = hints.command("rules", "apply")
        texts.append(f"The rules are newer than this list, so work may be missing; run `{apply}`.")
    texts.append(view.coverage.in_words())
    return lines + [line for text in texts for line in wrap(text, width, "", "  ")]


def _receipt(
    view: View, items: list[Item], others: list[Item], reopened: bool, hints: Hints
) -> list[str]:
    words = f"{'Reopened' if reopened else 'Closed'} {count(len(items), 'item')}"
    if others:
        words += f"; {len(others):,} {'was' if len(others) == 1 else 'were'} already "
        words += "open" if reopened else "closed"
    left = worklist.items(view.store, replace(view.selection, since=0, until=view.now + DAY))
    lines = [f"{words}. {work.to_redo(len(left)) if left else 'Nothing is left to redo'}."]
    if items and not reopened:
        which = [i.id for i in items] if len(items) <= 4 else []
        lines.append(f"Undo: {hints.command('redo', '--reopen', *which)}")
    return lines
