"""The part of the table's host that rolls and tells an attack, as the game has it."""

from types import SimpleNamespace
from typing import NamedTuple, cast

from sawbones.campaign.facts.kinds import Attacked, Blow, Pair
from sawbones.campaign.play import attacking, fighting, wounds
from sawbones.campaign.play.d20 import Edge, kept
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.round_host import RoundHost
from sawbones.campaign.play.wounds import RuleEvent
from sawbones.campaign.state import PARTY
from sawbones.combat.creatures import numbers, skills
from sawbones.combat.creatures.creature import Condition, Creature
from sawbones.combat.creatures.gear import weapons
from sawbones.combat.decisions import attack_roll, attack_rules, totals
from sawbones.combat.decisions.battle import DAMAGE_TYPE, MAGIC, MISSILE, NOBODY, Battle, Fighter
from sawbones.combat.decisions.host import Host
from sawbones.combat.lineups import attacks
from sawbones.combat.lineups.lineup import Lineup
from sawbones.combat.stats import attack_arithmetic
from sawbones.combat.stats.statblock import Attack
from sawbones.rules.machine import events, modifiers
from sawbones.rules.machine.d20 import SECOND_DIE
from sawbones.rules.machine.modifiers import Modifier
from sawbones.rules.terms import DAMAGE_TYPES


class Word(NamedTuple):
    """The referee's, on the attacks to come."""

    bonus: int = 0
    missile: bool = False
    backstab: bool = False
    edge: Edge = ""


