"""Reads a clause as a general power: all of it, or else only a draft for the referee to finish."""

import re
from typing import Any, NamedTuple

from sawbones.combat.specials import phrases, tokens, vocabulary
from sawbones.combat.specials.general import HINDERED, THE_FIGHT, WHEN, GeneralPower, When
from sawbones.combat.specials.tokens import Token
from sawbones.rules import games
from sawbones.rules.terms import DANGERS

IN_AN_AREA, ALL_AROUND = 3, 6  # how many it catches in simulation

# The order in which the parts may come, a letter for each. The other kinds of token may stand anywhere.
_LETTERS = {"save": "S", "bonus": "B", "or": "O", "avoid": "V", "half": "H", "no save": "N", "escape": "X", "zero": "Z"}
_LETTERS |= {"damage": "d", "loss": "l", "levels": "l", "condition": "c", "hindered": "p", "fate": "f", "repeats": "r"}
_LETTERS |= {"length": "t", "for good": "g", "onset": "i", "untreated": "u", "stop": ".", "unless": "U", "once": "E"}
_LETTERS |= {"duration": "t"}
_OUTCOME = r"(?:(?:g?l)g?|dr?|g?c|p)*[tg]?(?:g?l|d)?(?:f?(?:iu?)?)"
_ROLL = r"(?:SB?|BS)"
_SENTENCE = re.compile(
    rf"\.?(?:(?:d\.?)?{_ROLL}\.?O{_OUTCOME}(?:\.?(?:S?H|B))?"
    rf"|N?{_OUTCOME}(?:\.?(?:{_ROLL}[VH]?|U{_ROLL}|H|N))?)(?:\.?[XZE])?"
)
_OUTCOMES = ("damage", "loss", "levels", "condition", "hindered", "fate")
_OCCASIONS = (*WHEN, "natural", "chance")
_IN_A_TITLE = (*_OCCASIONS, "uses", "area", "reach", "type", "weapon", "cast")


class Reading(NamedTuple):
    power: GeneralPower  # as far as it was understood
    is_whole: bool


def read(clause: str, when: When | None = None) -> Reading:
    """`when` is what the creature's attacks say of it, as when one of them ends in "+ poison"."""
    title, body = tokens.split_title(clause)
    reader = _Reader(when)
    if not reader.take_title(phrases.plain(title)):
        title, body = "", clause
    reader.take_body(phrases.plain(body).rstrip("."))
    power = GeneralPower(title=re.sub(r" \(.*", "", title), **reader.values)
    return Reading(power, reader.is_whole and not power.mistake)


def _amount(text: str) -> str:
    found = re.search(rf"\b(?:{tokens.AMOUNT}|an?|once|twice|thrice)\b", text)
    return re.sub("^d", "1d", phrases.as_value(found[0], "")) if found else ""


def _time(text: str) -> str:
    unit = re.search(rf"\b{phrases.UNIT}\b", text)
    if not unit:
        return THE_FIGHT
    amount = _amount(text)
    return f"{amount} {unit[0].removesuffix('s')}{'s' * (amount != '1')}"


def _roll(text: str) -> tuple[str, int | None]:
    """What is rolled, if it says, and against what difficulty."""
    difficulty = re.search(tokens.DIFFICULTY, text)
    danger = next(iter(vocabulary.meanings("dangers", text)), "")
    return vocabulary.score_in(text) or danger, int(difficulty[1]) if difficulty else None


