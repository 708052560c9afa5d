"""The part of the table's host that rolls for surprise, initiative and morale, and makes the game's own checks."""

from sawbones.campaign.facts.kinds import plus
from sawbones.campaign.play import casting
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.ranks import marches_with
from sawbones.campaign.state import PARTY
from sawbones.combat.creatures.creature import Creature, Focus
from sawbones.combat.decisions import checks, morale
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM, Battle, Fighter
from sawbones.combat.decisions.round_rules import TO_ACT, TO_GO_FIRST, TO_HOLD
from sawbones.combat.lineups.lineup import Lineup
from sawbones.rules.games.formulas import Test
from sawbones.rules.machine import lookups
from sawbones.rules.machine.d20 import SECOND_DIE

# What each check is for, and what follows if it is failed or passed.
_PURPOSES = {
    TO_ACT: ("to act", ", and loses the first go", ""),
    TO_GO_FIRST: ("to go first", ", and goes after the foes", ", and goes before the foes"),
}


class RoundHost:
    def __init__(self, play: Play, lineup: Lineup) -> None:
        self.play, self.lineup, self.battle = play, lineup, lineup.battle
        self.spell = ""  # the one whose check is to come
        self.morale_of: tuple[str, bool] | None = None  # a name and whether its dice are real, if it is not a side's

    def creature(self, number: int) -> Creature:
        return self.lineup.recruits[number].creature

    def score(self, battle: Battle, fighter: Fighter, purpose: int) -> int:
        return self.lineup.score(battle, fighter, purpose)

    def roll_surprise(self, battle: Battle, team: int) -> int:
        side = PARTY if team == PARTY_TEAM else self.creature(battle.teams[team].first).side
        dice, label = _dice(self.lineup.game.surprise.surprised_on), f"Surprise: {self.lineup.team_names[team]}"
        return self.play.roll(dice, label, self.play.side_has_real_dice(side), side == PARTY)

    def roll_initiative(self, battle: Battle, group: int) -> int:
        play, creature = self.play, self.creature(battle.groups[group].first)
        side = marches_with(play, creature)
        if battle.groups[group].is_alone:
            name, real, by = creature.name, play.has_real_dice(creature), [creature]
        else:
            name, real, by = side, play.side_has_real_dice(side), []
        return play.roll(self.lineup.game.initiative.dice, f"Initiative: {name}", real, side == PARTY, by=by)

    def _check_called(self, purpose: int) -> str:
        return f"{self.lineup.scores_checked[purpose]} {self.lineup.game.checks.called}"

    def _purpose(self, creature: Creature, purpose: int) -> tuple[str, str, str]:
        if purpose in _PURPOSES:
            return _PURPOSES[purpose]
        if self.spell or not creature.focus:
            return f"to cast {self.spell}", "", ""
        return f"to keep up {creature.focus.spell}", "", f", and keeps up {creature.focus.spell}"

    def roll_check(self, battle: Battle, fighter: Fighter, purpose: int, is_second: bool) -> int:
        play, creature, dice = self.play, self.creature(fighter.number), _dice(self.lineup.game.checks.passes_on)
        if purpose == TO_HOLD:
            name, real = self._who_checks_morale(fighter)
            return play.roll(dice, f"Morale: {name}{SECOND_DIE * is_second}", real)
        label = f"{self._check_called(purpose)} {self._purpose(creature, purpose)[0]}{SECOND_DIE * is_second}"
        return play.roll(dice, label, play.has_real_dice(creature), play.is_ally(creature), creature)

    def tell_check(
        self, battle: Battle, fighter: Fighter, purpose: int, rolled: int, needed: int, passed: bool
    ) -> None:
        creature = self.creature(fighter.number)
        told = f" {'passes' if passed else 'fails'} the {self._check_called(purpose)}"
        follows, self.spell = self._purpose(creature, purpose)[1 + passed], ""
        heard: list[str | Creature] = [creature, f"{told}{follows}."]
        self.play.say([creature, f"{told} ({rolled} against {needed}){follows}."], heard)
        if purpose == TO_ACT and not passed and self.play.table.fight:
            self.play.table.fight.acted.append(creature.id)
            self.play.table.fight.lost_the_go.append(creature.id)

    def lose_to_a_check(self, caster: Creature, spell: str) -> None:
        casting.strike_off(caster, spell)
        self.play.say([caster, f" cannot cast {spell} again before a rest."], self.play.is_ally(caster), "warning")

    def note_focus(self, caster: Fighter, ability: int) -> None:
        creature = self.creature(caster.number)
        kept = creature.focus.spell if creature.focus else ""
        spell = kept if ability == NOBODY else self.lineup.loadouts.abilities[caster.number][ability].cast_as
        creature.focus = Focus(spell=spell, due=caster.focus_due, hp=caster.focus_hp)

    def _who_checks_morale(self, best: Fighter) -> tuple[str, bool]:
        side = self.lineup.sides[best.side].name
        return self.morale_of or (side, self.play.side_has_real_dice(side))

    def roll_morale(self, battle: Battle, best: Fighter) -> int:
        name, real = self._who_checks_morale(best)
        return self.play.roll(_dice(self.lineup.game.morale.holds_on), f"Morale: {name}", real)

    def note_morale_checks(self, side: int) -> None:
        if self.play.table.fight:
            self.play.table.fight.morale_checks[self.lineup.sides[side].name] = self.battle.sides[side].checks

    def tell_morale(self, battle: Battle, best: Fighter, rolled: int, bonus: int, held: bool) -> None:
        game, rules = self.lineup.game, battle.round_rules.morale
        if not self.morale_of:
            self.note_morale_checks(best.side)
        if rules.is_a_check:
            needed = rules.sign * checks.limit(self.lineup, battle, best, TO_HOLD, best.morale_bonus + bonus)
            against = ", but fearless" if morale.is_fearless(battle, best) else f" against {needed}"
            told = f"{self._check_called(TO_HOLD)}, {_dice(game.checks.passes_on)} = {rolled}{against}"
        else:
            needed = rules.sign * lookups.read(rules.limits, 0, best.morale)
            told = f"{_dice(game.morale.holds_on)} = {rolled} against {needed}{plus(bonus + best.morale_bonus)}"
        self.play.say(f"Morale of {self._who_checks_morale(best)[0]}: {told}: {'holds' if held else 'breaks'}.")

    def roll_surrender(self, battle: Battle, best: Fighter) -> int:
        name, real = self._who_checks_morale(best)
        return self.play.roll(_dice(self.lineup.game.morale.surrender_on), f"Flee or surrender: {name}", real)


def _dice(test: Test | None) -> str:
    assert test
    return test.dice
