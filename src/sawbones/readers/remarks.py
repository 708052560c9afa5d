"""The words around a stat block: its description above, and its abilities below."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sawbones.catalog.statlines.by_game import FIFTH_EDITION
from sawbones.catalog.statlines.clauses import add_if_room, has_room
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.styles import is_fifth_edition
from sawbones.readers.findings import Findings
from sawbones.readers.headings import is_kind, is_title
from sawbones.text.plurals import singular

_CALLED = re.compile(r"([A-Z][^.:!?]{0,40}?)([.:]) (?=\S)")
_LIST_HEADING = re.compile(
    r"(?i)(?:special )?(?:abilities|traits|powers|attacks|qualities|special|combat|actions|tactics|notes?):?"
)
_NO_POWER = re.compile(r"(?i)equipment|gear|possessions|treasure(?: type)?|size|diet|frequency|% in lair")
_NUMBER = re.compile(r"\d\d?[.)] (?=[A-Z])")
_PRONOUN = re.compile(r"(?:It|Its|They|Their|He|His|She|Her)\b")
_UNWRAPPED = 120  # letters: a longer line is a paragraph


class Line(NamedTuple):
    number: int
    text: str
    marker: str  # "#" for a heading, "-" for a bullet
    after_gap: bool
    words: str  # as written: `text` has each label put before its number
    depth: int = 0  # of a heading


class Block(NamedTuple):
    first: int  # its lines
    last: int
    draft: Draft
    title: str  # if its name stood on a line above
    in_prose: bool
    is_bullet: bool = False


def share_out(found: Findings, blocks: Sequence[Block], loose: Sequence[Line]) -> None:
    """Give each line that holds no stat block to the creature it is about, and pass over the rest."""
    waiting = sorted((line for line in loose if any(map(str.isalnum, line.text))), key=lambda line: line.number)[::-1]
    before: Block | None = None
    depth = 0  # of the heading that names it
    for block in (*blocks, None):
        lines = []
        while waiting and (block is None or waiting[-1].number < block.first):
            lines.append(waiting.pop())
        title = _title_at(lines, block)
        if lines:
            if block:
                _describe(found, block.draft, lines[title + 1 :])
            taken = _follow(found, before, lines[:title], depth) if before and not before.in_prose else 0
            for line in lines[taken:title]:
                found.pass_over(line.number, line.words)
        before, depth = block, lines[title].depth if title < len(lines) else 0


def _title_at(lines: list[Line], block: Block | None) -> int:
    places = (at for at in reversed(range(len(lines))) if block and block.title in (lines[at].text, lines[at].words))
    return next(places, len(lines))


def _describe(found: Findings, draft: Draft, lines: list[Line]) -> None:
    for line, text in _paragraphs([line for line in lines if line.number not in found.used]):
        if is_kind(text) and "undead" in text.lower():
            draft.values["tags"] = list(dict.fromkeys([*draft.values.get("tags", []), "undead"]))
        _keep(found, draft, line, text, ability=False)


def _follow(found: Findings, block: Block, lines: list[Line], depth: int) -> int:
    """How many of the lines under a block are about it. So are those under a lesser heading than its own."""
    if (
        lines
        and lines[0].number == block.last + 1
        and lines[0].number in found.used
        and "attacks" not in block.draft.values
    ):
        block.draft.doubts.append("It has no attack. If the table under it gives its weapon, correct its damage.")
    end = 0
    for at, line in enumerate(lines):
        listed = bool(_LIST_HEADING.fullmatch(line.text))
        heads_a_table = line.number in found.used and line.marker != "-"
        if heads_a_table or (line.marker == "#" and not (listed or 0 < depth < line.depth)):
            break
        if line.after_gap and not (listed or line.marker or _called(line.text)):
            wraps = at + 1 < len(lines) and lines[at + 1].text[:1].islower()
            if not (block.title or _speaks_of(block.draft, line.text)) or (is_title(line.text) and not wraps):
                break
        end = at + 1
    own = [line for line in lines[:end] if line.number not in found.used]
    for line, text in _paragraphs(own):
        if is_fifth_edition(text):
            found.withdraw(block.draft, FIFTH_EDITION)
        called = _called(text)
        text = f"{called[1]}: {text[called.end() :]}" if called else text
        _keep(found, block.draft, line, text, ability=not (called and _NO_POWER.fullmatch(called[1])))
    return end


def _speaks_of(draft: Draft, text: str) -> bool:
    kind = draft.values.get("name", "").lower().partition(",")[0].rpartition(" ")[2]
    return bool(_PRONOUN.match(text) or (kind and singular(kind) in text[:60].lower()))


def _called(text: str) -> re.Match[str] | None:
    """The name that an ability starts with: `Poison: ...` or `Blood Drain. ...`."""
    match = _CALLED.match(text)
    if match is None:
        return None
    words = match[1].partition("(")[0].split()
    capitals = all((word[0].isupper() or len(word) < 4) and not word[0].isdigit() for word in words)
    return match if len(words) <= 5 and (match[2] == ":" or capitals) else None


def _paragraphs(lines: list[Line]) -> list[tuple[Line, str]]:
    paragraphs: list[tuple[Line, list[str]]] = []
    for above, line in zip([None, *lines], lines, strict=False):
        if _LIST_HEADING.fullmatch(line.text):
            continue
        if above and _LIST_HEADING.fullmatch(above.text):
            line = line._replace(after_gap=True)
        elif above and above.marker == "#" and line.marker != "#":
            paragraphs[-1][1][-1] = f"{above.words.rstrip(':.')}: {line.words}"
            continue
        if numbered := _NUMBER.match(line.words):
            line = line._replace(marker="-", words=line.words[numbered.end() :])
        ended = not paragraphs or line.after_gap or line.marker or (line.text[0].isalpha() and is_kind(line.text))
        ended = ended or (len(last := paragraphs[-1][1][-1]) > _UNWRAPPED and last.endswith("."))
        if not ended and (called := _called(line.text)):
            ended = called[2] == ":" or paragraphs[-1][1][-1].endswith((".", "!", ")"))
        if ended:
            paragraphs.append((line, []))
        paragraphs[-1][1].append(line.words)
    return [(line, " ".join(texts)) for line, texts in paragraphs]


def _keep(found: Findings, draft: Draft, line: Line, text: str, ability: bool) -> None:
    fits = has_room(draft, text)
    if not fits:
        found.pass_over(line.number, text)
    if ability:
        add_if_room(draft, text.rstrip(".") if fits else text)
    elif fits:
        draft.notes.append(text)
