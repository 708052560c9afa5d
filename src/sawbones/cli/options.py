"""Options and output that commands share."""

import json
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from sawbones.catalog.random_table import RandomTable
    from sawbones.combat.statblock import StatBlock

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
seed_option = click.option("--seed", type=int, help="Roll the same dice every time.")
campaign_option = click.option("--campaign", help="Also use the monsters and tables imported into this campaign.")


def imports_of(campaign: str | None) -> "tuple[list[RandomTable], list[StatBlock]]":
    if campaign is None:
        return [], []
    from sawbones.campaign import Campaign

    with Campaign(campaign) as opened, opened.reading() as game:
        return game.own_tables, game.own_monsters


def print_json(value: object) -> None:
    click.echo(json.dumps(value))
