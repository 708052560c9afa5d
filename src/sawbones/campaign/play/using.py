"""Attacks and actions at the referee's word: they choose the weapon or the spell, and whom it is on."""

from sawbones.campaign.game import Game
from sawbones.campaign.naming import names, plain
from sawbones.campaign.play import attacking, casting, d20, fighting
from sawbones.campaign.play.attack_host import Word
from sawbones.campaign.play.play import Play, Several
from sawbones.campaign.play.table_host import TableHost
from sawbones.campaign.play.wounds import RuleEvent
from sawbones.campaign.state import PARTY, Aim
from sawbones.combat.creatures import numbers, spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.creatures.making import from_block
from sawbones.combat.decisions import actions, attack_routines, rounds
from sawbones.combat.decisions.battle import NOBODY, Fighter
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.repertoire import Ability
from sawbones.combat.specials import powers
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.errors import Refusal
from sawbones.rules import Rule
from sawbones.rules.machine import events
from sawbones.rules.machine.program import CASTING, Action, Treatment
from sawbones.text.plurals import plural


def routine_named(creature: Creature, weapon: str) -> int | None:
    """By the whole name of one of its attacks, or else by a part."""
    name = plain(weapon).removeprefix("the ").removeprefix("a ")
    held = [[plain(each.name) for each in routine] for routine in numbers.routines(creature)]
    exact = [at for at, own in enumerate(held) if name in own]
    return next(iter(exact or [at for at, own in enumerate(held) if any(name in each for each in own)]), None)


def is_a_spell(routine: list[Attack]) -> bool:
    """A stat line's "1 spell" stands for casting one, and strikes nobody."""
    return all(map(powers.casts, routine))


def can_only_cast(creature: Creature, weapon: str) -> bool:
    routines, named = numbers.routines(creature), routine_named(creature, weapon) if weapon else None
    return all(map(is_a_spell, routines if named is None else [routines[named]]))


def attack(
    play: Play,
    attackers: list[Creature],
    aimed: list[Creature],
    weapon: str,
    missile: bool,
    bonus: int,
    backstab: bool = False,
    edge: d20.Edge = "",
) -> None:
    """Ranks hold, unless the referee names both the one attacker and the one target."""
    host = _host_with(play, [*attackers, *aimed])
    host.arm(attackers)
    battle, fight = host.battle, play.table.fight
    if fight and battle.attacks.only_highest:
        if any(each.id in fight.acted for each in attackers):  # so this is another go
            fight.highest_blows = {}
        host.highest_blows = fight.highest_blows
    for fighter in battle.fighters if aimed else ():
        fighter.is_spared = host.creature(fighter.number) not in aimed
    # Settled before any blow, so that one who falls to the first is not hit with no roll by all the rest.
    sought = list(filter(fighting.takes_part, aimed)) or fighting.open_to_attack(aimed) or aimed
    fallen = [each.id for each in sought if fighting.has_fallen(each)]
    for creature in attackers:
        fighter, routine = host.fighter(creature), _routine(creature, weapon, missile)
        host.word = Word(bonus, missile and routine is None, backstab, edge)  # with no missile, it throws what it has
        if backstab and not any(_are_melee(fighter, routine)):
            raise Refusal("A backstab needs a melee weapon.")
        if _has_no_choice(host, fighter, aimed):
            continue
        is_first = not play.table.fight or creature.id not in play.table.fight.acted
        if aimed and fighter.victim != NOBODY and host.creature(fighter.victim) not in aimed:
            fighter.victim = NOBODY
        if is_first and actions.before_attacks(host, battle, fighter):
            continue
        fighter.in_front = _is_in_front(host, fighter)
        if aimed:
            is_overruled = backstab or len(attackers) == len(aimed) == 1
            struck = _attack_among(host, fighter, routine, sought, fallen, is_overruled)
            _remember(host, creature, struck, weapon, missile)
        elif routine is None:
            fighter.in_front |= host.word.missile
            attack_routines.attack(host, battle, fighter)
        elif fighter.in_front or not attack_routines.is_melee(fighter, routine):
            attack_routines.use_routine(host, battle, fighter, routine, NOBODY, True)
    attack_routines.land_highest(host, battle)
    host.save()


