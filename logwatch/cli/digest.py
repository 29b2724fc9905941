"""`logwatch digest`."""

import click

from logwatch.alerts import digest as digests
from logwatch.cli.context import Context
from logwatch.cli.reading import query_options, reading
from logwatch.pipeline.view import Query


@click.command()
@query_options
def digest(context: Context, query: Query) -> None:
    """Print the digest that a route would get, and send nothing.

    \b
    Example:
      logwatch digest --since monday --agent property-desk
    """
    with reading(context, query) as view:
        message = digests.digest(view, context.hints(query))
        click.echo(f"{message.title}\n{message.body}")
