"""The words of a sentence that name creatures, with how many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sawbones import limits
from sawbones.catalog.statlines.names import NUMBER_WORDS
from sawbones.catalog.statlines.text import as_dice
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.keys import words
from sawbones.keys.cast import Cast
from sawbones.keys.passages import STATS, Sentence
from sawbones.text.plurals import singular

_SPOKEN = NUMBER_WORDS | {"half a dozen": 6, "a half-dozen": 6, "two dozen": 24, "a trio of": 3, "a couple of": 2}
_FIGURES = r"(?:[1-9]\d?)?[dD][1-9]\d{0,2}(?:[+-]\d{1,3})?|\d{1,3}-\d{1,3}|\d{1,4}"
_NUMBER = rf"{_FIGURES}|{'|'.join(sorted(_SPOKEN, key=len, reverse=True))}"
_COUNT = (
    rf"(?<![\w',./+#-])(?:(?P<number>{_NUMBER})(?: \(\d+\))?(?: ?[x×])?|(?P<article>an?|another|the|their|its|his|her))"
)
_OF_ANOTHER_SORT = (
    rf"(?:{_COUNT}|\b(?:several|many|more|other))(?: (?!<grammar>|<prepositions>|<things>|<presence>)[\w-]+,?){{0,2}} $"
)
_COUNT_AFTER = re.compile(rf" ?(?:\([x×]? ?({_FIGURES})\)|[x×] ?(\d{{1,3}})\b)")
_WORD = re.compile(r"[^\W\d_][\w-]*(?:'s\b)?")
_AS_IN = re.compile(r" ?\((?:stats )?as (?:in |per )?(?:area|room) #?(\w+)[;,]? ?", re.IGNORECASE)
_LONGEST_NAME = 4
_REACH = 160  # how far back from a name or a stat line its words can start


@dataclass
class Named:
    start: int  # in the sentence, with its number
    end: int  # with its stat line
    words: str
    name: str
    block: StatBlock | None  # one of them
    count: str = ""  # a number or dice, or nothing if the text has none
    is_definite: bool = False  # "the troll"
    is_stated: bool = False  # it has a stat line here
    is_sure: bool = True  # of its name
    is_apart: bool = False  # its words set it apart from others of the kind

    @property
    def is_plural(self) -> bool:
        return singular(self.name) != self.name


def _as_count(figures: str) -> str:
    """None at all, if it cannot be rolled."""
    try:
        return as_dice(figures.lower())
    except Refusal:
        return "0"


def _count(found: re.Match[str]) -> str:
    number = found["number"]
    if number is None:
        return "1" if found["article"].lower().startswith("a") else ""
    return str(_SPOKEN.get(number.lower()) or _as_count(number))


def _known_names(text: str, cast: Cast) -> Iterator[tuple[int, int]]:
    """The longest run of words that names a creature, at each place in turn."""
    each = list(_WORD.finditer(text))
    in_a_name = [cast.has_word(word[0].removesuffix("'s")) for word in each]
    at = 0
    while at < len(each):
        for last in reversed(range(at, min(len(each), at + _LONGEST_NAME)) if in_a_name[at] else ()):
            start, end = each[at].start(), each[last].end() - 2 * each[last][0].endswith("'s")
            name = text[start:end]
            is_inverted = last == at + 1 and _COUNT_AFTER.match(text, end)  # "Rats, Giant (4)"
            is_unbroken = re.fullmatch(r"[\w' -]+", name.replace(",", "") if is_inverted else name)
            if is_unbroken and not words.is_one(each[last][0], "grammar") and cast.find(name):
                yield start, end
                at = last
                break
        at += 1


def _with_its_number(text: str, start: int, end: int, block: StatBlock | None) -> Named:
    named = Named(start, end, "", text[start:end], block)
    before = text[max(0, start - 60) : start]
    counted = words.pattern(rf"{_COUNT}(?: (?:<qualities>,?)){{0,3}} $").search(before)
    if counted:
        named.start, named.count = start - len(counted[0]), _count(counted)
        named.is_definite = not named.count or bool(re.search(r"(?i)\bthe $", before[: counted.start()]))
    elif counted := words.pattern(_OF_ANOTHER_SORT).search(before):  # "3 fire goblins" may be no goblins
        named.start, named.is_sure = start - len(counted[0]), False
        named.count = _count(counted) if counted["number"] or counted["article"] else ""
        named.is_apart = not counted["article"] or counted["article"].lower() == "another"
    role = words.pattern(r" <roles>(?! <objects>)").match(text, end)
    if role and not named.is_plural and (named.count not in ("", "1")) == (singular(role[0]) != role[0]):
        named.end = role.end()
    elif named.count and named.count.isdigit() and (named.count != "1") != named.is_plural:
        named.is_sure &= singular(named.name + "s") != named.name or named.name.lower().endswith(("folk", "fish"))
    if after := _COUNT_AFTER.match(text, named.end):
        is_a_die_of_damage = re.match(r"[dD]", after[1] or "") and not named.is_plural
        if not named.count and not is_a_die_of_damage:
            named.count, named.end = _as_count(after[1] or after[2]), after.end()
    named.words = text[named.start : named.end]
    return named


def _is_title(text: str) -> bool:
    if len(text.split()) > 8 or not text[:1].isalnum() or text.endswith((".", "!", "?")):
        return False
    opening = re.split(r",| the | of ", text)[0]
    has_a_verb = words.pattern(r" (?:<presence>|<actions>) (?!\()|\b(?:is|are|and|with)\b").search(opening + " ")
    is_a_role = has_a_verb and words.is_one(has_a_verb[0].strip(), "roles") and opening.endswith(has_a_verb[0].rstrip())
    is_a_phrase = words.pattern(r"^(?:<prepositions>|<conditions>|<grammar>(?<!the)(?<!a)(?<!an))|<holding>").search(
        text
    )
    return (not has_a_verb or bool(is_a_role)) and not is_a_phrase


def _name_before(head: str) -> tuple[int, str, bool]:
    """Where the words for a stat line's creature start, what they are, and whether that is beyond doubt."""
    label = head.rfind(": ")
    start = label + 2 if label >= 0 else 0
    joined = re.match(r"[\s;,).]*(?:(?:and|with|plus|led by) )?", head[start:])
    start += joined.end() if joined else 0
    is_counted_later = words.pattern(rf". (?:{_NUMBER}) [^\W\d]").search(head, start) and "," not in head[start:]
    if _is_title(head[start:]) and not is_counted_later:
        return start, head[start:], True
    if listed := re.search(r"\b(?:is|are) ((?:[A-Z][\w'-]* )+\([\dd+-]+\))$", head):  # "They are Imps (3)"
        return listed.start(1), listed[1], True
    counts = list(words.pattern(rf"{_COUNT} (?=[^\W\d])").finditer(head, start))
    for found in reversed(counts):
        is_a_place = words.pattern(r"(?:<prepositions>|\bof|\bfrom|\bwith) $").search(head[: found.start()])
        is_led_to = words.pattern(r"(?:<holding>|led by) $").search(head[: found.start()])
        is_a_thing = words.is_one(head[found.end() :].split()[0].strip(","), "things")
        if is_led_to or not (is_a_thing or (is_a_place and not found["number"])):
            is_the_subject = not words.pattern(r"<presence>|<actions>").search(head[start : found.start()])
            is_sure = found is counts[-1] or is_the_subject
            return found.start(), head[found.start() :], is_sure
    return start, head[start:], False


