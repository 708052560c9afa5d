"""Ability checks and skill rolls."""

from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.game import Game
from sawbones.campaign.naming import living, plain, split_who
from sawbones.campaign.play import d20
from sawbones.campaign.play.play import Play
from sawbones.combat.creatures import numbers, skills
from sawbones.combat.creatures.creature import Creature
from sawbones.errors import Refusal
from sawbones.rules.games import in_play, throws
from sawbones.rules.terms import ABILITY_WORDS
from sawbones.text.sentences import listed, signed, with_article

_OTHER_NAMES = {
    **dict.fromkeys(("listen", "listen at doors"), "hear noise"),
    **dict.fromkeys(("pick lock", "pick locks"), "open locks"),
    **dict.fromkeys(("open door", "open doors", "force door", "force doors"), skills.FORCE_DOOR),
    **dict.fromkeys(("sneak", "move quietly"), "move silently"),
    "climb sheer surfaces": "climb walls",
    "disarm traps": "remove traps",
}


def _read_check(game: Game, text: str) -> Fields:
    who, text = split_who(game, text, in_play=True)
    text, edge = words.edge(text)
    text, secret = words.flag(text, "secret(?:ly)?$")
    text, bonus = words.bonus(text)
    if not secret:
        text, secret = words.flag(text, "secret(?:ly)?$")
    text, difficulty = words.difficulty(text)
    if not text:
        raise Misworded
    return {"who": who, "what": text, "bonus": bonus, "secret": secret, "edge": edge, **difficulty}


@command("check WHO SKILL|SCORE [DIFFICULTY] [+N] [secret] [advantage|disadvantage]", _read_check)
def check(
    play: Play,
    who: list[Creature],
    what: str,
    bonus: int = 0,
    secret: bool = False,
    edge: d20.Edge = "",
    difficulty: int | None = None,
) -> None:
    """Roll a skill on the sheet, or the game's check of a score: `check Wren open locks`, `check Nim DEX 15`. A plus
    makes it easier, in per cent or sixths for a skill. Players are not told of listening, searching, hiding or
    sneaking.
    """
    name = _OTHER_NAMES.get(plain(what), plain(what))
    for creature in living(who):
        if score := in_play().scores.find(name) or _other_score(creature, name):
            _check_score(play, creature, score, bonus, secret, edge, difficulty)
        elif edge:
            raise Refusal(f"Only a d20 can have {edge}, and a skill is not rolled on one. Give a plus or a minus.")
        else:
            skill = _skill_named(creature, name)
            if difficulty is not None:
                raise Refusal("A skill has no difficulty. Give it a plus or a minus instead.")
            _check_skill(play, creature, skill, bonus, secret)


def _other_score(creature: Creature, name: str) -> str:
    return next((each for each in creature.stats if each.lower() == ABILITY_WORDS.get(name, name).lower()), "")


def _skill_named(creature: Creature, name: str) -> str:
    """By its whole name, or by words of it."""
    known = skills.of(creature)
    fitting = [name] if name in known else [each for each in known if f" {name}" in f" {each}"]
    if name == "find traps" and not fitting:
        return "find room traps"
    if len(fitting) > 1:
        raise Refusal(f"Say which: {listed(fitting)}.")
    if not fitting:
        choices = ", ".join(known)
        scores = f"one of: {', '.join(in_play().scores.names)}"
        example = in_play().scores.find("DEX") or in_play().scores.names[0]
        hint = f"a score such as {example}, or: {choices}" if known else scores
        raise Refusal(f'{creature.name} has no skill "{name[:40]}". Roll {hint}.')
    return fitting[0]


def _check_skill(play: Play, creature: Creature, skill: str, bonus: int, secret: bool) -> None:
    chance = skills.of(creature)[skill]
    needed = skills.highest_success(chance, bonus)
    secret = secret or skills.is_secret(skill)
    rolled = _roll(play, creature, f"1d{chance.sides}", skill, secret)
    result = "succeeds" if rolled <= needed else "fails"
    if skills.is_caught(skill, rolled, needed):
        result = "fails, and is noticed"
    odds = f"{chance} {signed(bonus, '+')}" if bonus else str(chance)
    told = f" tries to {skill} ({odds}): d{chance.sides} = {rolled}, {result}."
    play.say([creature, told + " Players are not told." * secret], play.is_ally(creature) and not secret)


def _check_score(
    play: Play, creature: Creature, name: str, bonus: int, secret: bool, edge: d20.Edge, difficulty: int | None
) -> None:
    test, scores = throws.check(name), in_play().scores
    if difficulty is not None:
        throws.check_difficulty(test, difficulty)
    passing, score = test.passing, d20.own_number(play, creature, test)
    score = score if scores.named(name) else scores.from_roll(score)

    def die(label: str) -> int:
        return _roll(play, creature, d20.notation(test), test.title + label, secret)

    kept, pair, seen_die = d20.roll(play, creature, test, [], edge, die)
    total = bonus + test.total(numbers.modifiers_of(creature, test))
    result = "succeeds" if passing.passes(kept, score, total, difficulty) else "fails"
    called, target = in_play().checks.called, passing.target(score, difficulty)
    verb = f"checks {name}" if called == "check" else f"rolls {with_article(test.title)},"

    def told(plus: int, dice: str) -> list[Creature | str]:
        more = f" {signed(plus, '+')}" if plus else ""
        if passing.is_high:
            against = f"{signed(passing.added(score), '+')}{more} against {signed(target)}"
        else:
            against = f"{signed(target)}{more}" + " or under" * (called != "check")
        return [creature, f" {verb} {against}: {passing.dice} = {dice}, {result}."]

    gist = f": {test.title} {result}."
    if secret or not play.is_ally(creature):
        play.say([*told(total, f"{kept}{pair or ''}"), " Players are not told." * secret], gist=(gist, gist))
    else:  # a secret condition's part is left out
        seen = bonus + test.total(numbers.modifiers_of(numbers.as_seen(creature), test))
        play.say(told(total, f"{kept}{pair or ''}"), told(seen, str(seen_die)), gist=(gist, gist))


def _roll(play: Play, creature: Creature, dice: str, label: str, secret: bool) -> int:
    for_player = play.is_ally(creature) and not (secret or creature.hidden)
    return play.roll(dice, label, play.has_real_dice(creature), for_player, creature)
