"""A room's treasure: each sentence of it is read whole, or offered."""

import re
from collections.abc import Sequence

from sawbones.catalog.statlines.names import NUMBER_WORDS
from sawbones.errors import Refusal
from sawbones.keys import presence, words
from sawbones.keys.passages import Sentence
from sawbones.kit.rooms import Mention
from sawbones.kit.treasure import Find, Treasure, read_treasure, split_xp
from sawbones.rules import games
from sawbones.text.number_words import A_NUMBER
from sawbones.text.plurals import singular

_LONGEST = 600
_HOLDS = (
    r"^<containers>: |\b(?:holds?|holding|contains?|containing|hides?|conceals?|there (?:is|are)|inside (?:is|are)):? "
)
_ENCHANTED = re.compile(
    r"[a-z](?<!\bat)(?<!\bhit)(?<!\battack) \+\d\b(?! to| on| bonus| damage)"
    r"|(?<![\w)])\+\d [a-z]{3,}(?<!bonus)(?<!damage)\b"
)


def _no_dice(text: str) -> int:
    if not text.isdigit():
        raise Refusal("It is rolled when it is placed.")
    return int(text)


def _is_a_thing(find: Find, with_asides: bool) -> bool:
    """Not so the rest of a sentence, which the reader of treasure takes for a name."""
    name = re.sub(r"^\+\d | \+\d$", "", find.name)
    name = re.sub(r" \([^\d()]+\)$", "", name) if with_asides else name
    is_prose = words.pattern(r"(?!of\b)<grammar>|<prepositions>|<presence>|[\d:;().]").search(name)
    is_uncounted = find.count == 1 and not find.gp and singular(name) != name  # "gems"
    return len(name.split()) <= 5 and not is_uncounted and not is_prose and (with_asides or not find.note)


def _things(listed: str, with_asides: bool = False) -> Treasure | None:
    """Words in brackets may be a name or a catch, so things `with_asides` are only offered."""
    if len(listed) > _LONGEST or re.search(rf"(?i)\d ?{games.money().pattern}(?:/| (?!and |each)\w)", listed):
        return None
    listed = re.sub(r"(?i),? (?:worth|valued at) (\d[\d,]* ?\w+(?: each)?)", r" (\1)", listed.rstrip(". "))
    listed = re.sub(r"(?i)\((?:worth|value) ", "(", listed).replace(" ( (", " ((")
    listed = re.sub(
        rf"(?i)(^|, | and )({'|'.join(NUMBER_WORDS)}) ", lambda n: f"{n[1]}{NUMBER_WORDS[n[2].lower()]} ", listed
    )
    try:
        found = read_treasure(listed, _no_dice)
    except Refusal:
        return None
    return found if found and all(_is_a_thing(each, with_asides) for each in found.finds) else None


def _after_its_verb(text: str) -> Treasure | None:
    """As in "Under the bones are 300 sp and a +1 mace", for the referee to confirm."""
    where, *listed = re.split(r" (?:is|are|lies?|rests?|sits?) ", text, maxsplit=1)
    is_a_place = words.pattern("<prepositions>").match(where) and not re.search(r"(?i)\d|\b(?:each|every)\b", where)
    return _things(listed[0]) if listed and is_a_place and not _is_valuable(where) else None


