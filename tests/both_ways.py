"""Plays one fight at the table and in the plain simulator, from the same dice, from its surprise to its last fate."""

from collections import deque
from contextlib import suppress

from last_fates import follow_both_ways

from sawbones import dice
from sawbones.campaign.play.play import Play
from sawbones.catalog import bestiary
from sawbones.combat.lineups.lineup import Lineup
from sawbones.errors import Refusal
from sawbones.lab.fights import from_table
from sawbones.lab.simulator import aftermath, chance, runs, setting_up
from sawbones.lab.simulator.loading import Loader
from sawbones.rules import library
from sawbones.rules.machine import slots
from sawbones.rules.machine.body import NEVER


def try_to(referee, command, seed):
    with suppress(Refusal):
        referee.do(command, seed=seed)


def _at_the_table(referee, monkeypatch, seed):
    """Gives every roll, as its range and its total."""
    rolls, roll, pick = deque(), Play.roll, Play.pick

    def noted_roll(play, expression, *more, **options):
        total = roll(play, expression, *more, **options)
        rolls.append((dice.bounds(expression), total))
        return total

    def noted_pick(play, count):
        picked = pick(play, count)
        rolls.append(((0, count - 1), picked))
        return picked

    with monkeypatch.context() as patch:
        patch.setattr(Play, "roll", noted_roll)
        patch.setattr(Play, "pick", noted_pick)
        log = referee.do(*["fight"] * (not referee.table.fight), "auto all to the end", seed=seed)
    return rolls, log


def _in_the_simulator(fight, rolls, monkeypatch):
    loader = Loader(Lineup(fight, muster=bestiary.muster), career=0, shortcuts=False)
    battle = loader.battle(1, 0)
    ranges = {die.first: dice.bounds(text) for text, die in loader.dice.dice.items() if text}

    def next_roll(bounds):
        assert rolls, f"the simulator rolls {bounds} after the table has stopped"
        rolled, total = rolls.popleft()
        if bounds[0] == 1 < rolled[0] and rolled[1] == rolled[0] * bounds[1]:  # "(level)d6" goes one die at a time
            first = max(1, total - (rolled[1] - bounds[1]))
            rolls.appendleft(((rolled[0] - 1, rolled[1] - bounds[1]), total - first))
            return first
        assert bounds == rolled, f"the simulator rolls {bounds} where the table rolled {rolled}"
        return total

    with monkeypatch.context() as patch:
        patch.setattr(chance, "roll", lambda _, die: next_roll(ranges[die.first]))
        patch.setattr(chance, "roll_often", chance.roll)
        patch.setattr(chance, "d20", lambda _: next_roll((1, 20)))
        patch.setattr(chance, "below", lambda _, count: next_roll((0, count - 1)))
        setting_up.muster(battle, 0)
        runs.meet(battle, 0)
        runs.fight(battle)
        aftermath.end_fight(battle)
    assert not rolls, f"the table went on to roll {list(rolls)}"
    return loader, battle


def play_both_ways(referee, monkeypatch, seed):
    """False if there was no fight to play, or nobody could win it."""
    try:
        with referee.campaign.reading() as game:
            fight, made = from_table(game), game.table.creatures_made
            before = {each.id for each in game.creatures if each.standing == "surrendered"}
            if any(each.state == "dying" and not each.standing.is_active for each in game.creatures):
                return False  # the simulator follows only those who are in the fight
        rolls, log = _at_the_table(referee, monkeypatch, seed)
    except Refusal:
        return False
    if referee.table.fight:
        return False
    print(log)
    with library.playing(fight.game):
        loader, battle = _in_the_simulator(fight, rolls, monkeypatch)
    brought = list(range(made + 1, referee.table.creatures_made + 1))
    assert len(brought) == sum(bool(each.in_reserve) and each.enlisted for each in battle.fighters)
    ids = {
        fighter.number: brought.pop(0) if fighter.in_reserve else recruit.creature.id
        for fighter, recruit in zip(battle.fighters, loader.lineup.recruits, strict=True)
        if fighter.enlisted
    }
    surrendered = {each.id for each in referee.campaign.creatures() if each.standing == "surrendered"} - before
    _compare(referee, battle, ids, surrendered)
    chance.reseed(battle, seed, 0)
    follow_both_ways(referee, loader, battle, ids, monkeypatch)
    _compare(referee, battle, ids, surrendered)
    return True


def _compare(referee, battle, ids, surrendered):
    """To the simulator, those who `surrendered` in the fight have left it as those who fled have."""
    creatures = {each.id: each for each in referee.campaign.creatures()}
    assert battle.now == referee.table.clock
    for number, id_ in ids.items():
        fighter, creature, body = battle.fighters[number], creatures[id_], battle.fighters[number].body
        has_given_up = creature.standing == "fled" or (creature.standing == "surrendered" and id_ in surrendered)
        assert (fighter.dead, fighter.fled) == (creature.state == "dead", has_given_up), creature.name
        if fighter.dead:
            continue
        program = battle.rules[fighter.rule].program
        assert (body.values[slots.HP], body.values[slots.MAX_HP]) == (creature.hp, creature.max_hp), creature.name
        held = [body.conditions[at] for at in range(body.count)]
        assert [(program.kinds[each.kind].helpless, None if each.ends == NEVER else each.ends) for each in held] == [
            (each.helpless, each.ends) for each in creature.conditions
        ], creature.name
        for stat in program.changed_stats:
            if stat.names[0] in creature.stats:
                assert body.values[stat.slot] == creature.stats[stat.names[0]], creature.name
