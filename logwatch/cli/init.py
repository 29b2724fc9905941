"""`logwatch init`."""

import os

import click

from logwatch.alerts.trial import HEARTBEAT, send_test
from logwatch.cli.context import Context, config_option, pass_context
from logwatch.config.delivery import NOTIFY_VARIABLE, Alerts, Heartbeat, Target, write_private
from logwatch.config.settings import Config, Settings, config_path
from logwatch.daemon.setup import load_setup
from logwatch.errors import CannotTellError, SettingError

_CONFIG = """\
# A running daemon picks up edits by itself. `logwatch doctor` checks them.

# Without this, $OPENCLAW_STATE_DIR or ~/.openclaw is read.
# sources:
#   - path: /srv/acme/.openclaw
#     label: acme

alerts:
  # Any apprise URL. To keep one out of this file, write `env: NAME` or `file: PATH` for `url`.
  destinations:
    {off}- name: ops
    {off}  url: {url}

  # Without routes, every destination gets every warning and critical alert.
  # routes:
  #   - to: ops
  #     agent: 'shop-*'
  #     severity: critical

  # Pinged while all is well, so that you are told when logwatch itself stops.
  {heartbeat_off}heartbeat: {heartbeat}
"""


@click.command()
@click.option("--notify", metavar="URL", help="Where alerts go. Without it, you are asked.")
@click.option("--heartbeat", metavar="URL", help="Pinged each minute while all is well.")
@click.option("--force", is_flag=True, help="Replace a config that exists.")
@config_option
@pass_context
def init(context: Context, notify: str | None, heartbeat: str | None, force: bool) -> None:
    """Write a short config, and try its destination and heartbeat.

    \b
    Example:
      logwatch init --notify ntfys://ntfy.sh/my-secret-topic
    """
    path = config_path(context.config)
    if os.path.lexists(path) and not force:
        raise SettingError(
            f"{path} exists; edit it and run `logwatch doctor --send`, or use --force"
        )
    if notify is None and not os.environ.get(NOTIFY_VARIABLE):
        click.echo("URLs are secrets, so what you type is not shown. Press Enter to skip one.")
        notify = _ask("Where should alerts go (slack://…, mailtos://…, ntfys://…)")
        heartbeat = heartbeat or _ask("Heartbeat URL (https://…)")
    alerts = Alerts(
        destinations=[Target(name="ops", url=notify)] if notify else [],
        heartbeat=Heartbeat(url=heartbeat) if heartbeat else None,
    )
    setup = load_setup(Settings(path, Config(alerts=alerts)))
    text = _CONFIG.format(
        off="# " * (not notify),
        url=_quoted(notify or "ntfys://ntfy.sh/my-secret-topic"),
        heartbeat_off="# " * (not heartbeat),
        heartbeat=_quoted(heartbeat or "https://hc-ping.com/your-check"),
    )
    write_private(path, text)
    click.echo(f"Wrote {path}")
    ping = setup.heartbeat.ping if setup.heartbeat else None
    errors = send_test(setup.destinations, ping, context.clock())
    for name in (name for name, error in errors.items() if not error):
        pinged = "Pinged the heartbeat's monitor, which from now on expects the daemon's pings."
        click.echo(pinged if name == HEARTBEAT else f"Sent a test message to {name}.")
    if failed := [f"{name}: {error}" for name, error in errors.items() if error]:
        cure = f"mend the URL in {path}, then run `logwatch doctor --send`"
        raise CannotTellError(f"the test did not reach {', nor '.join(failed)}; {cure}")
    if not setup.destinations:
        click.echo("No destination is set, so alerts will go to the daemon's log.")
    click.echo("Next: logwatch replay --since 7d, then logwatch service install")


def _ask(question: str) -> str:
    return str(click.prompt(question, default="", show_default=False, hide_input=True)).strip()


def _quoted(url: str) -> str:
    return "'" + url.strip().replace("'", "''") + "'"
