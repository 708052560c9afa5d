"""An expedition between its fights: walking, traps, wanderers, first aid, and turning back."""

from sawbones import limits
from sawbones.combat.decisions.battle import NOBODY, PARTY_TEAM
from sawbones.lab.simulator import aftermath, chance, host, recovering, setting_up, springing
from sawbones.lab.simulator.state import WHOLE_CHANCE, Battle, Fighter, Stop
from sawbones.rules.machine import slots
from sawbones.rules.machine.body import NEVER
from sawbones.text.durations import DAY, TURN


def set_out(battle: Battle, run: int) -> None:
    """Places are the stops, then the wanderers, and then the doorstep, where the party gathers with no foe."""
    route, party = battle.route, battle.teams[PARTY_TEAM]
    route.at, route.place, route.fights, route.wanderers_met = NOBODY, route.stop_count + 1, 0, 0
    route.turns_left, route.wandering, route.only_stop = route.stops[0].turns, route.stops[0].wandering, NOBODY
    route.is_leaving = route.has_turned_back = route.has_run = route.is_beaten = route.has_met_wanderers = False
    route.next_check = battle.now + route.wanderings[route.wandering].every
    route.flights = battle.tally.teams[PARTY_TEAM].flights
    if run >= route.expeditions:
        route.only_stop = route.fresh_stops[(run - route.expeditions) % len(route.fresh_stops)]
        route.at, route.turns_left, route.next_check = route.only_stop - 1, 0, NEVER
    battle.stage = NOBODY
    for number in range(party.first, party.end):
        battle.fighters[number].hurt_in = route.place


def gather(battle: Battle) -> None:
    """It has run if the last on their feet fled, or if neither side could win. The carried lie with the fallen."""
    route, party = battle.route, battle.teams[PARTY_TEAM]
    route.fights += 1
    is_lost = battle.winner != PARTY_TEAM
    route.has_run = is_lost and (battle.stalemate or battle.tally.teams[PARTY_TEAM].flights > route.flights)
    route.is_beaten = is_lost and not route.has_run
    for number in range(party.first, party.end):
        fighter = battle.fighters[number]
        has_fallen = fighter.present and not (fighter.up or fighter.fled)
        if has_fallen or (is_lost and setting_up.is_alive(fighter) and not fighter.fled):
            fighter.hurt_in = route.place
        fighter.present = setting_up.is_alive(fighter)


def tend(battle: Battle) -> None:
    """After a fight. The party leaves its foes as they lie."""
    route, count = battle.route, 0
    for at in range(battle.marked_count):
        number = battle.marked[at]
        battle.marked[count] = number
        count += battle.fighters[number].team == PARTY_TEAM
    battle.marked_count, battle.in_fight = count, False
    if route.is_beaten or route.has_run:
        return
    if battle.stage == NOBODY:
        wait(battle, 0)
        route.able, route.full_hp = count_able(battle), hit_points(battle, slots.MAX_HP)
        return
    pause(battle)
    consider_turning_back(battle)


def pause(battle: Battle) -> None:
    """For a turn, or for any breather that heals."""
    wait(battle, max(TURN, battle.round_rules.rest.breather) if battle.breather_die.size else TURN)
    recovering.take_a_breather(battle)


def consider_turning_back(battle: Battle) -> None:
    route = battle.route
    if route.is_leaving or route.at >= route.last_danger or route.only_stop != NOBODY:
        return
    able = count_able(battle)
    has_lost_enough = 0 < route.most_losses <= route.able - able
    is_spent = route.hp_percent > 0 and 100 * hit_points(battle, slots.HP) <= route.hp_percent * route.full_hp
    if able and (has_lost_enough or is_spent):
        battle.tally.places[route.place].turnings_back += 1
        route.has_turned_back = True
        leave(battle)


