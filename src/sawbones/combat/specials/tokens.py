"""Cuts a clause into the parts of a power: a save, an amount of damage, a time. The longest part at each place wins."""

import re
from typing import NamedTuple

from sawbones.combat.specials import vocabulary
from sawbones.combat.specials.phrases import UNIT
from sawbones.combat.specials.vocabulary import either
from sawbones.rules import library
from sawbones.text.number_words import A_NUMBER

COUNT = rf"(?:\d{{1,4}}|{A_NUMBER})"
_DIE = r"\d{0,3}d\d{1,3}(?:[+-]\d{1,3})?"
AMOUNT = rf"(?:{_DIE}|\d{{1,3}}-\d{{1,3}}|{COUNT})"
DIFFICULTY = r"d[cr] ?(\d{1,2})"
EXTRA = r"(?:extra|more|additional|further|bonus|plus)"
_MEASURE = r"""\d{1,4}(?:'|"|[ -]?(?:ft|feet|foot|yards?|m|metres?|meters?))"""
_WORD = re.compile(r"""[+-]?\w[\w'+/%-]*|[^\s,:()"!—-]""")
_TITLE = re.compile(r"((?:[^\W\d][^.:;()]{0,40}?)(?: \([^()]{1,30}\))?)(?:: | \((?=[^()]*(?:\([^()]*\)[^()]*)*\)\.?$))")


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_title(clause: str) -> tuple[str, str]:
    """Of "Venom: save or die", or "venom (save or die)". With no title, the first is empty."""
    found = _TITLE.match(clause)
    if not found or len(found[1].partition("(")[0].split()) > (5 if found[0].endswith(": ") else 3):
        return "", clause
    body = clause[found.end() :]
    return found[1], body if found[0].endswith(": ") else body.rstrip(".").removesuffix(")")


