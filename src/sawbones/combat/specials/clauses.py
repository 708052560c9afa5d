"""Cuts an ability into clauses, each of which is played whole or marked as not played."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from sawbones import limits
from sawbones.combat.specials import by_phrases, general_rules, grammar, phrases, tokens, vocabulary
from sawbones.combat.specials.general import GeneralPower, When
from sawbones.combat.specials.owners import Owner
from sawbones.errors import Refusal
from sawbones.rules import Rule, library
from sawbones.rules.rule import BUILT_IN

_OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
_SENTENCE_END = re.compile(rf"(?<!\bvs\.)(?<!\bv\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!])\s+{_OUTSIDE_BRACKETS}", re.I)
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|(?<=;)\s+{_OUTSIDE_BRACKETS}", re.I)
_COMMA = re.compile(rf",\s+(?:and )?{_OUTSIDE_BRACKETS}")
_LIST = re.compile(
    r"(.*?\b(?:(?:immune|immunity|resistant|vulnerable) to|(?:unharmed|unaffected) by|damage from) )([^():]+)", re.I
)
_AFTER_DESCRIPTION = re.compile(r"; |, (?:and |such that |so |allowing (?:it|them) to |(?=\w+ing ))")
_MOST_CUTS = 3
_MOST_SENTENCES = 5  # in a titled clause
_WORDS_IN_PROSE = 8
_NOBODY = Owner()


class Clause(NamedTuple):
    text: str
    powers: tuple[Rule, ...] = ()  # of one that is not played: a reminder in the log, or a power of the referee's own
    is_played: bool = False
    general: GeneralPower | None = None  # if that is how it was read
    when: When | None = None  # what the creature's attacks say of it
    source: str = ""  # the ability, or the attack's effect, of which it is part
    is_ruled: bool = False  # it plays as the referee has said

    @property
    def acts(self) -> bool:
        return any(each.heading.acts_on for each in self.powers)

    @property
    def is_prose(self) -> bool:
        return _is_prose(self.source) and not tokens.split_title(self.source)[0]

    @property
    def hides_rules(self) -> bool:
        """It is prose that has rules in it, and is not played."""
        return not self.is_played and self.is_prose and vocabulary.holds(plain(self.text), "mechanics")

    @property
    def weapons(self) -> list[str]:
        """The kinds of attack that it speaks of."""
        return self.general.weapon.split(" or ") if self.general else vocabulary.meanings("weapons", plain(self.text))

    @property
    def draft(self) -> GeneralPower:
        """As far as it is understood, for a form."""
        return self.general or grammar.read(self.text, self.when).power


def plain(clause: str) -> str:
    """As it is compared with a power's title and phrases."""
    return re.sub(r"^\(([^()]*)\)$", r"\1", phrases.plain(clause).rstrip(".;"))


def of(ability: str, when: When | None = None, owner: Owner = _NOBODY) -> list[Clause]:
    """Those that may bear on a fight."""
    return [each._replace(source=ability) for each in _of(ability, when, owner.as_far_as_named(ability))]


@library.cached(2048)  # a long file says the same few things again and again
def _of(ability: str, when: When | None, owner: Owner) -> list[Clause]:
    if len(ability) > limits.STAT_LINE_TEXT:
        return [Clause(ability, when=when)]
    if has_no_bearing(ability):
        return []
    reader = _Reader(when, owner)
    title, body = tokens.split_title(ability)
    is_titled = bool(title) and ability.endswith(body)
    is_prose = not is_titled and _is_prose(ability)
    sentences = (_SENTENCE_END if is_prose else _CLAUSE_END).split(ability)
    if len(sentences) == 1 and (whole := reader.whole(ability)).powers:
        return [whole]
    if is_titled:
        return reader.titled(title, sentences)
    return reader.untitled(sentences, is_prose)


