"""Overruling a number."""

import re

from sawbones import dice, limits
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import plain, split_who
from sawbones.campaign.play import wounds
from sawbones.campaign.play.play import Play
from sawbones.catalog import movement
from sawbones.combat.creatures import ability_scores, numbers, overrules
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.stats import progression
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import in_play
from sawbones.rules.games.stats import fixed, is_hidden, remainder
from sawbones.rules.programs import program_of
from sawbones.rules.terms import ABILITIES, ABILITY_WORDS, DANGERS
from sawbones.text.sentences import signed

_HIGHEST_LEVEL = 99
_TEXTS = ("note", "tags")
_SPELLINGS = {
    **dict.fromkeys(("ac", "armour", "armor", "armour class", "armor class"), "AC"),
    **dict.fromkeys(("hit points", "hitpoints"), "hp"),
    **dict.fromkeys(("maxhp", "max hit points", "maximum hp"), "max hp"),
    **dict.fromkeys(("move", "mv", "speed"), "movement"),
    "ml": "morale",
    "hit dice": "HD",
    "lvl": "level",
    "experience": "XP",
    "dmg": "damage",
}
_RANGES = {
    "max hp": (1, limits.POINTS),
    "morale": (2, 12),
    "movement": (0, limits.POINTS),
    "level": (0, _HIGHEST_LEVEL),
    **dict.fromkeys(("XP", "XP value", "gold"), (0, limits.NUMBER)),
}


def _names() -> tuple[str, ...]:
    """All but scores and counters."""
    return ("hp", "max hp", "damage", "HD", "level", "XP", "gold", *_TEXTS, *overrules.offered())


def _spellings() -> dict[str, str]:
    game, found = in_play(), dict(_SPELLINGS)
    found |= {game.kit.coins.main.lower(): "gold", game.kit.coins.wealth: "gold", game.armour.called.lower(): "AC"}
    if "attack" in overrules.offered():
        word = game.attack.called.lower()
        of_a_bonus = ("attack", "attack bonus", "to hit") if game.attack.counts_down_from is None else ()
        found |= dict.fromkeys((word, word.replace("0", "o"), *of_a_bonus), "attack")
    for word in (*DANGERS, *game.saves.names):
        if (column := word if word in game.saves.names else game.saves.meeting(word).lower()) in game.saves.names:
            typed = (f"{word} save", f"{word}_save", f"save {word}", f"save vs {word}", f"save against {word}")
            found |= dict.fromkeys(typed, numbers.name_of_save(column))
    return found | {word: game.scores.named(name) or name for word, name in ABILITY_WORDS.items() if _is_own(name)}


def _is_own(name: str) -> bool:
    """And not an ability that the game has another score in place of."""
    return in_play().scores.find(name) == in_play().scores.named(name)


def _read_set(game: Game, text: str) -> Fields:
    who, rest = split_who(game, text)
    new = re.match(r"(?i)(?:new )?score ([^\W\d][\w-]{0,29})(?= |=)", rest)
    names = [new[1]] if new else sorted({name for each in who for name in _known_names(game, each)}, key=len)[::-1]
    rest = rest[new.start(1) :] if new else rest
    for name in [*map(re.escape, names), r"[^\W\d][\w-]*(?=[ =])"]:
        if found := re.fullmatch(rf"(?i)({name})(?: ?= ?| to | |$)(.*)", rest):
            is_text = found[1].lower() in _TEXTS
            value, as_a_wound = (found[2], False) if is_text else words.flag(found[2], "as a wound$")
            return {"who": who, "name": found[1], "value": value, "as_a_wound": as_a_wound, "new_score": bool(new)}
    raise Misworded


