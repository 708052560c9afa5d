"""Whole fights, careers and expeditions, from mustering to the tally."""

from sawbones import limits
from sawbones.combat.decisions import resting, rounds, surprise, timeline
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM
from sawbones.lab.simulator import aftermath, chance, delving, host, meetings, recovering, setting_up, timers
from sawbones.lab.simulator.state import Battle, Fighter
from sawbones.text.durations import DAY


def play(battle: Battle, seed: int, first: int, end: int) -> int:
    """Plays the fights, careers or expeditions with these numbers. Gives the trouble that stopped it, if any."""
    for number in range(first, end):
        chance.reseed(battle, seed, number)
        battle.now, battle.stage, going = battle.start, 0, True
        if battle.route.stop_count:
            explore(battle, number)
        for stage in range(0 if battle.route.stop_count else max(1, battle.career)):
            if going:
                setting_up.muster(battle, stage)
                meet(battle, stage)
                fight(battle)
                ended = battle.now
                end_fight(battle)
                if battle.marked_count:
                    aftermath.settle(battle, ended + battle.rest if battle.career else -1)
                if battle.career:
                    going = recover(battle, ended)
                else:
                    count_fight(battle)
            if battle.career:
                count_stage(battle, stage, going)
                battle.stage = (stage + 1) % battle.stage_count
        if battle.trouble:
            break
    return battle.trouble


def meet(battle: Battle, stage: int) -> None:
    if battle.rolls_surprise and not (battle.under_way and stage == 0):
        surprise.roll(host, battle)


def fight(battle: Battle) -> None:
    """Until one team is left, or none, or it is clear that nobody can win."""
    played = 0
    while True:
        rounds.between_goes(host, battle)
        if battle.teams_standing < 2:
            break
        rounds.play_round(host, battle)
        played += 1
        if battle.teams_standing < 2 or played == limits.ROUNDS_IN_A_FIGHT:
            break
        timers.end_round(battle)
    battle.order_is_known = False
    battle.tally.rounds += played
    battle.stalemate = battle.teams_standing > 1
    battle.winner = rounds.winner(battle)


def end_fight(battle: Battle) -> None:
    if battle.marked_count:
        aftermath.end_fight(battle)
    recovering.use_cures(battle)


def explore(battle: Battle, run: int) -> None:
    """The party is carried from fight to fight as in a career, and `delving` says which comes next."""
    delving.set_out(battle, run)
    while battle.route.fights == 0 or delving.go_on(battle):
        meetings.call_foes(battle)
        setting_up.muster(battle, battle.route.fights)
        meetings.surprise_either(battle)
        fight(battle)
        delving.gather(battle)
        end_fight(battle)
        delving.tend(battle)
    aftermath.settle(battle, -1)
    delving.count(battle)
    party = battle.teams[PARTY_TEAM]
    for number in range(party.first, party.end):
        fighter = battle.fighters[number]
        if setting_up.is_alive(fighter):
            battle.tally.fighters[number].maimings += is_maimed(battle, fighter)
            battle.tally.fighters[number].captures += fighter.captive


def is_maimed(battle: Battle, fighter: Fighter) -> bool:
    rule, body = battle.rules[fighter.rule], fighter.body
    injuries = 0
    for at in range(body.count):
        injuries += rule.program.kinds[body.conditions[at].kind].lasting
    return (injuries > battle.starts[fighter.number].injuries) | aftermath.has_lost_a_score(battle, fighter)


def count_fight(battle: Battle) -> None:
    tally = battle.tally
    for at in range(battle.marked_count):
        fighter = battle.fighters[battle.marked[at]]
        if not fighter.dead:
            own = tally.fighters[fighter.number]
            own.maimings += is_maimed(battle, fighter)
            own.captures += fighter.captive
            battle.teams[fighter.team].prisoners += fighter.captive
    tally.draws += battle.winner == NOBODY
    for number in range(battle.team_count):
        team, total = battle.teams[number], tally.teams[number]
        total.wins += battle.winner == number
        total.wipe_outs += (team.dead == team.size) & (team.escaped == 0)
        total.bereavements += team.dead > 0
        total.deaths += team.dead
        total.deaths_squared += team.dead * team.dead
        total.prisoners += team.prisoners
        total.prisoners_squared += team.prisoners * team.prisoners


def recover(battle: Battle, ended: int) -> bool:
    """The party rests, for longer if none of them can act yet. Says whether any is left to go on."""
    party, until = battle.teams[PARTY_TEAM], max(battle.now, ended + battle.rest)
    battle.in_fight = False
    if battle.rest < DAY:
        recovering.take_a_breather(battle)
    for day in range(limits.WAIT_DAYS):
        battle.now = until + day * DAY
        alive = ready = False
        for number in range(party.first, party.end):
            fighter = battle.fighters[number]
            if setting_up.is_alive(fighter):
                if not fighter.marked and day == 0:
                    fighter.rest_at = resting.next_day(ended)
                timers.pass_time(battle, fighter, battle.now, timeline.END)
                if battle.now - ended >= battle.round_rules.rest.scores:
                    recovering.regain_scores(battle, fighter)
                alive |= fighter.counts and not fighter.dead
                ready |= fighter.counts and host.can_act(battle, fighter)
        if ready or not alive:
            return ready
    return False


def count_stage(battle: Battle, stage: int, going: bool) -> None:
    party, total, alive = battle.teams[PARTY_TEAM], battle.tally.stages[stage], 0
    for number in range(party.first, party.end):
        fighter = battle.fighters[number]
        if setting_up.is_alive(fighter) and fighter.counts:
            maimed = is_maimed(battle, fighter)
            alive += 1
            total.whole += not maimed
            if stage == battle.career - 1:
                battle.tally.fighters[number].maimings += maimed
                battle.tally.fighters[number].captures += fighter.captive
    total.alive += alive
    total.alive_squared += alive * alive
    total.carrying_on += going
