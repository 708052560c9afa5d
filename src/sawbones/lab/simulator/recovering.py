"""What rest gives the party between fights, beside the hit points of each full day."""

from sawbones.combat.decisions import actions, resting
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM
from sawbones.lab.simulator import chance, driving, host, setting_up
from sawbones.lab.simulator.state import Battle, Fighter
from sawbones.rules.machine import effects, events, slots
from sawbones.rules.machine.modifiers import NO_REST


def use_cures(battle: Battle) -> None:
    if battle.has_cures and battle.winner != NOBODY:
        battle.in_fight = False
        actions.after_the_fight(host, battle, battle.teams[battle.winner])


def take_a_breather(battle: Battle) -> None:
    party = battle.teams[PARTY_TEAM]
    for number in range(party.first, party.end if battle.breather_die.size else party.first):
        fighter = battle.fighters[number]
        program, body = battle.rules[fighter.rule].program, fighter.body
        is_able = setting_up.is_alive(fighter) and effects.can_act(program, body) and not fighter.dying
        if is_able and resting.heals(program, body):
            amount = chance.roll(battle, battle.breather_die)
            body.values[slots.HP] = resting.mended(body.values[slots.HP], body.values[slots.MAX_HP], amount)
            notice(battle, fighter)


def regain_scores(battle: Battle, fighter: Fighter) -> None:
    rule, values = battle.rules[fighter.rule], fighter.body.values
    if fighter.dead or effects.has(rule.program, fighter.body, NO_REST):
        return
    for at in range(len(rule.returning)):
        score, taken = rule.returning[at], values[rule.taken[at]] if rule.taken[at] >= 0 else 0
        values[score.slot] = max(values[score.slot], values[score.first] - taken)
    notice(battle, fighter)


def notice(battle: Battle, fighter: Fighter) -> None:
    """Lets its rule see what has changed."""
    events.begin(fighter.body, battle.rules[fighter.rule].program.on_change, battle.now, False)
    driving.play(battle, fighter, False)