class _Reader:
    def __init__(self, when: When | None) -> None:
        self.values: dict[str, Any] = {}
        self.is_whole, self.when_by_attack = True, when
        self.title, self.text, self.in_title, self.body = "", "", list[Token](), list[Token]()

    def require(self, holds: object) -> None:
        self.is_whole &= bool(holds)

    def put(self, **values: object) -> None:
        """A second and different value for a part is one too many."""
        for name, value in values.items():
            self.require(self.values.setdefault(name, value) == value)

    def has(self, *kinds: str) -> bool:
        return any(each.kind in kinds for each in (*self.in_title, *self.body))

    def take_title(self, title: str) -> bool:
        """Whether it is one. Words that mean nothing are only its name."""
        found = tokens.of(title)
        if any(each.kind in ("save", "damage", "loss", "length", "or", "victim", "hit") for each in found):
            return False
        self.title, self.in_title = title, found
        unknown = " ".join(each.text for each in found if each.kind == "unknown")
        self.require(tokens.is_a_label(unknown) and not re.search(r"\d", unknown))
        self.require(self.has(*WHEN) or tokens.is_a_label(title.partition(" (")[0]))
        self.require(all(each.kind in (*_IN_A_TITLE, "unknown", "condition", "fate") for each in found))
        for token in found:
            if token.kind in (*_OCCASIONS, "uses", "cast"):
                self.take(token)
        return True

    def take_body(self, text: str) -> None:
        self.text = text
        self.body = self._without_description(tokens.of(text), text)
        if not any(each.kind in _OUTCOMES for each in self.body):  # as in "Paralysis: for 2d4 turns"
            self.body = [each for each in self.in_title if each.kind == "condition"] + self.body
        for token in self.body:
            self.take(token)
        self._check_order()
        self._settle_type()
        self._settle_when()
        self._settle_save()
        self._check_sense()
        self._check_whom()

    def _without_description(self, found: list[Token], text: str) -> list[Token]:
        """A critical's title has said when and on whom, so it may describe the wound before it gives the numbers."""
        first = next((each for each in found if each.kind in _LETTERS), None)
        if self.values.get("when") != "critical" or not first or first.kind not in _OUTCOMES:
            return found
        end = max(text.rfind(mark, 0, first.start) for mark in ",(")
        if end < 0 or re.search(r"\d", text[:end]) or vocabulary.holds(text[:end], "hedges", "rules"):
            return found
        return [each for each in found if each.start > end or each.kind != "unknown"]

    def take(self, token: Token) -> None:
        kind, text = token.kind, token.text
        if kind in WHEN:
            self.put(when=kind)
        elif kind == "natural":
            least = int(_amount(re.sub(r"^on an? |-20", "", text)))
            self.require(least == 20 or re.search(r"\d(?:\+|-20| or)", text))
            self.put(when="hit", natural=least)
        elif kind == "uses":
            self.put(uses=int(_amount(text)), per="day" if text.endswith("day") else "fight")
            self.require(self.values["uses"])
        elif kind == "chance":
            self.put(chance=text.split()[0].replace("%", "-in-100"))
        elif kind in ("one", "several"):
            self.put(targets=1 if kind == "one" else int(_amount(text)))
        elif kind == "reach" and re.search(r"\d", text):
            self.values["reach"] = ", ".join(filter(None, [self.values.get("reach"), text]))
        elif kind == "spares":
            self._spare(*vocabulary.meanings("tags", text))
        elif kind in ("save", "escape"):
            roll, difficulty = _roll(text)
            if kind == "save":
                self.put(save=roll, difficulty=difficulty)
            else:
                self.put(escape=roll or self.values.get("save") or "death", escape_difficulty=difficulty)
        elif kind == "bonus":
            self.put(bonus=int(re.findall(r"[+-]\d+", text)[0]))
        elif kind == "cast":
            self.put(when="action", cast=vocabulary.score_in(text))
        elif kind == "difficulty":
            self.require("cast" in self.values)
            self.put(cast_difficulty=_roll(text)[1])
        elif kind == "healing":
            self.put(when="action", healing=_amount(text.rpartition(" ")[0].rpartition(" ")[2]))
        elif kind == "hit dice":
            self.put(most_hit_dice=int(_amount(text)))
            self.require(self.values["most_hit_dice"])
        elif kind == "duration":
            self.require("focus" in self.values)
            self.put(length=THE_FIGHT)
        elif kind in ("half", "repeats", "once", "focus"):
            self.put(**{kind: True})
        elif kind in ("length", "onset"):
            self.put(**{kind: _time(text)})
        elif kind in _OUTCOMES:
            self._take_outcome(kind, text)
        self.require(kind not in ("unknown", "itself"))
        if kind == "only" or (kind == "one" and "humanoid" in text):
            self.put(only="person")
        if kind == "living" or (kind == "all" and "living" in text):
            self._spare("undead", "construct")

    def _spare(self, *tags: str) -> None:
        self.values["spares"] = tuple(dict.fromkeys([*self.values.get("spares", ()), *tags]))

    def _take_outcome(self, kind: str, text: str) -> None:
        if kind == "damage":
            self.require("damage" not in self.values)
            self.put(damage=_amount(text))
        elif kind == "loss":
            self.require("loss" not in self.values)
            self.put(loss=_amount(text), score=vocabulary.score_in(text))
        elif kind == "levels":
            self.put(levels=int(_amount(text)))
        elif kind == "fate":
            self.put(fate=vocabulary.meanings("fates", text)[0])
        elif kind == "condition":
            known = vocabulary.conditions().items()
            self.put(condition=next(word for word, each in known if re.fullmatch(each.words, text)))
        else:
            penalty, named = re.search(r"\d+", text), vocabulary.meanings("hindered", text)
            self.put(
                hindered=tuple(each for each in HINDERED if each in named), penalty=int(penalty[0]) if penalty else 0
            )
            self.require(not penalty or int(penalty[0]))

    def _check_order(self) -> None:
        letters = "".join(_LETTERS.get(each.kind, "") for each in self.body)
        self.require(_SENTENCE.fullmatch(re.sub(r"\.+", ".", letters).rstrip(".")))
        if re.match(r"\.*d\.*[SB]+\.*O", letters):
            self.put(full=True)
        # "1d6 damage, and on a 20 it kills" is two powers, and so is a blow to one with a blast for the rest.
        outcomes = [at for at, each in enumerate(self.body) if each.kind in _OUTCOMES]
        for at, each in enumerate(self.body):
            if (
                each.kind in (*_OCCASIONS, "all", "area", "several", "one", "living", "only", "hit dice")
                and outcomes[1:]
            ):
                is_of_a_hold = each.kind in ("hit", "natural") and letters == "cdr" and at < outcomes[1]
                self.require(at < outcomes[0] or is_of_a_hold)
            if each.kind == "chance" and "save" in self.values and letters.startswith("S"):
                self.require(all(other.kind != "save" for other in self.body[:at]))

    def _settle_type(self) -> None:
        for place in (self.body, self.in_title):
            said = " ".join(each.text for each in place if each.kind in ("type", "damage", "save"))
            if types := vocabulary.meanings("types", said):
                self.require(not types[1:])
                self.put(type=types[0])
                return

    def _settle_when(self) -> None:
        values = self.values
        is_wide = self.has("all", "area") or values.get("targets", 1) > 1
        if "when" not in values and is_wide and values.get("repeats") and not self.has("length", "escape"):
            values |= {"when": "round", "repeats": False}
        if "when" not in values:
            when = self._implied_when(is_wide)
            self.require(when)
            values["when"] = when or ("action" if is_wide else "hit")
        said = " ".join(each.text for each in (*self.in_title, *self.body) if each.kind in ("weapon", "hit"))
        if values["when"] == "hit" and (weapons := vocabulary.meanings("weapons", said)):
            values["weapon"] = " or ".join(weapons)
        if is_wide:
            self.require(values["when"] in ("action", "round"))
            self.require(
                values.setdefault("targets", IN_AN_AREA if self.has("area") else ALL_AROUND) > 1 or self.has("area")
            )

    def _implied_when(self, is_wide: bool) -> When | None:
        if self.when_by_attack == "hit" and not (is_wide or self.has("one")):
            return "hit"
        if self.when_by_attack in ("action", "round"):
            return self.when_by_attack if is_wide or self.has("save", "one") else "hit"  # something must be rolled
        is_aimed = is_wide or self.has("one", "uses")
        if is_aimed or self.has("reach"):
            is_used = self.has("uses", "area") or (self.title and not vocabulary.holds(self.title, "passive"))
            return "action" if is_aimed and is_used else None
        if vocabulary.holds(self.title, "passive"):
            return None
        is_terse = not self.title and not self.has("victim") and self.has("save", "loss", "levels")
        is_carried = self.values.get("type") in ("poison", "disease") or self.has("weapon")
        is_named = any(each.kind == "condition" for each in self.in_title)
        return "hit" if is_terse or is_carried or is_named else None

    def _settle_save(self) -> None:
        """For a plain "save", the danger is that of what it does."""
        values = self.values
        if not self.has("save") and not any(each.kind == "half" and "save" in each.text for each in self.body):
            return
        if values.get("save"):
            return
        if values.get("type") == "poison":
            values["save"] = "poison"
        elif "condition" in values and "damage" not in values:
            values["save"] = vocabulary.conditions()[values["condition"]].save
        elif values.get("fate") == "flees":
            values["save"] = "spells"
        else:
            values["save"] = "breath" if values.get("targets", 1) > 1 else DANGERS[0]

    def _check_sense(self) -> None:
        values = self.values
        condition = vocabulary.conditions().get(values.get("condition", ""))
        if condition and (condition.timed or (condition.lapses and values.get("save") in DANGERS)):
            self.require(self.has("length", "duration", "escape", "for good"))
        if not (values.get("save") or self.has("no save", "critical", "natural", "cast")):
            # A save may be meant, and not said: "poison, sleep".
            is_over = self.has("length", "escape") or (condition and condition.ends and self.has("repeats"))
            self.require("fate" not in values and ("condition" not in values or is_over))
            self.require(values.get("type") != "poison" or not self.has("condition", "loss", "hindered"))
        if "damage" in values and values["when"] == "hit" and (self.values.get("full") or not values.get("save")):
            # "Its bite does 1d6 damage" only says the attack again.
            is_extra = any(re.search(tokens.EXTRA, each.text) for each in self.body)
            self.require(is_extra or self.when_by_attack == "hit" or self.has("repeats", "natural"))
        if "loss" in values:
            self.require(not self.has("for good") or games.in_play().rest.scores_return_after is None)
            self.require(not self.has("length") or self.body[-1].kind != "loss" or "condition" in values)
        for token in self.body:
            if token.kind == "zero":
                score = vocabulary.score_in(token.text)
                self.require(score == values.get("score") and vocabulary.ability_of(score) in ("STR", "CON"))
        # A time is for all that lasts, and a blow's own damage does not.
        self.require(not (self.has("for good") and self.has("length")))

    def _check_whom(self) -> None:
        """The same parts tell what a creature does to itself, or gives to a friend: "once a day, -2 to AC"."""
        values = self.values
        if values.get("save") or "healing" in values:
            return
        if values["when"] in ("action", "round"):
            self.require(self.has("one", "several", "all", "area", "reach", "victim", "only"))
            self.require(not re.search(rf"\b{tokens.EXTRA}\b", self.text))
        if self.when_by_attack != "hit":
            self.require(not re.search(r"\bwhen (?:hit|touched)", self.text))
        for each in self.body:
            if (each.kind == "loss" or each.text.endswith(" hp")) and each.kind in _OUTCOMES[:2]:
                self.require(vocabulary.holds(f"{self.title} {self.text}", "losing") or self.when_by_attack == "hit")
