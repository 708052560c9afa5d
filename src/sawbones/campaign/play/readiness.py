"""Whose go it is, and what they could strike. The referee can overrule all of it by naming the attacker."""

from sawbones.campaign.game import Game
from sawbones.campaign.play import ranks, using
from sawbones.campaign.play.attacking import supply_for
from sawbones.campaign.play.fighting import takes_part
from sawbones.campaign.play.snapshot import line_up
from sawbones.campaign.state import FOES, Fight
from sawbones.combat.creatures import numbers
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear.weapons import has_fists_for
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal


def strikes_as_it_falls(game: Game, creature: Creature) -> bool:
    """It was up as its go began, and has been struck down by those who tied with it."""
    fight = game.table.fight
    if not fight or creature.can_act or not creature.standing.is_active:
        return False
    if creature.id not in fight.up_for_the_go or creature.id in fight.acted:
        return False
    own = team_of(game, creature)
    return any(team_of(game, game.creature(id_)) != own for id_ in fight.up_for_the_go)


def may_have_struck_first(game: Game, creature: Creature) -> bool:
    """It was up as the round began, and no initiative says that its go was still to come."""
    fight = game.table.fight
    if not fight or creature.id not in fight.able:
        return False
    return not fight.order or creature.id in fight.up_for_the_go or _has_been_passed(fight, creature)


def _has_been_passed(fight: Fight, creature: Creature) -> bool:
    return any(creature.id in go.creatures for go in fight.order[: fight.go])


def is_surprised(game: Game, creature: Creature) -> bool:
    fight = game.table.fight
    return fight is not None and ranks.marches_with(game, creature) in fight.surprised


def is_able(game: Game, creature: Creature) -> bool:
    """To attack in this round, whether or not it is its go."""
    is_up = creature.can_act and creature.standing in (Standing.ACTIVE, Standing.POSSUM)
    return (is_up or strikes_as_it_falls(game, creature)) and not is_surprised(game, creature)


def why_not_its_go(game: Game, creature: Creature) -> str:
    """Empty if it is. One who came too late to roll initiative goes when the referee likes."""
    fight = game.table.fight
    if not fight:
        return ""
    if creature.id in fight.acted:
        return f"{creature.name} has had a go this round."
    if any(each.helper == creature.id for each in game.table.attempts):
        return f"{creature.name} is busy giving aid."
    goes = [at for at, go in enumerate(fight.order) if creature.id in go.creatures]
    return f"It is not {creature.name}’s go." if goes and fight.go not in goes else ""


def team_of(game: Game, creature: Creature) -> str:
    return ranks.marches_with(game, creature) if game.is_ally(creature) or game.table.options.feud else FOES


def teams_standing(game: Game) -> set[str]:
    return {team_of(game, each) for each in game.creatures if takes_part(each)}


def sides_standing(game: Game) -> set[str]:
    return {each.side for each in game.creatures if takes_part(each)}


def check_fighting(game: Game, side: str) -> None:
    if side not in sides_standing(game):
        raise Refusal(f"Nobody on the side {side} is still fighting.")


def has_a_go_left(game: Game, side: str) -> bool:
    fight = game.table.fight
    if not fight:
        return False
    spent = {*fight.acted, *(id_ for go in fight.order[: fight.go] for id_ in go.creatures)}
    waiting = (each for each in game.creatures if each.side == side and each.id not in spent)
    return any(takes_part(each) and not is_surprised(game, each) for each in waiting)


def ranks_now(game: Game) -> dict[int, int]:
    """Of those who are up, once the gaps have filled."""
    if not ranks.are_kept(game):
        return {}
    lineup, found = game.once(line_up), {}
    for team in (each for each in lineup.battle.teams if each.width):
        for at in range(team.standing):
            creature = lineup.recruits[lineup.battle.line[team.first + at]].creature
            found[creature.id] = at // team.width + 1
    return found


def can_any_strike(game: Game, attackers: list[Creature], aimed: list[Creature], weapon: str, missile: bool) -> bool:
    """With nobody `aimed` at, at a foe who stands. One attacker and one target overrule the ranks."""
    in_ranks = {} if len(attackers) == len(aimed) == 1 else ranks_now(game)
    teams, sought = teams_standing(game), list(filter(takes_part, aimed))
    is_exposed = not sought or any(in_ranks.get(each.id, 0) <= 1 for each in sought)
    return any(
        can_strike(game, each, is_exposed and in_ranks.get(each.id, 0) <= 1, weapon, missile)
        for each in attackers
        if aimed or teams - {team_of(game, each)}
    )


def can_strike(game: Game, creature: Creature, is_in_reach: bool, weapon: str = "", missile: bool = False) -> bool:
    """`is_in_reach` of melee. One who is told to shoot, and has nothing to shoot with, throws what it has."""
    routines = numbers.routines(creature)
    if weapon:
        at = using.routine_named(creature, weapon)
        routines = [] if at is None else [routines[at]]
    elif missile:
        routines, is_in_reach = [each for each in routines if all(one.missile for one in each)][:1] or routines, True
    return any(_can_strike_with(game, creature, each, is_in_reach) for each in routines)


def _can_strike_with(game: Game, creature: Creature, routine: list[Attack], is_in_reach: bool) -> bool:
    if using.is_a_spell(routine) or not (is_in_reach or all(each.missile for each in routine)):
        return False
    for attack in routine:
        supply = supply_for(game, creature, attack)
        if numbers.is_lost(creature, attack):
            if is_in_reach and has_fists_for(creature, attack):
                return True
        elif not supply or supply.left(creature):
            return True
    return False
