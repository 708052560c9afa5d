"""`sawbones generate` and `sawbones monsters`."""

import click

from sawbones.catalog import bestiary
from sawbones.catalog.statlines import contract_shape, write_stat_line
from sawbones.cli.options import (
    answer,
    campaign_option,
    game_option,
    imports_of,
    json_option,
    output_option,
    play_by_files_of,
    play_by_option,
    print_json,
    seed_option,
)
from sawbones.errors import Refusal
from sawbones.kit import generators
from sawbones.kit.kit import Kit


@click.group()
def generate() -> None:
    """Make characters, hirelings, encounters, treasure, dungeons and villages."""


def _play(game: str | None, campaign: str | None) -> None:
    if game and campaign:
        raise Refusal("A campaign has its own game, so leave out --game or --campaign.")
    if game:
        play_by_option(game)


def _kit(seed: int | None, path: str | None) -> Kit:
    if path is None:
        return Kit(seed)
    from sawbones.campaign import Campaign
    from sawbones.campaign.imported import CampaignBestiary

    # The campaign stays open, since its monsters are loaded as they are met.
    context = click.get_current_context()
    game = context.with_resource(context.with_resource(Campaign(path)).reading())
    return Kit(seed, game.own_tables, CampaignBestiary(game))


def _add_command(generator: generators.Generator) -> None:
    @generate.command(generator.name, help=generator.help)
    @click.option("--count", "-n", type=int, default=1, show_default=True, help="How many to make.")
    @campaign_option
    @game_option
    @seed_option
    @json_option
    @output_option
    def command(
        count: int, campaign: str | None, game: str | None, seed: int | None, as_json: bool, **given: object
    ) -> None:
        _play(game, campaign)
        kit = _kit(seed, campaign)
        options = {option.name: given[option.parameter] for option in generator.options}
        for option in generator.options:
            if option.required and isinstance(words := options[option.name], tuple):
                if not words and option.choices:
                    answer(as_json, option.choices(kit), "\n".join(option.choices(kit)))
                    return
                options[option.name] = " ".join(words)
        results = generators.generate(kit, generator.name, options, count)
        if as_json:
            print_json([generators.as_json(result) for result in results])
        else:
            texts = [str(result) for result in results]
            click.echo(("\n\n" if any("\n" in text for text in texts) else "\n").join(texts))

    command.params[:0] = [
        click.Argument([option.parameter], nargs=-1, metavar=option.name.upper())
        if option.required
        else click.Option(
            [f"--{option.name}", option.parameter], help=option.help, metavar="N" if option.number else None
        )
        for option in generator.options
    ]


for _generator in generators.GENERATORS.values():
    _add_command(_generator)


@click.command()
@click.argument("query", nargs=-1)
@campaign_option
@game_option
@json_option
@output_option
def monsters(query: tuple[str, ...], campaign: str | None, game: str | None, as_json: bool) -> None:
    """List the bestiary, weakest first, or search it by name, tag or ability."""
    _play(game, campaign)
    if campaign:
        play_by_files_of(campaign)
    found = bestiary.search(" ".join(query), imports_of(campaign)[1])
    if as_json:
        print_json([contract_shape(block) for block in found])
        return
    for block in found:
        click.echo(write_stat_line(block.model_copy(update={"note": "", "abilities": [], "tags": []})))
        for line in filter(None, (block.note, block.abilities and f"Special: {'; '.join(block.abilities)}")):
            click.echo(f"  {line}")
    if not found:
        click.echo(f'No monster matches "{" ".join(query)}". Try one word, such as spider, undead or poison.')
