"""`logwatch completion`."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script for shell completion.

    \b
    Example:
      echo 'eval "$(logwatch completion bash)"' >> ~/.bashrc
    """
    completer, root = get_completion_class(shell), ctx.find_root()
    assert completer
    name = root.info_name or "logwatch"
    variable = f"_{name}_COMPLETE".replace("-", "_").upper()
    click.echo(completer(root.command, {}, name, variable).source())
