"""Player characters: scores in order, and everything that follows."""

from collections.abc import Iterator
from functools import partial

from pydantic import BaseModel, Field, computed_field

from sawbones.combat.creatures import ability_scores
from sawbones.combat.stats import classes, scales
from sawbones.combat.stats.classes import CharacterClass
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.kit import learning, talents
from sawbones.kit.equipment import equipped, fighting_numbers, held_by_scores, inventory, price_list
from sawbones.kit.kit import Kit
from sawbones.kit.outfitting import outfit
from sawbones.kit.words import sentence, so_many
from sawbones.rules import games, library
from sawbones.rules.games.classes import formula_values
from sawbones.rules.games.parts.bonuses import HIT_POINTS
from sawbones.rules.games.parts.casting import KNOWN
from sawbones.rules.machine.modifiers import ARMOUR, ATTACKS, DAMAGE, IN_MELEE

_TRIES = 20_000  # at scores that a class allows


class Character(BaseModel):
    """In `block`, what scores add to melee attacks, damage and armour is counted already."""

    block: StatBlock
    xp: int = 0
    gold: int = 0
    items: dict[str, int] = Field(default_factory=dict)
    spells: list[str] = Field(default_factory=list)
    spell_notes: dict[str, str] = Field(default_factory=dict)
    skills: dict[str, str] = Field(default_factory=dict)
    past_life: str = ""
    look: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def name(self) -> str:
        return self.block.name

    @computed_field(alias="class")  # type: ignore[prop-decorator]
    @property
    def character_class(self) -> str:
        return self.block.character_class

    @computed_field  # type: ignore[prop-decorator]
    @property
    def level(self) -> int:
        return self.block.level or 1

    @computed_field  # type: ignore[prop-decorator]
    @property
    def hp(self) -> int:
        return self.block.hp[0]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def stats(self) -> dict[str, int]:
        return self.block.stats

    @property
    def portrait(self) -> str:
        return " ".join(sentence(part) for part in (self.past_life, self.look) if part)

    @property
    def standing(self) -> str:
        """Such as "level 1 dwarf priest, lawful". In some games there is nothing to say."""
        calling = self.character_class and f"level {self.level} {self.block.calling}"
        return ", ".join(filter(None, (calling, self.block.alignment.lower())))

    @property
    def scores(self) -> list[tuple[str, str, str]]:
        """Each with its value, and its modifier if that is something else."""
        scores, found = games.in_play().scores, []
        for name, score in self.stats.items():
            modifier = scores.modifier_of(score) if name in scores.names else 0
            if scores.are_modifiers:
                found.append((name, f"{score:+d}" if modifier else str(score), ""))
            else:
                found.append((name, str(score), f"{modifier:+d}" if modifier else ""))
        return found

    @property
    def numbers(self) -> list[str]:
        return fighting_numbers(self.block, is_a_card=True)

    @property
    def belongings(self) -> str:
        return ", ".join(filter(None, (inventory(self.items), games.money().sum(self.gold))))

    def __str__(self) -> str:
        block, kind, game = self.block, classes.of(self.block), games.in_play()
        scores = (f"{name} {score}" + (modifier and f" ({modifier})") for name, score, modifier in self.scores)
        spells = (f"{name} ({self.spell_notes[name]})" if name in self.spell_notes else name for name in self.spells)
        slots = kind.spell_slots(self.level) if kind and game.casting.spells != KNOWN else []
        saves = ", ".join(f"{name} {roll}" for name, roll in block.saves.items()).removeprefix("save ")
        lines = {
            "Look": self.look,
            "Save" if len(block.saves) == 1 else "Saves": saves,
            "Spells a day": "/".join(map(str, slots)),
            "Spells": "; ".join(spells),
            "Skills": "; ".join(f"{name} {chance}".strip() for name, chance in self.skills.items()),
            "Talents": "; ".join(block.abilities),
            "Gear": self.belongings,
            "XP": self._experience(kind) if kind and game.experience.is_kept else "",
        }
        return "\n  ".join(
            [
                ", ".join(filter(None, (self.name, self.standing))),
                self.past_life,
                "  ".join(scores),
                ", ".join(fighting_numbers(block)),
                *(f"{label}: {text}" for label, text in lines.items() if text),
            ]
        )

    def _experience(self, kind: CharacterClass) -> str:
        bonus, next_level = kind.xp_bonus(self.stats), kind.xp_for(self.level + 1)
        return f"{self.xp:,}" + (f" of {next_level:,}" if next_level else "") + (f" ({bonus:+d}%)" if bonus else "")


