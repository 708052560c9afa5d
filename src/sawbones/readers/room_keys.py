"""A dungeon's key: numbered rooms, each with its text, and perhaps a table of wandering monsters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sawbones import limits
from sawbones.errors import Refusal

_ROOM = re.compile(
    r"[\s#*_>|-]{0,12}(?P<word>(?:room|area|location) +#?)?\(?(?P<number>[0-9]{1,3})(?P<letter>[a-z]?)"
    r"(?P<mark>[.):](?![0-9])| ?[-–—] |\t| ?\||(?= )|$)[\s*_]*(?P<text>.*)",
    re.IGNORECASE,
)
_WANDERERS = re.compile(r"[\s#*_]{0,12}(?:[\w']+ ){0,3}(?:wandering|wanderers|random encounters?)\b[^.]{0,60}", re.I)
_NAME = re.compile(r"([^.:(]{2,50}?)[*_]*(?:[.:]| [-–—] | ?\||\t|$)")
_PLACE = re.compile(
    r"\b(?:entrance|entry|\w*rooms?|chamber|hall|hallway|corridor|passage|cave|cavern|crypt|tomb|cells?|cellar|lair|den"
    r"|vault|shrine|chapel|kitchen|pantry|larder|barracks|stairs?|armou?ry|library|gate|gatehouse|well|pit|empty)\b",
    re.IGNORECASE,
)


@dataclass
class KeyedRoom:
    number: str  # "3", or "3a"
    lines: list[str]

    @property
    def name(self) -> str:
        found = _NAME.match(self.lines[0].strip(" *_#"))
        return found[1].strip() if found else ""

    @property
    def text(self) -> str:
        first = re.sub(r"\t| ?\| ?", ": ", self.lines[0].strip(" |\t"))
        return "\n".join([first, *self.lines[1:]]).replace("**", "")


@dataclass
class Key:
    title: str = ""
    rooms: list[KeyedRoom] = field(default_factory=list)
    wanderers: list[str] = field(default_factory=list)  # the lines of its table, under its heading


def read_key(text: str) -> Key:
    """Room numbers rise, so a list inside a room stays part of that room."""
    if len(text) > limits.ROOM_KEY_TEXT:
        raise Refusal(f"That key is too long: the limit is {limits.ROOM_KEY_TEXT:,} characters.")
    lines = text.replace("\N{NO-BREAK SPACE}", " ").replace("\ufeff", "").splitlines()
    key = Key(wanderers=_take_wanderers(lines))
    starts = _starts(lines)
    if not starts:
        raise Refusal('No rooms were found. Start each on a new line with its number, as in "2. Guard room: 4 orcs."')
    if len(starts) > limits.ROOMS_IN_A_KEY:
        raise Refusal(f"That key has too many rooms: the limit is {limits.ROOMS_IN_A_KEY}.")
    key.title = next((line.strip(" #*_") for line in lines[: min(starts)] if line.strip()), "")[: limits.NAME_TEXT]
    for at, line in enumerate(lines):
        if found := starts.get(at):
            key.rooms.append(KeyedRoom(f"{int(found['number'])}{found['letter'].lower()}", [found["text"]]))
        elif key.rooms:
            key.rooms[-1].lines.append(line)
    return key


def _take_wanderers(lines: list[str]) -> list[str]:
    """Takes the table out of `lines`. It ends at the next heading, or where the numbers stop following on."""
    first = next((at for at, line in enumerate(lines) if _WANDERERS.fullmatch(line) and not _ROOM.match(line)), None)
    if first is None:
        return []
    end, last = first, 0
    for at in range(first + 1, len(lines)):
        row = re.match(r"[\s|*-]*([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3})\b)?", lines[at])
        is_after_a_gap = last and not lines[at - 1].strip()
        if lines[at].startswith("#") or (row and last and int(row[1]) != last + 1) or (is_after_a_gap and not row):
            break
        if row:
            end, last = at + 1, int(row[2] or row[1])
    taken = lines[first:end]
    del lines[first:end]
    return taken


def _starts(lines: list[str]) -> dict[int, re.Match[str]]:
    """Rooms are all headed in one way. Of the ways that the text has, the most deliberate counts."""
    found = {at: match for at, line in enumerate(lines) if (match := _ROOM.fullmatch(line))}
    ways = (
        {at: match for at, match in found.items() if match["word"] and (match["mark"] or _is_titled(match))},
        {at: match for at, match in found.items() if lines[at].startswith("#")},
        {at: match for at, match in found.items() if match["mark"]},
        {at: match for at, match in found.items() if match["text"] and _is_titled(match)},
    )
    chosen = next((way for way in ways if len(way) > 1), next(filter(None, ways), {}))
    starts: dict[int, re.Match[str]] = {}
    last, indent = (-1, ""), min((indent_of(lines[at]) for at in chosen), default=0)
    for at, match in chosen.items():
        number = (int(match["number"]), match["letter"].lower())
        if number > last and indent_of(lines[at]) <= indent + 1:
            starts[at], last = match, number
    return starts


def _is_titled(start: re.Match[str]) -> bool:
    return not start["text"][:1].islower()


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def are_rooms(rows: Sequence[str]) -> bool:
    """Whether the rows of a numbered list are mostly the name of a place, and then what is in it."""
    names = [_NAME.match(row) for row in rows]
    places = [name for name in names if name and name.end() < len(name.string) and _PLACE.search(name[1])]
    return 2 * len(places) >= len(rows)
