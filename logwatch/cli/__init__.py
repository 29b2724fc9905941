"""The command line. A command's module is imported only when it runs, so that all start fast."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from logwatch.cli.context import Context, config_option
from logwatch.errors import LogwatchError

# Each command's module, and its line in the help.
SECTIONS = {
    "Look": {
        "report": ("report", "What failed, why, and what to do about it."),
        "calls": ("calls", "List the single calls behind any figure."),
        "show": ("show", "Show a call with its evidence, or an incident with its timeline."),
        "digest": ("digest", "Print the summary that a route gets each day or week."),
        "check": ("check", "Fail a CI job on phantom successes."),
        "demo": ("demo", "Try a report on made-up transcripts."),
    },
    "Put right": {
        "ack": ("handling", "Take an incident, and stop its reminders."),
        "note": ("handling", "Add a note to an incident's timeline."),
        "redo": ("redo", "List the work that was lost, and close what is done."),
        "resolve": ("handling", "Close an incident by hand."),
        "correct": ("correct", "Put a wrong verdict right, and get a rule for next time."),
    },
    "Alert": {
        "watch": ("watch", "Follow the transcripts and send alerts."),
        "incidents": ("incidents", "List open and past incidents."),
        "mute": ("mute", "Silence an incident, agent or tool for a time."),
        "replay": ("replay", "Print the alerts that past transcripts would have raised."),
    },
    "Set up": {
        "init": ("init", "Write a config and send a test message."),
        "service": ("service", "Install or remove the systemd unit."),
        "doctor": ("doctor", "Check the set-up, with a cure for each problem."),
        "drill": ("drill", "Prove the whole path with a made-up failure."),
        "rules": ("rules", "List, test, explain and apply the rules."),
        "runbook": ("rules", "Print the runbook as Markdown."),
        "completion": ("completion", "Print the script for shell completion."),
    },
}
_MODULES = {name: entry[0] for section in SECTIONS.values() for name, entry in section.items()}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:<10}", line) for name, (_, line) in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Click would exit with 1 on a closed pipe and on Ctrl-C, which here means a finding."""
        # Imports and reads leave next to no cycles, so the collector's rounds would be wasted.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)  # its last round would take a tenth of a later report's time
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except LogwatchError as error:
            message, status = str(error), error.exit_status
        except KeyboardInterrupt:
            message, status = "stopped; the store keeps what was read so far", 130
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise click.exceptions.Exit(141) from None
        except OSError as error:
            place = error.filename or "the output"
            message, status = f"{place}: {error.strerror}; check the path and its disk", 3
            if not error.filename:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        Context.warn(message)
        raise click.exceptions.Exit(status)


@click.group(
    "logwatch",
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Start with: logwatch report --since 24h",
)
@config_option
@click.version_option(package_name="openclaw-logwatch", prog_name="logwatch")
def main() -> None:
    """Find the tool calls that failed in OpenClaw's transcripts, flagged or not.

    Exit status: 0 done, 1 check found something, 2 bad usage, config or rules, 3 could not tell.
    """
