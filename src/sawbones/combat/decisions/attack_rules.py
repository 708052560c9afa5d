"""A game's attack, as the numbers that `attack_roll` plays by."""

from dataclasses import dataclass, field

# What a natural roll can do, one bit each.
HIT, MISS, CRITICAL, DOUBLE_DICE, DOUBLE_DAMAGE, MAXIMUM_DAMAGE, VICTIMS_CHOICE, FREE_ATTACK = (
    1 << at for at in range(8)
)
MORE_DAMAGE = DOUBLE_DICE | DOUBLE_DAMAGE | MAXIMUM_DAMAGE | VICTIMS_CHOICE
# The dice that a blow can roll for damage.
USUAL, DOUBLED, WITH_ADVANTAGE, WITH_DISADVANTAGE, ON_A_MISS = range(5)
ROLLED = -1  # in place of the damage that armour stops
NO_STEPS = -1


@dataclass(slots=True, kw_only=True)
class Natural:
    """What one total of the dice does, whatever was needed."""

    is_named: bool = False  # by a line of the game
    results: int = 0
    attacker_suffers: int = NO_STEPS  # one of the battle's actions
    target_suffers: int = NO_STEPS


@dataclass(slots=True, kw_only=True)
class Roll:
    """As `games.parts.attack.Roll`."""

    is_made: bool = False
    mirror: int = 0
    needed: int = 0
    per_armour: int = 0
    by_levels: list[int] = field(default_factory=list)
    naturals: list[Natural] = field(default_factory=list)  # by the attacker's die


@dataclass(slots=True, kw_only=True)
class AttackRules:
    # A d20 against armour, on which a 1 misses and a 20 is a critical hit that does no more, and nothing else.
    is_plain: bool = False
    is_quick: bool = False  # every roll is a d20, and a plain hit does its damage at once, less what armour stops
    has_defence: bool = False
    usual_need: int = 0  # against no armour
    least_damage: int = 0
    hits_helpless: bool = False
    adds_margin: bool = False
    harms_on_a_miss: bool = False
    miss_harms_up_to: int = 0  # points of armour
    has_dice_for_advantage: bool = False
    has_dice_for_disadvantage: bool = False
    only_highest: bool = False  # of the blows at one target in one go
    has_free_attacks: bool = False
    harms_attackers: bool = False  # so one may fall in its own go
    most_armour: int = 0
    shield_stops: int = 0
    stopped: list[int] = field(default_factory=list)  # by points of armour; empty if it stops nothing
    cleaves: list[int] = field(default_factory=list)  # by level
    rolls: list[Roll] = field(default_factory=list)  # the attack, and then the defence
