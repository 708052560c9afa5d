"""The form for a general power: what its lists offer in the game in play, and from its boxes to the record and back."""

import re
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from typing import Any

from sawbones import dice, limits
from sawbones.combat.specials import general_rules, phrases, tokens, vocabulary
from sawbones.combat.specials.clauses import Clause
from sawbones.combat.specials.general import FATES, HINDERED, THE_FIGHT, WHEN, GeneralPower
from sawbones.errors import Refusal
from sawbones.rules import games
from sawbones.rules.games import throws
from sawbones.rules.terms import DAMAGE_TYPES, DANGERS
from sawbones.text.sentences import capital

HINDERS = {name: f"hinders_{name}" for name in HINDERED}  # the box for each
_WORDS_IN_A_TITLE = 3
_ALL = "all"  # of the damage, on a pass


def choices() -> dict[str, dict[str, str]]:
    """For each list, its values with their words."""
    game = games.in_play()
    saves = {name: name for name in DANGERS if game.saves.meeting(name)} if game.saves.names else {}
    saves = saves or {name: name for name in throws.offered()}
    return {
        "when": {str(name): words for name, words in WHEN.items()},
        "per": {"day": "a day", "fight": "a fight"},
        "save": saves,
        "escape": saves,
        "type": {name: name for name in (*DAMAGE_TYPES, "disease")},
        "condition": {name: name for name in sorted(vocabulary.conditions())},
        "fate": {str(name): words for name, words in FATES.items()},
        "score": {name: name for name in game.scores.names},
        "cast": {name: name for name in game.scores.names if game.casting.checks},
    }


def draft(clause: Clause) -> GeneralPower:
    """As far as it is understood. A few words that are only a name become its title."""
    power = clause.draft
    is_a_name = len(clause.text.split()) <= _WORDS_IN_A_TITLE and not re.search(r"[\d:(]", clause.text)
    return replace(power, title=power.title or capital(clause.text.rstrip(".")) * is_a_name)


def boxes(power: GeneralPower) -> dict[str, str]:
    """What each holds, with rolls and scores as the game in play has them."""
    power, game = general_rules.in_this_game(power), games.in_play()
    found = {name: str(value or "") for name, value in asdict(power).items() if not isinstance(value, tuple | bool)}
    found |= {name: "yes" * getattr(power, name) for name in ("once", "repeats", "focus")}
    found["half"] = "yes" * power.half or _ALL * power.full
    found |= {box: "yes" * (name in power.hindered) for name, box in HINDERS.items()}
    found["spares"] = ", ".join(power.spares)
    for name in ("save", "escape"):
        if found[name] in DANGERS and not game.saves.names:
            found["type"] = found["type"] or "poison" * (found[name] == "poison")
            found[name] = game.scores.find(game.saves.meeting(found[name])) or ""
    return found


def read(typed: Mapping[str, str]) -> GeneralPower:
    """A box that the form hides, since another makes it idle, is passed over. Refuses one that cannot be read."""
    form, offered = _Form(typed), choices()
    values: dict[str, Any] = {name: form.one_of(name, offered[name]) for name in offered}
    values["when"], values["per"] = values["when"] or "hit", values["per"] or "day"
    values |= {name: form.words(name) for name in ("title", "reach")}
    values |= {name: form.amount(name) for name in ("damage", "loss")}
    values["most_hit_dice"] = form.number("most_hit_dice", 0, 99) or 0
    values |= {"length": form.time("length", THE_FIGHT), "onset": form.time("onset")}
    values |= {"levels": form.number("levels", 0, 20) or 0, "penalty": abs(form.number("penalty", -20, 20) or 0)}
    values |= {"only": "".join(form.tags("only", 1)), "spares": form.tags("spares", 8)}
    values["hindered"] = tuple(name for name, box in HINDERS.items() if form.words(box))
    values["repeats"] = bool(form.words("repeats"))
    values["chance"] = form.chance() if values["when"] != "round" else ""
    if values["when"] in ("action", "round"):
        values |= {
            "targets": form.number("targets", 1, limits.COMBATANTS) or 1,
            "uses": form.number("uses", 0, 99) or 0,
        }
    if values["when"] == "action":
        values["healing"] = form.amount("healing")
    else:
        values["cast"] = ""
    if values["cast"]:
        values |= {"cast_difficulty": form.number("cast_difficulty", 1, 40), "focus": bool(form.words("focus"))}
    if values["when"] == "hit":
        values |= {"natural": form.number("natural", 2, 20) or 0, "weapon": form.words("weapon").lower()}
    if values["save"]:
        values |= {"difficulty": form.number("difficulty", 1, 40), "bonus": form.number("bonus", -20, 20) or 0}
        passed = form.words("half")
        values |= {"half": passed not in ("", _ALL), "full": passed == _ALL, "once": bool(form.words("once"))}
    if values["escape"]:
        values["escape_difficulty"] = form.number("escape_difficulty", 1, 40)
    return GeneralPower(**values)