def person_name(kit: Kit, people: str = "human") -> str:
    return kit.tables.deal(f"{people} name" if f"{people} name" in kit.tables else "human name")


def roll_scores(kit: Kit) -> dict[str, int]:
    scores = kit.game.scores
    return {name: scores.from_roll(kit.roll(scores.rolled)) for name in scores.names}


def character(kit: Kit, character_class: str = "", level: int = 1) -> Character:
    """With no class given, the scores suggest one. With one, they are rolled again until they allow it."""
    rules = kit.game.kit
    kind, stats = _class_and_scores(kit, character_class, level)
    items, gold = outfit(kit, kind, level)
    people = "" if kind is None else kind.race.name if kind.race else kind.name
    block = StatBlock(
        name=person_name(kit, people),
        character_class=kind.name if kind else "",
        race=people if kind and kind.race else "",
        stats=stats | {name: kit.roll(dice) for name, dice in rules.counted.items()},
        alignment=kit.rng.choice(rules.alignments) if rules.alignments else "",
    )
    past_life = _past_life(kit, kind, people)
    made = Character(block=block, gold=gold, items=items, past_life=past_life, look=kit.tables.deal("look"))
    if kind:
        _bring_to_level(kit, made, kind, level)
    else:
        block.hp = [_first_hit_points(kit, block, kit.roll(rules.hit_points))]
    made.block = equipped(kit, block, made.items)
    return made


def _class_and_scores(kit: Kit, asked: str, level: int) -> tuple[CharacterClass | None, dict[str, int]]:
    game = kit.game
    names = [asked] if asked else game.characters.rolled_classes or classes.names()
    if not (wanted := list(map(classes.named, names))):
        if level != 1:
            raise Refusal(f"Leave out the level: {game.title} has no classes to give it.")
        if not game.kit.hit_points:
            raise Refusal(f'{game.title} has no classes, so under "kit:" it needs a line like: hit points: d6')
        return None, roll_scores(kit)
    highest = max(kind.level_limit for kind in wanted)
    if not 1 <= level <= highest:
        whose = f" for the {wanted[0].label} class" if asked else ""
        raise Refusal(f"Give a level from 1 to {highest}{whose}.")
    for _ in range(_TRIES):
        stats = roll_scores(kit)
        if open_to := [kind for kind in _with_a_race(kit, wanted) if kind.allows(stats) and level <= kind.level_limit]:
            return max(open_to, key=lambda kind: _aptitude(kit, kind, stats) + kit.rng.random() * 3), stats
    raise Refusal(f"Scores of {game.scores.rolled} hardly ever allow a level {level} {wanted[0].label}.")


def _with_a_race(kit: Kit, wanted: list[CharacterClass]) -> list[CharacterClass]:
    """Those that one race can take, if the game rolls a race."""
    races = kit.game.characters.rolled_races
    race = classes.find_race(kit.rng.choice(races)) if races and not wanted[0].race else None
    return [each.with_race(race) for each in wanted if not race or race.may_be(each.name)]


def _aptitude(kit: Kit, kind: CharacterClass, stats: dict[str, int]) -> float:
    """The usual class gets a nudge, to fill the front rank. So do the rarer ones, which need two good scores."""
    nudge = len(kind.prime) > 1 or kind.name == kit.game.characters.usual_class
    prime = [stats[name] for name in kind.prime] or [kit.game.scores.average]
    return sum(prime) / len(prime) + nudge


def _past_life(kit: Kit, kind: CharacterClass | None, people: str) -> str:
    """A people with names of its own has pasts of its own. A class sometimes has."""
    whose = people if people != "human" and f"{people} name" in kit.tables else ""
    if kind and not whose and kit.chance(2):
        whose = kind.name
    table = whose and f"past life of {so_many(1, whose)}"
    return kit.tables.deal(table if table in kit.tables else "past life")


