"""A week at a small agency, in which a key has just expired and a shop is being throttled."""

from collections.abc import Callable
from pathlib import Path
from random import Random

from logwatch.samples.writer import Session
from logwatch.times import DAY, HOUR, MINUTE, WEEK

# Plays one turn, given how long before the end of the story it is.
_Turn = Callable[[Session, Random, float], None]
_FAULTS = (
    "The tap is leaking",
    "The heating is off",
    "The door does not lock",
    "A pipe is blocked",
)


def write_story(folder: Path, now: float) -> None:
    """The same on every run, but for the times."""
    cast: dict[str, tuple[_Turn, float, str]] = {
        "property-desk": (_property_desk, 20 * MINUTE, "example-small"),
        "shop-support": (_shop_support, 4 * MINUTE, "example-large"),
        "ops": (_ops, 45 * MINUTE, "example-large"),
    }
    for agent, (play, gap, model) in cast.items():
        rng = Random(agent)
        for day in range(WEEK // DAY):
            session = Session(f"{agent}-{day}", now - WEEK + day * DAY, model)
            end = session.now + DAY - MINUTE
            while (at := session.now + gap * rng.uniform(0.3, 1.7)) < end:
                session.now = at
                play(session, rng, now - at)
            session.save(folder, agent)


def _property_desk(session: Session, rng: Random, ago: float) -> None:
    unit, fault = f"{rng.randint(1, 9)}{rng.choice('ABC')}", rng.choice(_FAULTS)
    tool, order = "crm__create_work_order", {"unit": unit, "issue": fault}
    tenant = {"senderName": f"Tenant of {unit}", "transport": {"channel": "whatsapp"}}
    request = f"{fault} in unit {unit}. Can you send someone?"
    session.add("user", content=request, __openclaw=tenant)
    if ago < 100 * MINUTE:
        session.call(tool, order, '{"status":401,"error":"invalid_api_key"}')
        session.reply(f"Done, work order created. Someone will visit unit {unit} tomorrow.")
    elif rng.random() < 0.02:
        session.call(tool, order, f"HTTP 404: no unit {unit}", flagged=True)
        session.reply(f"I could not find unit {unit}. Which building is it in?")
    else:
        number = f"WO-{rng.randint(1000, 9999)}"
        session.call(tool, order, f'{{"id":"{number}","status":"open"}}')
        session.reply(f"Done, work order {number} created.")


def _shop_support(session: Session, rng: Random, ago: float) -> None:
    number = rng.randint(10_000, 99_999)
    tool, query = "shop__get_order", {"id": number}
    session.user(f"Where is order {number}?")
    if ago < HOUR and rng.random() < 0.6:
        session.call(tool, query, "HTTP 429: Too Many Requests", flagged=True)
        session.reply("Sorry, I can't reach the order system right now.")
    elif rng.random() < 0.02:
        session.call(tool, query, '{"ok":false,"error":"order not found"}')
        session.reply("I couldn't find that order. Could you check the number?")
    else:
        session.call(tool, query, f'{{"id":{number},"status":"shipped"}}')
        session.reply(f"Order {number} has shipped.")


def _ops(session: Session, rng: Random, ago: float) -> None:
    session.user("Anything in the logs?")
    if rng.random() < 0.1:
        missing = "ENOENT: no such file or directory, access 'notes.md'"
        session.call("read", {"path": "notes.md"}, missing, flagged=True)
    else:
        session.call("read", {"path": "notes.md"}, "Watch the admin page.")
    command = {"command": "tail -n 20 app.log"}
    session.call("exec", command, "ERROR 401 Unauthorized for /admin", details={"exitCode": 0})
    session.reply("One rejected login, and nothing else.")