class _Form:
    def __init__(self, typed: Mapping[str, str]) -> None:
        self.typed = typed

    def words(self, name: str) -> str:
        text = " ".join(self.typed.get(name, "").replace("−", "-").split())
        if len(text) > limits.NAME_TEXT:
            raise Refusal(f'"{text[:20]}…" is too long: the limit is {limits.NAME_TEXT} characters.')
        return text

    def unreadable(self, name: str, example: str) -> Refusal:
        return Refusal(f'Cannot read "{self.words(name)}". Write it like {example}.')

    def one_of(self, name: str, offered: Collection[str]) -> str:
        if (text := self.words(name)) and text not in offered:
            raise Refusal(f'"{text}" is not one of: {", ".join(offered)}.')
        return text

    def number(self, name: str, least: int, most: int) -> int | None:
        text = self.words(name)
        if text and not (re.fullmatch(r"[+-]?[0-9]{1,4}", text) and least <= int(text) <= most):
            raise Refusal(f'Give a whole number from {least} to {most}, not "{text}".')
        return int(text) if text else None

    def amount(self, name: str) -> str:
        text = re.sub(r" ?([+-]) ?", r"\1", self.words(name).lower())
        if text and not re.fullmatch(tokens.AMOUNT, text, re.ASCII):
            raise self.unreadable(name, "2d6, or 3")
        return text and _as_dice(text)

    def time(self, name: str, *others: str) -> str:
        text = re.sub(r"^(?:for|after|in) |^until cured$", "", self.words(name).lower())
        found = re.fullmatch(rf"({tokens.AMOUNT}|an?) ?({phrases.UNIT})", text, re.ASCII)
        if found:
            amount = _as_dice(found[1])
            return f"{amount} {found[2].removesuffix('s')}{'s' * (amount != '1')}"
        if text not in ("", *others):
            raise self.unreadable(name, ", or ".join(["1d4 rounds", *others]))
        return text

    def chance(self) -> str:
        found = re.fullmatch(r"([0-9]{1,3})(?:[ -]in[ -]([0-9]{1,3})| ?%)", text := self.words("chance").lower())
        if text and not (found and 0 < int(found[1]) <= int(found[2] or 100)):
            raise self.unreadable("chance", "2-in-6, or 25%")
        return f"{int(found[1])}-in-{int(found[2] or 100)}" if found else ""

    def tags(self, name: str, most: int) -> tuple[str, ...]:
        said = list(filter(None, re.split(r",? (?:and|or) |, ?", self.words(name).lower())))
        if said[most:] or not all(re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", each) for each in said):
            raise self.unreadable(name, "person" if most == 1 else "undead, constructs")
        return tuple(next(iter(vocabulary.meanings("tags", each)), each) for each in said)


def _as_dice(amount: str) -> str:
    found = re.sub("^d", "1d", phrases.as_value(amount, ""))
    if dice.bounds(found)[1] < 1:
        raise Refusal(f'"{amount}" is never above 0. Leave the box empty, or give more.')
    return found
