"""The order of a round."""

from sawbones.campaign.facts.kinds import InitiativeRolled, Place
from sawbones.campaign.facts.mentions import Team, Who
from sawbones.campaign.game import Game
from sawbones.campaign.play import clock, goes, spell_checks
from sawbones.campaign.play.fighting import takes_part
from sawbones.campaign.play.play import Play
from sawbones.campaign.play.ranks import marches_with
from sawbones.campaign.play.table_host import TableHost
from sawbones.campaign.state import Fight, Go
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.decisions import initiative, rounds, surprise, timeline
from sawbones.combat.decisions.battle import Battle
from sawbones.combat.decisions.round_rules import BY_A_DIE
from sawbones.errors import Refusal


def the_fight(game: Game) -> Fight:
    if game.table.fight is None:
        raise Refusal('There is no fight on. "fight" starts one.')
    return game.table.fight


def teams(game: Game) -> dict[str, list[Creature]]:
    """Each side that has someone in the fight, fallen or not. Allies go with the party."""
    found: dict[str, list[Creature]] = {}
    for creature in game.creatures:
        if creature.state != "dead" and creature.standing.is_active and not creature.hidden:
            found.setdefault(marches_with(game, creature), []).append(creature)
    return found


def team(game: Game, side: str) -> Team:
    """A side as a fact holds it."""
    return Team(side=side, members=[each.id for each in teams(game).get(side, [])])


def roll_surprise(play: Play) -> list[str]:
    """Gives the sides that are surprised."""
    host = TableHost(play)
    surprise.roll(host, host.battle)
    caught = (each for each in range(host.battle.group_count) if host.battle.groups[each].surprised)
    return list(dict.fromkeys(marches_with(play, creature) for each in caught for creature in host.group(each)))


def settle_surprise(play: Play, surprised: list[str]) -> None:
    """Players hear only of the sides that they can see. An order that no longer holds is rolled again."""
    fight, nobody = the_fight(play), "Nobody has the advantage of surprise."
    has_changed, fight.surprised = set(surprised) != set(fight.surprised), surprised
    seen: list[str | Team] = []
    for side in filter(teams(play).__contains__, surprised):
        seen += [" and " if seen else "Surprised: ", team(play, side)]
    play.say(f"Surprised: {' and '.join(surprised)}." if surprised else nobody, [*seen, "."] if seen else nobody)
    if fight.order and has_changed:
        roll_initiative(play)


def acting(game: Game, go: Go) -> list[str]:
    return go.sides or [game.creature(id_).name for id_ in go.creatures]


def begin_round(play: Play, rolls: bool = True) -> None:
    fight = the_fight(play)
    fight.able = [each.id for each in play.creatures if takes_part(each)]
    fight.acted, fight.order, fight.go, fight.hp_at_start = [], [], 0, {}
    fight.up_for_the_go, fight.lost_the_go, fight.highest_blows = [], [], {}
    if rolls and (play.table.options.rolls_initiative or fight.places):
        roll_initiative(play)


def roll_afresh(play: Play) -> None:
    """Even where the order holds from round to round."""
    the_fight(play).places = {}
    roll_initiative(play)


def roll_initiative(play: Play) -> None:
    if roll_order(play):
        begin_go(play)


def roll_order(play: Play, host: TableHost | None = None) -> bool:
    """False if nobody has a go. A `host` is one that was lined up with no order, since when nothing has happened."""
    fight = the_fight(play)
    fight.order, fight.go, fight.up_for_the_go = [], 0, []
    fight.hp_at_start = {each.id: each.hp for each in play.creatures if each.spells}
    host = host or TableHost(play)
    battle, first, places, kept = host.battle, 0, [], dict(fight.places)
    initiative.roll(host, battle)
    fight.has_checked_to_act = battle.round_rules.initiative.checks_to_act
    for number, group in enumerate(battle.groups if battle.round_rules.initiative.is_kept else ()):
        if (leader := battle.groups[group.leader]).has_place:
            fight.places |= {each.id: leader.place for each in host.group(number)}
    while first < battle.order_count:
        end = rounds.end_of_go(battle, first)
        fight.order.append(go := _go(host, battle.order[first:end]))
        tied: list[Who | Team] = [team(play, side) for side in go.sides]
        tied = tied or [play.who(play.creature(id_)) for id_ in go.creatures]
        places.append(Place(roll=go.roll, words=go.words, who=tied))
        first = end
    if places and (not kept or kept != fight.places):
        play.record(InitiativeRolled(order=places))
    return bool(places)


def _go(host: TableHost, groups: list[int]) -> Go:
    battle, rules = host.battle, host.battle.round_rules.initiative
    creatures = [creature for group in groups for creature in host.group(group)]
    by_name = any(battle.groups[group].is_alone or _is_apart(battle, group) for group in groups)
    sides = [] if by_name else list(dict.fromkeys(marches_with(host.play, each) for each in creatures))
    place = battle.groups[groups[0]].initiative
    roll = rules.sign * (place // initiative.POINT)
    words = str(roll) if rules.way == BY_A_DIE and not rules.goes_round else ""
    if abs(place) > initiative.STRIKES_FIRST // 2:
        roll, words = 0, "first" if place > 0 else "last"
    return Go(roll=roll, words=words, sides=sides, creatures=[each.id for each in creatures])


def _is_apart(battle: Battle, number: int) -> bool:
    """It is quicker or slower than others of its side."""
    group = battle.groups[number]
    return bool(group.bonus) and any(each.leader == group.leader and each is not group for each in battle.groups)


def begin_go(play: Play) -> None:
    fight = the_fight(play)
    if fight.go:
        play.say(f"Next to act: {' and '.join(acting(play, fight.order[fight.go]))}.")
    for id_ in fight.order[fight.go].creatures:
        clock.fire_due(play, play.creature(id_), timeline.AID)
    spell_checks.keep_focus(play, fight.order[fight.go].creatures)
    fight.up_for_the_go = [id_ for id_ in fight.order[fight.go].creatures if takes_part(play.creature(id_))]
    goes.take_present_go(play)
