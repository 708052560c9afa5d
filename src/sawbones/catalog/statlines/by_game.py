"""Reads stat lines for the game in play: in its own form, or as another game's, converted and marked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from sawbones import limits
from sawbones.catalog.statlines import reading, totals
from sawbones.catalog.statlines.armour import AcStyle
from sawbones.catalog.statlines.by_patterns import draft_by_patterns
from sawbones.catalog.statlines.converting import NoConversion, can_convert, converted, to_bx
from sawbones.catalog.statlines.draft import USUAL_THAC0, Armour, Draft
from sawbones.catalog.statlines.inventory import GEAR, arm_from_the_pack
from sawbones.catalog.statlines.labels import CORE, Field, cut, labels_first
from sawbones.catalog.statlines.styles import STYLES, Style, is_fifth_edition, style_of
from sawbones.catalog.statlines.text import plain
from sawbones.catalog.statlines.weapon_dice import armed
from sawbones.catalog.statlines.writing import example_line
from sawbones.combat.stats import scales
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import games, library

FIFTH_EDITION = "That is a fifth-edition stat block, which Sawbones neither plays nor converts."
_FEWEST_POINTS = -3  # of armour: a lower AC may be from a game that counts down
_VERY_LOW = "Its AC is very low for this game. If the file is from one that counts down, say which."


def read_stat_line(text: str, ac: AcStyle | None = None, is_typed: bool = True) -> StatBlock:
    """What the line gives, and dice for a weapon that has none.

    One that is not typed comes from a file, which may be older than the campaign: its low AC can be descending.
    """
    reading.check_length(text)
    text = plain(text)
    draft = _draft(text, None, *cut(labels_first(text)), None, is_typed)
    if draft.is_own and draft.unread:
        raise Refusal(f"{_cannot_read(draft)} {_how_it_goes()}")
    if draft.conflicts:
        raise Refusal(draft.conflicts[0])
    if not draft.values and draft.armour is None:
        raise Refusal(f"That stat line is empty. Try: {example_line()}")
    return armed(finish([draft], ac, is_typed)[0])


def draft_from(head: str, fields: Sequence[Field], style: Style | None = None) -> Draft:
    """Of a stat block that was found in a file. `style` is the referee's word for its game."""
    draft = _draft(_joined(fields), head, head, fields, style, False)
    if draft.is_own:
        draft.doubts += [f'"{each[:60]}" was not understood, and is kept as a note.' for each in draft.unread]
        draft.notes += draft.unread
    return draft


def whole_line(text: str) -> Draft | None:
    """If it is a creature in the game's own form, with nothing left over."""
    game = games.in_play()
    if not game.stat_lines.forms or len(text) > limits.STAT_LINE_TEXT or not any(map(str.isdigit, text)):
        return None
    try:
        draft = draft_by_patterns(text, game)
    except Refusal:
        return None
    given = draft.values.keys()
    fights = given & {"ac", "attacks", "stats", "morale", "attack_bonus"}
    is_creature = given & {"hp", "hp_dice", "hd", "level"} and fights
    return draft if is_creature and not draft.unread else None


def _joined(fields: Sequence[Field]) -> str:
    text = ""
    for kind, label, value, start in fields:
        is_list = kind in reading.LISTS or kind == "class" or label.lower() in GEAR
        is_apart = text and (is_list or not kind or not start) and not text.rstrip().endswith((",", ";", "."))
        text += f"{'; ' if is_apart else ' '}{label}{':' * is_list} {value.strip()}"
    return text.strip()


def _own_style(game: games.GameRules) -> Style | None:
    return cast(Style | None, next(iter(game.stat_lines.styles), None))


def _cannot_read(draft: Draft) -> str:
    return f'Cannot read "{draft.unread[0][:60]}". To keep such words, put them last, after "Note:".'


def _how_it_goes() -> str:
    return f"A stat line of {games.in_play().title} is like: {example_line()}"


def _draft(
    text: str, name: str | None, head: str, fields: Sequence[Field], chosen: Style | None, is_typed: bool
) -> Draft:
    """With no `name`, the text starts with any. `head` and `fields` are the text as the B/X reader cuts it."""
    game = games.in_play()
    if is_fifth_edition(text):
        raise Refusal(FIFTH_EDITION)
    style, styles = chosen or style_of(fields), game.stat_lines.styles
    kinds = {field.kind for field in fields}
    if not game.stat_lines.has_own_form:
        only_shows_both_scales = style == "ose" and not chosen and kinds.isdisjoint(("thac0", "saves"))
        is_own = only_shows_both_scales and game.armour.also_shown and style not in styles
        return _as_bx(text, name, head, fields, _own_style(game) if is_own else style)
    looks_like_bx = len(kinds & CORE) > 1 and ("hd" in kinds or not is_typed)
    could_be_foreign = style not in styles and bool(style or looks_like_bx)
    if not could_be_foreign:
        return _by_patterns(text, name, game)
    unread = ""
    with suppress(Refusal):
        if not chosen:
            own = _by_patterns(text, name, game)
            if _suits_the_game(own, kinds, style):
                own.doubts += [_VERY_LOW] * (scales.armour_points(own.values.get("ac")) < _FEWEST_POINTS)
                return own
            unread = f"{_cannot_read(own)} "
    if not can_convert():
        title = STYLES[style or "bx"].title
        problem = f"{unread}That may be a line of {title}, which {game.title} has no way to convert."
        raise NoConversion(f"{problem} {_how_it_goes()}")
    return _as_bx(text, name, head, fields, style)