def _picked_out(text: str) -> Treasure | None:
    """The coins and the things of value in a sentence, for the referee to confirm. None if one of them is unclear."""
    coins = rf"\d[\d,]* ?{games.money().pattern}\b"
    name = r"(?:(?!<grammar>|<prepositions>|<presence>)[a-z'-]++ ){1,3}"
    number = rf"(?:(?:\d+|{'|'.join(NUMBER_WORDS)}) )?"
    priced = rf"{number}{name}(?:\((?:worth |value )?{coins}(?: each)?\)|(?:worth|valued at) {coins}(?: each)?)"
    magic = rf"(?:potion|scroll|wand|ring|staff) of (?:{name}|[a-z]+)(?:[a-z]+(?=[.,;]))?(?: ?\+\d)?"
    things = words.pattern(rf"(?<![\w'-])(?:{priced}|{magic}|(?<!worth ){coins}(?! each))")
    if len(text) > _LONGEST or re.search(r"(?i)\beach\b(?!\))|\d?d\d", things.sub("", text)):
        return None
    if any(re.search(r"\b(?:of|with) (?:an? |the )?$", text[: found.start()]) for found in things.finditer(text)):
        return None  # "a picture of a horse (50 gp)" is no horse
    listed = [found[0].strip() for found in things.finditer(text)]
    rest = re.sub(r"(?i)\b(?:areas?|rooms?) [\d-]+", "", things.sub("", text))
    if words.holds(re.sub(r"(?i)\b(?:treasures?|hoards?|loot)\b", "", rest), "valuables") or _ENCHANTED.search(rest):
        return None
    is_all = not re.search(r"\d", rest) and not any(
        "each" in each and each.split()[0].lower() not in NUMBER_WORDS and not each[0].isdigit() for each in listed
    )
    return _things(", ".join(listed)) if listed and is_all else None


def _is_valuable(text: str) -> bool:
    has_coins = re.search(rf"(?i)\d ?{games.money().pattern}\b|\d (?:silver|copper|platinum|electrum)\b", text)
    text = re.sub(r"(?i)\b(?:vs\.?|versus|against) (?:magic )?\w+", "", text)  # a save
    text = words.pattern(r"<lacking>(?:[\w,]* ){1,3}treasure").sub("", text)
    return bool(has_coins or _ENCHANTED.search(text) or words.holds(text, "valuables"))


def read_hoard(sentences: Sequence[Sentence]) -> tuple[Treasure, list[Mention]]:
    hoard, summary, mentions = Treasure(), Treasure(), list[Mention]()
    for at, sentence in enumerate(sentences):
        text, xp = split_xp(sentence.words)
        is_alone = not text.strip(". ")  # it is then of the sentence before
        if xp and _is_valuable(sentences[max(0, at - is_alone)].words):
            hoard.xp += xp
        if (
            sentence.is_listed
            or not _is_valuable(text)
            or re.match(r"(?i)(?:treasure:? ?)?(?:none|nil|no \w+|)\W*$", text)
        ):
            continue
        holds = words.pattern(_HOLDS).search(text)
        before, listed = (text[: holds.start()], text[holds.end() :]) if holds else ("", text)
        found = _things(listed)
        if found and not holds and not found.gp:
            found = None
        is_a_price = not holds and bool(found and found.finds)  # with nothing to hold it, it may be for sale
        before = re.sub(r"\([^()]*\)", "", before)
        after = sentences[at + 1].words if at + 1 < len(sentences) else ""
        is_in_doubt = words.holds(f"{sentence.lead} {before}", "conditions", "denials", "pictures", "not_for_taking")
        is_in_doubt |= bool(re.search(rf"(?i)\d|\b(?!one\b)(?:each|both|{A_NUMBER})\b", before))
        is_in_doubt |= words.holds(listed, "not_for_taking") or presence.names_a_room(text) or _is_valuable(before)
        is_in_doubt |= words.holds(after, "treasure_doubts")
        is_in_doubt |= is_a_price or sentence.is_read_aloud or bool(found and _repeats(found, hoard))
        if found and not is_in_doubt:
            hoard += found
            if text.lower().startswith("treasure:"):
                summary += found
                mentions = [each for each in mentions if not (each.treasure and _is_within(each.treasure, summary))]
        else:
            offered = found or (_things(listed, with_asides=True) if holds else _after_its_verb(text))
            mentions.append(Mention(kind="treasure", words=text, treasure=offered or _picked_out(text)))
    return hoard, mentions


def _is_within(found: Treasure, summary: Treasure) -> bool:
    return found.coins.items() <= summary.coins.items() and all(each in summary.finds for each in found.finds)


def _repeats(found: Treasure, hoard: Treasure) -> bool:
    """A summary may list again what the prose gave."""
    same_coins = any(hoard.coins.get(coin) == number for coin, number in found.coins.items())
    return same_coins or not {each.name for each in found.finds}.isdisjoint(each.name for each in hoard.finds)
