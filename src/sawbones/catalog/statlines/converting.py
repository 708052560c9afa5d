"""A creature from another game, once it has B/X's numbers, as the game in play has it."""

import re
from bisect import bisect_right

from sawbones import dice
from sawbones.catalog.statlines.by_patterns import score_with, scores_are_modifiers
from sawbones.catalog.statlines.draft import Armour, Draft
from sawbones.catalog.statlines.text import plain
from sawbones.combat.stats import hit_dice, scales
from sawbones.combat.stats.statblock import Attack, StatBlock
from sawbones.errors import Refusal
from sawbones.rules import games, library

_AVERAGE_DIE = 4.5
_USUAL_MORALE, _FEARLESS = 7, 12


class NoConversion(Refusal):
    pass


def can_convert() -> bool:
    """A relative of B/X takes the numbers as they are. Any other game must say what they become."""
    lines = games.in_play().stat_lines
    return not lines.has_own_form or bool(lines.converted)


def to_bx(draft: Draft, source: games.GameRules) -> None:
    """A line that was read in another game's own form, with the numbers that B/X would give it."""
    values, in_bx = draft.values, source.stat_lines.armour_in_bx
    draft.notes += draft.unread
    draft.doubts, draft.conflicts = draft.doubts + draft.conflicts, []
    if "ac" in values and in_bx:
        points = scales.armour_points(values["ac"])
        has_shield = bool(source.armour.shield_stops) and "shield" in values.get("tags", ())
        ac = scales.stored_armour(in_bx({"armour": points - has_shield}) + has_shield)
        draft.armour = Armour(ac, "descending")
        worn = values.pop("armour_name", source.armour.called)
        note = f"{worn} {source.armour.shown(points, has_shield)}"
        if games.in_play().stat_lines.has_own_form:
            note = f"Had {note}"
        else:
            note += f", played as AC {scales.armour_number(ac)}"
        draft.notes += [plain(note)] if points else []
    if "fearless" in values.get("abilities", ()):
        values["abilities"].remove("fearless")
        values["morale"] = _FEARLESS
    if (own := values.get("stats")) and scores_are_modifiers(source):
        bx, stand_ins = games.rules_of(library.games()[0]), source.scores.stand_ins
        values["stats"] = {
            name: score_with(own[each.score], bx) for name, each in stand_ins.items() if each.score in own
        }
        values["stats"] |= {name: score for name, score in own.items() if name not in source.scores.names}

    def one_name(attack: Attack) -> Attack:
        """In B/X's lines, "and" and "or" part two attacks."""
        return attack.model_copy(update={"name": re.sub(r" (?:and|or|&) ", "/", attack.name)})

    if "attacks" in values:
        routines = [list(map(one_name, each)) for each in (values["attacks"], *values["other_routines"])]
        values["attacks"], *values["other_routines"] = routines


def converted(block: StatBlock, source: str) -> StatBlock:
    """Marked with the title of the game that it came from. It shares its lists with `block`."""
    game = games.in_play()
    if not can_convert():
        raise NoConversion(f"That is a stat line of {source}, and {game.title} has no way to convert one.")
    block = block.model_copy(update={"game": block.game or source})
    if game.stat_lines.has_own_form:
        return _by_formulas(block, game)
    if block.saves and not set(block.saves) <= set(game.saves.names):
        block.saves = {}  # it saves by its hit dice
    return block


def _by_formulas(block: StatBlock, game: games.GameRules) -> StatBlock:
    before = _numbers(block)
    now = {key: formula(before) for key, formula in game.stat_lines.converted.items()}
    scores = {name: now[name.lower()] for name in game.scores.names if name.lower() in now}
    block.stats = scores | {name: score for name, score in block.stats.items() if name in (*game.scores.names, "Gold")}
    if "hit points" in now:
        block.hp, block.hp_dice = [], str(max(1, now["hit points"]))
    elif not (block.hp or block.hp_dice):
        block.hp_dice = hit_dice.hp_dice(block)
    if not block.character_class:
        block.hd, block.level = str(max(0, now.get("hit dice", before["hd"]))), None
    block.ac = scales.stored_armour(now["armour"]) if "armour" in now else None
    block.attack_bonus = now.get("attack bonus")
    block.morale = now.get("morale")
    if before["morale"] >= _FEARLESS and block.morale is None:
        block.abilities = [*block.abilities, "fearless"]
    block.saves, block.save_as, block.xp, block.treasure, block.asterisks = {}, "", None, "", 0
    block.movement = block.movement if "movement" in game.stat_lines.forms else None
    block.alignment = block.alignment if "alignment" in game.stat_lines.forms else ""
    if steps := game.stat_lines.converted_damage:
        block.attacks, *block.other_routines = [_as_one(each, *steps) for each in block.routines] or [[]]
    return block


def _numbers(block: StatBlock) -> dict[str, int]:
    """By B/X's tables, where the line gives none."""
    with library.playing(library.games()[0]):
        points = block.hp or [sum(dice.bounds(hit_dice.hp_dice(block))) // 2]
        hp = sum(points) // len(points)
        has_dice = block.hd or block.level is not None
        return {
            "hd": int(hit_dice.hit_dice(block).number) if has_dice else round(hp / _AVERAGE_DIE),
            "hp": hp,
            "armour": scales.armour_points(block.ac),
            "bonus": hit_dice.attack_bonus(block),
            "morale": _USUAL_MORALE if block.morale is None else block.morale,
        }


def _as_one(routine: list[Attack], starts: tuple[float, ...], steps: tuple[str, ...]) -> list[Attack]:
    """Its strongest attack, with the effects of them all."""
    most = [dice.bounds(each.damage)[1] if each.damage else 0 for each in routine]
    strongest = routine[most.index(max(most))]
    effects = dict.fromkeys(re.sub(r"[()]", "", each.effect) for each in routine if each.effect)
    damage = steps[bisect_right(starts, sum(most))] if any(most) else ""
    return [strongest.model_copy(update={"damage": damage, "effect": " and ".join(effects)})]
