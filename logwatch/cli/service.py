"""`logwatch service`."""

import os
import pwd
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from logwatch.cli.context import Context, config_option, pass_context
from logwatch.config.settings import Settings, load_settings
from logwatch.daemon import environment, sandbox, units
from logwatch.errors import CannotTellError, SettingError
from logwatch.text import one_line

_NO_SYSTEMD = (
    "log in as the user itself and not through su, try --system, "
    "or without systemd run `logwatch watch` under your own supervisor"
)
_system_option = click.option("--system", is_flag=True, help="The sandboxed system unit.")


def _unit_options(command: Callable[..., None]) -> Callable[..., None]:
    user = click.option("--user", metavar="NAME", help="Whose transcripts. [who called sudo]")
    return _system_option(user(config_option(pass_context(command))))


@click.group()
def service() -> None:
    """Install, print or remove the systemd unit.

    \b
    Examples:
      logwatch service install
      sudo "$(which openclaw-logwatch)" service install --system --user openclaw
    """


@service.command("print")
@_unit_options
def print_unit(context: Context, system: bool, user: str | None) -> None:
    """Print the unit, and change nothing.

    \b
    Example:
      logwatch service print --system
    """
    account = _adopt_account(system, user)
    click.echo(units.render(load_settings(context.config), account and account.pw_name), nl=False)


@service.command()
@_unit_options
def install(context: Context, system: bool, user: str | None) -> None:
    """Write the unit with absolute paths, enable it and start it.

    \b
    Example:
      logwatch service install
    """
    _require_root(system)
    account = _adopt_account(system, user)
    settings = load_settings(context.config)
    _refuse_a_second_unit(system)
    unit = units.render(settings, account and account.pw_name)
    _keep_secrets(settings, account)
    if account:
        # The sandbox can open up only folders that exist, and they must be the user's own.
        owner = {"user": account.pw_uid, "group": account.pw_gid, "umask": 0o077}
        _run(
            "mkdir", "-p", *map(str, sandbox.own_folders()), cure="check that user's home", **owner
        )
    path = units.unit_path(system)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(unit)
    click.echo(f"Wrote {path}")
    if not system:
        _linger()
    journal = f"journalctl {'' if system else '--user '}-u {units.NAME}"
    _systemctl(system, "daemon-reload")
    _systemctl(system, "enable", units.NAME)
    _systemctl(system, "restart", units.NAME, cure=f"see `logwatch doctor` and `{journal}`")
    click.echo(f"It is running. Its log: {journal}\nNext: logwatch drill")


@service.command()
@_system_option
def remove(system: bool) -> None:
    """Stop and remove the unit. The config and the store stay.

    \b
    Example:
      logwatch service remove
    """
    _require_root(system)
    path = units.unit_path(system)
    if not path.exists():
        raise SettingError(f"{path}: no such unit; {'leave out' if system else 'try'} --system")
    _systemctl(system, "disable", "--now", units.NAME)
    for file in filter(Path.exists, (path, units.secrets_path(system))):
        file.unlink()
        click.echo(f"Removed {file}")
    _systemctl(system, "daemon-reload")


def _require_root(system: bool) -> None:
    if system and os.geteuid():
        raise SettingError("only root can change a system unit; use sudo, or leave out --system")


def _adopt_account(system: bool, user: str | None) -> pwd.struct_passwd | None:
    """From here on, the default places are those of the system unit's user, and not root's."""
    if not system:
        if user:
            raise SettingError("--user goes with --system; a user unit runs as whoever installs it")
        return None
    name = user or os.environ.get("SUDO_USER")
    try:
        account = pwd.getpwnam(name) if name else pwd.getpwuid(os.geteuid())
    except KeyError:
        raise SettingError(f"--user: nobody is called {name!r}; name OpenClaw's user") from None
    if account.pw_uid != os.geteuid():
        os.environ["HOME"] = account.pw_dir
        for variable in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"):
            os.environ.pop(variable, None)
    return account


def _refuse_a_second_unit(system: bool) -> None:
    for other in units.on_our_store():
        if other.system != system:
            raise SettingError(
                f"{units.unit_path(other.system)} already runs logwatch on this store; "
                f"keep that, or first run `{other.command('remove')}`"
            )


def _keep_secrets(settings: Settings, account: pwd.struct_passwd | None) -> None:
    path, values = units.secrets_path(account is not None), environment.of_shell(settings)
    kept = environment.read(path)
    for address in settings.config.alerts.addresses():
        if address.env not in kept:
            address.reveal(settings.path)
    if values:
        environment.update(path, values)
        click.echo(f"Wrote {', '.join(values)} to {path}")
    if account and path.exists():
        # For that user's `doctor` and `drill`. They could read it in the daemon's /proc anyway.
        os.chown(path, account.pw_uid, account.pw_gid)


def _linger() -> None:
    name = pwd.getpwuid(os.geteuid()).pw_name
    if (units.LINGERING / name).exists():
        return
    try:
        _run("loginctl", "--no-ask-password", "enable-linger", name)
        click.echo("Turned on lingering, so that it starts at boot and outlives your login.")
    except CannotTellError:
        Context.warn(f"it will stop when you log out; run `sudo loginctl enable-linger {name}`")


def _systemctl(system: bool, *arguments: str, cure: str = _NO_SYSTEMD) -> None:
    _run("systemctl", *([] if system else ["--user"]), *arguments, cure=cure)


def _run(*command: str, cure: str = _NO_SYSTEMD, **options: Any) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, **options)
        problem = one_line(done.stderr) or f"exit {done.returncode}" if done.returncode else ""
    except OSError as error:
        problem = error.strerror or str(error)
    if problem:
        raise CannotTellError(f"`{shlex.join(command)}`: {problem.rstrip('.')}; {cure}")
