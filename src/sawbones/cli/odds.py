"""`sawbones odds`."""

import re
from dataclasses import replace

import click

from sawbones.cli.options import game_option, play_by_option
from sawbones.cli.results import Results, results_options
from sawbones.errors import Refusal
from sawbones.lab import charts
from sawbones.lab import odds as exact
from sawbones.lab.odds.falls import FULL_HP, USUAL_DEPTH, read_delay
from sawbones.lab.summaries import odds_text
from sawbones.rules import games
from sawbones.rules.loading import read_settings
from sawbones.rules.rule import Rule
from sawbones.rules.variants import read_variant
from sawbones.text.numbered import from_to

_LONGEST_RANGE = 1_000
_PLAIN = "bx"  # the death rule "dead at 0", for a power that is named alone


@click.command()
@click.argument("rules", metavar="RULE...", nargs=-1)
@click.option("--hp", help="Hit points after the blow: -3, a list (0,-3,-6) or a range (0..-9, the default).")
@click.option(
    "--aid-after",
    metavar="TIME",
    help='When first aid starts: 30s, "2 rounds", now, never, or a list. With --hp, the default is 1 round.',
)
@click.option(
    "--stat",
    multiple=True,
    help="Of the fallen: a score (CON=11, CON=8..14), level=3, save=12, a tag (helm) or a past (falls=3, wounds=2). "
    "A score that you leave out is averaged over its dice.",
)
@click.option("--healer", multiple=True, help="The same for the helper: Healing=12.")
@click.option("--cure", help='A spell or an item that the helper uses once, before first aid: "neutralise poison".')
@click.option("--by", "user", multiple=True, help="A score of whoever uses the power: level=5, hp=45.")
@click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", help="A setting, for every rule named.")
@click.option("--from-hp", type=int, default=FULL_HP, show_default=True, help="Hit points before the blow.")
@click.option("--round", "round_seconds", type=int, help="Seconds in a round, in place of the game's.")
@game_option
@results_options
def odds(
    rules: tuple[str, ...],
    hp: str | None,
    aid_after: str | None,
    stat: tuple[str, ...],
    healer: tuple[str, ...],
    cure: str | None,
    user: tuple[str, ...],
    settings: tuple[str, ...],
    from_hp: int,
    round_seconds: int | None,
    game: str | None,
    results: Results,
) -> None:
    """The exact odds of dying from one blow.

    Name several rules to compare them, and quote one with its own settings. A + lays an extra rule over one. With no
    RULE, it is the one that --game gives the party.

    A power or a spell among them takes the place of the blow, and --hp is then what the victim has.

    \b
    sawbones odds staunching --hp=-3 --stat CON=11 --aid-after 30s
    sawbones odds bleeding "bleeding bleed=1" minus-ten --aid-after 30s
    sawbones odds trossley + shields --hp=-3 --stat shield
    sawbones odds "fire ball" trossley --by level=7 --hp 10..30
    """
    if game:
        play_by_option(game)
    elif not rules:
        raise Refusal("Name a rule, or give --game for its own, as in: sawbones odds staunching")
    round_seconds = games.in_play().time.round if round_seconds is None else round_seconds
    variants, power = _rules_and_power(rules or (games.in_play().falling.party,), read_settings(settings))
    if user and not power:
        raise Refusal("--by is for a power or a spell. Name one, as in: sawbones odds breath --by hp=45")
    depths = _numbers(hp or (str(from_hp) if power else "0..-9"), "--hp")
    usual = "1 round" if hp or power else "1 round,3 rounds,1 minute,1 turn,1 hour,never"
    delays = list(dict.fromkeys(read_delay(text, round_seconds) for text in (aid_after or usual).split(",")))
    stats = _scores(stat)
    ranges = {name: _numbers(text, name) for name, text in stats.items() if re.search(r",|\.\.", text)}
    # Of a grid's falls, this is the one that is followed over a life.
    middling = {name: values[len(values) // 2] for name, values in ranges.items()}
    depth = USUAL_DEPTH if USUAL_DEPTH in depths else depths[0]
    base = exact.Fall(depth, delays[0], {**stats, **middling}, _scores(healer), from_hp, round_seconds)
    base = replace(base, power=power, user=_scores(user), cure=read_variant(cure) if cure else None)
    if len(variants) == len(depths) == len(delays) == 1 and not ranges:
        found = exact.odds(variants[0], base)
        results.show(found, lambda one: charts.of_odds([one]), exact.Odds.as_json, odds_text.of_fall)
    else:
        cells = exact.grid(variants, depths, delays, ranges, base, lives=True)
        results.show(cells, charts.of_odds, _grid_as_json, odds_text.of_grid)


def _grid_as_json(cells: list[exact.Odds]) -> object:
    return {"cells": [cell.as_json() for cell in cells]}


def _rules_and_power(words: tuple[str, ...], settings: dict[str, str]) -> tuple[list[Rule], Rule | None]:
    """A plus joins the words on each side of it. A setting goes to the power, if that has one of its name."""
    texts: list[str] = []
    for word in words:
        if texts and (word.startswith("+") or texts[-1].endswith("+")):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    powers = [text for text in texts if read_variant(text).heading.sort in ("power", "spell", "item")]
    if len(powers) > 1:
        raise Refusal("Name one power or spell at a time.")
    power = None
    if powers:
        known = read_variant(powers[0]).heading.settings
        own = {name: value for name, value in settings.items() if name.lower().replace("-", "_") in known}
        power = read_variant(powers[0], own)
        settings = {name: value for name, value in settings.items() if name not in own}
    rules = [text for text in texts if text not in powers] or [_PLAIN]
    return [read_variant(text, settings) for text in rules], power


def _scores(pairs: tuple[str, ...]) -> dict[str, str]:
    """A name alone is a tag that the creature has."""
    return read_settings([pair if "=" in pair else f"{pair}=yes" for pair in pairs])


def _numbers(text: str, name: str) -> list[int]:
    found: list[int] = []
    for part in text.replace("−", "-").split(","):
        match = re.fullmatch(r"\s*([-+]?[0-9]{1,9})\s*(?:\.\.\s*([-+]?[0-9]{1,9})\s*)?", part)
        if match is None or abs(int(match[1]) - int(match[2] or match[1])) > _LONGEST_RANGE:
            raise Refusal(f'{name} cannot be "{text}". Give a number, a list like 0,-3,-6 or a short range like 0..-9.')
        found += from_to(int(match[1]), int(match[2] or match[1]))
    return list(dict.fromkeys(found))
