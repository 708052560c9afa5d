"""A character's sheet: bringing a creature up to it, and writing one from a creature."""

from sawbones.catalog import movement
from sawbones.combat.creatures import ability_scores, numbers, overrules
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import armour
from sawbones.combat.creatures.making import from_block
from sawbones.combat.stats import classes, progression
from sawbones.combat.stats.statblock import StatBlock
from sawbones.rules.games import in_play

GOLD = "Gold"  # as a score in a stat line


def split_purse(sheet: StatBlock) -> tuple[StatBlock, int | None, int | None]:
    """The sheet without its experience and gold, and those two. A monster's XP is its worth, and stays."""
    stats = dict(sheet.stats)
    gold = stats.pop(GOLD, None)
    xp = sheet.xp if ability_scores.is_character(sheet) or not sheet.hd else None
    return sheet.model_copy(update={"stats": stats, "xp": sheet.xp if xp is None else None}), xp, gold


def sheet_of(creature: Creature) -> StatBlock:
    sheet = numbers.stat_block(creature)
    if ability_scores.is_character(sheet) or not sheet.hd:
        sheet.xp = creature.xp or None
    sheet.player = creature.player
    sheet.stats = sheet.stats | ({GOLD: creature.gold} if creature.gold else {})
    return sheet


def update(creature: Creature, sheet: StatBlock) -> None:
    """Take what the sheet gives, and keep the rest. Wounds stay: lost hit points, lost scores and conditions."""
    sheet, xp, gold = split_purse(sheet)
    creature.xp = creature.xp if xp is None else xp
    creature.gold = creature.gold if gold is None else gold
    creature.player = sheet.player or creature.player
    kind = classes.of(sheet)
    if kind and (kind.name != creature.block.character_class or sheet.race not in ("", creature.block.race)):
        creature.block = progression.with_class(creature.block, kind)
    if sheet.level is not None:
        creature.block = progression.at_level(creature.block, sheet.level)
    for name, score in sheet.stats.items():
        lost = creature.block.stats.get(name, score) - creature.stats.get(name, score)
        if score not in (creature.block.stats.get(name), creature.stats.get(name)):
            ability_scores.correct(creature, name, score, score - lost)
    if sheet.hp:
        gained = sheet.hp[0] - creature.max_hp
        creature.max_hp += gained
        if creature.hp > 0:
            creature.hp = max(1, min(creature.hp + max(0, gained), creature.max_hp))
    _take_numbers(creature, sheet)


def _take_numbers(creature: Creature, sheet: StatBlock) -> None:
    block = creature.block
    known = {"stats": block.stats, "level": block.level, "character_class": block.character_class, "race": block.race}
    fresh = from_block(classes.with_class_numbers(sheet.model_copy(update=known)), 0, "", "", 1)
    for field, name, effect in (
        ("ac", "AC", "armour"),
        ("attack_bonus", "attack", "melee"),
        ("attacks", "", "damage"),
        ("morale", "morale", ""),
        ("movement", "movement", ""),
        ("spells", "", ""),
    ):
        if getattr(sheet, field) not in (None, []):
            setattr(block, field, getattr(fresh.block, field))
            creature.overrules.pop(name, None)
            for key in (each.key for each in (ability_scores.terms(effect) if effect else ())):
                creature.built_in.pop(key, None)
                creature.built_in |= {key: fresh.built_in[key]} if key in fresh.built_in else {}
    if sheet.attacks:
        block.other_routines, creature.overruled_attacks = fresh.block.other_routines, []
        creature.outfit.in_hand = ""
    block.saves = block.saves | sheet.saves
    for save in sheet.saves:
        creature.overrules.pop(numbers.name_of_save(save), None)
    block.tags = list(dict.fromkeys(block.tags + sheet.tags))
    if sheet.ac is not None:
        armour.take_stat_line(creature)


def _shown(creature: Creature) -> dict[str, object]:
    block = creature.block
    routines = numbers.routines(creature)
    blows = ("/".join(f"{each.name} {numbers.damage(creature, each)}".strip() for each in run) for run in routines)
    return {
        "class": block.calling,
        "level": creature.level,
        "hp": creature.max_hp,
        in_play().armour.called: overrules.shown(creature, "AC"),
        **creature.stats,
        "XP": creature.xp,
        "gold": creature.gold,
        in_play().attack.called: in_play().attack.number(numbers.base_attack(creature)),
        "attacks": " or ".join(blows),
        "saves": " ".join(str(numbers.save_target(creature, save)) for save in in_play().saves.names),
        "morale": numbers.morale(creature),
        "movement": movement.shown(numbers.movement(creature)),
        "spells": ", ".join(block.spells),
        "tags": ", ".join(block.tags),
        "player": creature.player,
    }


def changes(creature: Creature, sheet: StatBlock) -> str:
    """What `update` would do, such as "level 1 → 2, hp 6 → 11"."""
    after = creature.model_copy(deep=True)
    update(after, sheet)
    old, new = _shown(creature), _shown(after)
    return ", ".join(
        f"{name} {'none' if old.get(name, '') == '' else old[name]} → {value}"
        for name, value in new.items()
        if old.get(name) != value
    )
