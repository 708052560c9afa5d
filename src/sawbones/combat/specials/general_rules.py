"""Writes a general power in the rule language, for the game in play."""

from dataclasses import replace
from zlib import crc32

from sawbones.combat.specials import vocabulary
from sawbones.combat.specials.general import THE_FIGHT, GeneralPower
from sawbones.errors import Refusal
from sawbones.rules import Rule, games
from sawbones.rules.games import throws
from sawbones.rules.programs import program_of
from sawbones.rules.terms import DANGERS
from sawbones.text.sentences import capital, slug

USUAL_DIFFICULTY = 12  # in a game that has none, each point above this is -1 to the roll
USUAL_CHANCE = "2-in-6"  # that tactics choose an action with no limit
_FATAL_AT_0 = ("STR", "CON")
_FAILED = "failed_save"  # the counter by which a death rule tells of critical damage


def as_rule(power: GeneralPower) -> Rule:
    """Refuses one that cannot be played."""
    if power.mistake:
        raise Refusal(power.mistake)
    about, power = capital(power.description) + ".", _as_cast_here(power)
    steps, declared = _Writer(power).written()
    rule = _rule(power, about, steps, declared)
    program_of(rule)
    return rule


def reminder(title: str, words: str) -> Rule:
    """For what follows a critical, and is not played: the log says when."""
    power = GeneralPower(title=title, when="critical")
    steps = [*_gate(power), f'say "yours to play: {_quotable(words)}"']
    return _rule(power, "Not played. The log says when it would act.", steps, [])


def _rule(power: GeneralPower, about: str, steps: list[str], declared: list[str]) -> Rule:
    title = _title(power)
    lines = [f'power "{title}"', f'about "{_quotable(about)}"', *declared]
    lines += [f"counter {_FAILED} for ever, unlogged"] if _follows_a_failed_save(power) else []
    lines.append(f"action {_heading(power)}:")
    if guards := _guards(power):
        lines.append(f"    only if {' and '.join(guards)}")
    if power.takes_a_go and power.damage and not power.repeats:
        lines += ["    once:", f"        let harm = {power.damage}"]
    lines += ["    each:", *(f"        {step}" for step in steps)]
    text = "\n".join(lines) + "\n"
    return Rule(f"{slug(title, 30)}-{crc32(text.encode()):08x}", text)


def _quotable(words: str) -> str:
    return words.translate(str.maketrans('"{}', "'()"))


def _title(power: GeneralPower) -> str:
    named = power.title or "Healing" * bool(power.healing) or power.type or power.condition
    named = named or (f"{power.score} drain" if power.loss else "Special attack")
    return capital(_quotable(named))


def _heading(power: GeneralPower) -> str:
    if not power.takes_a_go:
        return "on whoever hits it" if power.when == "struck" else "on a hit"
    habits = ["on one foe" if power.targets == 1 else f"on up to {power.targets} foes"]
    habits = ["on one friend"] if power.healing else habits
    if power.cast:
        habits += [f"cast with {power.cast} difficulty {power.cast_difficulty}", "1 use a day"]
        habits += ["focus"] * power.focus
    elif power.uses:
        habits.append(f"{power.uses} uses a {power.per}")
    if power.when == "round":
        habits.append("free")
    elif power.chance or not (power.uses or power.cast or power.healing):
        habits.append(f"chance {power.chance or USUAL_CHANCE}")
    return ", ".join(habits)


def _follows_a_failed_save(power: GeneralPower) -> bool:
    """Where no attack is rolled, that is what a critical is."""
    return power.when == "critical" and not games.in_play().attack.hits_on


def _guards(power: GeneralPower) -> list[str]:
    guards = [f"{_FAILED} > 0"] if _follows_a_failed_save(power) else []
    guards += [f"not {_own(power)}_past"] if power.once else []
    guards += [f'has "{power.only}"'] if power.only else []
    guards += [f"HD <= {power.most_hit_dice}"] if power.most_hit_dice else []
    guards += [f'not has "{tag}"' for tag in power.spares]
    resisted = [power.type or "poison" * (power.save == "poison")]
    if not (power.damage or power.loss or power.levels):
        resisted.append(_resisted(power))
        if power.takes_a_go and power.lingers:  # or tactics would waste it
            guards.append(f"not {vocabulary.conditions()[power.condition].name if power.condition else _own(power)}")
    if power.levels or (power.loss and not power.save and power.when == "hit"):
        resisted.append("energy drain")
    return guards + [f'not immune to "{each}"' for each in dict.fromkeys(resisted) if each]


