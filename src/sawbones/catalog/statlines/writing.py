"""From a stat block to a stat line, or to the JSON that scripts rely on."""

import re
from itertools import groupby
from typing import Any

from sawbones.catalog.items import is_missile
from sawbones.catalog.statlines.by_patterns import scores_are_modifiers
from sawbones.catalog.statlines.clauses import class_from_name
from sawbones.catalog.statlines.draft import USUAL_THAC0, Draft
from sawbones.catalog.statlines.in_patterns import write_fields
from sawbones.catalog.statlines.labels import cut, labels_first, players_name
from sawbones.catalog.statlines.names import read_heading
from sawbones.combat.stats import scales
from sawbones.combat.stats.statblock import SAVES, Attack, StatBlock
from sawbones.rules import games


def contract_shape(block: StatBlock) -> dict[str, object]:
    """Every field, with `damage` for each attack that rolls any. What was not given is None or empty."""
    damage = [attack.damage for attack in block.attacks if attack.damage]
    fields: dict[str, object] = with_both_scales(block.model_dump())
    return fields | {"hd": block.hd or None, "damage": damage}


def with_both_scales(dumped: Any) -> Any:
    """Data for other programs, in which each stat block has its "thac0" beside its attack bonus."""
    if isinstance(dumped, list):
        return list(map(with_both_scales, dumped))
    if not isinstance(dumped, dict):
        return dumped
    found = {key: with_both_scales(value) for key, value in dumped.items()}
    if {"attack_bonus", "hit_die"} <= found.keys():
        found["thac0"] = None if found["attack_bonus"] is None else USUAL_THAC0 - found["attack_bonus"]
    return found


def write_stat_line(block: StatBlock) -> str:
    """A line in the form of the game in play, which `read_stat_line` reads back as the same block."""
    game = games.in_play()
    parts, block = write_fields(block, game) if game.stat_lines.has_own_form else (_fields(block, game), block)
    lists = {
        "spells": ", ".join(block.spells),
        "inventory": ", ".join(f"{name} x{count}".removesuffix(" x1") for name, count in block.inventory.items()),
        "tags": ", ".join([*block.tags, *filter(None, [block.kind.lower()])]),
        "converted from": block.game,
        "Player": players_name(block.player),
        "Special": _abilities(block.abilities),
        "Note": block.note,
    }
    rest = [", ".join(parts), *(f"{label}: {' '.join(text.split())}" for label, text in lists.items() if text)]
    return ": ".join(filter(None, (_heading(block), "; ".join(filter(None, rest)))))


def example_line() -> str:
    """For a message, or an empty box."""
    game = games.in_play()
    if game.stat_lines.example:
        return game.stat_lines.example
    scores = dict.fromkeys(game.scores.names, 0 if scores_are_modifiers(game) else game.scores.average)
    sword = Attack(name="sword", damage="1d6")
    return write_stat_line(StatBlock(name="Rolf", hp=[6], ac=scales.stored_armour(1), attacks=[sword], stats=scores))


def example_numbers() -> str:
    """Those of the example line, where B/X's would not do."""
    game = games.in_play()
    is_bx = "bx" in game.stat_lines.styles and game.armour.better == "lower" and not game.stat_lines.has_own_form
    return "" if is_bx else example_line().partition(": ")[2]


def _fields(block: StatBlock, game: games.GameRules) -> list[str]:
    """In the style of Old-School Essentials, on the game's own scales."""
    counts_down = game.armour.better == "lower"
    hp = block.hp[:1] if len(set(block.hp)) == 1 and block.count == len(block.hp) else block.hp
    fields = {
        "level": block.level,
        "class:": block.calling,
        "AC": None if block.ac is None else _armour(block.ac) if counts_down else scales.armour_number(block.ac),
        "HD": _hit_dice(block),
        "hp": ", ".join(map(str, hp)) + (" each" if len(hp) < len(block.hp) else ""),
        "hp ": "" if block.hd else block.hp_dice,
        "Att": _routines(block),
        **({} if block.attack_bonus is None else _attack_number(block.attack_bonus, game)),
        "MV": None if block.movement is None else f"{block.movement}' ({block.movement // 3}')",
        "SV": _saves(block),
        "ML": block.morale,
        "AL:": block.alignment,
        "XP": block.xp,
        "NA:": block.appearing,
        "TT:": block.treasure,
    }
    parts = [f"{label.strip()} {value}" for label, value in fields.items() if value not in (None, "")]
    return parts + [f"{name} {score}" for name, score in block.stats.items()]