class _Reader:
    def __init__(self, when: When | None, owner: Owner) -> None:
        self.when, self.owner = when, owner

    def marked(self, text: str) -> Clause:
        return Clause(text.rstrip(";"), when=self.when)

    def whole(self, text: str) -> Clause:
        said = self.owner.spelt_out(text.rstrip(";"))
        found, is_whole = by_phrases.read(plain(text)) if said != text else by_phrases.Reading()
        if not found:
            found, is_whole = by_phrases.read(plain(said))
        if found:
            return Clause(text, found, is_whole, when=self.when)
        power, is_whole = grammar.read(said, self.when)
        if is_whole:
            with suppress(Refusal):
                return Clause(text, (general_rules.as_rule(power),), True, power, self.when)
        return self.marked(text)

    def longest(self, sentences: list[str]) -> tuple[Clause, int]:
        """The most of these that are read together, from the first, and how many that is."""
        for count in range(min(len(sentences), _MOST_SENTENCES), 0, -1):
            clause = self.whole(" ".join(sentences[:count]))
            if clause.is_played or (clause.powers and count == 1):
                return clause, count
        return self.marked(sentences[0]), 0

    def after_description(self, sentence: str) -> list[Clause]:
        """As in "Its venom is slow; those bitten must save or die". The description must hold no rule or limit."""
        for cut in islice(_AFTER_DESCRIPTION.finditer(sentence), _MOST_CUTS):
            description, clause = sentence[: cut.start()], self.whole(sentence[cut.end() :])
            if clause.is_played and _only_describes(plain(self.owner.spelt_out(description)), clause):
                return [clause._replace(text=sentence)]
        return []

    def titled(self, title: str, sentences: list[str]) -> list[Clause]:
        """Its first sentences are played if the rest only add to them."""
        clause, count = self.longest(sentences)
        text, rest = " ".join(sentences), " ".join(sentences[count:])
        if count and not _is_limited_by(clause, rest):
            return [clause] if not rest or has_no_bearing(rest) else [clause, self.marked(f"{title}: {rest}")]
        if (parts := self.list_of(sentences[0])) and not _is_limited_by(parts[0], rest := " ".join(sentences[1:])):
            last = self.whole(f"{title}: {rest}")
            return parts + ([self.marked(last.text) if last.acts else last] if rest else [])
        if tokens.is_on_a_critical(title):
            with suppress(Refusal):
                return [Clause(text, (general_rules.reminder(title, tokens.split_title(text)[1]),), when=self.when)]
        nature = self.whole(title)
        is_nature = nature.is_played and not nature.acts and all(each.heading.granted_to for each in nature.powers)
        return [nature] * is_nature + [self.marked(text)]

    def untitled(self, sentences: list[str], is_prose: bool) -> list[Clause]:
        """One or two sentences at a time. Prose that tells nothing of a fight is passed over."""
        bears = [not has_no_bearing(each) and (not is_prose or _may_bear(each)) for each in sentences]
        found, at = list[Clause](), 0
        while at < len(sentences):
            if not bears[at]:
                at += 1
                continue
            clause, count = self.longest(sentences[at : at + 1 + any(bears[at + 1 : at + 2])])
            if is_prose and not count and (described := self.after_description(sentences[at])):
                clause, count = described[0], 1
            after = " ".join(sentences[at + count : at + count + 1])
            if count and (not _is_limited_by(clause, after) or self.whole(after).is_played):
                found.append(clause)
            elif count:
                found.append(self.marked(clause.text))
                bears[at + count] = True  # the words that limit it are marked with it
            else:
                parts = self.halves_of(sentences[at]) or self.list_of(sentences[at])
                found += parts or ([] if is_prose else self.parts_of(sentences[at])) or [clause]
            at += count or 1
        return _with_marks_joined(found, " ".join(sentences)) if is_prose else found

    def list_of(self, text: str) -> list[Clause]:
        """ "Immune to fire, sleep and spells" is three clauses, unless a word at either end may belong to all."""
        listed = _LIST.fullmatch(text.rstrip(".;"))
        items = re.split(r",? and |,? or |, ", listed[2]) if listed else []
        said = re.sub(r"spells|non-magic(?= \w+$)", "", plain(listed[2])) if listed else ""
        if not listed or vocabulary.holds(said, "hedges"):
            return []
        found = [self.whole(listed[1] + each) for each in items]
        is_clear = all(
            clause.is_played or (" " not in item or (0 < at < len(items) - 1 and item.count(" ") == 1))
            for at, (item, clause) in enumerate(zip(items, found, strict=True))
        )
        return found if is_clear and any(each.is_played for each in found) else []

    def halves_of(self, text: str) -> list[Clause]:
        """Two things that are always so, as in "immune to fire, but takes double damage from cold"."""
        halves = [self.whole(each) for each in text.split(", but ", 1)] if ", but " in text else []
        return halves if all(each.is_played and not each.acts for each in halves) else []

    def parts_of(self, text: str) -> list[Clause]:
        """What is always so can be taken out of a list, as "regenerates 3" is from "regenerates 3, levitates"."""
        texts = _COMMA.split(text)
        if not texts[1:] or any(_LIST.match(each) for each in texts[:-1]):  # what follows may be more of its list
            return []
        parts = [self.whole(each) for each in texts if not has_no_bearing(each)]
        standing = [each for each in parts if each.is_played and not each.acts]
        others = [each.text for each in parts if each not in standing]
        if not others:
            return standing
        rest = self.whole(", ".join(others))
        is_apart = all(tokens.is_a_label(plain(each)) and not re.search(r"\d", each) for each in others)
        is_apart &= bool(standing) and "only" not in text
        return [*standing, rest] if rest.is_played or is_apart else []