def set_score(kit: Kit, made: Character, name: str, score: int) -> None:
    """Its attack, damage, armour and hit points move by the change in what the score adds."""
    block, kind = made.block, classes.of(made.block)

    def held() -> list[int]:
        each_die = held_by_scores(block, HIT_POINTS) * (kind.hit_dice(made.level)[0] if kind else 1)
        in_melee = [held_by_scores(block, number, IN_MELEE) for number in (ATTACKS, DAMAGE)]
        return [*in_melee, held_by_scores(block, ARMOUR), each_die + _added_at_the_start(kit, block)]

    before = held()
    block.stats[name] = score
    attack, damage, armour, hit_points = (now - then for now, then in zip(held(), before, strict=True))
    if block.attack_bonus is not None:
        block.attack_bonus += attack
    block.attacks = [ability_scores.with_damage(each, 0 if each.missile else damage) for each in block.attacks]
    if not any(each.alone and each.name in made.items for each in price_list(kit).values()):
        block.ac = scales.stored_armour(scales.armour_points(block.ac) + armour)
    if hit_points:
        block.hp[0] = max(made.level, block.hp[0] + hit_points)


def _added_at_the_start(kit: Kit, block: StatBlock) -> int:
    formula = kit.game.kit.starting_hit_points_add
    return formula(formula_values(kit.game, block.stats, 1)) if formula else 0


def _first_hit_points(kit: Kit, block: StatBlock, roll: int) -> int:
    return max(1, roll + held_by_scores(block, HIT_POINTS) + _added_at_the_start(kit, block))


def _roll_hit_die(kit: Kit, kind: CharacterClass, level: int) -> int:
    least = min(kit.game.kit.first_hit_die_at_least, kind.hit_die) if level == 1 else 1
    return kit.roll(kind.hit_die_roll if least == 1 else f"1d{kind.hit_die - least + 1}+{least - 1}")


def _hit_dice(kit: Kit, block: StatBlock, kind: CharacterClass, level: int) -> Iterator[int]:
    """The hit points of each die that is rolled at this level."""
    if level == 1:
        yield _first_hit_points(kit, block, _roll_hit_die(kit, kind, level))
    while True:
        yield max(1, _roll_hit_die(kit, kind, level) + held_by_scores(block, HIT_POINTS))


def _bring_to_level(kit: Kit, made: Character, kind: CharacterClass, level: int) -> None:
    block = made.block
    hp = sum(each.gear.more_hit_points for each in (kind, kind.race) if each)
    for reached in range(1, level + 1):
        block.level = reached
        hp += kind.hit_points_gained(reached, hp, partial(next, _hit_dice(kit, block, kind, reached)))
        if reached > 1:
            scores = {name: block.stats[name] for name in kit.game.scores.names}
            for name, change in kit.game.kit.score_changes(scores, lambda dice, _: kit.roll(dice)).items():
                block.stats[name] += change
        made.spells += learning.new_spells(kit, kind, reached, made.spells)
        for talent in talents.rolled_at(kit, kind, reached):
            _take_talent(kit, made, kind, talent)
    block.hp, block.hit_die, block.saves = [hp], kind.hit_die, kind.saves(level)
    block.attack_bonus = kind.attack_bonus(level) + held_by_scores(block, ATTACKS, IN_MELEE)
    made.xp, made.spell_notes, made.skills = kind.xp_on_reaching(level), _notes(made.spells), _skills(kind, level)


def _take_talent(kit: Kit, made: Character, kind: CharacterClass, talent: talents.Talent) -> None:
    if talent.score:
        made.block.stats[talent.score[0]] += talent.score[1]
    elif talent.item:
        made.items[talent.item] = made.items.get(talent.item, 0) + 1
    elif talent.is_a_spell:
        made.spells += learning.one_more(kit, kind, made.level, made.spells)
    else:
        made.block.abilities = talents.with_ability(made.block.abilities, talent.words)


def _notes(spells: list[str]) -> dict[str, str]:
    """What each does, for a table with no rule book."""
    files = {name: library.find(name, "spell") for name in spells}
    return {name: file.heading.about[0].rstrip(".") for name, file in files.items() if file and file.heading.about}


def _skills(kind: CharacterClass, level: int) -> dict[str, str]:
    tables = {
        title.lower(): ", ".join(f"{column}: {cell}" for column, cell in row.items())
        for title, row in kind.tables_at(level).items()
    }
    chances = {name: chance.text for name, chance in kind.skills(level).items()}
    powers = {each.name: "" for each in kind.gains_by(level) if each.name.lower() not in tables}
    return tables | chances | kind.columns_at(level) | kind.knacks | powers
