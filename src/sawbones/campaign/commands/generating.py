"""Drafts from the generators."""

import re
from collections.abc import Sequence

from sawbones.campaign import kept_dungeons
from sawbones.campaign.adventure import drafts, keeping, keying, loot
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields, Lines
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures.creature import Creature


def _which(game: Game, text: str, *others: str) -> tuple[str, int | None, str]:
    """The kind and number in "character 2 …", and the rest."""
    kind, label, rest = [*text.split(" ", 2), "", ""][:3]
    if label and kind.lower() in others and drafts.is_in_the_key(game, kind.lower()):
        return kind.lower(), kept_dungeons.room_called(game, label).number, rest
    found = re.fullmatch(r"(\S+)(?: ([0-9]{1,6})\b)? ?(.*)", text)
    if not found:
        raise Misworded
    return drafts.kind_named(found[1], *others), int(found[2]) if found[2] else None, found[3]


def _quietly(text: str) -> tuple[str, bool]:
    first, _, rest = text.partition(" ")
    return (rest, True) if first.lower() == "quietly" else (text, False)


def _show(play: Play, results: Sequence[object], quietly: bool) -> None:
    """The page shows the draft itself, and so keeps it out of the log."""
    for number, result in enumerate(() if quietly else results, 1):
        play.say(f"{number}. {result}" if len(results) > 1 else str(result))


def _read_generate(_: Game, text: str) -> Fields:
    text, quietly = _quietly(text)
    found = re.fullmatch(r"(?:([0-9]{1,6}) |an? )?([^\W\d]+) ?(.*)", text)
    if not found:
        raise Misworded
    kind = drafts.kind_named(found[2])
    return {"count": found[1], "kind": kind, "options": drafts.read_options(kind, found[3]), "quietly": quietly}


@command("generate [COUNT] WHAT [OPTION=VALUE …] [seed=N]", _read_generate)
def generate(
    play: Play, kind: str, count: int | None = None, options: dict[str, str] | None = None, quietly: bool = False
) -> None:
    """Draft a character, hireling, monster, encounter, treasure, oddment, dungeon, village or table roll:
    `generate 4 characters class=elf`. The first option needs no name: `generate treasure A`. Nothing is in play until
    you `keep` it.
    """
    kind = drafts.kind_named(kind)
    draft = drafts.generate(play, kind, count, options or {})
    _show(play, draft.results, quietly)
    if not quietly:
        play.say(f'Seed {draft.seed}. "keep {kind}{" 1" if kind == drafts.PREPARED else ""}" brings it into play.')


def _read_prepare(_: Game, text: str) -> Fields:
    count, rest = re.findall(r"(?:([0-9]{1,6})\b ?)?(.*)", text)[0]
    return {"count": count, "options": drafts.read_options(drafts.PREPARED, rest)}


@command("prepare [COUNT] [TERRAIN] [OPTION=VALUE …]", _read_prepare)
def prepare(play: Play, count: int | None = None, options: dict[str, str] | None = None) -> None:
    """Draft twenty encounters ahead of time: `prepare forest`. Wandering checks there use them in order, and
    `keep prepared 3` calls one up.
    """
    generate(play, "prepared", count, options)


@command("reroll WHAT [NUMBER]", lambda game, text: _read_which(game, text, "room"))
def reroll(play: Play, kind: str, number: int | None = None, quietly: bool = False) -> None:
    """Roll a draft again, or one of its results, or what is in a room: `reroll character 2`."""
    if (kind := drafts.kind_named(kind, "room")) == "room" and drafts.is_in_the_key(play, kind):
        _show(play, [keying.reroll_room(play, drafts.subject(play, kind, number))], quietly)
    else:
        _show(play, drafts.reroll(play, kind, number), quietly)


def _read_which(game: Game, text: str, *others: str) -> Fields:
    text, quietly = _quietly(text)
    kind, number, rest = _which(game, text, *others)
    if rest:
        raise Misworded
    return {"kind": kind, "number": number, "quietly": quietly}


def _read_edit(game: Game, text: str) -> Fields:
    text, quietly = _quietly(text)
    kind, number, rest = _which(game, text, "room")
    return {
        "kind": kind,
        "number": number,
        "changes": drafts.read_changes(
            game, drafts.subject(game, kind, number), rest, drafts.is_in_the_key(game, kind)
        ),
        "quietly": quietly,
    }


@command("edit WHAT [NUMBER] DETAIL=VALUE …", _read_edit)
def edit(play: Play, kind: str, changes: dict[str, Lines], number: int | None = None, quietly: bool = False) -> None:
    """Change a draft, a room, or the village, dungeon or encounter in play: `edit character 2 name=Rolf STR=16`. With
    no details, it lists what can be changed.
    """
    if not drafts.is_in_the_key(play, kind := drafts.kind_named(kind, "room")):
        _show(play, [drafts.edit(play, kind, number, changes)], quietly)
    elif kind == "room":
        keying.edit_room(play, room := drafts.subject(play, kind, number), changes)
        _show(play, [room], quietly)
    else:
        keying.edit_dungeon(play, changes)


def _read_keep(game: Game, text: str) -> Fields:
    kind, number, rest = _which(game, text)
    stray, to = words.part(rest, "to")
    if stray:
        raise Misworded
    where = {"owner": loot.read_holder(game, to)} if kind in keeping.GOODS else {"side": to}
    return {"kind": kind, "number": number, **where}


@command("keep WHAT [NUMBER] [to SIDE|WHO]", _read_keep)
def keep(play: Play, kind: str, number: int | None = None, side: str = "", owner: Creature | None = None) -> None:
    """Bring a draft, or one of its results, into the campaign just as it stands: `keep characters`,
    `keep treasure to Rolf`.
    """
    keeping.keep(play, drafts.kind_named(kind), number, side, owner)


@command("discard WHAT [NUMBER]", _read_which)
def discard(play: Play, kind: str, number: int | None = None, quietly: bool = False) -> None:
    """Throw a draft away, or one of its results."""
    drafts.take(play, drafts.kind_named(kind), number)
    _show(play, ["Thrown away."], quietly)