def _name_in(phrase: str) -> str:
    """As far as the verb, or the words for where it is."""
    each = phrase.split()
    for at, word in enumerate(each[1:], start=1):
        is_a_role = words.is_one(word, "roles") and not words.is_one("".join(each[at + 1 : at + 2]), "grammar")
        ends_it = words.is_one(word.strip(","), "grammar", "prepositions", "presence", "actions") and word.islower()
        if ends_it and not is_a_role and not (word in ("the", "of") and each[-1][0].isupper()):
            return " ".join(each[:at])
    return phrase


def _stated(sentence: Sentence, start: int, at: int, stat_line: str, cast: Cast, room_name: str) -> Named:
    """The creature whose stat line stands `at`, and whose words cannot begin before `start`."""
    text = sentence.text
    start = max(start, at - _REACH)
    head, as_in = text[start:at], _AS_IN.search(text, start, at)
    head = re.sub(r"\([^()]*$", "", head).rstrip(" :,=([-")
    end = at + 1 + text[at + 1 : at + 2].count(")")
    if words.is_one(head, "labels") or re.fullmatch(r"(?i)stat\w*(?: block)?", head):
        head = ""
    if head.strip(" ;,.)"):
        offset, phrase, is_sure = _name_before(head)
        start += offset
    else:
        phrase = (sentence.title or room_name).rstrip(" :.")
        is_sure = _is_title(phrase) and STATS not in phrase and not words.holds(phrase, "places")
        is_sure &= not words.is_one(phrase, "labels")
    shown, count, is_definite = phrase, "", False
    if counted := words.pattern(rf"{_COUNT} ").match(phrase):
        count, phrase, is_definite = _count(counted), phrase[counted.end() :], not _count(counted)
    if after := _COUNT_AFTER.search(phrase):
        count, phrase = _as_count(after[1] or after[2]), phrase[: after.start()]
    if these := re.match(r"of (?:these|them) ?", phrase):
        in_title = [room_name[a:b] for a, b in _known_names(room_name, cast)]
        phrase = in_title[0].capitalize() if len(in_title) == 1 else phrase[these.end() :] or room_name
    name, comma, kind = re.sub(r" ?\(.*", "", phrase).partition(", ")
    if comma and cast.find(f"{kind} {name}"):
        name, kind = f"{kind} {name}", ""
    tail, name = name[len(_name_in(name)) :], _name_in(name).strip(" ,:;\"'")
    is_sure &= not (
        re.search(r"\d|\b(?:AC|HD|MV)\b", name) or words.holds(tail, "people") or any(_known_names(tail, cast))
    )
    kind = re.sub(r"(?i)^(?:an?|the) ", "", kind) or name.partition(" the ")[2]
    block = None
    if name and len(name) <= limits.NAME_TEXT and len(name.split()) <= 6:
        one = singular(name) if count != "1" and not comma and " the " not in name else name
        block = cast.stated(one, kind, stat_line, as_in[1] if as_in else "", phrase)
        name = name if one != name else singular(name)
    if block and block.count and not count:
        count = str(block.count)
    is_sure &= not words.is_one(name.rpartition(" ")[2], "things", "actions")
    return Named(
        start, end, shown.strip()[: limits.NAME_TEXT] or stat_line[:40], name, block, count, is_definite, True, is_sure
    )