def _suits_the_game(own: Draft, kinds: set[str], style: Style | None) -> bool:
    """With nothing to show another game, its AC decides, though a few words are not understood."""
    if style or "hd" in kinds or "ac" not in own.values:
        return not own.unread
    points = scales.armour_points(own.values["ac"])
    has_its_attacks = "attacks" in own.values or kinds.isdisjoint(("attacks", "damage"))
    return not own.unread or (points > 0 and has_its_attacks)


def _by_patterns(text: str, name: str | None, game: games.GameRules) -> Draft:
    if name:
        return draft_by_patterns(f"{name.rstrip(' :(')}: {text}", game)
    return draft_by_patterns(text, game, name)


def rules_of_style(style: Style | None) -> games.GameRules | None:
    file = next((each for each in library.games() if each.name == style and not each.heading.starts_from), None)
    return games.rules_of(file) if file else None


def take_as_totals(draft: Draft) -> None:
    """One that was made from data, in the numbers of its style's game. For another game, it is given B/X's."""
    game, source = games.in_play(), rules_of_style(draft.style)
    draft.is_all_totals, draft.is_own = True, draft.style in game.stat_lines.styles
    if draft.is_own or source is None:
        return
    if not can_convert():
        raise NoConversion(f"It is from {source.title}, which {game.title} has no way to convert.")
    draft.armour = Armour(draft.values["ac"], "descending")
    if source.stat_lines.armour_in_bx:
        to_bx(draft, source)


def _as_bx(text: str, name: str | None, head: str, fields: Sequence[Field], style: Style | None) -> Draft:
    """A style that is a built-in game's is read by that game's file, if that says what its armour is in B/X."""
    source = rules_of_style(style)
    if not (source and source.stat_lines.armour_in_bx):
        return reading.draft_from(head, fields, style)
    with library.playing(source.file):
        draft = _by_patterns(text, name, source)
    if draft.unread and not any(field.kind == "ac" for field in fields):
        with suppress(Refusal):  # it may be a line of B/X with that game's scores
            if not (as_bx := reading.draft_from(head, fields, style)).unread:
                return as_bx
    draft.style, draft.is_own = style, False
    to_bx(draft, source)
    return draft


def finish(drafts: Sequence[Draft], ac: AcStyle | None, is_typed: bool = False) -> list[StatBlock]:
    """The stat blocks of one file, whose lines settle each other's armour class."""
    game = games.in_play()
    others = [draft for draft in drafts if not draft.is_own]
    for draft in others if ac is None and not game.stat_lines.has_own_form else ():
        _put_on_own_scale(draft, game, is_typed)
    reading.settle(others, ac)
    return [_block(draft, game) for draft in drafts]


def _put_on_own_scale(draft: Draft, game: games.GameRules, is_typed: bool) -> None:
    """In a relative of B/X, a bare AC and a bonus are the game's own, unless the line shows that it is another's."""
    styles, armour = game.stat_lines.styles, draft.armour
    if (draft.style and draft.style not in styles) or (game.armour.better == "lower" and "bx" in styles):
        return
    if armour and not armour.scale and game.armour.better == "higher" and "thac0" not in draft.values:
        if not is_typed and armour.value < game.armour.unarmoured - 1:
            return
        armour = armour._replace(scale="ascending")
    if armour and armour.scale == "ascending" and game.armour.better == "higher":
        draft.armour = armour._replace(value=scales.read_armour(armour.value), scale="descending")
    if draft.bonus is not None:
        draft.values.setdefault("thac0", USUAL_THAC0 - draft.bonus)
    draft.style = draft.style or _own_style(game)


def _block(draft: Draft, game: games.GameRules) -> StatBlock:
    if draft.notes:
        draft.values["note"] = "; ".join(draft.notes)
    arm_from_the_pack(draft)
    block = StatBlock(**draft.values)
    if "thac0" in draft.values and block.attack_bonus is None:
        block.attack_bonus = USUAL_THAC0 - draft.values["thac0"]
    styles = game.stat_lines.styles
    if draft.is_own:
        draft.style = _own_style(game)
        if block.calling:
            totals.take_out_powers(block, draft.is_all_totals)
        return block
    counts_down = draft.armour is not None and draft.armour.scale != "ascending" and game.armour.better == "higher"
    is_foreign = draft.style not in styles if draft.style else "bx" not in styles and (counts_down or not styles)
    if is_foreign or game.stat_lines.has_own_form:
        draft.style = draft.style or "bx"
        return converted(block, STYLES[draft.style].game)
    if len(game.saves.names) == 1 and len(set(block.saves.values())) == 1:
        block.saves = {game.saves.names[0]: min(block.saves.values())}
    return block
