"""`sawbones roll`."""

from random import Random

import click

from sawbones import dice
from sawbones.cli.options import answer, json_option, print_json, seed_option


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@click.option("--odds", is_flag=True, help="Give the exact chance of every total instead.")
@seed_option
@json_option
def roll(expression: tuple[str, ...], odds: bool, seed: int | None, as_json: bool) -> None:
    """Roll dice, such as 3d6, 4d6kh3 or 2-in-6."""
    text = " ".join(expression)
    if not odds:
        result = dice.roll(text, Random(seed))
        answer(as_json, result._asdict(), str(result))
        return
    spread = dice.distribution(text)
    chances = spread.chances()
    if as_json:
        print_json({"distribution": {str(total): str(chance) for total, chance in chances.items()}})
        return
    likeliest = max(chances.values())
    for total, chance in chances.items():
        exact = str(chance) if chance.denominator < 10**9 else ""
        click.echo(f"{total:>6} {float(chance):>8.3%} {'█' * round(30 * chance / likeliest):<30} {exact}")
    click.echo(f"Average {float(spread.mean()):g}")