def stated_in(sentence: Sentence, cast: Cast, room_name: str) -> list[Named]:
    found: list[Named] = []
    places = (match.start() for match in re.finditer(STATS, sentence.text))
    for at, stat_line in zip(places, sentence.stats, strict=True):
        found.append(_stated(sentence, found[-1].end if found else 0, at, stat_line, cast, room_name))
    return found


def names_in(sentence: Sentence, cast: Cast, room_name: str) -> list[Named]:
    """In order."""
    text, found = sentence.text, stated_in(sentence, cast, room_name)
    rest, at = [], 0
    for each in found:
        rest += [text[at : each.start], "\0" * (each.end - max(at, each.start))]
        at = each.end
    for start, end in _known_names("".join([*rest, text[at:]]), cast):
        as_in = _AS_IN.match(text, end)
        named = _with_its_number(text, start, end, cast.find(text[start:end], as_in[1] if as_in else ""))
        if as_in and text[as_in.end() : as_in.end() + 1] == ")":
            named.end = as_in.end() + 1
        is_a_verb = words.is_one(named.name, "presence") and words.pattern(" <objects>").match(text, end)
        is_a_verb = is_a_verb or re.search(r"(?i)\b(?:stand\w*|on|keeps?) guard$", text[max(0, start - 10) : end])
        is_an_adjective = words.is_one(named.name, "ambiguous") and words.pattern(r" (?:<places>|post)").match(
            text, end
        )
        if not (is_a_verb or is_an_adjective) and not (
            found and found[-1].start <= start < found[-1].end
        ):  # "goblins guard it"
            found.append(named)
    return sorted(found, key=lambda each: each.start)


def more_of(named: Named, text: str) -> Named | None:
    """As in "3 more wait in the loft", after a sentence that names their kind."""
    found = words.pattern(
        rf"{_COUNT} (?:more|others?)(?: (?=<grammar>|<presence>|<actions>|<prepositions>)|\W*$)"
    ).search(text)
    if not (found and found["number"]):
        return None
    said = f"{found[0].strip(' .')} ({named.name})"
    one = named.block and named.block.model_copy(update={"hp": []})
    return Named(found.start(), found.end(), said, named.name, one, _count(found), is_apart=True)


