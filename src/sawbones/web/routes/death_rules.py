"""Choosing a death rule, by how deadly it is."""

from fractions import Fraction
from typing import NamedTuple
from zlib import crc32

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from sawbones.campaign.game import Game
from sawbones.campaign.state import HIRELINGS, PARTY
from sawbones.combat.lineups.fights import starting_rules
from sawbones.errors import Refusal
from sawbones.rules import Rule, library, rule_files
from sawbones.rules.explain.titles import heading
from sawbones.rules.loading import load_rule, read_rule
from sawbones.rules.rule import BUILT_IN
from sawbones.web.pages import page, templates
from sawbones.web.session import CurrentSession

router = APIRouter()
# Some rules treat exactly 0 apart, and some are harmless when help comes at once, so one fall would be unfair.
_DEPTHS, _ROUNDS_TO_AID = (0, -1, -2, -3), 3


class RuleChoice(NamedTuple):
    name: str
    title: str
    summary: str
    source: str


def _choice(name: str, title: str, about: list[str]) -> RuleChoice:
    summary, source, *_ = [*about, "", ""]
    return RuleChoice(name, title or name, summary, source)


def _as_played(rule: Rule) -> RuleChoice:
    title, summary, more = heading(rule)
    return _choice(rule.name, title, [summary, *more])


def rule_choices() -> list[RuleChoice]:
    """By title. None is compiled, so one with a mistake is refused only when it is chosen."""
    headings = {name: read_rule(name).heading for name in rule_files()}
    found = [_choice(name, each.title, each.about) for name, each in headings.items()]
    return sorted(found, key=lambda each: each.title.casefold())


def _rule_of(game: Game, side: str) -> Rule:
    """Also of a side that nobody has joined yet."""
    sides = game.table.sides
    found = sides.get(side) or (sides[PARTY] if side == HIRELINGS else None)
    return game.rule(found.rule if found else game.table.rule_for_others)


def _odds_version(game: Game, rule: Rule) -> str:
    """Changes when the chances would, so that a page which is drawn again asks for them again."""
    return f"{crc32(repr((rule, game.game_file, game.table.options.round_seconds)).encode(errors='replace')):x}"


@library.cached(64)
def _chance_of_death(rule: Rule, round_seconds: int, is_aided: bool) -> Fraction | None:
    """None for a rule that has no exact odds."""
    from sawbones.lab.odds import Fall, grid

    delay = _ROUNDS_TO_AID * round_seconds if is_aided else None
    try:
        cells = grid(rule, _DEPTHS, [delay], base=Fall(0, round_seconds=round_seconds))
    except Refusal:
        return None
    return Fraction(sum(each.dies for each in cells), len(cells))


@router.get("/deadliness")
def deadliness(session: CurrentSession, side: str = PARTY, name: str = "") -> dict[str, object]:
    """Of a rule by its name, or else of the side's as it is played. It is asked for after the page is drawn."""
    from sawbones.lab.summaries.figures import percent

    with session.campaign.reading() as game:
        rule, seconds = _rule_of(game, side), game.table.options.round_seconds
    with session.campaign.playing():
        if name and name not in rule_files():
            raise Refusal(f'There is no rule called "{name[:80]}".')
        rule = load_rule(name) if name else rule
        aided, alone = _chance_of_death(rule, seconds, True), _chance_of_death(rule, seconds, False)
    if aided is None or alone is None:
        return {}
    return {"share": float(aided), "aided": percent(aided, 0), "alone": percent(alone, 0)}


@router.get("/panel/death-rules")
def death_rules_panel(session: CurrentSession, side: str = PARTY) -> HTMLResponse:
    """The game's comes first, then the referee's own, whose odds may be slow, then the rest from the mildest."""
    with session.campaign.reading() as game:
        seconds = game.table.options.round_seconds
    with session.campaign.playing():
        built_in = [name for name, path in rule_files().items() if path.parent == BUILT_IN]
        deaths = {name: _chance_of_death(load_rule(name), seconds, True) or 0 for name in built_in}
    with page(session) as now:
        starting, known = starting_rules(), now.game.table.sides.get(side)
        is_ally = known.ally if known else side == HIRELINGS
        usual = (starting.party if is_ally else starting.foes).name
        choices = sorted(rule_choices(), key=lambda each: (each.name != usual, deaths.get(each.name, -1)))
        rule = _rule_of(now.game, side)
        return now.render("first/death_rules.html", side=side, rule=rule, choices=choices, usual=usual)


templates.globals |= {"rule_choices": rule_choices, "rule_as_played": _as_played, "odds_version": _odds_version}
templates.globals |= {"stated_fall": {"deepest": _DEPTHS[-1], "rounds": _ROUNDS_TO_AID}, "rule_of_side": _rule_of}