def wait(battle: Battle, seconds: int) -> None:
    """And longer, while first aid is under way. A slower fate is left to run its course as they go on."""
    until, party = battle.now + seconds, battle.teams[PARTY_TEAM]
    for _ in range(DAY // TURN):
        battle.cutoff = until
        aftermath.settle(battle, until)
        battle.now, battle.cutoff, is_tending = until, NEVER, False
        for number in range(party.first, party.end):
            fighter = battle.fighters[number]
            is_tending |= setting_up.is_alive(fighter) and fighter.helper != NOBODY
        if not is_tending:
            return
        until += TURN


def can_act(battle: Battle, fighter: Fighter) -> bool:
    is_a_member = fighter.counts and setting_up.is_alive(fighter)
    return is_a_member and host.can_act(battle, fighter)


def count_able(battle: Battle) -> int:
    party, count = battle.teams[PARTY_TEAM], 0
    for number in range(party.first, party.end):
        count += can_act(battle, battle.fighters[number])
    return count


def hit_points(battle: Battle, slot: int) -> int:
    """Of those who can act."""
    party, total = battle.teams[PARTY_TEAM], 0
    for number in range(party.first, party.end):
        if can_act(battle, battle.fighters[number]):
            total += max(0, battle.fighters[number].body.values[slot])
    return total


def leave(battle: Battle) -> None:
    route = battle.route
    route.is_leaving, route.turns_left = True, 0
    if route.at != NOBODY and route.only_stop == NOBODY:
        route.turns_left, route.wandering = route.stops[route.at].way_out, route.stops[route.at].wandering


def go_on(battle: Battle) -> bool:
    """As far as the next fight. False if there is none, because the party is out, has run or is beaten."""
    route = battle.route
    last = route.stop_count - 1 if route.only_stop == NOBODY else route.only_stop
    while not (route.is_beaten or route.has_run or battle.trouble):
        if count_able(battle) == 0:
            route.is_beaten = True
        elif route.next_check <= battle.now:
            route.next_check += route.wanderings[route.wandering].every
            if wanderers_come(battle):
                return True
        elif route.turns_left:
            route.turns_left -= 1
            wait(battle, TURN)
        elif route.is_leaving:
            break
        elif route.at == last:
            leave(battle)
        elif enter_room(battle):
            return True
    return False


def enter_room(battle: Battle) -> bool:
    """Its traps come first. Says whether there is a fight."""
    route = battle.route
    route.at += 1
    stop, route.turns_left, route.wanderers_met = route.stops[route.at], 0, 0
    battle.tally.places[route.at].entries += 1
    if route.at + 1 < route.stop_count and route.only_stop == NOBODY:
        route.turns_left, route.wandering = route.stops[route.at + 1].turns, route.stops[route.at + 1].wandering
    is_caught = risk_traps(battle, stop)
    if stop.stage != NOBODY and count_able(battle):
        face(battle, route.at, stop.stage)
        return True
    if is_caught:
        consider_turning_back(battle)
    return False


def risk_traps(battle: Battle, stop: Stop) -> bool:
    """Says whether any went off. The party sees to its victims before it goes on."""
    is_caught = False
    for at in range(len(stop.traps)):
        trap = stop.traps[at]
        if chance.below(battle, trap.out_of) < trap.chances:
            is_caught = True
            face(battle, battle.route.at, NOBODY)
            springing.spring(battle, trap)
            recovering.use_cures(battle)
            pause(battle)
            wait_to_come_round(battle)
    return is_caught


def wait_to_come_round(battle: Battle) -> None:
    """With no foe at hand, a party that is all asleep is not beaten. It has a day."""
    party = battle.teams[PARTY_TEAM]
    for _ in range(DAY // TURN):
        may_wake = False
        for number in range(party.first, party.end):
            may_wake |= setting_up.is_alive(battle.fighters[number]) and battle.fighters[number].due < NEVER
        if not may_wake or count_able(battle):
            return
        wait(battle, TURN)


def wanderers_come(battle: Battle) -> bool:
    """Each fight takes a turn, so where they come every turn there must be a most."""
    route, wandering = battle.route, battle.route.wanderings[battle.route.wandering]
    if chance.below(battle, wandering.out_of) >= wandering.chances or route.wanderers_met > limits.FIGHTS_IN_A_CAREER:
        return False
    rolled = chance.below(battle, WHOLE_CHANCE)
    for at in range(len(wandering.wanderers)):
        rolled -= wandering.wanderers[at].chance
        if rolled < 0:
            battle.tally.places[route.stop_count].entries += not route.has_met_wanderers
            route.has_met_wanderers = True
            route.wanderers_met += 1
            face(battle, route.stop_count, wandering.wanderers[at].stage)
            return True
    return False


def face(battle: Battle, place: int, stage: int) -> None:
    """One who is dying already owes it to an earlier place, unless this one fells them."""
    battle.route.place, battle.stage, party = place, stage, battle.teams[PARTY_TEAM]
    battle.route.flights = battle.tally.teams[PARTY_TEAM].flights
    for number in range(party.first, party.end):
        fighter = battle.fighters[number]
        if can_act(battle, fighter) and not fighter.dying:
            fighter.hurt_in = place


def count(battle: Battle) -> None:
    """Once every fate is settled."""
    route, party, total = battle.route, battle.teams[PARTY_TEAM], battle.tally.teams[PARTY_TEAM]
    size = dead = 0
    for number in range(party.first, party.end):
        fighter = battle.fighters[number]
        size += fighter.enlisted and fighter.counts
        if fighter.enlisted and fighter.counts and fighter.dead:
            dead += 1
            is_first_there = True
            for at in range(party.first, number):
                other = battle.fighters[at]
                is_first_there &= not (other.counts and other.dead and other.hurt_in == fighter.hurt_in)
            battle.tally.places[fighter.hurt_in].bereavements += is_first_there
    battle.tally.places[route.place].defeats += route.is_beaten
    battle.tally.places[route.place].flights += route.has_run
    battle.tally.places[route.place].wipe_outs += dead == size
    total.wins += not (route.is_beaten or route.has_run or route.has_turned_back)
    total.wipe_outs += dead == size
    total.bereavements += dead > 0
    total.deaths += dead
    total.deaths_squared += dead * dead
