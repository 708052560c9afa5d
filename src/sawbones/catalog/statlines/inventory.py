"""Lists of things that a creature has: its inventory, and the weapons that it chooses from."""

from sawbones import limits
from sawbones.catalog.items import is_missile, read_attack, read_item, split_count, stated_dice, usual_name
from sawbones.catalog.statlines.attacks import A_ROLL
from sawbones.catalog.statlines.clauses import add_tag
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.text import BRACKETS, Pattern, split_outside_brackets
from sawbones.combat.creatures.ability_scores import plus
from sawbones.errors import Refusal
from sawbones.rules.games import money
from sawbones.text.number_words import NUMBERS
from sawbones.text.plurals import singular

_BETWEEN_THINGS = Pattern(rf"{BRACKETS}|(;|,(?!\d\d\d))")
_BETWEEN_WEAPONS = Pattern(rf"{BRACKETS}|(,? (?:and|or|&|with|\+(?= [a-z])) |[,;]|/(?= ?[a-z]{{2}}))")
_COUNT_FIRST = Pattern(r"(?:an?|([1-9][\d,]{0,6})(?: ?[x×])?) (?!f(?:oo|ee)?t\b)|([1-9]\d{0,5})(?=[csegp]p$)")
_NO_WEAPON = Pattern(r"armou?r|mail|leather|chain|plate|helm|quiver|stones|bullets|torch|oil|rope|water|symbol")
_USED_UP = Pattern(r"(?:arrow|bolt|quarrel|stone|bullet|ration|torche|spike|flask)s$")
_PROSE = Pattern(r"\b(?:is|are|has|have|carr\w+|wear\w*|or|see|as|if|plus|varies)\b|(?<!\()\b\d*d\d|[%:]|\. ")
_WORDS_OF_A_THING = 6
ONE_FOR_EACH_USE = ("ration", "torch", "bandage")
GEAR = ("equipment", "gear", "possessions")


def add_thing(draft: Draft, name: str, count: int = 1) -> None:
    """Under the name that play knows it by."""
    name = name.lower().strip(" .")[: limits.NAME_TEXT]
    name = usual_name(name) or (singular(name) if count > 1 or _USED_UP.re.search(name) else name)
    if count < 1 or name in ("", "none", "nil", "-"):
        return
    things = draft.values.setdefault("inventory", {})
    things[name] = things.get(name, 0) + count
    if len(things) > limits.THINGS_IN_A_STAT_LINE:
        raise Refusal(f"That is too many things: the limit is {limits.THINGS_IN_A_STAT_LINE}.")


def _counted(text: str) -> tuple[str, int]:
    name, count = split_count(text.replace(" uses)", ")") if text.lower().startswith(ONE_FOR_EACH_USE) else text)
    word, _, rest = text.partition(" ")
    if count is None and word.lower() in NUMBERS and rest and not rest.startswith(("hand", "foot", "feet")):
        return rest, NUMBERS[word.lower()]
    if count is None and (first := _COUNT_FIRST.re.match(text)):
        return text[first.end() :], int((first[1] or first[2] or "1").replace(",", ""))
    return name, count or 1


def read_things(draft: Draft, text: str) -> None:
    for _, thing in split_outside_brackets(text.rstrip("."), _BETWEEN_THINGS):
        name, count = _counted(thing.removeprefix("and "))
        if money().called(name.lower()) == money().main:
            scores = draft.values.setdefault("stats", {})
            scores["Gold"] = scores.get("Gold", 0) + count
        else:
            add_thing(draft, name, count)


def read_gear(draft: Draft, text: str) -> bool:
    """Whether it is a plain list, and so has gone in the pack. That of a band may be for each, or for them all."""
    things = [each for _, each in split_outside_brackets(text.strip(" ,."), _BETWEEN_THINGS)]
    is_one = draft.values.get("count", 1) == 1 and "count_dice" not in draft.values
    if not is_one or any(len(each.split()) > _WORDS_OF_A_THING or _PROSE.re.search(each) for each in things):
        return False
    read_things(draft, text)
    return True


def arm_from_the_pack(draft: Draft) -> None:
    """One who was given no attack has those of the weapons whose names give their dice."""
    things = draft.values.get("inventory", ()) if "attacks" not in draft.values else ()
    arms = sorted((read_item(name, {}) for name in things if stated_dice(name)), key=lambda each: each.missile)
    attacks = [read_attack(each.called, plus(each.damage, each.plus), "", each.missile) for each in arms if each.called]
    if attacks:
        draft.values["attacks"], *draft.values["other_routines"] = ([each] for each in attacks[: limits.ROUTINES])


def _is_weapon(text: str) -> bool:
    return read_item(_counted(text)[0], {}).kind == "weapon"


def weapons_among(draft: Draft, text: str) -> str:
    """A list of weapons as attacks, of which one is made in a round. The rest of the list is gear."""
    listed = [piece for _, piece in split_outside_brackets(text, _BETWEEN_WEAPONS) if piece]
    weapons: list[str] = []
    for piece in listed:
        name, count = _counted(piece)
        if A_ROLL.re.fullmatch(piece) and weapons:  # "Sword, 1d8"
            weapons[-1] += f" ({piece})"
        elif _is_weapon(piece):
            weapons.append(singular(name) if count > 1 else name)
            add_thing(draft, name.partition("(")[0], count if count > 1 else 0)
        elif A_ROLL.re.search(piece) or len(listed) == 1:
            weapons.append(piece)
        elif name == piece and not _NO_WEAPON.re.search(name) and read_item(name, {}).kind == "other":
            weapons.append(f"{piece} (by weapon)")
        else:
            add_thing(draft, name, count)
            if read_item(name, {}).kind == "shield":
                add_tag(draft, "shield")
    return " or ".join(weapons)


def as_a_choice(draft: Draft, attacks: str) -> str:
    """Under any label, weapons with no count are a choice for a character, and for one who has a missile among them."""
    if "," not in attacks or not attacks[:1].isalpha():
        return attacks
    listed = [piece for _, piece in split_outside_brackets(attacks, _BETWEEN_THINGS)]
    must_choose = "character_class" in draft.values or any(map(is_missile, listed))
    is_arms = must_choose and all(piece[:1].isalpha() and _is_weapon(piece) for piece in listed[:2])
    return weapons_among(draft, attacks) if is_arms else attacks
