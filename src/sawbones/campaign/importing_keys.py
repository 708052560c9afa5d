"""Taking a dungeon's key into a campaign: first as a plan to show, and then as one undoable event."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from sawbones.campaign import kept_dungeons, kit_state
from sawbones.campaign.adventure import keeping, keying, meetings
from sawbones.campaign.campaign import Campaign, NothingNew, Result
from sawbones.campaign.game import Game
from sawbones.campaign.play.play import Play
from sawbones.keys import merging
from sawbones.keys.merging import Merged
from sawbones.kit.dungeon_key import Dungeon
from sawbones.kit.rooms import Mention, Room
from sawbones.text.durations import counted


class Choice(BaseModel):
    """What the referee said of a mention."""

    do: str = ""  # "place" or "dismiss"
    words: str = ""  # what is there, where the mention does not say


def mention_id(room: Room, mention: Mention) -> str:
    """It outlasts changes elsewhere in the text."""
    return f"{zlib.crc32(f'{room.level}:{room.label} {mention.kind} {mention.words}'.encode(errors='replace')):08x}"


@dataclass
class KeyImport:
    merged: Merged
    earlier: int = 0  # the number of the kept dungeon of which this is a version
    updates: bool = False  # that one
    is_news: bool = True

    @property
    def dungeon(self) -> Dungeon:
        return self.merged.dungeon

    @property
    def open_mentions(self) -> int:
        return sum(len(room.open_mentions) for room in self.dungeon.rooms)

    @property
    def news(self) -> str:
        if not self.updates:
            return counted(len(self.dungeon.rooms), "room")
        outcomes = list(self.merged.outcomes.values())
        tallies = {
            "new": outcomes.count("new"),
            "changed": outcomes.count("changed"),
            "removed": len(self.merged.removed),
        }
        return ", ".join(f"{counted(n, 'room')} {what}" for what, n in tallies.items() if n) or "no room changed"


def plan(game: Game, read: Dungeon, as_another: bool = False) -> KeyImport:
    earlier = 0
    for number, delve in reversed(kit_state.delves(game).items()):
        before = game.get(f"{kept_dungeons.AS_READ}{number}", Dungeon)
        if before and merging.is_a_version(before, read):
            earlier = number
            if as_another:
                break
            merged = merging.merge(kept_dungeons.whole(game, number), before, read, delve.seen)
            return KeyImport(merged, number, True, merged.as_read != before)
    return KeyImport(Merged(read.model_copy(deep=True), read), earlier)


def _settle(play: Play, dungeon: Dungeon, choices: Mapping[str, Choice]) -> None:
    for listed in dungeon.rooms:
        for at, mention in enumerate(listed.mentions):
            choice = choices.get(mention_id(listed, mention))
            if choice is None or mention.settled:
                continue
            room = kept_dungeons.room(play, listed.number)
            if choice.do == "dismiss":
                keying.dismiss(play, room, room.mentions[at])
            elif choice.do == "place" or choice.words.strip():
                keying.place(play, room, room.mentions[at], choice.words.strip())


def store(
    campaign: Campaign, read: Dungeon, as_another: bool = False, choices: Mapping[str, Choice] | None = None
) -> tuple[KeyImport, Result]:
    """It becomes the dungeon in play. With nothing new, no event is recorded."""
    made: list[KeyImport] = []
    said = {key: each for key, each in (choices or {}).items() if each.do or each.words.strip()}

    def action(play: Play) -> None:
        planned = plan(play, read, as_another)
        made.append(planned)
        number, is_in_play = planned.earlier, planned.earlier == kit_state.whereabouts(play).delve
        if not planned.updates:
            number = keeping.keep_dungeon(play, planned.dungeon)
        elif planned.is_news or said or not is_in_play:
            kept_dungeons.put(play, number, planned.dungeon)
            meetings.turn_to(play, number)
        else:
            raise NothingNew
        play.put(f"{kept_dungeons.AS_READ}{number}", planned.merged.as_read)
        _settle(play, planned.dungeon, said)
        still_open = sum(len(room.open_mentions) for room in kept_dungeons.whole(play, number).rooms)
        waiting = f" {counted(still_open, 'mention')} to place or dismiss." if still_open else ""
        play.say(f"{'Updated' if planned.updates else 'Imported'} {planned.dungeon.name}: {planned.news}.{waiting}")

    result = campaign.apply(f"import {read.name}", action)
    return made[0], result
