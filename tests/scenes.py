"""Days of an agent's life in a few lines, and the alerts that they would have raised."""

import json

from logwatch.model import RANK
from logwatch.times import HOUR

EXIT = "\n\n(Command exited with code 1)"
LOOKUP = "crm__find_tenant", {"name": "Ada"}, '{"id":7}'


def turn(world, *calls, reply="Here it is.", job=None, channel=None, agent="main", **how):
    """One turn, now. `how` may have a `session` to go on with, `request`, `model` and `error`."""
    session = how.get("session") or world.session(ago=0)
    session.now, session.model = world.now, how.get("model", "example-large")
    facts = {"__openclaw": {"senderId": "1", "transport": {"channel": channel}}} if channel else {}
    request = f"[cron:5e1f {job}] Do your round." if job else how.get("request", "What is new?")
    session.add("user", content=request, **facts)
    if error := how.get("error"):
        session.assistant([], "error", errorMessage=error)
    for call in calls:
        session.call(*call)
    if reply is not None:
        session.reply(reply)
    world.save(session, agent)
    return session


def hours(world, number):
    """Each hour of the day in UTC, while the clock moves on."""
    for _ in range(number):
        yield int(world.now // HOUR % 24)
        world.now += HOUR


def shell(command, output):
    return "exec", {"command": command}, output


def replayed(world, least="warning"):
    """The news in a replay of the state directory, without reminders."""
    rows = json.loads(world.run("replay", world.state, "--format", "json").stdout)
    return [r for r in rows if r["event"] != "reminder" and RANK[r["severity"]] >= RANK[least]]


def told(world, least="warning"):
    return [(row["event"], row["headline"]) for row in replayed(world, least)]


def shown(world, words):
    """What `show` says of the one incident with these words in its headline."""
    world.report()
    listed = json.loads(world.run("incidents", "--since", "all", "--format", "json").stdout)
    (id,) = [each["id"] for each in listed if words in each["headline"]]
    return " ".join(world.run("show", id).stdout.split())


def first_step(world, words):
    return shown(world, words).partition("What to do 1. ")[2].partition(" 2. ")[0]