class AttackHost(RoundHost):
    def __init__(self, play: Play, lineup: Lineup) -> None:
        super().__init__(play, lineup)
        self.game = lineup.game
        self.word = self._set_aside = Word()
        self.highest_blows: dict[int, int] | None = None  # at each creature in this round, if they are kept
        self._is_free = False  # the attack that is being made costs no go
        self._rolled: list[int] = []  # to hit, for that attack
        self._attacked: Attacked | None = None  # its fact
        self._stopped = 0  # by armour
        self._is_critical = False  # a rule may count a natural 20, but it is called so only if it does more
        self._as_seen = False  # numbers are those that players know of

    def creature(self, number: int) -> Creature:
        creature = super().creature(number)
        return numbers.as_seen(creature) if self._as_seen else creature

    def level(self, battle: Battle, fighter: Fighter) -> int:
        return self.creature(fighter.number).level

    def refresh(self, number: int) -> None:
        self.lineup.refresh(number)
        while self.play.released:
            if (other := self.lineup.numbers.get(self.play.released.pop())) is not None:
                self.lineup.refresh(other)
        if self.creature(number).id:
            fighting.join(self.play, self.creature(number))

    def total(
        self, so_far: int, battle: Battle, fighter: Fighter, number: int, way: int, circumstances: int, blow: int
    ) -> int:
        so_far += self._is_granted(number, way)
        return self.lineup.loadouts.sums(fighter).total(so_far, battle, fighter, number, way, circumstances, blow)

    def _is_granted(self, number: int, way: int) -> bool:
        return number == modifiers.ATTACKS and modifiers.WAYS[way] == self.word.edge

    def _weapon(self, attacker: Fighter, blow: int) -> Attack:
        weapon = self.lineup.loadouts.attacks[attacker.number][blow]
        return weapon.model_copy(update={"missile": True}) if self.word.missile else weapon

    def use_go(self, fighter: Fighter, blow: int) -> None:
        creature = self.creature(fighter.number)
        if not self._is_free:
            self.play.note_go(creature)
        if supply := self.lineup.loadouts.shots.get((fighter.number, blow)):
            attacking.use_up(self.play, creature, supply)

    def note_extra_attack(self, fighter: Fighter, is_free: bool) -> None:
        self._set_aside, self.word, self._is_free = self.word, Word(), is_free
        self.play.say([self.creature(fighter.number), " has a free attack." if is_free else " cleaves."], True)

    def end_extra_attack(self) -> None:
        self.word, self._is_free = self._set_aside, False

    def _roll_for(self, roller: Fighter, other: Fighter, expression: str, label: str, is_named: bool = True) -> int:
        play, creature = self.play, self.creature(roller.number)
        real, players = play.has_real_dice(creature), play.is_ally(creature) and not self.creature(other.number).hidden
        return play.roll(expression, label, real, players, creature if is_named else None, [creature])

    def _roll_harm(self, attacker: Fighter, target: Fighter, expression: str, label: str) -> int:
        total, foe = self._roll_for(attacker, target, expression, label), self.creature(target.number)
        assert self._attacked
        if self.battle.attacks.only_highest:  # its wound, if any, is told after other attacks
            self.play.note_dice(self._attacked)
        if self.creature(attacker.number).side == PARTY and (self.play.shows_hp(foe) or not self.play.is_ally(foe)):
            self._attacked.thrown.append(f"{label} {expression} = {total}")
        return total

    def _edge_as_seen(self, attacker: Fighter, blow: int, target: Fighter) -> int:
        def total(so_far: int, _: Battle, fighter: Fighter, number: int, way: int, holding: int, blow: int) -> int:
            weapon = None if blow == NOBODY else self.lineup.loadouts.attacks[fighter.number][blow]
            seen = numbers.as_seen(self.creature(fighter.number))
            return numbers.total(seen, number, holding, way, weapon, so_far + self._is_granted(number, way))

        sort = self.sort_of(attacker, blow)
        return totals.against(SimpleNamespace(total=total), self.battle, attacker, blow, sort, target)[1]

    def roll_to_hit(self, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> int:
        creature, foe = self.creature(attacker.number), self.creature(target.number)
        weapon, is_defended = self._weapon(attacker, blow), attack_roll.is_defended(battle, attacker, target)
        dice = attacks.attack_dice(self.game)[is_defended]
        if is_defended:
            self._as_seen = True
            needed = self._needed_as_rolled(attacker, blow, target, self._bonus_from(target, attacker, blow))
            self._as_seen = False
            what = f"{foe.name} defends against {creature.name}, and needs {needed}"
        else:
            called = weapon.weapon.as_known(weapon.name)
            what = f"{creature.name} attacks {foe.name}{f' ({called})' if called else ''}"
        what += SECOND_DIE * len(self._rolled)
        if self._rolled and not self._edge_as_seen(attacker, blow, target):  # to ask would give a secret away
            self._rolled.append(self.play.roll(dice, what, real=False))
        else:
            roller, other = (target, attacker) if is_defended else (attacker, target)
            self._rolled.append(self._roll_for(roller, other, dice, what, is_named=False))
        return self._rolled[-1]

    def _bonus_from(self, target: Fighter, attacker: Fighter, blow: int) -> int:
        holding = totals.of_blow(target, self.sort_of(attacker, blow))
        if not numbers.has(self.creature(attacker.number), modifiers.TRUE_SIGHT):
            holding |= modifiers.WITHOUT_TRUE_SIGHT
        return numbers.total(self.creature(target.number), modifiers.ATTACKERS, holding)

    def _needed_as_rolled(self, attacker: Fighter, blow: int, target: Fighter, bonus: int) -> str:
        """In words, with every bonus counted: "12 or more to dodge"."""
        mirror = attack_roll.roll_for(self.battle, attacker, target).mirror
        is_defended = attack_roll.is_defended(self.battle, attacker, target)
        needed = self._needed(attacker, blow, target) - bonus - is_defended
        way = "more" if bool(mirror) == is_defended else "less"
        return f"{mirror - needed if mirror else needed} or {way}{' to dodge' * is_defended}"

    def _needed(self, attacker: Fighter, blow: int, target: Fighter) -> int:
        return attack_roll.needed(cast(Host, self), self.battle, attacker, blow, target)

    def roll_d20(self, battle: Battle) -> int:
        raise NotImplementedError  # the table takes no shortcuts

    def roll_damage(self, battle: Battle, attacker: Fighter, blow: int, target: Fighter, kind: int) -> int:
        dice = attacks.damage_dice(self.game, self._weapon(attacker, blow).damage)
        expected = dice[self._kind_as_seen(attacker, blow, target, kind)]
        rolled = self._roll_harm(attacker, target, expected, "damage")
        return rolled if expected == dice[kind] else self.play.roll(dice[kind], "damage in secret", real=False)

    def _kind_as_seen(self, attacker: Fighter, blow: int, target: Fighter, kind: int) -> int:
        """Players roll the damage that they expect, though a secret advantage or disadvantage has changed it."""
        rules = self.battle.attacks
        can_change = self.battle.alters_attacks and (rules.has_dice_for_advantage or rules.has_dice_for_disadvantage)
        if not can_change or kind == attack_rules.ON_A_MISS or not self.play.is_ally(self.creature(attacker.number)):
            return kind
        edge = self._edge_as_seen(attacker, blow, target)
        if edge > 0 and rules.has_dice_for_advantage:
            return attack_rules.WITH_ADVANTAGE
        if edge < 0 and rules.has_dice_for_disadvantage:
            return attack_rules.WITH_DISADVANTAGE
        return kind if kind == attack_rules.DOUBLED else attack_rules.USUAL

    def roll_bonus_die(self, battle: Battle, attacker: Fighter, target: Fighter) -> int:
        return self._roll_harm(attacker, target, attack_arithmetic.BONUS_DIE, "more damage")

    def roll_armour(self, battle: Battle, attacker: Fighter, target: Fighter, points: int) -> int:
        return self._roll_for(target, attacker, self.game.armour.stopped(points), self.game.armour.called.lower())

    def attack_bonus(self, attacker: Fighter, blow: int) -> int:
        creature = self.creature(attacker.number)
        own = numbers.base_attack(creature) + numbers.to_hit(creature, self._weapon(attacker, blow), attacker.moment)
        return own + self.word.bonus + (self.game.attack.backstab or 0) * self.word.backstab

    def armour(self, target: Fighter, attacker: Fighter, blow: int) -> int:
        return numbers.armour_points(self.creature(target.number), totals.of_blow(target, self.sort_of(attacker, blow)))

    def defence(self, target: Fighter, attacker: Fighter, blow: int) -> int:
        holding = totals.of_blow(target, self.sort_of(attacker, blow))
        return numbers.total(self.creature(target.number), modifiers.DEFENCE, holding)

    def has_shield(self, fighter: Fighter) -> bool:
        return numbers.has_shield(self.creature(fighter.number))

    def damage_modifiers(self, attacker: Fighter, blow: int) -> tuple[int, int, int]:
        creature, weapon = self.creature(attacker.number), self._weapon(attacker, blow)
        holding = totals.of_blow(attacker, self.sort_of(attacker, blow))
        wanted = (modifiers.DAMAGE, modifiers.BONUS_DICE, modifiers.MULTIPLIER)
        bonus, dice, multiplier = (numbers.total(creature, each, holding, attack=weapon) for each in wanted)
        if self.word.backstab:
            multiplier += (skills.backstab(creature) or self.game.attack.backstab_times) - 1
        return bonus, dice, multiplier

    def tell_attack(
        self,
        attacker: Fighter,
        blow: int,
        target: Fighter,
        die: int,
        bonus: int,
        edge: int,
        lands: bool,
        critical: bool,
    ) -> None:
        creature, foe, rules = self.creature(attacker.number), self.creature(target.number), self.game.attack
        weapon, roll = self._weapon(attacker, blow), attack_roll.roll_for(self.battle, attacker, target)
        is_defended = attack_roll.is_defended(self.battle, attacker, target)
        roller, dice = foe if is_defended else creature, attacks.attack_dice(self.game)[is_defended]
        seen = self._die_as_seen(attacker, blow, target) if self._rolled and self.play.is_ally(roller) else 0
        rolled, self._rolled = self._rolled, []
        edge_is_called = ("", rules.advantage_is_called or "advantage", rules.disadvantage_is_called or "disadvantage")
        how = [weapon.name, "backstab" * self.word.backstab, "" if dice else edge_is_called[edge]]
        # A number that counts down has the creature's own bonus in what is needed.
        added = self.attack_bonus(attacker, blow) - numbers.base_attack(creature) * (rules.counts_down_from is not None)
        attacked = Attacked(
            who=self.play.who(creature),
            target=self.play.who(foe),
            weapon=", ".join(filter(None, how)),
            dice_rolled=dice.removeprefix("1") if dice.startswith("1d") else dice,
            d20=None if die == attack_roll.NO_ROLL else roll.mirror - die if roll.mirror else die,
            pair=Pair(is_advantage=(edge > 0) != is_defended, dice=(rolled[0], rolled[1])) if rolled and edge else None,
            bonus=bonus + added,
            needed=self._needed(attacker, blow, target) + added,
            against="",
            is_defended=is_defended,
            result="critical hit" if critical else "hit" if lands else "miss",
            effect=weapon.effect if lands and weapon.effect in creature.powers.unplayed_effects else "",
        )
        if roll.per_armour:
            holding = totals.of_blow(target, self.sort_of(attacker, blow))
            attacked.against = f"{self.game.armour.called} {numbers.armour_shown(foe, holding)}"
        if roll.mirror or is_defended:
            attacked.bonus, attacked.needs = 0, self._needed_as_rolled(attacker, blow, target, bonus)
        if seen and roller.side == PARTY:
            attacked.thrown.append(f"{'defence ' * is_defended}{attacked.dice_rolled} = {seen}")
        self.play.record(attacked)
        self._attacked = attacked
        self._is_critical = critical

    def _die_as_seen(self, attacker: Fighter, blow: int, target: Fighter) -> int:
        """Players roll the second die that they expect, though a secret has cancelled it."""
        edge = self._edge_as_seen(attacker, blow, target) if self.battle.alters_attacks else 0
        if edge and len(self._rolled) == 1:
            self.roll_to_hit(self.battle, attacker, blow, target)
        is_mirrored = attack_roll.roll_for(self.battle, attacker, target).mirror
        return kept(self._rolled[0], self._rolled[-1], -edge if is_mirrored else edge)

    def tell_armour(self, stopped: int) -> None:
        self._stopped = stopped

    def taken_already(self, target: Fighter, damage: int) -> int:
        if self.highest_blows is None:
            return 0
        creature = self.creature(target.number)
        taken = self.highest_blows.get(creature.id, 0)
        self.highest_blows[creature.id] = max(taken, damage)
        if taken:
            self.play.say(["Only the highest blow at ", creature, " counts, so the earlier one comes off this."], True)
        return taken

    def would_rather_fall(self, fighter: Fighter) -> bool:
        play, creature = self.play, self.creature(fighter.number)
        if play.plays_itself(creature):
            return False
        options = ["Take maximum damage", "Take ordinary damage and fall"]
        for_player = play.is_ally(creature) and not creature.hidden
        return play.choose(f"{creature.name} takes a critical hit", options, 0, for_player, [creature]) == 1

    def knock_down(self, battle: Battle, fighter: Fighter) -> None:
        ends = battle.now + battle.round_seconds
        penalties = [Modifier(modifiers.ATTACKS, -2, modifiers.IN_MELEE), Modifier(modifiers.ARMOUR, -2)]
        setback = Condition(name="setback", label="Knocked down", ends=ends, modifiers=penalties)
        wounds.afflict(self.play, self.creature(fighter.number), setback)
        self.refresh(fighter.number)

    def takes_unnoticed(self, target: Fighter, damage: int) -> bool:
        return False  # the log notices every wound

    def strike(
        self, battle: Battle, attacker: Fighter, blow: int, target: Fighter, damage: int, critical: bool
    ) -> bool:
        creature, foe, sort = self.creature(attacker.number), self.creature(target.number), self.sort_of(attacker, blow)
        blow_told = Blow(damage=damage, type=_type_of(sort), critical=critical and self._is_critical)
        blow_told.by, blow_told.stopped = self.play.who(creature), self._stopped
        is_stopped = attacking.land(self.play, foe, blow_told, critical, creature, sort)
        self.refresh(target.number)
        return is_stopped

    def touch(self, battle: Battle, attacker: Fighter, blow: int, target: Fighter) -> bool:
        creature, foe, sort = self.creature(attacker.number), self.creature(target.number), self.sort_of(attacker, blow)
        is_stopped = attacking.touch(self.play, creature, foe, sort, _type_of(sort))
        self.refresh(target.number)
        return is_stopped

    def sort_of(self, attacker: Fighter, blow: int) -> int:
        return attacker.blows[blow].sort | MISSILE * self.word.missile | MAGIC * attacker.enchanted

    def wield(self, event: RuleEvent, fighter: Fighter) -> None:
        """Tells the machine of the weapon that it has just used."""
        attack = self.lineup.loadouts.attacks[fighter.number][fighter.wielded]
        name, is_metal = event.patient.text(weapons.name_of(attack)), weapons.is_metal(event.creature, attack)
        events.wield(event.program, event.body, name, attack.weapon.enchantment, is_metal)

    def suffer(self, battle: Battle, fighter: Fighter, action: int, other: Fighter) -> None:
        steps = self.lineup.loadouts.actions[action]
        event = RuleEvent(self.play, self.creature(fighter.number), actor=self.creature(other.number), action=steps)
        events.begin_action(event.body, event.patient.action(steps).each, event.now, event.in_fight, 0, 0, 0)
        self.wield(event, fighter)
        event.finish()
        self.refresh(fighter.number)


def _type_of(sort: int) -> str:
    return ("", *DAMAGE_TYPES)[sort // DAMAGE_TYPE]