@library.cached(16)
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """Of two that are as long, the first wins."""
    score, victim, types = f"(?:{vocabulary.score_words()})", either("victims"), either("types")
    rolled, roll = f"(?:{score}|{either('saves')})", "(?:saving throws?|saves?|checks?|tests?)"
    difficulty = rf"(?: \(?{DIFFICULTY}\)?)?"
    save = (
        rf"(?:(?:{DIFFICULTY} )?(?:{roll} against {either('dangers')}|(?:{rolled}|{either('dangers')}) {roll}"
        rf"|{roll} (?:against |under )?{rolled}|saves?|saving throw){difficulty}"
        rf"|{DIFFICULTY} {rolled}|{rolled} {DIFFICULTY}(?: {roll})?)(?: against {types})?"
    )
    own_turn = r"(?:on|at (?:the )?(?:start|beginning|end) of) (?:its |their |each )?turn"
    hindered = rf"(?:all |their )?{either('hindered')}(?:(?:,| and|, and) {either('hindered')})*"
    tags = rf"{either('tags')}(?:(?:,| and|, and) {either('tags')})*"
    patterns = {
        "natural": r"on (?:a |an )?(?:natural|nat|(?:natural )?attack roll of) \d\d?"
        r"(?:\+|-20| or (?:more|higher|better))?(?: attack roll| to hit)?",
        "critical": r"critical damage|on a crit(?:ical)?(?: hit)?",
        "hit": rf"(?:on |after |upon |with )?(?:a|any|each) (?:successful )?hit|successful (?:attacks?|hits?)|on hit"
        rf"|(?:{victim}|whoever is) (?:(?:who|that) (?:is|are) |it )?(?:hits?|struck|bitten|stung|touched|wounded)"
        r"|per hit|when (?:hit|bit|bitten|stung|touched)",
        "action": r"(?:in place|instead) of (?:its |an )?attack(?:s|ing)?|as an action",
        "round": rf"beside its attacks|{own_turn}",
        "struck": r"(?:whoever|anyone (?:who|that)|any creature (?:who|that)) (?:hits|strikes) it(?: in melee)?",
        "uses": rf"(?:up to )?(?:{COUNT}|once|twice|thrice)(?: times| uses)?(?: a| per|/) ?"
        r"(?:day|fight|combat|encounter)",
        "chance": r"\d{1,3}-in-\d{1,3}(?: chance(?: a round)?)?|\d\d?% chance(?: a round)?",
        "one": rf"(?:one|1|a single|single) (?:{victim}|humanoid(?: target)?)|targets one {victim}",
        "several": rf"up to {COUNT} {victim}",
        "all": rf"(?:all|every|each) (?:living )?{victim}|everyone|enemies|nearby {victim}|(?:{victim}|all) nearby"
        r"|(?:all|creatures|anyone|those|characters|targets)(?= (?:with)?in | who (?:can )?hear| caught)",
        "area": rf"(?:in the |a )?{either('areas')}",
        "reach": rf"(?:{_MEASURE}|{either('distances')})(?:-sized| range| radius| diameter| long| wide)?"
        r"|who (?:can )?(?:hears?|sees?)(?: it| this monster)?|within",
        "living": r"living",
        "only": r"only a person|humanoids?",
        "spares": rf"(?:except|but not) (?:for )?{tags}|{tags} (?:are |is )?(?:immune|unaffected)"
        r"(?: (?:to|by) this \w+)?",
        "once": r"immune for (?:(?:1|a|one) day|24 hours|the fight) "
        r"(?:if passed check|(?:after|on) a (?:save|success))",
        "escape": rf"{save} (?:{own_turn}|(?:once )?a round) to "
        r"(?:break free|escape|end (?:the |this )?effect|end it|remove(?: it)?|recover|shake it off)",
        "half": rf"(?:{roll} )?(?:for|to take) (?:one-)?half(?: damage)?|halves(?: it| (?:the )?damage)?"
        r"|half(?: damage)? (?:on|with) a (?:successful )?(?:save|success|pass)"
        r"|reduc(?:es|ing) (?:the )?(?:damage|amount) (?:to|by) half(?: normal)?",
        "save": save,
        "cast": rf"{score} spell|cast with {score}",
        "difficulty": DIFFICULTY,
        "focus": r"focus",
        "healing": rf"heals? (?:one|an?|1) (?:{victim}|friend|ally)(?: (?:with)?in {either('distances')})? "
        rf"(?:for|of|by) {AMOUNT} (?:hp|damage)",
        "hit dice": rf"(?:of|with) (?:(?:lv|level) {COUNT}|{COUNT} (?:hd|hit dice)) or (?:less|lower|fewer)",
        "no save": r"(?:with )?no (?:save|saving throw)(?: allowed)?",
        "unless": r"unless(?= (?:a |they make a )?(?:successful )?sav)",
        "bonus": r"(?:at |with )?(?:a )?(?:(?:bonus|penalty) of )?[+-]\d\d?(?: bonus| penalty)?"
        r"(?: (?:to|on) (?:the )?(?:save|saving throw|roll))?",
        "or": r"or(?: else)?|on a (?:fail|failure|failed (?:save|check|test))|those who fail|if (?:they|it) fails?",
        "avoid": r"to (?:avoid|resist|negate)(?: it| this| the effect)?|negates|avoids",
        "zero": rf"(?:death|dies|target dies) (?:if reduced to|at) 0 {score}|(?:at|if reduced to) 0 {score},? (?:the )?"
        rf"{victim} dies",
        "loss": rf"(?:{AMOUNT}|a(?= point))(?: (?:{EXTRA}|points?(?: of)?|damage to))* {score}"
        r"(?: damage| loss| drain)?",
        "levels": rf"(?:{COUNT}|a|an)(?: (?:experience|life|energy))* levels?(?: of energy drain)?",
        "damage": rf"{AMOUNT}(?: (?:{EXTRA}|points?(?: of)?|hp(?: of)?|automatic|{types}))* (?:damage|hp)"
        rf"|{_DIE}(?: {EXTRA})?(?: {types})?",
        "extra": EXTRA,
        "hindered": rf"(?:a )?(?:penalty of )?-\d\d?(?: penalty)? (?:to|on) {hindered}|disadv(?:antage)? on {hindered}",
        "onset": rf"(?:in|after|within|onset:?) (?:{AMOUNT}|an?) {UNIT}|{AMOUNT} {UNIT} later",
        "length": rf"(?:for|lasts|lasting) (?:{AMOUNT}|an?)(?: full)? {UNIT}|{AMOUNT} {UNIT}"
        r"|for (?:the rest of )?the (?:fight|combat)|until the (?:fight|combat) ends",
        "duration": r"for (?:the )?duration",
        "for good": r"until cured|permanent(?:ly)?|for good|for ever",
        "untreated": r"(?:without|unless treated by|unless given) (?:a |an )?(?:cure|antidote|healer|treatment)",
        "repeats": r"a round(?: held| thereafter)?",
        "condition": "|".join(each.words for each in vocabulary.conditions().values()),
        "fate": either("fates"),
        "type": types,
        "itself": r"(?<!by )(?<!of )(?:it|they|he|she|(?:this|the) monster) "
        r"(?:must|takes?|suffers?|dies?|loses?|flees?|falls?|is|are|becomes?|can be|has|have)",
        "weapon": rf"{either('weapons')}(?: or {either('weapons')})*",
        "victim": victim,
        "stop": r"[.;]",
        "filler": either("filler", "of_a_hit", "of_an_action"),
    }
    return [(kind, re.compile(rf"(?:{each})(?:(?<!\w)|(?![\w%]|[+/-]\d))")) for kind, each in patterns.items()]


def of(text: str) -> list[Token]:
    """In text that has been made `plain`. Filler is dropped, and any other word is of the kind "unknown"."""
    found, at = [], 0
    while word := _WORD.search(text, at):
        fits = [(match.end(), kind) for kind, each in _patterns() if (match := each.match(text, word.start()))]
        at, kind = max(fits, key=lambda each: each[0], default=(word.end(), "unknown"))
        if kind != "filler":
            found.append(Token(kind, text[word.start() : at], word.start()))
    return found


def is_a_label(title: str) -> bool:
    """And not a condition on what follows it, as "In water:" and "Wolf form:" are."""
    return not (vocabulary.holds(title, "hedges") or re.match(r"(?:in|on|at|with|as|under|from|near) ", title))


def is_only_a_name(title: str) -> bool:
    """It says nothing of when a power acts, on whom, or what it does."""
    if re.search(r"\d", title) or vocabulary.holds(title, "passive", "denials") or not is_a_label(title):
        return False
    return all(each.kind in ("unknown", "weapon") for each in of(title))


def follows_a_hit(text: str) -> bool:
    return any(each.kind == "hit" for each in of(text))


def is_on_a_critical(title: str) -> bool:
    return [each.kind for each in of(title.lower())] == ["critical"]
