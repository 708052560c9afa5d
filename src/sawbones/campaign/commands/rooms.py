"""Dungeons."""

import re
from collections.abc import Sequence
from typing import Literal, TypeVar, get_args

from sawbones.campaign import kept_dungeons, kit_state, naming
from sawbones.campaign.adventure import delving, drafts, keeping, key_details, keying, loot, meetings, springing
from sawbones.campaign.commands import aftermath
from sawbones.campaign.commands import words as wording
from sawbones.campaign.commands.fields import Fields, Lines, Name
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.rooms import Room

Thing = TypeVar("Thing")
Deed = Literal[
    "enter", "show", "aloud", "fight", "spring", "reset", "take", "roll", "place", "dismiss",
    "cleared", "uncleared", "friendly", "avoided", "hostile", "note", "edit", "remove",
]  # fmt: skip
_ON_THE_SPOT = ("enter", "fight", "spring", "take")
_NUMBERED = ("spring", "reset", "roll", "place", "dismiss")


def _read_room(game: Game, text: str) -> Fields:
    label, deed, rest = [*text.split(" ", 2), "", ""][:3]
    deed = deed.lower() or "enter"
    if not label or deed not in get_args(Deed):
        raise Misworded
    found: Fields = {"number": label, "deed": deed}
    if deed in _NUMBERED:
        found["which"], rest = re.findall(r"(?:([0-9]{1,6})(?: |$))?(.*)", rest)[0]
    if deed == "edit":
        chosen = kept_dungeons.room_called(game, label)
        return found | {"changes": drafts.read_changes(game, chosen, rest, is_kept=True)}
    if deed in ("aloud", "note"):
        return found | {"words": rest}
    if deed == "take":
        rest, to = wording.part(rest, "to")
        found["owner"] = loot.read_holder(game, to)
    elif deed == "spring":
        rest, found["surely"] = wording.flag(rest, "surely")
        rest, on = wording.part(rest, "on")
        found["who"] = naming.find_many(game, on, in_play=True) if on else None
    elif deed == "place":
        rest, found["words"] = wording.part(rest, "as")
    if rest:
        raise Misworded
    return found


def _one_of(things: Sequence[Thing], which: int | None, likely: Sequence[Thing], what: str) -> Thing:
    """By its number, or else the only likely one."""
    if which is None and len(likely) == 1:
        return likely[0]
    if not things or (which is None and not likely):
        raise Refusal(f"There is no {what}.")
    if which is None or not 1 <= which <= len(things):
        raise Refusal(f"Say which {what}, with a number from 1 to {len(things)}.")
    return things[which - 1]


@command(
    "room LABEL [show|aloud|fight|spring|reset|take|roll|place|dismiss|cleared|uncleared|friendly|avoided|hostile|note"
    "|edit|remove] [N] [on WHO] [surely] [to WHO] [as WHAT]",
    _read_room,
)
def room(
    play: Play,
    number: str,
    deed: Deed = "enter",
    which: int | None = None,
    who: list[Creature] | None = None,
    surely: bool = False,
    owner: Creature | None = None,
    words: Lines = "",
    changes: dict[str, Lines] | None = None,
) -> None:
    """`room 4` enters a room, which takes a turn; then `show` it, read it `aloud`, `fight` its creatures, `spring` or
    `reset` its trap, `take` its treasure, or `roll` on its table. `place` or `dismiss` settles a mention, N says which
    of several, and the creatures of a room that is `cleared`, `friendly` or `avoided` count in no odds. Change the key
    with `room 4 note WORDS`, `room 4 edit treasure=300 gp` or `room 4 remove`.
    """
    chosen = kept_dungeons.room_called(play, number)
    place = delving.called(play, chosen)
    if deed in _ON_THE_SPOT:
        delving.need_dungeon(play)
    match deed:
        case "enter":
            if aftermath.has_all_fled(play) and not play.table.fight:  # this is where they ran to
                aftermath.regroup(play)
            delving.enter(play, chosen)
        case "show":
            play.shown = str(chosen)
        case "aloud":
            delving.read_aloud(play, chosen, words)
        case "fight":
            delving.fight(play, chosen)
        case "spring":
            still_set = [each for each in chosen.traps if not each.sprung]
            springing.spring(play, _one_of(chosen.traps, which, still_set, f"trap set in {place}"), who or [], surely)
        case "reset":
            sprung = [each for each in chosen.traps if each.sprung]
            _one_of(chosen.traps, which, sprung, f"sprung trap in {place}").sprung = False
            play.say(f"The trap in {place} is set again.")
        case "take":
            delving.take(play, chosen, owner or play.table)
        case "roll":
            keying.roll_on(play, _one_of(chosen.tables, which, chosen.tables, f"table in {place}"))
        case "place" | "dismiss":
            mention = _one_of(chosen.mentions, which, chosen.open_mentions, f"open mention in {place}")
            keying.place(play, chosen, mention, words) if deed == "place" else keying.dismiss(play, chosen, mention)
        case "cleared" | "uncleared":
            delving.mark(play, chosen, deed == "cleared")
        case "friendly" | "avoided":
            delving.set_stance(play, chosen, deed)
        case "hostile":
            delving.set_stance(play, chosen, "")
        case "note":
            keying.note(play, chosen, words)
        case "edit":
            keying.edit_room(play, chosen, changes or {})
        case "remove":
            keying.remove_room(play, chosen)


