"""Options and output that commands share."""

import json

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
seed_option = click.option("--seed", type=int, help="Roll the same dice every time.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value))