def _attack_number(bonus: int, game: games.GameRules) -> dict[str, str]:
    is_bx = game.attack.counts_down_from is not None and "bx" in game.stat_lines.styles
    return {"THAC0": f"{USUAL_THAC0 - bonus} [{bonus:+d}]"} if is_bx else {"AB": f"{bonus:+d}"}


def _heading(block: StatBlock) -> str:
    name = " ".join(block.name.split())
    if not name:
        return ""
    could_be_a_field = games.in_play().stat_lines.has_own_form and re.search(r"\d.*[^\d]", name)
    could_give_more = could_be_a_field or ":" in name or class_from_name(Draft(), name, bool(block.hd)) != name
    if could_give_more or cut(labels_first(name))[1] or read_heading(name) != {"name": name}:
        name = f'"{name}"'
    count = block.count or block.count_dice
    return f"{count} {name}" if count else name


def _armour(ac: int) -> str:
    return f"{ac} [{19 - ac}]" if ac <= 10 else f"{ac} descending"


def _hit_dice(block: StatBlock) -> str:
    if not block.hd:
        return ""
    die = f" (d{block.hit_die})" if block.hit_die != 8 else ""
    return f"{block.hd}{'*' * block.asterisks}{die}" + (f" ({block.hp_dice} hp)" if block.hp_dice else "")


def _abilities(abilities: list[str]) -> str:
    """In quotes, if the reader could take any of their words for a field or for the end of an ability."""
    text = "; ".join(abilities)
    if not text:
        return ""
    plainly = cut(labels_first(f"hp 1; Special: {text}"))[1]
    whole = all(";" not in each and each[-1:] not in '."' and each.count("(") == each.count(")") for each in abilities)
    game = games.in_play().stat_lines
    whole &= "," not in text or game.has_own_form or "bx" in game.styles  # some styles part abilities by commas
    if whole and plainly[-1].value == text and not re.search(r"(?i)\bac\b", text):
        return text
    return "; ".join(f'"{each}"' for each in abilities)


def _routines(block: StatBlock) -> str:
    routines = [routine for routine in (block.attacks, *block.other_routines) if routine]
    written = []
    for routine in routines:
        runs = [_attack(attack, len(list(run))) for attack, run in groupby(routine)]
        written.append(f"[{', '.join(runs)}]" if len(routines) > 1 and len(runs) > 1 else ", ".join(runs))
    return " or ".join(written)


def _attack(attack: Attack, times: int) -> str:
    if attack.missile == is_missile(attack.name):
        reach = ""
    elif attack.missile:
        reach = "missile"
    else:
        reach = "melee"
    plus = " plus " if attack.effect[:1].isdigit() else " + "  # "1d8 + 1 hug" would be a bonus
    inside = ", ".join(filter(None, (plus.join(filter(None, (attack.damage, attack.effect))), reach)))
    inside = f"+ {inside}" if not attack.damage and any(map(str.isdigit, inside)) else inside
    return " ".join(filter(None, (f"{times} ×", attack.name, inside and f"({inside})")))


def _saves(block: StatBlock) -> str:
    if not block.saves:
        return block.save_as
    if len(names := games.in_play().saves.names) == 1 and names[0] in block.saves:
        return f"{block.saves[names[0]]}+"
    whole = all(save in block.saves for save in SAVES)
    numbers = [
        f"{save[0].upper() if whole else save + ' '}{block.saves[save]}" for save in SAVES if save in block.saves
    ]
    return " ".join(numbers) + (f" ({block.save_as})" if block.save_as else "")
