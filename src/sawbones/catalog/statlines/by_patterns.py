"""Reads a stat line by the patterns in a game's file."""

import re
from functools import lru_cache

from sawbones import dice, limits
from sawbones.catalog.items import is_missile, read_attack
from sawbones.catalog.statlines import clauses, forms, inventory
from sawbones.catalog.statlines.draft import Draft
from sawbones.catalog.statlines.health import read_hit_dice, read_hit_points
from sawbones.catalog.statlines.labels import cut, field_of
from sawbones.catalog.statlines.names import read_heading
from sawbones.catalog.statlines.patterns import Filled, Found, Scanner
from sawbones.catalog.statlines.reading import LISTS, check_heading, read_list
from sawbones.catalog.statlines.text import BRACKETS, SOME_DICE, Pattern, as_dice
from sawbones.combat.specials import powers
from sawbones.combat.stats import scales
from sawbones.combat.stats.statblock import Attack
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules.games import GameRules
from sawbones.rules.games.parts.stat_lines import BLANKS, FEET_A_ROUND

_VITAL = ("hit points", "hit dice", "armour")
_LISTS = Pattern(r"(?<![\w'])(?:special|notes?|tags|spells|inventory|converted from|player):")
_GAP = Pattern(r"[ ,;.|/)]*+(?:(or|and|\+|&) )?")
_CLAUSE = Pattern(rf"(?:{BRACKETS}|[^,;.|]|[.,](?=\d))+")
_SENTENCES = Pattern(rf"(?:{BRACKETS}|[^;])+")
_GEAR = Pattern(rf"(?:{'|'.join(inventory.GEAR)}): ((?:{BRACKETS}|[^;.|]|\.(?=\d))+)")
_REMARK = Pattern(r"([^\W\d][^\d,;.:()]{0,40}): (?![+-]?\d+ ?(?:[,;]|$))")
_ASIDE = Pattern(r" ?\([^()]{1,80}\)")
_OTHER_SCORE = Pattern(r"([^\W\d_]{2,30}):? ([+-]?\d{1,9})")
_WORD_START = Pattern(r"(?<!\w)[\w+-]")
_ENDED = Pattern(r"$|[,;.|)]| [^a-z]| (?:or|and) ")


def draft_by_patterns(text: str, game: GameRules, head: str | None = None) -> Draft:
    """What it does not understand is in `unread`. With no `head`, the text starts with any name."""
    return _Reader(text, game).read(head)


@lru_cache(maxsize=256)
def score_with(modifier: int, game: GameRules) -> int:
    """The average score if it has this modifier, or else the lowest that comes nearest."""
    scale = game.scores.modifier
    if scale is None:
        raise Refusal(f"{game.title} has no modifiers. Give the score itself, with no sign.")
    if scores_are_modifiers(game):
        return modifier
    scores = [game.scores.average, *range(game.scores.possible[0], 101)]
    return min(scores, key=lambda score: abs(scale(score) - modifier))


def take_modifier(draft: Draft, name: str, modifier: int, game: GameRules) -> int:
    """The score for it. A monster's can be past what any score gives, and the rest is then an ability."""
    score = score_with(modifier, game)
    if beyond := modifier - game.scores.modifier_of(score):
        clauses.add_ability(draft, f"{beyond:+d} to {name} checks")
    return score


def scores_are_modifiers(game: GameRules) -> bool:
    scale = game.scores.modifier
    return scale is not None and all(scale(score) == score for score in (0, 1, 2))


