"""Sets the fighters up for a fight: afresh, or as a career has left them."""

from sawbones.combat.decisions.battle import KINDS_OF_AMMUNITION, NOBODY, PARTY_TEAM
from sawbones.combat.stats import mustering
from sawbones.lab.simulator import chance, driving
from sawbones.lab.simulator.state import Battle, Fighter, Side
from sawbones.rules.machine import effects, events, interpreter, modifiers, slots
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import IDLE


def muster(battle: Battle, stage: int) -> None:
    """Everybody starts afresh, except the party in the later fights of a career."""
    resumes = battle.under_way and stage == 0
    only_bled = not (battle.machine_has_run or battle.career or battle.route.stop_count)
    battle.machine_has_run = False
    battle.first_round_at = battle.first_round_of_start if resumes else battle.now
    battle.in_fight, battle.shaken, battle.due = True, resumes, NEVER
    battle.standing = battle.teams_standing = battle.marked_count = 0
    for number in range(battle.team_count):
        team = battle.teams[number]
        team.standing = team.size = team.dead = team.prisoners = 0
        for at in range(len(team.supplies) if stage == 0 or number != PARTY_TEAM else 0):
            team.supplies[at] = team.first_supplies[at]
    for number in range(battle.group_count):
        battle.groups[number].standing, battle.groups[number].has_place = 0, False
    battle.checks_to_act = battle.first_checks_to_act if resumes else battle.round_rules.initiative.checks_to_act
    if resumes:
        resume_round(battle)
    for number in range(battle.side_count):
        side = battle.sides[number]
        team = battle.teams[side.team]
        has_fought, side.standing, side.size = side.size > 0, 0, 0
        if team.stage == NOBODY or team.stage == battle.stage:
            veterans = stage > 0 and side.team == PARTY_TEAM
            if side.plain and not veterans:
                line_up(battle, side, only_bled)
            else:
                call_up(battle, side, veterans)
            side.size += side.lost_before if stage == 0 else 0
            side.checks = side.checks_before if stage == 0 else 0
        elif has_fought:
            stand_down(battle, side)
    for at in range(battle.fighter_count if battle.career or battle.route.stop_count else 0):
        number = battle.arrivals[at]
        battle.fighters[number].aim = battle.starts[number].fighter.aim if stage == 0 else NOBODY
    if not battle.all_plain or stage > 0:
        begin(battle, resumes)


def stand_down(battle: Battle, side: Side) -> None:
    """The foes of an earlier stage are not in this one."""
    for number in range(side.first, side.end):
        battle.fighters[number].present = battle.fighters[number].up = False


def resume_round(battle: Battle) -> None:
    battle.order_is_known, battle.order_count = battle.first_order_count > 0, battle.first_order_count
    for number in range(battle.group_count):
        group = battle.groups[number]
        group.surprised, group.initiative = group.at_start.surprised, group.at_start.initiative
        group.has_place, group.place = group.at_start.has_place, group.at_start.place
        battle.order[number] = group.first_in_order


def line_up(battle: Battle, side: Side, only_bled: bool) -> None:
    """A shortcut for a side that is all there, with nothing for the machine to do yet.

    With `only_bled`, the last fight did no more than wound, kill or rout them.
    """
    team = battle.teams[side.team]
    place = team.first + team.standing
    for number in range(side.first, side.end):
        fighter = battle.fighters[number]
        if only_bled:
            bring_back(battle, fighter)
        else:
            renew(battle, fighter)
            if fighter.stale:
                driving.work_out_numbers(battle, fighter)
                fighter.stale = False
        fighter.up = fighter.present = True
        battle.groups[fighter.group].standing += 1
        battle.line[place] = number  # the loader has seen that they keep no ranks
        fighter.spot = place
        place += 1
    size = side.size = side.standing = side.end - side.first
    battle.teams_standing += (team.standing == 0) & (size > 0)
    team.standing += size
    team.size += size
    battle.standing += size


def call_up(battle: Battle, side: Side, veterans: bool) -> None:
    band = 0
    for number in range(side.first, side.end):
        fighter, start = battle.fighters[number], battle.starts[number]
        if veterans:
            clear(fighter)
            recover_uses(battle, fighter)
            fighter.present = is_alive(fighter) and effects.can_act(battle.rules[fighter.rule].program, fighter.body)
        elif fighter.in_reserve:
            clear(fighter)
            fighter.present = fighter.enlisted = fighter.dead = fighter.captive = False
            battle.tally.fighters[number].absences += 1
        else:
            if start.band_die.size:
                band = mustering.at_least_one(chance.roll(battle, start.band_die))
            fighter.present = fighter.enlisted = start.place_in_band < band
            battle.tally.fighters[number].absences += not fighter.present
            renew(battle, fighter)
            resume(battle, fighter)
        fighter.joined = fighter.present and (veterans or start.fighter.joined)
        side.size += fighter.joined
        battle.teams[side.team].size += fighter.present & fighter.counts


def begin(battle: Battle, resumes: bool) -> None:
    """The machine meets everyone who was called up, in the order that the table would."""
    for at in range(battle.fighter_count):
        fighter = battle.fighters[battle.arrivals[at]]
        stage = battle.teams[fighter.team].stage
        if (stage == NOBODY or stage == battle.stage) and is_alive(fighter) and not fighter.up:
            starts = fighter.present and not resumes
            entry = battle.rules[fighter.rule].program.on_fight_start if starts else IDLE
            events.begin(fighter.body, entry, battle.now, True)
            driving.play(battle, fighter, False)
    for number in range(battle.group_count):
        group = battle.groups[number]
        group.bonus = group.at_start.bonus if resumes else group.usual_bonus + group.head_start
    for number in range(battle.team_count):
        battle.teams[number].surprised_at = battle.teams[number].first_surprised_at if resumes else NEVER


