"""The things that happen to a body. Each sets the machine up; `interpreter.run` then plays it out.

Written in the subset of Python that Numba compiles.
"""

from sawbones.rules.machine import effects, interpreter, modifiers, slots
from sawbones.rules.machine.body import Body
from sawbones.rules.machine.program import GIVER_FALLS, IDLE, NO_GIVER, NO_TEXT, Program

UNLIMITED = 1_000_000


def begin(body: Body, entry: int, now: int, in_fight: bool) -> None:
    body.values[slots.NOW] = now
    body.values[slots.AS_OF] = now
    body.values[slots.IN_FIGHT] = int(in_fight)
    body.values[slots.LOSS_HEARD] = 0
    body.pc = IDLE if body.dead else entry
    interpreter.alert(body, -1)


def strike(program: Program, body: Body, now: int, in_fight: bool, damage: int, type_: int, critical: bool) -> None:
    """A blow that may yet be turned aside. `describe` it first."""
    body.values[slots.DAMAGE] = damage
    body.values[slots.DAMAGE_TYPE] = type_
    body.values[slots.CRITICAL] = int(critical)
    begin(body, program.on_struck, now, in_fight)


def was_stopped(body: Body) -> bool:
    """After `strike` has been played: a shield or the like took all of it, so no power follows it."""
    return body.values[slots.DAMAGE] <= 0


def come_to(program: Program, body: Body, moment: int, now: int, in_fight: bool) -> None:
    """One of `program.MOMENTS`. `describe` the weapon first."""
    body.values[slots.MOST_TARGETS], body.values[slots.MOMENT] = 1, moment
    begin(body, program.on_moment, now, in_fight)


def was_foiled(body: Body) -> bool:
    """After a moment or an action's `once` has been played."""
    return body.values[slots.MOST_TARGETS] <= 0


def lose_giver(program: Program, body: Body, at: int, now: int, in_fight: bool) -> None:
    """The giver of the condition at that position is out of the fight. It hears of that once."""
    body.conditions[at].giver, body.values[slots.MOMENT] = NO_GIVER, GIVER_FALLS
    begin(body, program.on_moment, now, in_fight)
    interpreter.alert(body, at)


def describe(body: Body, manner: int, silver: bool, magic: bool, blade: bool) -> None:
    body.values[slots.MANNER] = manner
    body.values[slots.SILVER] = int(silver)
    body.values[slots.MAGIC] = int(magic)
    body.values[slots.BLADE] = int(blade)


def touch(program: Program, body: Body, now: int, in_fight: bool, type_: int) -> None:
    """A hit with no damage, which whatever would stop a blow of 1 point stops too. `describe` it first."""
    is_thrown = body.values[slots.MANNER] == slots.BY_MISSILE
    body.values[slots.MANNER] = slots.BY_THROWN_TOUCH if is_thrown else slots.BY_TOUCH
    strike(program, body, now, in_fight, 1, type_, False)


def wield(program: Program, body: Body, name: int, plus: int, is_metal: bool) -> None:
    """Before an action on one who has hit its user. The plus is what conditions have left of it."""
    body.values[slots.WEAPON_NAME] = name
    with_it = effects.total(0, program, body, modifiers.DAMAGE, modifiers.PLUS, modifiers.ALWAYS, name)
    without = effects.total(0, program, body, modifiers.DAMAGE, modifiers.PLUS, modifiers.ALWAYS, NO_TEXT)
    body.values[slots.WEAPON_PLUS] = plus + with_it - without
    body.values[slots.METAL] = int(is_metal)


def hit(program: Program, body: Body, now: int, in_fight: bool, damage: int, type_: int, critical: bool) -> None:
    """A blow that does all its damage."""
    strike(program, body, now, in_fight, damage, type_, critical)
    if not body.dead:
        interpreter.wound(program, body)
        body.pc = program.on_hit


def begin_action(body: Body, entry: int, now: int, in_fight: bool, roll: int, margin: int, hits: int) -> None:
    """On the actor, even one killed in a tied go. The last three are for one that rides on an attack."""
    values = body.values
    values[slots.MOST_TARGETS] = values[slots.HIT_DICE_IN_ALL] = UNLIMITED
    values[slots.FEWEST_TARGETS] = values[slots.TARGETS_SO_FAR] = 0
    values[slots.ATTACK_ROLL], values[slots.ATTACK_MARGIN], values[slots.HITS] = roll, margin, hits
    values[slots.HP_BEFORE], values[slots.TARGETS] = values[slots.HP], 1
    values[slots.ACTOR], values[slots.DEAD] = NO_GIVER, int(body.dead)
    begin(body, entry, now, in_fight)
    body.pc = entry


def set_the_scene(body: Body, actor: int, at_go: int, targets: int) -> None:
    """After `begin_action`. Blows that land in the same go do not weaken it."""
    body.values[slots.ACTOR], body.values[slots.TARGETS] = actor, targets
    body.values[slots.HP_BEFORE] = max(body.values[slots.HP], at_go)


def lend_action(actor: Body, target: Body, targets: int) -> None:
    actor.values[slots.TARGETS_SO_FAR] += 1
    for slot in range(slots.FIRST_OF_ACTION, slots.COUNT):
        target.values[slot] = actor.values[slot]
    target.values[slots.TARGETS] = targets


def affect(body: Body, entry: int, now: int, in_fight: bool) -> None:
    """On a target, living or dead."""
    begin(body, entry, now, in_fight)
    body.values[slots.DEAD], body.values[slots.CAUSE] = int(body.dead), body.cause * body.dead
    body.pc = entry


def heal(body: Body, entry: int, now: int, in_fight: bool, amount: int) -> None:
    """`entry` is the program's `on_healing` for magic, or its `on_rest` for a day's rest."""
    body.values[slots.HP_HEALED], body.values[slots.SPELL_LEVEL] = amount, 0
    begin(body, entry, now, in_fight)


def treat(body: Body, entry: int, started: int, now: int, in_fight: bool, only: int) -> None:
    """A treatment goes to the most urgent condition that takes it, or to the one at position `only`."""
    begin(body, entry, now, in_fight)
    body.values[slots.AS_OF] = started
    interpreter.alert(body, only)


def end_fight(program: Program, body: Body, now: int) -> None:
    body.values[slots.FIGHT_ENDED_AT] = min(body.values[slots.FIGHT_ENDED_AT], now)
    begin(body, program.on_fight_end, now, False)


def due(body: Body, at: int) -> int:
    return min(body.conditions[at].ends, body.conditions[at].repeats)


def fire_timer(program: Program, body: Body, at: int, in_fight: bool) -> None:
    """A repeat that falls due as the condition ends still happens, first."""
    condition = body.conditions[at]
    if condition.repeats <= condition.ends:
        begin(body, program.on_repeat, condition.repeats, in_fight)
        condition.repeats += program.kinds[condition.kind].every
        body.altered = True
    else:
        begin(body, program.on_timeout, condition.ends, in_fight)
    interpreter.alert(body, at)