def _read_new_room(game: Game, text: str) -> Fields:
    known = key_details.of_room(kit_state.kit_of(game), Room(number=0), kept_dungeons.labels(game))
    bare, changes = drafts.settings(text, known)
    level, label, name = re.findall(r"(?:(?:(-?[0-9]{1,3}):)?(\S*[0-9]\S*?)\.?(?: |$))?(.*)", bare)[0]
    return {"changes": {"level": level, "label": label, "name": name} | changes}


@command("room add [LABEL] [NAME] [DETAIL=VALUE …]", _read_new_room)
def add_room(play: Play, changes: dict[str, Lines] | None = None) -> None:
    """Add a room to the dungeon: `room add 2 Lair creatures=4 goblins treasure=300 gp`."""
    keying.add_room(play, {name: text for name, text in (changes or {}).items() if text})


@command("dungeon [NUMBER]")
def dungeon(play: Play, number: int | None = None) -> None:
    """Show the dungeon's map and key. With a number, turn to another that the campaign keeps."""
    present, names = kept_dungeons.present(play), kept_dungeons.names(play)
    if number is None:
        play.shown = str(kept_dungeons.whole(play, present))
    elif number in names:
        meetings.turn_to(play, number)
        play.say(f"The dungeon is now {names[number]}.")
    else:
        raise Refusal(f"The campaign's dungeons run from 1 to {len(names)}.")


@command("dungeon new NAME")
def new_dungeon(play: Play, name: Name) -> None:
    """Start an empty dungeon, to type in room by room."""
    keeping.keep_dungeon(play, Dungeon(name=name))


def _read_dungeon_changes(game: Game, text: str) -> Fields:
    return {"changes": drafts.read_changes(game, kept_dungeons.overview(game), text, is_kept=True)}


@command("dungeon edit DETAIL=VALUE …", _read_dungeon_changes)
def edit_dungeon(play: Play, changes: dict[str, Lines]) -> None:
    """Change the name, text, wanderers or tables of the dungeon in play."""
    keying.edit_dungeon(play, changes)


@command("dungeon roll [NUMBER]")
def roll_on_table(play: Play, number: int | None = None) -> None:
    """Roll on one of the dungeon's own tables."""
    tables = kept_dungeons.overview(play).tables
    keying.roll_on(play, _one_of(tables, number, tables, "table of the dungeon"))


@command("dungeon leave")
def leave_dungeon(play: Play) -> None:
    """Come out of the dungeon, leaving any fallen foes."""
    delving.come_out(play)


@command("restock")
def restock(play: Play) -> None:
    """Empty each cleared room but the party's. A monster then moves in on 2-in-6, and a trap is set on 1-in-6."""
    delving.restock(play)