def _resisted(power: GeneralPower) -> str:
    """The immunity that keeps off its condition."""
    if power.condition:
        return vocabulary.conditions()[power.condition].resisted_as
    return "fear" if power.fate == "flees" else ""


def _gate(power: GeneralPower) -> list[str]:
    steps = []
    if _follows_a_failed_save(power):
        steps.append(f"{_FAILED} = 0")
    elif power.natural or power.when == "critical":
        if not games.in_play().attack.hits_on:
            raise Refusal(f"{games.in_play().title} has no roll to hit.")
        steps.append(f"if attack roll < {power.natural or 20}: stop")
    if power.chance and not power.takes_a_go:
        steps.append(f"if not {power.chance}: stop")
    return steps


def _own(power: GeneralPower) -> str:
    """The name of a condition that it declares."""
    return f"under_{crc32(power.words.encode()):08x}"


def in_this_game(power: GeneralPower) -> GeneralPower:
    """With the rolls that the game in play makes for it, and its names for scores."""
    power = _as_cast_here(power)
    if power.save:
        save, difficulty, bonus = _met(power.save, power.difficulty, power.bonus, power.type)
        power = replace(power, save=save, difficulty=difficulty, bonus=bonus)
    if power.score:
        power = replace(power, score=_own_score(power.score) or power.score)
    if power.escape:
        save, difficulty, _ = _met(power.escape, power.escape_difficulty, 0, power.type)
        power = replace(power, escape=save, escape_difficulty=difficulty)
    return power


def _own_score(score: str) -> str:
    """The game's name for it, or nothing."""
    scores = games.in_play().scores
    return scores.find(score) or scores.find(vocabulary.ability_of(score))


def _as_cast_here(power: GeneralPower) -> GeneralPower:
    """Where spells are not rolled for, it is cast once a day, as they are."""
    if not power.cast:
        return power
    if score := games.in_play().casting.checks and _own_score(power.cast):
        return replace(power, cast=score)
    return replace(power, cast="", cast_difficulty=None, focus=False, uses=1, per="day")


def _met(save: str, difficulty: int | None, bonus: int, type_: str) -> tuple[str, int | None, int]:
    """A game with saving throws meets another game's check with one of those."""
    game = games.in_play()
    score = "" if save in DANGERS else vocabulary.ability_of(save)
    if score and game.saves.names:
        save, score = "poison" if type_ == "poison" else vocabulary.danger_for(score), ""
    if difficulty is not None and (throws.check(score) if score else throws.save(save)).passing.difficulty is None:
        bonus += USUAL_DIFFICULTY - difficulty
        difficulty = None
    return (game.scores.find(score) or score) if score else save, difficulty, bonus


def _test(save: str, difficulty: int | None, bonus: int, type_: str) -> str:
    save, difficulty, bonus = _met(save, difficulty, bonus, type_)
    test = f"save against {save}" if save in DANGERS else f"check against {save}"
    test += "" if difficulty is None else f" difficulty {difficulty}"
    return f"{test} at {bonus:+d}" if bonus else test


