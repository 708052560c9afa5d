"""`sawbones manual`."""

import click

from sawbones.cli.options import output_option
from sawbones.manual import pages


@click.command()
@click.argument("page", required=False)
@output_option
def manual(page: str | None) -> None:
    """Print a page of the manual as Markdown, with its lists filled in. With no page, name them all."""
    click.echo(pages.markdown(page.lower()) if page else "\n".join(pages.paths()))
