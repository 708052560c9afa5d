"""The exact odds that the pages show, from their forms. These run in a worker."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from sawbones import dice, limits
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.fights import starting_rules
from sawbones.dice.labels import split_label
from sawbones.dice.tree import COMPARISONS
from sawbones.lab import charts
from sawbones.lab.charts import Chart
from sawbones.lab.odds import Fall, Odds, grid, odds
from sawbones.lab.odds.falls import USUAL_DEPTH, fraction_text, read_delay
from sawbones.lab.odds.pasts import FALLS, WOUNDS
from sawbones.rules import Rule, games
from sawbones.rules.explain.titles import heading
from sawbones.rules.games.hardiness import hardiness
from sawbones.rules.machine import lookups
from sawbones.rules.programs import program_of
from sawbones.rules.variants import checked_game
from sawbones.text.durations import HOUR, MINUTE, TURN
from sawbones.text.sentences import signed
from sawbones.web.lab import forms
from sawbones.web.lab.forms import Fields

_DEEPEST, _SCORES_CHARTED = 9, 16
_ROWS_SHOWN, _ROWS_SAVED = 48, 10_000


def read_fall(fields: Fields, round_seconds: int) -> Fall:
    stats: dict[str, object] = {}
    if fields["con"].strip():
        name, _, _, possible = hardiness()
        stats[name] = forms.number(fields, "con", name, 1 if possible[0] > 0 else lookups.LOWEST, 100)
    if (level := forms.number(fields, "level", "The level", 0, 100)) != 1:
        stats["level"] = level
    for name, label in ((FALLS, "Earlier falls"), (WOUNDS, "Lasting wounds")):
        if fields[name].strip() and (count := forms.number(fields, name, label, 0, limits.EARLIER_FALLS)):
            stats[name] = count
    if fields["helm"]:
        stats["helm"] = "yes"
    if fields["shield"]:
        stats["shield"] = "yes"
    return Fall(
        forms.number(fields, "hp", "Hit points after the blow", -limits.POINTS, limits.POINTS),
        read_delay(fields["aid"], round_seconds),
        stats | forms.scores(fields["scores"]),
        forms.scores(fields["helper"]),
        forms.number(fields, "from_hp", "Hit points before the blow", 1, limits.POINTS),
        round_seconds,
    )


def _depths(fall: Fall) -> list[int]:
    """About ten, from 0 down, with the one that was asked about."""
    deepest = max(_DEEPEST, -fall.hp)
    return sorted({*range(0, -deepest - 1, -(deepest // 12 + 1)), fall.hp}, reverse=True)


def _delays(fall: Fall) -> list[int | None]:
    usual = {0, fall.round_seconds, 3 * fall.round_seconds, MINUTE, 2 * MINUTE, TURN, HOUR, fall.aid_after or 0}
    return [*sorted(usual), None]


def _by_con(rules: Sequence[Rule], fall: Fall, scores: Sequence[int], delays: Sequence[int | None]) -> list[Odds]:
    others = {
        name: value for name, value in fall.stats.items() if name.upper() not in ("CON", hardiness().name.upper())
    }
    return grid(rules, [fall.hp], delays, {hardiness().name: scores}, replace(fall, stats=others))


def _reads_con(rules: Sequence[Rule]) -> bool:
    name = hardiness().name.upper()
    return any(name in map(str.upper, stat.names) for rule in rules for stat in program_of(rule).stats.values())


def _by_depth_and_delay(rules: Sequence[Rule], fall: Fall) -> list[Chart]:
    by_depth = grid(rules, _depths(fall), [fall.aid_after], base=fall)
    by_delay = grid(rules, [fall.hp], _delays(fall), base=fall)
    return [charts.of_odds(by_depth), charts.of_odds(by_delay)]


def _over_a_life(cells: list[Odds]) -> list[Chart]:
    return [charts.of_lives(cells)] if all(cell.life and cell.life.alive for cell in cells) else []


def headline(rules: list[Rule], fields: Fields, round_seconds: int) -> dict[str, Any]:
    fall = read_fall(fields, round_seconds)
    # A score that only one of the rules knows is no mistake.
    cells = grid(rules, [fall.hp], [fall.aid_after], base=fall) if rules[1:] else [odds(rules[0], fall, lives=False)]
    about = heading(rules[0]).summary
    return {"cells": cells, "about": about, "charts": [charts.of_odds(cells)] * (len(cells) > 1)}


def life(rules: list[Rule], fields: Fields, round_seconds: int) -> dict[str, Any]:
    fall = read_fall(fields, round_seconds)
    cells = grid(rules, [fall.hp], [fall.aid_after], base=fall, lives=True)
    return {"cells": cells, "charts": _over_a_life(cells)}


def grids(rules: list[Rule], fields: Fields, round_seconds: int) -> dict[str, Any]:
    fall = read_fall(fields, round_seconds)
    found = _by_depth_and_delay(rules, fall)
    reads_con, (name, _, _, possible) = _reads_con(rules), hardiness()
    possible = possible[:: -(-len(possible) // _SCORES_CHARTED)]
    if reads_con:
        scores = possible[:: 3 if len(rules) > 1 else 1]
        chart = charts.of_odds(_by_con(rules, fall, scores, [fall.aid_after]))
        title = f"Survival by {name}" if len(rules) > 1 else f"Outcomes by {name}"
        found.append(replace(chart, title=title, x_title=name, places=list(map(str, scores))))
    if len(rules) == 1:
        both = grid(rules, _depths(fall), _delays(fall), base=fall)
        found.append(replace(charts.of_odds(both), title="Survival by depth and delay"))
        if reads_con:
            both = _by_con(rules, fall, possible[::2], _delays(fall))
            found.append(replace(charts.of_odds(both), title=f"Survival by {name} and delay"))
    return {"charts": found, "reads_con": reads_con}


def of_power(rule: Rule, power: Rule, cure: Rule | None, fields: Fields, round_seconds: int) -> dict[str, Any]:
    if all(each.whom in ("friends", "itself") for each in repertoire.actions_of(power)):
        return {"found": None}
    fall = read_fall(fields, round_seconds)
    fall = replace(fall, hp=fall.from_hp, power=power, cure=cure, user=forms.scores(fields.get("user", "")))
    by_delay = charts.of_odds(grid(rule, [fall.hp], _delays(fall), base=fall))
    return {"found": odds(rule, fall), "charts": [replace(by_delay, x_title="Help comes after")]}


def in_workshop(rule: Rule, fields: Fields, round_seconds: int) -> dict[str, Any]:
    fall = read_fall(fields, round_seconds)
    found = odds(rule, fall)
    return {"found": found, "charts": _over_a_life([found]) + _by_depth_and_delay([rule], fall)}


def of_game(draft: Rule) -> dict[str, Any]:
    """A usual fall, under the death rule that it starts the party on."""
    game = checked_game(draft)
    with games.playing(game.file):
        seconds = game.time.round
        return {"found": odds(starting_rules().party, Fall(USUAL_DEPTH, seconds, round_seconds=seconds), lives=False)}


def on_sheet(rule: Rule, round_seconds: int) -> list[list[Odds]]:
    """A row for each depth."""
    base = Fall(0, stats={hardiness().name: hardiness().usual}, round_seconds=round_seconds)
    return [grid(rule, [hp], [round_seconds, TURN, None], base=base) for hp in (0, -1, -3, -6, -9)]


class Totals(NamedTuple):
    name: str
    chance: float
    exact: str
    or_more: float


def _totals(spread: dice.Distribution, most: int) -> list[Totals]:
    """Neighbours share a row where there are too many."""
    totals = list(spread.weights)
    size = -(-len(totals) // most)
    groups = [totals[at : at + size] for at in range(0, len(totals), size)]
    ways = [sum(spread.weights[total] for total in group) for group in groups]
    return [
        Totals(
            " to ".join(dict.fromkeys((signed(group[0]), signed(group[-1])))),
            _short_of_certain(own, spread.ways),
            fraction_text(Fraction(own, spread.ways)),
            _short_of_certain(spread.ways - below, spread.ways),
        )
        for group, own, below in zip(groups, ways, accumulate(ways, initial=0), strict=False)
    ]


def _short_of_certain(ways: int, out_of: int) -> float:
    return ways / out_of if ways in (0, out_of) else min(max(ways / out_of, 1e-300), 1 - 1e-15)


def of_dice(expression: str) -> dict[str, Any]:
    spread = dice.distribution(expression)
    shown = _totals(spread, _ROWS_SHOWN)
    is_test = getattr(dice.parse(split_label(expression)[0]), "sign", "") in COMPARISONS
    series = {"Exactly this": [row.chance for row in shown], "This or more": [row.or_more for row in shown]}
    rows: list[charts.Row] = [["total", "chance", "chance (exact)", "this or more"]]
    for row in _totals(spread, _ROWS_SAVED):
        total = row.name.replace("−", "-")
        rows.append([total if " " in total else int(total), row.chance, row.exact.replace("/", " in "), row.or_more])
    chart = Chart(
        "lines", f"The odds of {expression}", "", "Total", "Chance", [row.name for row in shown], series, rows
    )
    return {
        "expression": expression,
        "charts": [chart],
        "rows": shown,
        "passes": Fraction(spread.weights.get(1, 0), spread.ways) if is_test else None,
        "mean": f"{float(spread.mean()):,.2f}".removesuffix(".00").replace("-", "−"),
        "ends": (min(spread.weights), max(spread.weights)),
    }