class _Writer:
    def __init__(self, power: GeneralPower) -> None:
        self.power, self.declared = power, list[str]()
        self.as_type = f' as "{power.type}"' if power.type else ""

    def written(self) -> tuple[list[str], list[str]]:
        """The steps for each victim, and the declarations that they need."""
        power, steps = self.power, _gate(self.power)
        harm = "harm" if power.takes_a_go else power.damage
        if power.healing:
            return [f"heal {power.healing}"], []
        if power.full:
            steps.append(f"take {harm}{self.as_type}")
        if power.save:
            steps.append(f"if {_test(power.save, power.difficulty, power.bonus, power.type)}:")
            steps += [f"    take half of ({harm}){self.as_type}"] if power.half else []
            if power.once:
                proof = f"{_own(power)}_past"
                ending = {"when the fight ends": [f"lose {proof}"]}
                self._declare(proof, f"Proof against {_title(power).lower()}", [], ending)
                steps.append(f'    gain {proof}, ""')
            steps.append("    stop")
        if power.damage and not (power.repeats or power.full):
            steps.append(f"take {harm}{self.as_type}")
        steps += self._lost_score() + self._lost_levels()
        if not power.onset:
            steps += self._lingering() + self._fate()
        elif power.fate:
            steps += self._lingering() + self._later(self._fate())
        else:
            steps += self._later(self._lingering())
        return steps, self.declared

    def _lost_score(self) -> list[str]:
        power = self.power
        if not power.loss:
            return []
        game, ability = games.in_play(), vocabulary.ability_of(power.score)
        score = _own_score(power.score) or ability
        steps = [f"let lost = {power.loss}"]
        if _follows_a_failed_save(power):  # the death rule gives it back
            self.declared.append(f"counter {score}_lost for ever, unlogged")
            steps.append(f"{score}_lost += min({score}, lost)")
        if game.scores.are_modifiers:
            return [*steps, f"{score} -= lost"]
        at_0 = f'die "no {score} left"' if ability in _FATAL_AT_0 else f"gain {vocabulary.at_no(ability)}"
        return [*steps, f"{score} -= min({score}, lost)", f"if {score} <= 0: {at_0}"]

    def _lost_levels(self) -> list[str]:
        if not self.power.levels:
            return []
        return [
            f"repeat {self.power.levels} times:",
            '    if level <= 1: die "energy drain"',
            "    let share = max hp / level",
            "    max hp = max(1, max hp - share)",
            "    hp = max(min(hp, 1), hp - share)",
            "    level -= 1",
        ]

    def _lingering(self) -> list[str]:
        power, own = self.power, _own(self.power)
        common = vocabulary.conditions()[power.condition].name if power.condition else ""
        is_timed = power.length not in ("", THE_FIGHT)
        steps = [f"let time = {power.length}"] if is_timed else []
        lasting = " for time" if is_timed else ""
        if common:
            is_apart = _resisted(power) and (power.damage or power.loss or power.levels)
            steps.append(f'if not immune to "{_resisted(power)}": ' * bool(is_apart) + f"gain {common}{lasting}")
        if power.hindered or power.repeats or power.escape or power.focus or power.length == THE_FIGHT:
            self._declare_own(common, is_timed)
            # A second dose would double a penalty.
            steps += [f"lose {own}"] * bool(power.hindered and is_timed)
            steps.append(f"gain {own}{lasting}" + ', ""' * bool(common and not (power.hindered or power.repeats)))
        return steps

    def _declare_own(self, common: str, is_timed: bool) -> None:
        power, own = self.power, _own(self.power)
        ending = [f"lose {each}" for each in (common, own) if each]
        triggers = {}
        if power.repeats:
            triggers["every round"] = [f"take {power.damage}{self.as_type}"]
        if power.escape:
            test = _test(power.escape, power.escape_difficulty, 0, power.type)
            is_over = [f"if not {common}:", f"    lose {own}", "    stop"] if common else []
            triggers["when own go"] = [*is_over, f"if {test}:", *(f"    {step}" for step in ending)]
        if power.focus or power.is_a_hold:
            triggers["when its giver falls"] = ending
        if not is_timed:
            triggers["when the fight ends"] = ending
        effects = [
            f"{each} -{power.penalty}" if power.penalty else f"disadvantage on {each}" for each in power.hindered
        ]
        self._declare(own, _title(power), effects, triggers)

    def _fate(self) -> list[str]:
        cause = self.power.type or _title(self.power).lower()
        steps = {"flees": ["flee"], "falls": ["if hp > 0: hp = 0"], "dies": [f'die "{cause}"']}
        return steps.get(self.power.fate, [])

    def _later(self, steps: list[str]) -> list[str]:
        name, (cure, is_magic) = f"{_own(self.power)}_soon", vocabulary.cure_for(self.power.type)
        self.declared.append(f'treatment "{cure}"' + ", magic" * is_magic)
        triggers = {"when time runs out": steps, f'when given "{cure}"': [f"lose {name}"]}
        label = f"{_title(self.power)}, taking hold"
        self._declare(name, label, ["deadly"] * (self.power.fate == "falls"), triggers)
        return [f"if not {name}: gain {name} for {self.power.onset}"]

    def _declare(self, name: str, label: str, effects: list[str], triggers: dict[str, list[str]]) -> None:
        self.declared.append(", ".join([f'condition {name} "{label}"', *effects]) + ":" * bool(triggers))
        for trigger, steps in triggers.items():
            self.declared += [f"    {trigger}:", *(f"        {step}" for step in steps)]