def companions_in(text: str) -> Iterator[str]:
    """In a sentence that names a creature, as in "with his wife"."""
    for found in words.pattern(
        r"\b(?:and|with|plus) (?:its|their|his|her) (?:<qualities> )?([^\W\d_]+)(?=[.,;]|$)"
    ).finditer(text):
        if not _is_a_thing(found[1]):
            yield found[1]


def strangers_in(text: str) -> Iterator[str]:
    """Words that no list knows, but that are counted, or do what creatures do, or are words for people."""
    text = re.sub(r" \((?!A?AC)[A-Z][\w ]{1,5}\)", "", text)  # a class and level, between a name and its verb
    word = rf"(?!(?:{_NUMBER})\b|<grammar>|<prepositions>|<presence>|<actions>)[^\W\d_][\w'-]*+"
    counted = words.pattern(rf"(?<![\w',./+#-])(?:{_NUMBER}|several|many|some|of) ((?:{word} ){{0,2}}{word})")
    for found in counted.finditer(text):
        each = found[1].split()
        plurals = [at for at, one in enumerate(each) if singular(one) != one]
        is_counted = not found[0].lower().startswith("of ") or re.search(
            r"(?i)\b(?:swarm|pack|band|group|gang|horde|nest|colony|flock|family|tribe|dozens|hundreds) $",
            text[max(0, found.start() - 12) : found.start()],
        )
        if plurals and is_counted and not any(_is_a_thing(one) for one in (each[0], each[plurals[0]])):
            yield " ".join(each[: plurals[0] + 1])
    for found in words.pattern(
        rf"\b((?:{word} ){{0,2}}{word}),? \(?(?:[x×] ?\d{{1,3}}\b|\d{{1,3}} ?h[pd]\b(?! of))"
    ).finditer(text):
        is_a_rule = words.pattern(
            r"\b(?:heal|restor|regain|los|tak|deal|gain|recover|cur)(?:e|es|s|ing)?$|^[gsc]p\b|each$"
        )
        if not (is_a_rule.search(found[1]) or _is_a_thing(found[1].split()[-1])):
            yield found[1]
    subject = rf"(?:^|[,;:] |\b(?:an?|the|their|its|his|her) )((?:{word},? ){{0,2}}{word})"
    acting = words.pattern(rf"{subject} (?:(?:is|are|will|may|who|that) )?(?:<presence>|<actions>)")
    held = words.pattern(rf"(?:\bby|<labels>:|home (?:to|of)|lair of) (?:an? |the )?((?:{word} ){{0,2}}{word})")
    for found in acting.finditer(text):
        is_only_placed = re.search(
            r"(?i)\b(?:here|inside|within|hidden|(?:stand|sit|hang|rest)(?:s|t?ing)?)$", found[0]
        )
        is_furniture = is_only_placed and words.holds(found[1], "things", "places", "valuables")
        follows = text[found.end() : found.end() + 12]
        is_an_adjective = found[0].endswith("ing") and not words.pattern(r"\W*$|[,;]| <prepositions>| <grammar>").match(
            follows
        )
        is_an_adjective &= not re.search(r"\b(?:is|are) ", found[0])
        last, verb = found[1].split()[-1], found[0].split()[-1]
        is_a_noun = words.is_one(verb, "actions") and not verb.endswith(("s", "ed")) and singular(last) == last
        is_an_adjective |= last.endswith("ly") or (is_a_noun and found[0].endswith(f"{last} {verb}"))
        is_an_adjective |= found[1].lower().startswith("nothing")
        if not (is_furniture or is_an_adjective) and not _is_a_thing(found[1].split()[-1]):
            yield found[1]
    for found in held.finditer(text):
        is_a_holder = words.pattern(r"<holding> $").search(text[max(0, found.start() - 30) : found.start() + 3])
        if (is_a_holder or not found[0].lower().startswith("by")) and not _is_a_thing(found[1].split()[-1]):
            yield found[1]
    for found in () if words.holds(text, "pictures") else words.pattern(r"<people>(?!'s|:)").finditer(text):
        before = text[max(0, found.start() - 12) : found.start()]
        if not words.pattern(r"(?:<lacking>|\b(?:any|most|other|all)) $").search(before):
            yield found[0]


def _is_a_thing(word: str) -> bool:
    return len(word) < 3 or words.is_one(word, "things", "relics", "pictures", "places", "valuables")