def _is_limited_by(clause: Clause, after: str) -> bool:
    """Whether the words that follow may change it, as "Elves are immune" and "Only at night" do."""
    text = plain(after)
    if re.match(rf"{vocabulary.either('limits')}\b", text):
        return True
    return clause.acts and vocabulary.holds(text, "exceptions")


def _only_describes(text: str, clause: Clause) -> bool:
    if not re.match(r"(?:it|its|they|their|this monster|the \w+ of this monster)\b", text) or re.search(r"\d", text):
        return False
    if clause.acts:  # it must follow a hit, and the description may say with what, and that it is poison
        if not tokens.follows_a_hit(plain(clause.text)):
            return False
        if clause.general and not set(vocabulary.meanings("weapons", text)) <= set(clause.weapons):
            return False
        text = re.sub(vocabulary.words_for("types", "poison"), "", text) if "poison" in plain(clause.text) else text
    return not (vocabulary.holds(text, "hedges", "some", "tags") or _may_bear(text))


def _with_marks_joined(found: list[Clause], paragraph: str) -> list[Clause]:
    joined: list[Clause] = []
    for each in found:
        if (
            joined
            and not (each.powers or joined[-1].powers)
            and (both := f"{joined[-1].text} {each.text}") in paragraph
        ):
            joined[-1] = each._replace(text=both)
        else:
            joined.append(each)
    return joined


def _is_prose(text: str) -> bool:
    parts = text.split(";")
    is_long = any(len(each.split()) >= _WORDS_IN_PROSE for each in parts)
    return text[:1].isupper() and (is_long or (text.endswith(".") and not parts[1:]))


def _may_bear(sentence: str) -> bool:
    text = vocabulary.without(plain(sentence), "idle")
    if re.search(r"\bd\d|\dd\d|(?<!\w)[+-]\d|%", text) or vocabulary.holds(text, "fights", "mechanics", "fates"):
        return True
    return vocabulary.holds_a_condition(text) or bool(by_phrases.mentioned(text))


@cache
def _harmless_phrases() -> list[str]:
    lines = (BUILT_IN / "no-bearing.txt").read_text(encoding="utf-8").splitlines()
    return [f"^({line})$" for line in lines if line and not line.startswith("#")]


@lru_cache(maxsize=1024)
def has_no_bearing(clause: str) -> bool:
    """Each part between commas must be harmless, so that "flies, spits acid" is not passed over."""
    text = plain(clause)
    if text.endswith("(included)"):  # in the numbers that it has
        return True
    label, colon, body = text.partition(":")
    if colon:
        is_a_deed = vocabulary.holds(body, "deeds", "fates") or vocabulary.holds_a_condition(body)
        has_rules = vocabulary.holds(body, "mechanics") or (is_a_deed and not vocabulary.holds(label, "others"))
        return _is_harmless(text) or (_is_harmless(label) and not has_rules)
    return all(map(_is_harmless, re.split(r", (?:and )?", text)))


def _is_harmless(text: str) -> bool:
    found = (each for phrase in _harmless_phrases() for each in phrases.search(phrase, {}, text))
    return any(not any(vocabulary.holds(text[start:end], "mechanics") for start, end in each.gaps) for each in found)
