"""`logwatch demo`."""

import shlex
from pathlib import Path

import click

from logwatch.cli.context import Context, pass_context
from logwatch.cli.report import report
from logwatch.config import places
from logwatch.errors import SettingError
from logwatch.samples.story import write_story

_MARKER = ".logwatch-demo"


@click.command()
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@pass_context
def demo(context: Context, folder: Path | None) -> None:
    """Write a week of made-up transcripts into FOLDER, and report on their last day.

    \b
    Example:
      logwatch demo
    """
    folder = folder or places.cache_folder() / "demo"
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not (folder / _MARKER).exists():
        raise SettingError(f"{folder} is not empty; name a new folder for the made-up transcripts")
    (folder / _MARKER).touch()
    write_story(folder, context.clock())
    click.get_current_context().invoke(report, paths=(str(folder),), since="24h")
    path = shlex.quote(str(folder))
    hints = "".join(f"\n  logwatch {command} {path}" for command in ("redo", "replay", "show ID"))
    click.echo(f"\nThese transcripts are made up. Also try:{hints}", err=True)