def bring_in(battle: Battle, owner: Fighter) -> None:
    """As many of its side's reserves as it has called for."""
    side, wanted = battle.sides[owner.side], owner.body.values[slots.BRINGS]
    owner.body.values[slots.BRINGS] = 0
    for number in range(side.first, side.end):
        fighter = battle.fighters[number]
        if wanted and owner.brings and fighter.in_reserve == owner.brings and not fighter.enlisted:
            wanted -= 1
            fighter.present = fighter.enlisted = True
            battle.tally.fighters[number].absences -= 1
            battle.teams[fighter.team].size += fighter.counts
            renew(battle, fighter)
            resume(battle, fighter)
            fighter.go_spent_at = battle.now
            events.begin(fighter.body, IDLE, battle.now, True)
            driving.play(battle, fighter, False)


def recover_uses(battle: Battle, fighter: Fighter) -> None:
    fighter.has_had_a_go, fighter.victim = False, NOBODY
    is_a_night = battle.rest >= battle.round_rules.rest.night
    if is_a_night:
        refill_quivers(fighter)
        replace_arms(battle, fighter)
    is_restless = effects.has(battle.rules[fighter.rule].program, fighter.body, modifiers.NO_REST)
    has_slept = is_a_night and not is_restless
    for at in range(fighter.ability_count):
        ability = fighter.abilities[at]
        if battle.actions[ability.action].lasts_a_fight or has_slept:
            ability.left = ability.when_rested


def refill_quivers(fighter: Fighter) -> None:
    for kind in range(KINDS_OF_AMMUNITION if fighter.counts_shots else 0):
        fighter.shots[kind] = fighter.first_shots[kind]


def replace_arms(battle: Battle, fighter: Fighter) -> None:
    rule, body = battle.rules[fighter.rule], fighter.body
    for at in range(body.count - 1 if rule.changes_arms else -1, -1, -1):
        given = rule.program.kinds[body.conditions[at].kind].modifiers
        lost = modifiers.total(0, given, modifiers.NO_ATTACKS, modifiers.PLUS, modifiers.WITH_THAT_WEAPON, 0)
        lost -= modifiers.total(0, given, modifiers.NO_ATTACKS, modifiers.PLUS, modifiers.ALWAYS, 0)
        if modifiers.total(lost, given, modifiers.NO_ARMOUR, modifiers.PLUS, modifiers.ALWAYS, 0) > 0:
            interpreter.remove(rule.program, body, at)


def is_alive(fighter: Fighter) -> bool:
    return fighter.enlisted and not fighter.dead


def clear(fighter: Fighter) -> None:
    fighter.up = fighter.fled = fighter.dying = fighter.marked = fighter.watching = False
    fighter.busy_until = fighter.aid_at = 0
    fighter.go_spent_at = fighter.due = fighter.rest_at = NEVER
    fighter.helper = fighter.focus = NOBODY


def renew(battle: Battle, fighter: Fighter) -> None:
    """Its hit points, scores and counters. It is left with no conditions."""
    start, body = battle.starts[fighter.number], fighter.body
    rule = battle.rules[start.rule]
    clear(fighter)
    fighter.captive, body.flees, body.count = False, False, 0
    for at in range(len(rule.kept)):
        body.values[rule.kept[at]] = start.body.values[rule.kept[at]]
    bring_back(battle, fighter)


def bring_back(battle: Battle, fighter: Fighter) -> None:
    start, body = battle.starts[fighter.number], fighter.body
    fighter.dead = fighter.fled = body.dead = False
    fighter.go_spent_at = NEVER
    if start.hp_die.size:
        hp = most = mustering.at_least_one(chance.roll_often(battle, start.hp_die))
    else:
        hp, most = start.body.values[slots.HP], start.body.values[slots.MAX_HP]
    body.values[slots.HP] = hp
    body.values[slots.MAX_HP] = body.values[slots.FIRST_MAX_HP] = most


def resume(battle: Battle, fighter: Fighter) -> None:
    """All else that it brings from the table."""
    start, body = battle.starts[fighter.number], fighter.body
    if start.rule != start.later_rule:
        fighter.rule, fighter.changes_rule = start.rule, True
        for slot in range(slots.COUNT, battle.rules[start.rule].value_count):
            body.values[slot] = start.body.values[slot]
    body.count, body.values[slots.BRINGS] = start.body.count, 0
    for at in range(body.count):
        condition, first = body.conditions[at], start.body.conditions[at]
        condition.kind, condition.place, condition.giver = first.kind, first.place, first.giver
        condition.ends, condition.repeats = first.ends, first.repeats
    found = start.fighter
    fighter.go_spent_at, fighter.busy_until = found.go_spent_at, found.busy_until
    fighter.helper, fighter.aid_at = start.helper, start.aid_at
    fighter.has_had_a_go, fighter.hp_at_start = found.has_had_a_go, found.hp_at_start
    fighter.victim, fighter.hold = found.victim, found.hold
    fighter.focus, fighter.focus_ease = found.focus, found.focus_ease
    fighter.focus_due, fighter.focus_hp = found.focus_due, found.focus_hp
    for at in range(fighter.ability_count):
        fighter.abilities[at].left = fighter.abilities[at].first_left
    refill_quivers(fighter)
    fighter.treatment, fighter.wound = start.treatment, start.wound
    if fighter.helper != NOBODY:
        battle.due = min(battle.due, fighter.aid_at)