def _has_no_choice(host: TableHost, fighter: Fighter, aimed: list[Creature]) -> bool:
    """True if a condition has decided its go. The referee can still say which of its own side a turncoat attacks."""
    is_at_comrades = bool(aimed) and all(host.fighter(each).team == fighter.team for each in aimed)
    if not fighter.is_idle and (is_at_comrades or not fighter.is_turncoat):
        return False
    rounds.act_fully(host, host.battle, fighter)
    return True


def check_ammunition(game: Game, attackers: list[Creature], weapon: str, missile: bool) -> None:
    """Refuses, if that is why an attack came to nothing."""
    for creature in attackers:
        chosen = _routine(creature, weapon, missile)
        for at, routine in enumerate(numbers.routines(creature)):
            supply = attacking.supply_for(game, creature, routine[0])
            if chosen in (None, at) and supply and not supply.left(creature):
                what, some = plural(supply.what), 3 if routine[0].weapon.thrown else 20
                raise Refusal(f'{creature.name} has no {what}. "item {creature.name} {some} {what}" gives some.')


def _host_with(play: Play, creatures: list[Creature], guest: Creature | None = None) -> TableHost:
    for each in creatures:
        fighting.seat(play, each)
    return TableHost(play, [each.id for each in creatures], guest)


def _routine(creature: Creature, weapon: str, missile: bool) -> int | None:
    if weapon:
        found = routine_named(creature, weapon)
        if found is None:
            held = dict.fromkeys(each.name for routine in numbers.routines(creature) for each in routine if each.name)
            has = f" They have: {', '.join(held)}." if held else ""
            raise Refusal(f'{creature.name} has no "{weapon[:40]}".{has}')
        return found
    shooting = [at for at, routine in enumerate(numbers.routines(creature)) if all(each.missile for each in routine)]
    return shooting[0] if missile and shooting else None


def _are_melee(fighter: Fighter, routine: int | None) -> list[bool]:
    """For this routine, or else for each that it has."""
    return [attack_routines.is_melee(fighter, at) for at in range(fighter.routine_count) if routine in (None, at)]


def _is_in_front(host: TableHost, fighter: Fighter) -> bool:
    """One who is down is in no rank, and lies within anyone's reach."""
    rounds.note_standing(host, host.battle, fighter)
    return fighter.in_front or not fighter.up


def _attack_among(
    host: TableHost, fighter: Fighter, routine: int | None, aimed: list[Creature], fallen: list[int], is_overruled: bool
) -> list[Fighter]:
    """Gives the target of each blow. Those who stand come first, and any who fall, beyond the `fallen`, are spared."""

    def open_to(in_melee: bool) -> list[Fighter]:
        alive = [each for each in aimed if each.state != "dead"]
        unspared = [each for each in alive if each.id in fallen or not fighting.has_fallen(each)]
        found = list(map(host.fighter, list(filter(fighting.takes_part, unspared)) or unspared))
        found = [each for each in found if not in_melee or (fighter.in_front and _is_in_front(host, each))]
        is_choosy = in_melee and len(found) > 1
        return [
            each for each in found if not (is_choosy and attack_routines.is_kept_off(host, host.battle, fighter, each))
        ] or found

    has_melee = any(_are_melee(fighter, routine)) and not host.word.missile
    can_shoot = host.word.missile or not (host.word.backstab or all(_are_melee(fighter, routine)))
    struck: list[Fighter] = []
    for nth_routine in range(1 + fighter.extra_routines):
        in_melee = has_melee and bool(open_to(True))
        if not (in_melee or can_shoot or is_overruled):
            break
        chosen, nth, count = routine, 0, 1
        while nth < count:
            if not (reached := open_to(in_melee)):
                return struck
            target = reached[host.play.pick(len(reached))]
            if chosen is None:
                closes = in_melee or host.word.missile or not can_shoot
                chosen = attack_routines.best_routine(fighter, target, closes, not closes)
            if nth == 0:
                count = attack_routines.begin_routine(host, host.battle, fighter, chosen, nth_routine == 0)
            attack_routines.deal(
                host, host.battle, fighter, attack_routines.nth_blow(fighter, chosen, nth, count), target
            )
            struck.append(target)
            nth += 1
    return struck


def _remember(host: TableHost, attacker: Creature, struck: list[Fighter], weapon: str, missile: bool) -> None:
    """One who spread its blows has no one target."""
    fight = host.play.table.fight
    if fight and struck:
        fight.aims.pop(attacker.id, None)
        if all(each is struck[0] for each in struck):
            fight.aims[attacker.id] = Aim(target=host.creature(struck[0].number).id, weapon=weapon, missile=missile)


