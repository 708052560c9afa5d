"""A last look at a drafted stat block, for numbers that could bear on a fight and were not understood."""

from sawbones.catalog.statlines.attacks import WEAPONS
from sawbones.catalog.statlines.clauses import add_ability
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.labels import field_of
from sawbones.catalog.statlines.styles import STYLES
from sawbones.catalog.statlines.text import BRACKETS, DICE, SEMICOLONS, SOME_DICE, Pattern, split_outside_brackets
from sawbones.combat.stats.statblock import ABILITIES

_DIGIT = Pattern(r"\d")
_OTHER_SIZES = Pattern(r"(?:or |/)\d")
_ASIDE = Pattern(BRACKETS)
# Distances, money and pages bear on no blow.
_HARMLESS = Pattern(
    r"[\d,d+-]+ ?(?:'|\"|%|ft\b|feet|[cseg]p\b|pp\b|lbs?\b|coins|gold|silver)|\b(?:p|pg|page|room|area)\.? ?\d+"
    r"|\b(?:fly|swim|burrow|climb|web|sw|fl|br|cl)\w*:? \d+"
)
_VITAL = Pattern(r"(?:a?ac|armou?r class|hd|hit dice|hp|hit points|thac0)\b:? (?!n/?a|nil|none)")
_BLOW = Pattern(rf"\b(?:{WEAPONS})\w{{0,3}}(?: attacks?)?(?::| for| doing| dealing)? \(?(?:{DICE}|\d-\d\d?\b)\)?")
_ARMOUR = Pattern(r"\b(?:a?ac|armou?r class)\b:? ?-?\d+")
_PHRASE = Pattern(r"(?:[a-z']{2,}[^a-z']+){2}[a-z]{2}")
_WAY_TO_MOVE = Pattern(r"(?:fly|swim|burrow|climb)\w*:? ?\d|disposition|or |and |see ")
_HEALTH = Pattern(r"\b(?:hd|hp|hit dice)\b:? ?\d")
_MOST_OF_ONE_DIE = 12


def check_leftovers(draft: Draft, character: bool) -> None:
    values = draft.values
    for text in () if draft.has_sizes else draft.unread:
        if _VITAL.re.match(text) or _has_a_number_that_counts(text, "attacks" in values):
            draft.doubts.append(f'"{text[:60]}" was not understood, and is kept as a note.')
    if draft.unread and not character:
        _take_abilities(draft)
    notes = (note for note in draft.notes if not _VITAL.re.match(note))  # those are its own numbers
    words = "" if draft.has_sizes else "; ".join((*notes, *values.get("abilities", ())))
    if words and "attacks" not in values and not draft.unread and (blow := _BLOW.re.search(words)):
        draft.doubts.append(f'"{blow[0]}" was kept as a note, and no attack was read. If it is one, put Att before it.')
    if (
        words
        and (other := _ARMOUR.re.search(words))
        and _HEALTH.re.search(words, max(0, other.start() - 40), other.end() + 40)
    ):
        draft.doubts.append(
            f'Its text gives another creature\'s numbers, at "{other[0]}". For that one too, give it a line of its own.'
        )
    if character or "character_class" in values:
        return
    if "hd" in values or "hp" not in values or not STYLES[draft.style or "bx"].hit_dice:
        for name, score in values.get("stats", {}).items():
            if name not in (*ABILITIES, "WIL", "Gold"):
                draft.doubts.append(f'"{name} {score}" was kept as a score, which counts only if a rule asks for it.')
    elif (
        not {"level", "thac0"} & values.keys() and draft.bonus is None and max(values.get("hp", [0])) > _MOST_OF_ONE_DIE
    ):
        draft.doubts.append("It has no hit dice, level or THAC0, so it attacks and saves as a creature of 1 HD.")


def _has_a_number_that_counts(text: str, armed: bool) -> bool:
    """A phrase such as "surprises on 1-3" is an ability, for the referee to read. A barer number is not."""
    if not _DIGIT.re.search(_HARMLESS.re.sub("", text)):
        return False
    return not _PHRASE.re.search(text) or bool(_BLOW.re.search(text) or (not armed and SOME_DICE.re.search(text)))


def _take_abilities(draft: Draft) -> None:
    """Many files put a monster's abilities after its numbers, with no label."""
    for note in list(draft.notes):
        labelled = field_of(note.partition(" ")[0]) or _WAY_TO_MOVE.re.match(note)
        if note[:1].isalpha() and note.startswith(tuple(draft.unread)) and not labelled:
            draft.notes.remove(note)
            for _, ability in split_outside_brackets(note, SEMICOLONS):
                add_ability(draft, ability)


def is_aside(text: str) -> bool:
    """Words in brackets after a value, as in `ML 8 (10 in lair)`, say when another value holds."""
    return bool(_ASIDE.re.fullmatch(text) or _OTHER_SIZES.re.match(text)) and not SOME_DICE.re.search(text)
