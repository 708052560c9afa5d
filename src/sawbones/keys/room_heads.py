"""The lines of a key that could start a room."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sawbones import limits
from sawbones.catalog.statlines.names import NUMBER_WORDS
from sawbones.catalog.statlines.text import plain
from sawbones.keys import words

_NUMBERED = re.compile(
    r"(?P<indent>[ \t]{0,12})(?P<hashes>#{1,6} +|#{2,6})?(?:[-*+•|] +|\|)?(?P<bold>[*_]{1,3})?"
    r"(?P<word>(?i:rooms?|areas?|location|chamber|cave) +)?[(\[#]?"
    r"(?P<label>(?P<zone>[A-Z]{1,2}-?|[0-9]{1,2}\.(?=[0-9]{1,2}\b))?(?P<number>[0-9]{1,3})(?P<letter>[a-zA-Z]\b)?"
    r"(?:(?: ?[-–&] ?|, ?| and | ?/ ?(?=[0-9 /]{1,40}[.):] ))(?P<high>[0-9]{1,3})\b){0,8}"  # not the "1/2" of "1/2 HD"
    r"|(?P<capital>[A-Z])(?=[.):]))(?P<closed>[*_]{1,3})?"
    r"(?P<mark>\\?[.):\]]{1,2}(?![0-9])| ?[-–—]{1,2} |[–—]|\t| *\||(?= )|$)(?P<rest>.*)"
)
_NAMED = re.compile(r"(?P<hashes>#{1,6}) +(?P<title>[^\W\d].*)|(?:[-*+•] +)?(?P<rest>\*\*[^\W\d].*)")
_NAME_ENDS = re.compile(r"(?<!\bSt)(?<!\bST)(?<!\bMr)(?<!\bDr)[.!](?= |\*|_|$)|:| [-–—]{1,2} |[–—](?!\d)| ?\||\t| ?\(")
_CLOSED = re.compile(r"[.!?:)\"”*_|\]]\s*$")


@dataclass(frozen=True, slots=True)
class Head:
    at: int  # its line, from 0
    label: str
    number: int
    high: int  # the last number of "7-9"
    name: str
    text: str  # the rest of its line
    zone: str = ""  # "C" in "C4", and "2." in "2.4"
    letter: str = ""
    indent: int = 0
    depth: int = 0  # as a Markdown heading
    word: bool = False  # as in "Room 4"
    is_bold: bool = False
    is_marked: bool = True  # its number is set off
    is_wrapped: bool = False  # the line above stops in the middle of a sentence
    is_a_letter: bool = False

    @property
    def style(self) -> tuple[bool, bool, bool]:
        return bool(self.name), self.name.isupper(), self.is_bold


def _is_a_name(text: str) -> bool:
    """Not so a sentence, or a number of creatures."""
    each = text.split()
    if not (0 < len(each) <= 8 and len(text) <= limits.NAME_TEXT and text.lstrip("\"'“")[:1].isalpha()):
        return False
    if text.isupper() or (len(each) > 1 and all(word[0].isupper() or len(word) < 4 for word in each)):
        return True
    is_counted = each[0].lower() in (*NUMBER_WORDS, "a", "an") or re.search(r"\d", text)
    is_a_sentence = any(word in ("is", "are", "has", "have", "here", "with", "holds") for word in each)
    return len(each) <= 4 and not is_counted and not is_a_sentence


def _name_and_text(rest: str, is_in_bold: bool, is_a_heading: bool) -> tuple[str, str]:
    rest = rest.strip(" \t|")
    if is_a_heading:
        title = plain(rest[:300]).strip(" #*_.:")
        return (title, "") if len(rest) <= limits.NAME_TEXT else _name_and_text(rest, is_in_bold, False)
    opened = "" if is_in_bold else rest[: len(rest) - len(rest.lstrip("*_"))]
    if (is_in_bold or opened) and (bold := re.match(r"([^*_]{0,80})[*_]{1,3}", rest[len(opened) :])):
        name, text = bold[1].strip(" .:-–—"), rest[len(opened) + bold.end() :]
        if not name:
            return _name_and_text(text, False, False)
        if not re.match(r" [a-z]", text) or bold[1].endswith((".", ":")):
            return name, text.lstrip(" .:-–—|\t")
    end = _NAME_ENDS.search(rest, 0, limits.NAME_TEXT + 2)
    name, text = (rest[: end.start()], rest[end.end() :]) if end else (rest, "")
    if end and end[0].endswith("("):
        if re.match(r"[^()]{0,20}\b(?:AC|HD|hp|HP)\b|[x×]?[\dd+–-]+\)", text):
            return "", rest  # a creature, with its numbers
        text = f"({text}"
    if re.match(r"\W*(?:(?:AC|HD|HP|hp)\b|\d+ ?HP\b)", text) and not words.holds(name, "places"):
        return "", rest
    name = name.strip(" *_")
    is_set_off = bool(end and end[0] == ":" and text.strip() and name[:1].isalpha() and len(name.split()) <= 6)
    if _is_a_name(name) or (is_set_off and words.holds(name, "places") and not words.holds(name, "holding")):
        return name, text.lstrip(" \t|:")
    return "", rest


def numbered_heads(lines: Sequence[str]) -> list[Head]:
    found = [(at, match) for at, line in enumerate(lines) if (match := _NUMBERED.fullmatch(line.rstrip()))]
    dashes_part_levels = any(match["label"] == "1-1" for _, match in found)
    heads = []
    for at, match in found:
        rest, is_marked = match["rest"], bool(match["mark"])
        if not is_marked and (rest.lstrip()[:1].islower() or not (rest or match["hashes"] or match["word"])):
            continue
        if match["zone"] in ("AC", "HD", "HP", "D", "ML", "MV", "XP") and not (is_marked or match["hashes"]):
            continue
        zone, number = match["zone"] or "", int(match["number"] or ord(match["capital"]) - ord("A") + 1)
        high = int(match["high"] or number)
        if dashes_part_levels and re.fullmatch(r"\d+-\d+", match["label"]):
            zone, number = f"{number}-", high
        is_in_bold = bool(match["bold"] and not match["closed"])
        name, text = _name_and_text(rest, is_in_bold, bool(match["hashes"]))
        if "|" in lines[at][:3] or match["mark"].endswith("|"):
            text = "\n".join(cell.strip() for cell in text.split("|") if cell.strip())
        above = lines[at - 1].strip() if at else ""
        letter = (match["letter"] or "").lower()
        heads.append(
            Head(
                at,
                re.sub(r" ?(?:[,&/]|and) ?", ",", match["label"]).replace(" ", "").replace("–", "-"),
                number,
                max(number, high),
                name,
                text,
                zone,
                letter,
                indent=len(match["indent"].expandtabs(4)),
                depth=(match["hashes"] or "").count("#"),
                word=bool(match["word"]),
                is_bold=bool(match["bold"]),
                is_marked=is_marked,
                is_wrapped=len(above) > 25 and not _CLOSED.search(above[-5:]) and not _NUMBERED.match(above),
                is_a_letter=bool(match["capital"]),
            )
        )
    return heads


def named_heads(lines: Sequence[str]) -> Iterator[list[Head]]:
    """For a key whose rooms have only names: each run of headings that are alike, numbered in order."""
    runs: dict[int, list[Head]] = {}
    for at, line in enumerate(lines):
        if not (match := _NAMED.fullmatch(line.rstrip())):
            continue
        depth = len(match["hashes"] or "")
        for deeper in [each for each in runs if depth and (each > depth or not each)]:
            if len(runs[deeper]) > 2 or not deeper:
                yield runs.pop(deeper)
        name, text = _name_and_text(match["title"] or match["rest"], False, bool(depth))
        run = runs.setdefault(depth, [])
        run.append(Head(at, str(len(run) + 1), len(run) + 1, len(run) + 1, name, text, depth=depth))
    yield from runs.values()
