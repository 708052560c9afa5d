"""Who is in a room. Only plain words place a creature: all others that may name one are mentions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sawbones import limits
from sawbones.catalog.bestiary import name_key
from sawbones.combat.stats.statblock import StatBlock
from sawbones.keys import presence, words
from sawbones.keys.cast import Cast, numbered
from sawbones.keys.naming import Named, companions_in, more_of, names_in, strangers_in
from sawbones.keys.passages import Sentence
from sawbones.kit.rooms import Mention
from sawbones.text.plurals import singular


@dataclass
class _Found:
    named: Named
    is_there: bool
    sentence: Sentence

    @property
    def kind(self) -> tuple[str, ...]:
        return name_key(self.named.block.name if self.named.block else self.named.name)

    @property
    def is_counted(self) -> bool:
        return bool(self.named.count) and not self.named.is_definite


def _found_in(sentences: Sequence[Sentence], cast: Cast, room_name: str, is_a_row: bool) -> list[_Found]:
    found: list[_Found] = []
    last_named: list[_Found] = []
    for at, sentence in enumerate(sentences):
        named = names_in(sentence, cast, room_name)
        if not named and last_named and not sentence.is_listed:
            if presence.puts_in_doubt(sentence.text):
                for each in last_named:
                    each.is_there = False
            if more := more_of(last_named[-1].named, sentence.text):
                found.append(_Found(more, False, sentence))
        before = sentences[at - 1].text if at else ""
        after = sentences[at + 1].text if at + 1 < len(sentences) else ""
        verdicts = presence.who_is_there(sentence, named, before, after, room_name, is_a_row)
        here = [_Found(each, is_there, sentence) for each, is_there in zip(named, verdicts, strict=True)]
        found += here
        last_named = here or last_named
    return found


def _with_the_rooms_stats(found: list[_Found]) -> None:
    """A stat line and the prose beside it speak of one band, so only one of them places it."""
    by_kind: dict[tuple[str, ...], list[_Found]] = {}
    for each in found:
        by_kind.setdefault(each.kind, []).append(each)
    for same in by_kind.values():
        stated = [each for each in same if each.named.is_stated]
        told = [each for each in same if not each.named.is_stated]
        if not stated:
            continue
        for each in told:
            each.is_there &= bool(each.named.count) or each.named.words != each.sentence.text  # only its title
        plainly_told = [each for each in told if each.is_there]
        first, is_doubted = stated[0], same[0] is not stated[0] and not plainly_told
        if first.named.count:
            for each in plainly_told:
                each.is_there = first.is_there and bool(re.search(r"(?i)\b(?:more|another|other)\b", each.named.words))
        elif plainly_told or any(each.named.count not in ("", "1") or each.named.is_plural for each in told):
            first.is_there = False
            for each in told:
                each.named.block = first.named.block or each.named.block  # with its hit points
        if is_doubted and presence.is_hedged(same[0].sentence, same[0].named) and first.named.start == 0:
            first.is_there = False


def _without_other_names(found: list[_Found]) -> None:
    """ "Three guards" above "Bandits (3): AC 6" may be those bandits."""
    stated = [each for each in found if each.named.is_stated and each.is_there and each.named.start == 0]
    counts = {each.named.count or "1": each for each in stated}
    stated_words = {word: each for each in stated if not each.named.count for word in each.kind}
    for each in found:
        if each.is_there and not each.named.is_stated:
            same = counts.get(each.named.count or "1")
            alike = next((stated_words[word] for word in each.kind if word in stated_words), None)
            if alike and not same and not words.holds(alike.named.name, "people"):
                alike.is_there = each.is_there = False
            elif same and same.sentence is not each.sentence:
                each.is_there = False


def _without_a_guessed_one(found: list[_Found], sentences: Sequence[Sentence]) -> None:
    """A stat block has no number. Below "Robed soldiers fight here", it may be that of them all."""
    told = {each.kind for each in found if not each.named.is_stated and each.named.words != each.sentence.text}
    first_stats = next((at for at, sentence in enumerate(sentences) if sentence.stats), 0)
    people = (name for each in sentences[:first_stats] for name in words.pattern("<people>|<roles>").findall(each.text))
    if any(singular(name) != name and name_key(name) not in told for name in people):
        for each in found:
            if each.named.is_stated and not each.named.count and not each.named.start and each.kind not in told:
                each.is_there = False


def _without_repeats(found: list[_Found]) -> None:
    """ "Six goblins live here. Two goblins guard the door" may be six or eight."""
    earlier: dict[tuple[str, ...], list[_Found]] = {}
    spoken_of: set[tuple[str, ...]] = set()
    for each in found:
        if each.is_there and not each.named.is_stated:
            first = earlier.get(each.kind, [None])[0]
            if each.named.is_definite and each.kind in spoken_of:
                each.is_there = False
            elif first and not re.search(r"(?i)\b(?:more|another|other|further|additional)\b", each.named.words):
                counts = first.named.count, each.named.count
                is_larger = all(map(str.isdigit, counts)) and int(counts[1]) > int(counts[0])
                is_a_total = any(words.holds(one.sentence.text, "residence") for one in (first, each))
                each.is_there = is_larger and not is_a_total
        if not each.named.is_stated:
            spoken_of.add(each.kind)
        if each.is_there:
            earlier.setdefault(each.kind, []).append(each)


def _band(named: Named) -> StatBlock | None:
    """None if its numbers, or how many there are, are not known."""
    if named.block is None or (not named.count and named.is_plural):
        return None
    return numbered(named.block, named.count or "1")


def _joined(bands: list[StatBlock]) -> list[StatBlock]:
    joined: dict[object, StatBlock] = {}
    for at, band in enumerate(bands):
        is_plain = band.count and not band.hp
        first = joined.setdefault(band.model_dump_json(exclude={"count"}) if is_plain else at, band)
        if first is not band:
            first.count = (first.count or 0) + (band.count or 0)
    return list(joined.values())


def read_creatures(
    sentences: Sequence[Sentence], cast: Cast, room_name: str = "", is_a_row: bool = False
) -> tuple[list[StatBlock], list[Mention]]:
    """A row of a wanderers' table needs no verb, and no number."""
    found = _found_in(sentences, cast, room_name, is_a_row)
    _with_the_rooms_stats(found)
    _without_other_names(found)
    _without_a_guessed_one(found, sentences)
    _without_repeats(found)
    bands = []
    for each in found:
        if is_a_row and not each.named.count and each.named.block and each.named.is_plural:
            each.named.count = next(iter(re.findall(r"^\d*d\d+", each.named.block.appearing)), "")
        band = _band(each.named) if each.is_there else None
        each.is_there = bool(band and (band.count or 0) <= limits.COMBATANTS)
        bands += [band] if band and each.is_there else []
    mentions = _mentions(found, bands)
    if not is_a_row:
        said = (sentence.text[each.named.start : each.named.end] for each in found for sentence in [each.sentence])
        known = {word for each in found for word in each.kind} | {word for each in said for word in name_key(each)}
        strangers = [name for sentence in sentences for name in strangers_in(sentence.words)]
        strangers += [name for each in found if each.is_there for name in companions_in(each.sentence.words)]
        for name in dict.fromkeys(strangers):
            if not known.issuperset(key := name_key(name.split()[-1].removesuffix("'s"))):
                known.update(key)
                mentions.append(Mention(kind="creature", words=name))
    return _joined(bands), mentions