@command("set WHO NAME VALUE", _read_set)
def set_value(
    play: Play, who: Anyone, name: str, value: str = "", as_a_wound: bool = False, new_score: bool = False
) -> None:
    """Overrule hp, max hp, armour, attack, damage, HD, morale, level, movement, XP, gold, tags, note, a save or a
    score: `set Wren AC 5`. Other numbers follow a new level or score, and new hit points are neither a blow nor
    healing. `set Rolf STR 9 as a wound` records a loss, and `set Rolf score Luck 12` makes a new score.
    """
    typed = name
    for creature in who:
        name = _value_named(play, creature, typed, new_score)
        if not value and name not in _TEXTS:
            raise Misworded
        if as_a_wound and (name in _names() or name in _counters(play, creature)):
            raise Refusal(f'Only a score can be lowered "as a wound", and {overrules.called(name)} is not one.')
        before = _all_shown(creature)
        told = _set(play, creature, name, value, as_a_wound)
        words = f": {told}{_what_follows(creature, before, name)}."
        play.say([creature, words], gist=(words, words))
        wounds.override(play, creature)


@command("unset WHO NAME|all")
def unset(play: Play, who: Anyone, what: str) -> None:
    """Take off an overrule, so that the number follows the stat line and the level again."""
    typed = _spellings().get(what.lower(), what).lower()
    wanted = "xp value" if typed == "xp" else typed
    found = [(each, name) for each in who for name in _overruled(each) if wanted in ("all", name.lower())]
    if not found:
        have = ", ".join(dict.fromkeys(overrules.called(name) for each in who for name in _overruled(each)))
        raise Refusal(f'"{what[:40]}" is not overruled. These are: {have}.' if have else "Nothing is overruled there.")
    for creature, name in found:
        if name == "damage":
            creature.overruled_attacks = []
            now = _damage(creature)
        else:
            del creature.overrules[name]
            now = signed(_shown(creature, name))
        play.say([creature, f": {overrules.called(name)} is back to {now}."], who=creature)
        wounds.override(play, creature)


def _shown(creature: Creature, name: str) -> int:
    number = overrules.shown(creature, name)
    return movement.shown(number) if name == "movement" else number


def _overruled(creature: Creature) -> list[str]:
    return [*creature.overrules, *(["damage"] if creature.overruled_attacks else [])]


def _value_named(game: Game, creature: Creature, typed: str, new_score: bool) -> str:
    known = _known_names(game, creature)
    if typed.lower() in known:
        return known[typed.lower()]
    if new_score and not in_play().scores.find(typed) and re.fullmatch(r"[^\W\d][\w-]{0,29}", typed):
        return typed.capitalize()
    word = typed[:30]
    if score := in_play().scores.find(word):
        raise Refusal(f"{in_play().title} has no {word}. In its place is {score}.")
    hint = did_you_mean(word, dict.fromkeys(map(overrules.called, known.values())))
    raise Refusal(f'{creature.name} has no "{word}".{hint} For a new score: set {creature.name} score {word} 10')


def _known_names(game: Game, creature: Creature) -> dict[str, str]:
    """Each name in lower case, with what it stands for. A name that a rule uses comes before another spelling."""
    scores = ["Healing", *creature.adjustments, *creature.stats]
    of_rules = _counters(game, creature)
    for key in dict.fromkeys([game.rule_key(creature), *(side.rule for side in game.table.sides.values())]):
        program = program_of(game.rule(key), game.table.options.round_seconds)
        stats = (*program.stats.values(), *program.helper_stats.values())
        of_rules += [name for stat in stats for name in stat.names if _is_score(name)]
    own = {name.lower(): name for name in scores}
    by_rules = {name.lower(): own.get(name.lower(), name) for name in reversed(of_rules)}
    of_game = {overrules.called(name).lower(): name for name in (*in_play().scores.names, *_names())}
    return own | _spellings() | by_rules | of_game


def _is_score(name: str) -> bool:
    return not (name in fixed() or is_hidden(name) or name.startswith("#") or name in map(remainder, ABILITIES))


def _counters(game: Game, creature: Creature) -> list[str]:
    return [counter.name for counter in game.patient(creature).program.counters]


