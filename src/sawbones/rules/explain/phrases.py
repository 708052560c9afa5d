"""A rule's values in plain words, with the settings in force filled in."""

import re
from typing import NamedTuple

from sawbones.rules.explain.settled import Amount, Settled
from sawbones.rules.language.outline import Outline
from sawbones.rules.syntax import Node, parse, plain_name, words_of
from sawbones.text.sentences import listed

BOLD = "\n"  # stands on both sides of a name; no words in a rule can hold one
VALUES = {
    "hp": "{you:’s} hit points",
    "max hp": "{you:’s} maximum hit points",
    "hp before": "{you:’s} hit points before the blow",
    "hp healed": "the hit points healed",
    "damage": "the damage",
    "damage type": "the kind of damage",
    "critical": "(1 if it was a critical hit)",
    "place": "the body part",
    "time left": "the time left",
    "time since fall": "the time since {you} fell",
    "time since fight": "the time since the fight",
    "time since death": "the time since {you} died",
    "cause of death": "what killed {you}",
    "most targets": "the most that it affects",
    "fewest targets": "the fewest that it affects",
    "number of targets": "the number that it affects",
    "targets so far": "{you:’s} place among those that it affects",
    "hit dice in all": "the hit dice that it affects, lowest first,",
    "hit die": "the size of {you:’s} hit die",
    "spell level": "the level of the spell",
    "number of lasting wounds": "the number of {you:’s} lasting wounds",
    "hd bonus": "the plus on {you:’s} hit dice",
    "armour worn": "the points of AC that {you:’s} armour gives",
    "armour plus": "the plus of {you:’s} armour",
    "weapon name": "the weapon that {you} hit with",
    "weapon plus": "the plus of {you:’s} weapon",
    "attack roll": "the d20 of the attack",
    "casting margin": "what the check to cast had to spare",
    "attack margin": "the margin that the attack hit by",
    "hits so far": "the number of hits on {you} in this go",
}
_PLURAL = ("hp", "max hp", "hp before", "hp healed")
_OTHERS = {"helper": "your helper", "actor": "the other", "attacker": "the attacker", "caster": "the caster"}
_OTHERS |= {"target": "the target"}
_THIRD_PERSON = {"are": "is", "have": "has", "do": "does"}
_ANY_PLACE = "body part"
_SIGNS = {"+": "+", "-": "−", "/": "÷"}
_SUM, _PRODUCT, _SINGLE = range(3)  # how tightly a value holds together


def capital(text: str) -> str:
    return re.sub(r"[^\n“]", lambda first: first[0].upper(), text, count=1)


def is_or_are(key: str) -> str:
    is_plural = key in _PLURAL or (key.endswith("s") and not key.endswith(("ss", "us", "is")) and key not in VALUES)
    return "are" if is_plural else "is"


class Subject(NamedTuple):
    """Whom the words are about. In a template, {you:are} gives "you are" or "the caster is", and {you:’s} "your"."""

    name: str = "you"

    def __format__(self, verb: str) -> str:
        if verb == "’s":
            return "your" if self.name == "you" else f"{self.name}’s"
        if verb and self.name != "you":
            verb = _THIRD_PERSON.get(verb, f"{verb}s")
        return f"{self.name} {verb}".rstrip()


