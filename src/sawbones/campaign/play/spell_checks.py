"""The checks of casters at the table, outside the go of a side that plays itself."""

from collections import defaultdict
from collections.abc import Collection
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

from sawbones import dice
from sawbones.campaign.game import Game
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.snapshot import line_up
from sawbones.campaign.play.table_host import TableHost
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import casting
from sawbones.combat.decisions.battle import NOBODY
from sawbones.combat.lineups import round_setup
from sawbones.rules import games


def fails(play: Play, caster: Creature, spell: str) -> bool:
    """For a spell that is cast without its action. Only a game that rolls to cast can fail it."""
    check = round_setup.to_cast(games.in_play(), caster, spell)
    if check.purpose == NOBODY:
        return False
    host = TableHost(play, [caster.id])
    host.spell = spell
    if casting.margin(host, host.battle, host.fighter(caster), check.purpose, check.ease, check.edge) >= 0:
        return False
    host.lose_to_a_check(caster, spell)
    return True


def chance(game: Game, caster: Creature, spell: str) -> Fraction:
    """That it passes its check to cast this on a friend. It must be able to act."""
    check, test = round_setup.to_cast(games.in_play(), caster, spell), games.in_play().checks.passes_on
    if check.purpose == NOBODY or not test:
        return Fraction(1)
    lineup = game.once(line_up)
    battle, fighter = lineup.battle, lineup.battle.fighters[lineup.numbers[caster.id]]

    def passes(*faces: int) -> bool:
        host = SimpleNamespace(total=lineup.total, score=lineup.score, tell_check=lambda *_: None)
        host.roll_check = lambda _battle, _fighter, _purpose, is_second: faces[is_second]
        return casting.margin(host, battle, fighter, check.purpose, check.ease, check.edge) >= 0

    # Of two dice it matters only whether each would pass, so one face stands for all that are alike.
    stands_for: dict[bool, int] = {}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for face, likelihood in dice.distribution(test.dice).chances().items():
        chances[stands_for.setdefault(passes(face, face), face)] += likelihood
    pairs = product(chances, repeat=2)
    return Fraction(sum(chances[first] * chances[second] for first, second in pairs if passes(first, second)))


def keep_focus(play: Play, going: Collection[int] = ()) -> None:
    """In a fight. The go has come of those who are `going`."""
    casters = [each for each in play.creatures if each.focus] if play.table.fight else []
    if casters:
        host = TableHost(play, [each.id for each in casters])
        for fighter in sorted(map(host.fighter, casters), key=lambda each: each.number):
            casting.keep_focus(host, host.battle, fighter, host.creature(fighter.number).id in going)