class _Reader:
    def __init__(self, text: str, game: GameRules) -> None:
        self.game, self.forms, self.draft = game, forms.forms_of(game), Draft()
        self.draft.is_own = True
        lists = _LISTS.re.search(text, text.rfind('":') + 1 if text.lstrip("0123456789d ")[:1] == '"' else 0)
        self.text, self.lists = (text[: lists.start()], text[lists.start() :]) if lists else (text, "")
        self.scanner = Scanner(self.text, self.forms.labelled)
        self.given: dict[str, str] = {}  # as written, by field
        self.routines: list[list[tuple[Attack, int | None]]] = []  # each attack with any bonus that it gives

    def read(self, head: str | None) -> Draft:
        at = self._end_of_name() if head is None else 0
        head = self.text[:at] if head is None else head
        self.draft.values |= read_heading(head)
        check_heading(self.draft)
        name = self.draft.values.get("name", "")
        if not self.text[:at].endswith(":") and re.search(r"\d", name) and any(map(field_of, name.split())):
            self.draft.unread.append(name)  # another game's numbers are no part of a name
        last = ""
        while (gap := _GAP.re.match(self.text, at)) and gap.end() < len(self.text):
            at = gap.end()
            if (gear := _GEAR.re.match(self.text, at)) and (end := self._take_gear(gear)):
                at, last = end, ""
            elif found := self._field_at(at, follows_attack=last == "attack", is_joined=bool(gap[1])):
                self._take(found, self.text[at : found.end], (gap[1] or "").lower() if last == "attack" else "or")
                at, last = self._past_aside(at, found.end), found.form.field
            else:
                at, last = self._take_other(at, starts_sentence="." in gap[0]), ""
        self._take_lists()
        self._take_class(head.rstrip(" .,;"))
        self._settle()
        return self.draft

    def _end_of_name(self) -> int:
        if quoted := re.match(r'(?:\S+ )?"[^"]+":', self.text):
            return quoted.end()
        colon = self.text.find(":")
        first = None
        for start in (each.start() for each in _WORD_START.re.finditer(self.text)):
            if 0 <= colon < start:
                return colon + 1
            found = self.scanner.fixed_at(start)
            first = start if found and first is None else first
            if found and 0 < start < colon < found.end and self.scanner.fixed_at(colon + 1):
                return colon + 1  # "Animated Armor: 3 HP"
            if found and (found.form.field in _VITAL or start < colon < found.end):
                break
        return first if first is not None else colon + 1 or len(self.text)

    def _field_at(self, at: int, follows_attack: bool, is_joined: bool) -> Found | None:
        found = self.scanner.longest(self.forms.labelled, at)
        if found and not found.filled and not _ENDED.re.match(self.text, found.end):
            is_capital = self.text[found.end :][:2].strip().isupper()
            found = found if is_capital else None  # "shield bash (d4)" is no shield
        if not found and follows_attack:
            further = self.scanner.longest([*self.forms.unlabelled, *self.forms.further_attacks], at)
            found = further if further and (is_joined or "damage" in further.filled) else None
        found = found or self.scanner.longest(self.forms.unlabelled, at)
        is_foreign = found and field_of(found.filled.get("name", "")) in ("damage", "hd", "hp")
        return None if is_foreign else found

    def _past_aside(self, start: int, end: int) -> int:
        """Words in brackets after a value, as in "near (fly)"."""
        aside = _ASIDE.re.match(self.text, end)
        if not aside or SOME_DICE.re.search(aside[0]):
            return end
        if not self._is_its_modifier(self.text[start:end], aside[0]):
            self.draft.notes.append(self.text[start : aside.end()])
        return aside.end()

    def _is_its_modifier(self, written: str, aside: str) -> bool:
        """As in "STR 16 (+3)"."""
        score = _OTHER_SCORE.re.fullmatch(written)
        return score is not None and aside.strip() == f"({self.game.scores.modifier_of(int(score[2])):+d})"

    def _take_gear(self, listed: re.Match[str]) -> int:
        """Returns where it ends, or 0 if it is no plain list."""
        end = self._holds_a_field(listed.start(1), listed.end()) or listed.end()
        return end if inventory.read_gear(self.draft, self.text[listed.start(1) : end]) else 0

    def _take_other(self, at: int, starts_sentence: bool) -> int:
        """What no pattern fits. Returns where it ends."""
        clause = _CLAUSE.re.match(self.text, at)
        if clause is None:
            return at + 1
        words, draft = clause[0].strip(" )") if "(" not in clause[0] else clause[0].strip(), self.draft
        remark = _REMARK.re.match(words)
        is_prose = starts_sentence and not re.search(r"\d", " ".join(words.split()[:2]))
        if is_prose or (remark and field_of(remark[1]) in ("", "special")):
            clause = _SENTENCES.re.match(self.text, at) or clause
            clauses.add_ability(draft, clause[0].strip(" ."))
        elif not re.search(r"\d", words):
            if not clauses.read_clause(draft, words):
                clauses.add_ability(draft, words)
        elif re.fullmatch(rf"(?i)\d{{1,6}} ?{self.game.kit.coins.pattern}", words):
            inventory.read_things(draft, words)
        elif any(each.settings for each in powers.mentioned(words)) and not self._holds_a_field(at, clause.end()):
            clauses.add_ability(draft, words)
        elif (score := _OTHER_SCORE.re.fullmatch(words)) and self._could_be_a_score(score[1]):
            clauses.set_score(draft, score[1].capitalize(), int(score[2]))
        else:
            end = self._holds_a_field(at, clause.end()) or clause.end()
            start = self.text.rfind(" ", 0, at) + 1 if self.text[at - 1 : at] == "/" else at  # "4/10"
            draft.unread.append(self.text[start:end].strip())
            return end
        return clause.end()

    def _holds_a_field(self, start: int, end: int) -> int:
        """Where it starts, or 0."""
        starts = (each.start() for each in _WORD_START.re.finditer(self.text, start + 1, end))
        return next((at for at in starts if (found := self.scanner.fixed_at(at)) and found.form.field in _VITAL), 0)

    def _could_be_a_score(self, word: str) -> bool:
        """One that a rule may ask for, such as Healing. Another game's label, or a slip in one of ours, is not."""
        labels = re.findall(r"[^\W\d]{3,}", " ".join(each[0].text for each in self.game.stat_lines.forms.values()))
        ours = [each.lower() for each in (*self.game.scores.names, *labels)]
        return not (field_of(word) or word.isupper() or did_you_mean(word.lower(), ours))

    def _take(self, found: Found, written: str, join: str) -> None:
        field, filled, values = found.form.field, found.filled, self.draft.values
        number = filled.get("n") or filled.get("+n") or ""
        if field == "attack":
            return self._take_attack(filled, join)
        if field.startswith(("tag ", "power ")):
            kind, _, name = field.partition(" ")
            return (clauses.add_tag if kind == "tag" else clauses.add_ability)(self.draft, name)
        if field == "note":
            return self.draft.notes.append(written)
        name = (filled.get("score") or filled.get("save") or field).rstrip(":").lower()
        is_score = field == "score" or (field != "save" and field not in BLANKS and name in self._scores)
        name = self._scores[name] if is_score else name
        if self.given.setdefault(name, written) != written:
            raise Refusal(f'"{self.given[name]}" and "{written}" give the same thing. Keep one, or use two lines.')
        match field:
            case "hit points":
                read_hit_points(self.draft, number)
            case "hit dice":
                read_hit_dice(self.draft, number)
            case "armour":
                self._take_armour(number, filled, written)
            case "attack bonus":
                self.draft.bonus = self.game.attack.number(int(number))
            case "level" | "class":
                values |= {"level": abs(int(number))} if number else {}
                if "name" in filled:
                    values["character_class"] = clauses.class_name(filled["name"])
            case "morale" | "experience":
                values["xp" if field == "experience" else field] = abs(int(number))
            case "movement":
                values[field] = FEET_A_ROUND * (abs(int(number)) if number else self._feet(filled["range"]))
            case "alignment":
                values[field] = forms.ALIGNMENTS.get(filled["name"].lower(), filled["name"])
            case "appearing" | "treasure":
                values[field] = SOME_DICE.re.sub(lambda each: as_dice(each[0]), filled["words"])
            case _ if is_score:
                self._take_score(name, number or filled["modifier"], "modifier" in filled)
            case _:
                named = [each for each in self.game.saves.names if each.lower() == name]
                values["saves"] = dict.fromkeys(named or self.game.saves.names, int(number)) | values.get("saves", {})
                values["saves"] |= dict.fromkeys(named, int(number))
        return None

    @property
    def _scores(self) -> dict[str, str]:
        return forms.score_names(self.game)

    def _feet(self, words: str) -> int:
        return max(dict(self.game.stat_lines.ranges)[each.strip()] for each in words.lower().split("/"))

    def _take_score(self, name: str, number: str, is_modifier: bool) -> None:
        score = int(number.replace(" ", ""))
        if is_modifier or number[0] in "+-":
            score = take_modifier(self.draft, name, score, self.game)
        clauses.set_score(self.draft, name, score)

    def _take_armour(self, number: str, filled: Filled, written: str) -> None:
        armour, points = self.game.armour, 0
        if number:
            points = armour.points(int(number))
        elif "dice" in filled:
            tiers = {armour.stopped(each): each for each in reversed(range(41))}
            if (stops := as_dice(filled["dice"])) not in tiers:
                known = ", ".join(sorted(tiers.keys() - {"0"}, key=tiers.__getitem__)[:6])
                self.draft.conflicts.append(f'There is no armour like "{written}". In this game it stops: {known}.')
                stops = min(tiers, key=lambda each: abs(dice.bounds(each)[1] - dice.bounds(stops)[1]))
            points = tiers[stops]
        if not -20 <= points <= 40 or (points < 0 and not armour.unarmoured):
            raise Refusal(f'"{written}" is past the scale. With no armour it is {armour.unarmoured}.')
        if armour.most is not None and points > armour.most:
            self.draft.notes.append(f"{written}, of which {armour.most} counts")
            points = armour.most
        self.draft.values["ac"] = scales.stored_armour(points)
        if worn := filled.get("name") or filled.get("words"):
            self.draft.values["armour_name"] = worn
            if re.search(r"(?i)\bshield$", worn) and not armour.shield_stops:
                clauses.add_tag(self.draft, "shield")

    def _take_attack(self, filled: Filled, join: str) -> None:
        name, count = filled.get("name", ""), int(filled.get("count", "1").rstrip(" xX×"))
        missile = is_missile(name)
        if "range" in filled:
            missile = self._feet(filled["range"]) == self.game.stat_lines.ranges[-1][1]
        attack = read_attack(name, self._damage(filled.get("damage", "")), filled.get("effect", ""), missile)
        attack.range = re.sub(" ?/ ?", "/", filled.get("range", "").lower())
        if re.match(r"\d*d\d|\d+$", attack.effect) and not (attack.damage or powers.is_mentioned(attack.effect)):
            self.draft.unread.append(attack.effect)
        if join == "or" or (not join and self.game.stat_lines.listed_attacks == "one"):
            self.routines.append([])
        bonus = int(filled["bonus"].replace(" ", "")) - attack.plus if "bonus" in filled else None
        self.routines[-1] += [(attack, bonus)] * count
        if not count or max(len(self.routines), len(self.routines[-1])) > limits.ATTACKS_IN_A_ROUND:
            raise Refusal(f"Give from 1 to {limits.ATTACKS_IN_A_ROUND} attacks a round.")

    def _damage(self, written: str) -> str:
        if not written or written.lower().startswith("max"):
            return written.lower().replace(" ", "")
        rolled = as_dice(written)
        several = re.fullmatch(r"(1d\d+(?:\+1d\d+)+)([+-]\d+)?", rolled)
        if not several or self.game.stat_lines.two_dice == "sum":
            return rolled
        each = several[1].split("+")
        highest = f"{len(each)}{each[0][1:]}kh1" if len(set(each)) == 1 else f"max({','.join(each)})"
        return highest + (several[2] or "")

    def _take_class(self, head: str) -> None:
        """From beside the name, unless a field has given one. A level in the fields counts first."""
        values, named = self.draft.values, Draft()
        name = clauses.class_from_name(named, head, "hd" in values)
        if name != head and "character_class" not in values and not named.doubts:
            if values.get("hd", "").isdigit():
                named.values.pop("level", None)
            self.draft.values = named.values | values | read_heading(name)

    def _take_lists(self) -> None:
        for kind, label, value, _ in cut(f"hp 1; {self.lists}")[1][1:] if self.lists else ():
            if kind in LISTS:
                read_list(self.draft, kind, label, value.strip() if kind == "note" else value.strip(" ,;|"))
            else:
                more = draft_by_patterns(f"{label} {value}", self.game, "")
                is_new = not more.unread and self.draft.values.keys().isdisjoint(more.values) and not self.routines
                self.draft.values |= more.values if is_new else {}
                self.draft.unread += [] if is_new else [f"{label} {value}".strip(" ,;")]

    def _settle(self) -> None:
        draft, values = self.draft, self.draft.values
        bonuses = [bonus for routine in self.routines for _, bonus in routine if bonus is not None]
        if draft.bonus is None and bonuses:
            draft.bonus = bonuses[0]
        if draft.bonus is not None:
            values["attack_bonus"] = draft.bonus

        def with_bonus(attack: Attack, bonus: int | None) -> Attack:
            """The creature's own bonus is a total for melee."""
            if draft.bonus is None or (bonus is None and (attack.missile or not (attack.damage or attack.effect))):
                return attack
            return attack.model_copy(update={"bonus": 0 if bonus is None else bonus - draft.bonus})

        routines = [[with_bonus(*each) for each in routine] for routine in self.routines]
        if routines:
            values["attacks"], *values["other_routines"] = routines
        if "shield" in values.get("tags", ()) and self.game.armour.shield_stops:
            values["ac"] = scales.stored_armour(scales.armour_points(values.get("ac")) + 1)
        if "character_class" in values and "level" not in values and values.get("hd", "").isdigit():
            values["level"] = int(values.pop("hd"))