def _mentions(found: list[_Found], bands: list[StatBlock]) -> list[Mention]:
    """One for each kind and number. "The goblins" are those who were placed, and need none."""
    stated_counts = {each.named.count or "1" for each in found if each.is_there and each.named.is_stated}
    words_placed = {word for band in bands for word in name_key(f"{band.name} {band.kind}")}
    counted = {each.kind for each in found if each.is_counted}
    mentions: dict[object, Mention] = {}
    for each in found:
        named = each.named
        is_covered = words_placed.issuperset(name_key(named.name)) or words_placed.issuperset(each.kind)
        is_elsewhere = presence.names_a_room(each.sentence.text)
        is_a_repeat = not named.is_apart and (each.kind in counted or (is_covered and not named.is_stated))
        if each.is_there or (is_a_repeat and not each.is_counted and not is_elsewhere):
            continue
        if is_covered and not named.is_stated and named.count in stated_counts and named.is_sure and not is_elsewhere:
            continue
        band = _band(named)
        is_one = named.count in ("", "1") and not (named.is_stated or named.is_apart)
        mention = Mention(
            kind="creature", words=named.name if is_one else named.words, creatures=[band] if band else []
        )
        mentions.setdefault((each.kind, named.count or named.is_plural or "1"), mention)
    return list(mentions.values())


def are_friendly(sentences: Sequence[Sentence], bands: Sequence[StatBlock]) -> bool:
    if len(bands) != 1:
        return False
    subject = rf"(?:he|she|they|it|(?:the )?{re.escape(bands[0].name)}s?)"
    said = re.compile(rf"{subject} (?:is|are) friendly(?:\.|$|,? and (?![^.]*\b(?:if|unless|until|but)\b))", re.I)
    return any(said.match(each.words) and not each.is_listed for each in sentences)