class Phrases(Settled):
    """For a rule that compiles. `mentioned` gathers the names that the words so far depend on."""

    def __init__(self, rule: Outline) -> None:
        super().__init__(rule)
        self.mentioned: set[str] = set()
        self.you = Subject()
        self.giver = rule  # the file that gives its conditions
        self.down_until = 0.0  # the last line on which hit points are sure to be 0 or less

    def filled(self, words: str) -> str:
        """Words for the log, with the settings in force, and each other {value} named."""

        def named(found: re.Match[str]) -> str:
            key = found[1].lower()
            value = self.inlined.get(key)
            if value and not any(value.find_data("name")):  # as it was typed, less the labels of its dice
                return re.sub(r' ?"[^"]*"', "", self.rule.quote(value)).replace("*", "×")
            if key in self.rule.settings or value:
                return self.value(parse(key, "expression")).strip("“”")
            self.mentioned.add(key)
            return f"({VALUES.get(key, key.replace('_', ' ')).removeprefix('the ').format(you=self.you)})"

        # The log shows dice beside their roll, as in "1d4 (3)".
        words = re.sub(r"(?<=[\d%)]) \(\{(\w+)\}\)", lambda found: "" if found[1] in self.inlined else found[0], words)
        return re.sub(r"\{([^}]*)\}", named, words)

    def label(self, name: str, place: str = "") -> str:
        words = words_of(self.rule.names[name.lower()].children[1])
        if "{place}" in words:
            words = words.replace("{place}", place or self.only_place(name))
        words = re.sub(r"\{([^}]*)\}", lambda found: found[0] if found[1].lower() in self.rule.settings else "N", words)
        return f"{BOLD}{capital(self.filled(words))}{BOLD}"

    def only_place(self, name: str) -> str:
        """Where the file gives a condition, if that is always the same."""
        gains = (each.children for each in parse(self.giver.source).find_data("gain"))
        places = {self.place(where) for given, where, *_ in gains if where and given.lower() == name.lower()}
        return places.pop() if len(places) == 1 else _ANY_PLACE

    def place(self, where: Node) -> str:
        """The words themselves, or the name of the table that they come from."""
        where = self.meaning(where)
        if where.data == "name":
            lets = (each for each in parse(self.giver.source).find_data("let") if each.meta.line <= where.meta.line)
            values = {each.meta.line: each.children[1] for each in lets if each.children[0] == where.children[1]}
            where = values[max(values)] if values else where
        if where.data in ("rolled", "chosen"):
            return str(where.children[-1]).replace("_", " ")
        return words_of(where.children[0]) if where.data == "text" else _ANY_PLACE

    def heading(self, name: str) -> str:
        """Of a table or of named steps."""
        self.mentioned.add(name.lower())
        return f"{BOLD}{capital(name.replace('_', ' '))}{BOLD}"

    def test(self, node: Node, holds: bool = True) -> str:
        """A test can stand for a number."""
        raise NotImplementedError

    def value(self, node: Node) -> str:
        node = self.meaning(node)
        if amount := self.amount(node):
            return str(amount)
        first, *rest = node.children
        match node.data:
            case "text":
                return f"“{words_of(first)}”" if words_of(first) else "blank"
            case "dice":
                return f"{'a secret ' if first else ''}{rest[0]}"
            case "name":
                return self.name(rest[0], first) + (" modifier" if rest[1] else "")
            case "phrase" if plain_name(first) in VALUES:
                return self.name(first)
            case "measure":
                count, unit = self.value(first), rest[0].lower().removesuffix("s")
                inner = self.meaning(first.children[0] if first.data == "brackets" else first)
                if self.key(inner):
                    return f"as many {unit}s as {self.value(inner)}"
                if all(each.data in ("arithmetic", "dice", "number") for each in inner.iter_subtrees()):
                    return f"{self.value(inner)} {unit}s"
                return f"({count}) {unit}s" if " " in count and first.data != "brackets" else f"{count} {unit}s"
            case "negative":
                is_depth = self.key(rest[0]) == "hp"
                return f"{self.you:’s} points below 0" if is_depth else f"−{self.term(rest[0], _SINGLE)}"
            case "count" if first.type == "NAME" and first.lower() not in self.rule.settings:
                return f"the number of times that {self.you:have} {self.label(first)}"
            case "count":
                return f"the number of “{self.rule.fixed(first)}” that {self.you:have}"
            case "half":
                return f"half of {self.term(first, _SINGLE)}"
            case "counted_dice":
                return f"as many {rest[0]} as {self.value(first)}"
            case "positive":
                return self.value(rest[0])
            case "brackets":
                inner = self.value(first)
                return inner if re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)|\S+", inner) else f"({inner})"
            case "arithmetic":
                return self.arithmetic(first, _SIGNS.get(rest[0], "×"), rest[1])
            case "extreme":
                return self.extreme(first.lower() == "min", [self.value(each) for each in rest])
            case "rolled":
                return f"a roll on the {self.heading(first)} table"
            case "chosen":
                return f"{self.chooser(first):’s} choice from the {self.heading(rest[0])} table"
        known = self.known(node)
        return f"(1 if {self.test(node)})" if known is None else str(int(known))

    def arithmetic(self, first: Node, sign: str, second: Node) -> str:
        number = self.amount(second)
        if number and (number.number == 0 if sign in "+−" else number == Amount(1)):
            return self.value(first)
        left, turned = self.term(first, _PRODUCT if sign in "×÷" else _SUM), "−" if sign == "+" else "+"
        if sign in "+−" and self.is_depth(second):
            return f"{left} {turned} {self.you:’s} points below 0"
        if sign in "+−" and number and number.number < 0:
            return f"{left} {turned} {number._replace(number=-number.number)}"
        return f"{left} {sign} {self.term(second, {'+': _SUM, '−': _PRODUCT}.get(sign, _SINGLE))}"

    def is_depth(self, node: Node) -> bool:
        """It is hit points, where they can only be 0 or less."""
        return self.key(node) == "hp" and node.data == "name" and node.children[1].line <= self.down_until

    def term(self, node: Node, needed: int) -> str:
        """In brackets if it holds together less tightly than its place needs, as a setting's value may."""
        words, meant = self.value(node), self.meaning(node)
        binds = _SINGLE
        if meant.data == "arithmetic" and not self.amount(meant):
            binds = _SUM if meant.children[1] in ("+", "-") else _PRODUCT
        trails_off = meant.data == "counted_dice" or (meant.data == "extreme" and ", at " in words)
        second_minus = needed > _SUM and meant is not node and words.startswith("−")
        return f"({words})" if binds < needed or trails_off or second_minus else words

    def extreme(self, lowest: bool, parts: list[str]) -> str:
        for limit, other in (parts, parts[::-1]) if len(parts) == 2 else ():
            if re.fullmatch(r"−?[0-9]+", limit):
                return f"{other}, at {'most' if lowest else 'least'} {limit}"
        parts = [f"({each})" if " and " in each or ", at " in each else each for each in parts]
        return f"the {'low' if lowest else 'high'}{'est' if parts[2:] else 'er'} of {listed(parts)}"

    def name(self, name: str, of_other: str | None = None) -> str:
        key, spoken = plain_name(name), name.replace("_", " ")
        if key in VALUES or key in ("yes", "no"):
            return VALUES.get(key, key).format(you=self.you)
        self.mentioned.add(key)
        sort = self.rule.names[key].data if key in self.rule.names else "let"
        if sort == "condition":
            return f"(1 if {self.you:have} {self.label(key)})"
        if sort in ("stat", "counter"):
            return f"{someone_else(of_other) if of_other else self.you:’s} {spoken}"
        return self.heading(name) if sort == "define" else f"the {spoken}"

    def chooser(self, word: Node) -> Subject:
        return self.you if word and word.lower() == "player" else Subject("the referee")


def someone_else(word: str) -> Subject:
    return Subject(_OTHERS[word.lower().removesuffix("'s")])