def use(play: Play, actor: Creature | None, ability: Ability, named: list[Creature], asks: bool = True) -> bool:
    """False, with nothing done, if it is for friends and can help none of them. A spell on foes is spent anyway."""
    caster = actor or _someone()
    guest = None if caster.id else caster
    action = _fitting(play, caster, ability.action, named)
    ability = ability._replace(action=action)
    host = _host_with(play, named if guest else [caster, *named], guest)
    host.asks_for_actions = asks
    battle, fighter = host.battle, host.fighter(caster)
    place = host.lineup.loadouts.add_ability(fighter.number, ability)
    number = fighter.abilities[place].action
    area = [host.fighter(each) for each in named] or _usual_area(host, fighter, ability)
    reached = [each for each in area if actions.is_open_to(host, battle, fighter, number, each)]
    if action.most == 1 and len(area if named else reached) > 1:
        who = names([host.creature(each.number) for each in (area if named else reached)][:6])
        raise Refusal(f"{action.name.capitalize()} is for one. Say which: {who}.")
    if not reached and action.whom == "friends":
        return False
    if action.whom == "foes":
        reached.sort(key=lambda each: not each.up)  # one that takes only so many is not wasted on the fallen
    battle.picked[: len(reached)] = [each.number for each in reached]
    count = actions.perform(host, battle, fighter, place, len(reached), 0, 0)
    if count == actions.FAILED:
        return True
    spared = [host.creature(each.number) for each in area if each.number not in battle.picked[:count]]
    if not count:
        play.say("Nobody is affected.")
    elif spared and named:
        play.say([Several(spared, " is not affected.", " are not affected.")])
    if (action.by_hand and (ability.item or ability.spell)) or (ability.spell and action.source.heading.leaves_out):
        tell_about(play, action.source)
    return True


def tell_about(play: Play, source: Rule) -> None:
    """For what is wholly or partly the referee's to play."""
    play.say(f"{source.heading.title}: {' '.join(source.heading.about)}".rstrip(": "))


def _someone() -> Creature:
    return from_block(StatBlock(), 0, "Someone", PARTY, 1)


def fizzles(play: Play, user: Creature | None, treatment: Treatment, patient: Creature) -> bool:
    """A spell or an item that is given as a treatment costs its user, and can fail, as it would if it were used."""
    spell = None if treatment.uses else spells.find(treatment.name)
    source, user = spell or item_files.used_up(treatment.uses), user or _someone()
    if spell and attacking.come_to(play, user, CASTING, user, 0):
        return True
    action = next((each for each in repertoire.actions_of(source) if each.whom == "friends"), None) if source else None
    if not action:
        return False
    event = RuleEvent(play, user, action=action, asks_for_action=False)
    return events.was_foiled(casting.begin(event, (0, 0, 0), user.hp, 1, patient))


def _fitting(play: Play, caster: Creature, usual: Action, named: list[Creature]) -> Action:
    """Of a spell that has several actions, the first that suits its targets. Those for their side come first."""
    uses = repertoire.actions_of(usual.source) if usual.source.heading.sort == "spell" else []
    if len(uses) < 2 or not (named or usual.whom == "foes"):
        return usual
    foes = [each for each in play.creatures if play.is_ally(each) != play.is_ally(caster) and each.can_act]
    targets = named or foes
    is_hostile = any(play.is_ally(each) != play.is_ally(caster) for each in targets)
    likely = [each for each in uses if (each.whom == "foes") == is_hostile]
    likely = [each for each in likely if each.most > 1 or len(named) < 2] or likely
    for action in [*likely, *(each for each in uses if each.whom == "friends")]:
        for target in targets:
            is_a_cure = action.whom == "friends" and casting.cure(play, caster, action, target, probe=True)
            if is_a_cure or casting.can_affect(play, caster, action, target):
                return action
    return next(iter(likely), usual)


def _usual_area(host: TableHost, actor: Fighter, ability: Ability) -> list[Fighter]:
    fighters, action = host.battle.fighters, ability.action
    if action.whom == "itself" or (action.whom == "friends" and action.most == 1):
        if not host.creature(actor.number).id:
            raise Refusal("Say on whom.")
        return [actor]
    if action.whom == "friends":
        return [each for each in fighters if each.team == actor.team and host.creature(each.number).id]
    return [each for each in fighters if each.team != actor.team and each.up]