def _set(play: Play, creature: Creature, name: str, value: str, as_wound: bool) -> str:
    """Gives the words for what was done."""
    if name == "note":
        creature.note = value
    elif name == "tags":
        creature.block.tags = [plain(tag) for tag in value.split(",") if tag.strip()]
    elif name == "damage":
        _set_damage(creature, value)
        value = _damage(creature)
    elif name == "HD":
        if not re.fullmatch(r"1/2|[0-9]{1,3}([+-][0-9]{1,3})?", value):
            raise Refusal("Hit dice look like 3, 4+1 or 1/2.")
        creature.block = progression.moved(creature.block, hd=value)
    else:
        return _set_number(play, creature, name, value, as_wound)
    return f"{name} is now {value or 'empty'}"


def _set_damage(creature: Creature, value: str) -> None:
    """STR is added to bare dice, as in a stat line."""
    given = [Attack(damage=each.strip()) for each in value.split("/") if dice.bounds(each)]
    strength = ability_scores.bonus(creature, "damage")
    creature.overruled_attacks = [ability_scores.without_strength(each, strength) for each in given]


def _damage(creature: Creature) -> str:
    return "/".join(numbers.damage(creature, each) for each in numbers.routine(creature) if each.damage) or "none"


def _set_number(play: Play, creature: Creature, name: str, value: str, as_wound: bool) -> str:
    if name == "XP" and not play.is_ally(creature):
        name = "XP value"
    is_score = name not in _names() and name not in _counters(play, creature)
    number = words.whole_number(value)
    low, high = _RANGES.get(name, (-limits.POINTS, limits.POINTS))
    if in_play().scores.named(name) and not in_play().scores.are_modifiers:
        low = 0
    if name == "level" and creature.block.level is None and creature.block.hd:
        low = 1
    armour, word = in_play().armour, overrules.called(name)
    if name == "AC" and armour.most is not None:
        low, high = sorted((armour.number(0), armour.number(armour.most)))
    if not low <= number <= high:
        raise Refusal(f"{word} cannot be {signed(number)}. It runs from {low:,} to {high:,}.")
    if name in numbers.names():
        overrules.overrule(creature, name, movement.stored(number) if name == "movement" else number)
        if (shown := _shown(creature, name)) != number:
            return f"{word} is now {signed(number)}, which conditions make {signed(shown)}"
    elif name == "hp":
        creature.hp, creature.max_hp = number, max(creature.max_hp, number)
    elif name == "max hp":
        creature.hp, creature.max_hp = min(creature.hp, number), number
    elif name == "level":
        creature.level = number
    elif name == "XP":
        creature.xp = number
    elif name == "gold":
        creature.gold = number
    elif is_score:
        ability_scores.correct(creature, name, _first_score(creature, name, number, as_wound), number)
    else:
        creature.counters[name] = number
    return f"{word} is now {signed(number)}"


def _first_score(creature: Creature, name: str, number: int, as_wound: bool) -> int:
    """What the score was before any wound. A lower number is a correction, and a higher one mends a wound first."""
    now = creature.stats.get(name, number)
    first = creature.block.stats.get(name, now)
    if number >= now or as_wound:
        return max(first, number)
    return number + max(0, first - now)


def _all_shown(creature: Creature) -> dict[str, str]:
    names = (name for name in overrules.offered() if name in ("AC", "attack"))
    shown = {overrules.called(name): signed(overrules.shown(creature, name)) for name in names}
    saves = "/".join(signed(numbers.save_number(creature, save)) for save in in_play().saves.names)
    return shown | {"damage": _damage(creature), "saves": saves}


def _what_follows(creature: Creature, before: dict[str, str], cause: str) -> str:
    if cause == "damage" or cause in numbers.names():
        return ""
    changed = [f"{name} {now}" for name, now in _all_shown(creature).items() if now != before[name]]
    return f", which gives {', '.join(changed)}" if changed else ""
