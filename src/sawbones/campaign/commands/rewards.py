"""Loot and experience."""

import re

from sawbones import limits
from sawbones.campaign.adventure import experience, growing, loot, trading
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.facts.kinds import EveningEnded
from sawbones.campaign.game import Game
from sawbones.campaign.kit_state import kit_of
from sawbones.campaign.naming import find_one, living, plain
from sawbones.campaign.play import packs, wounds
from sawbones.campaign.play.play import Play, Several, Wording
from sawbones.combat.creatures import ability_scores
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.stats import classes, progression
from sawbones.errors import Refusal
from sawbones.kit.learning import new_spells
from sawbones.kit.treasure import read_treasure
from sawbones.rules import games
from sawbones.text.sentences import capital, listed

_NOTHING_OWED = {"foes": "no foes have been beaten", "treasure": "no treasure won"}


def _read_owner(game: Game, text: str) -> tuple[Creature | None, str]:
    """Whoever is named before a colon, if there is one, and the words after it."""
    who, colon, what = text.partition(":")
    return (loot.read_holder(game, who.strip()), what.strip()) if colon else (None, text)


def _read_loot(game: Game, text: str) -> Fields:
    who, to = words.part(text, "to")
    return {"who": loot.read_bodies(game, who) if who else None, "owner": loot.read_holder(game, to)}


@command("loot [WHO] [to WHO]", _read_loot)
def loot_the_fallen(play: Play, who: list[Creature] | None = None, owner: Creature | None = None) -> None:
    """Take what the fallen and the prisoners carry, for the party or for one of it: `loot goblins to Wren`. Each is
    searched once.
    """
    loot.search(play, who, owner or play.table)


def _read_find(game: Game, text: str) -> Fields:
    owner, what = _read_owner(game, text)
    return {"owner": owner, "what": what}


@command("trophy [WHO:] WHAT", _read_find)
def trophy(play: Play, owner: Creature | None = None, what: str = "") -> None:
    """Keep something to remember a fight by: `trophy Rolf: the ogre's tooth`."""
    if not 0 < len(plain(what)) <= limits.NAME_TEXT:
        raise Refusal(f"Name the trophy in up to {limits.NAME_TEXT} characters, as in: trophy Rolf: the ogre's tooth")
    packs.put(play, owner or play.table, plain(what), 1)
    loot.report(play, owner or play.table, f" takes a trophy: {what.rstrip('.')}.", story=True)


def _read_treasure(game: Game, text: str) -> Fields:
    """In "Hal 300 gp", Hal is no jewel."""
    for each in game.creatures:
        if game.is_ally(each) and re.match(rf"(?i){re.escape(each.name)} \d", text):
            raise Refusal(f'Put a colon after the name, as in "treasure {each.name}: 300 gp".')
    return _read_find(game, text)


@command("treasure [WHO:] WHAT", _read_treasure)
def treasure(play: Play, owner: Creature | None = None, what: str = "") -> None:
    """Add what was found: `treasure 300 gp, ruby (500 gp), sword +1`. Coins and prices count for experience."""
    found = read_treasure(what, play.roll_unasked)
    if not found:
        raise Refusal("Say what was found, as in: treasure 300 gp, ruby (500 gp), sword +1")
    with packs.telling(play, owner or play.table):
        loot.gain(play, found, owner or play.table, "finds")


def _read_hand(game: Game, text: str) -> Fields:
    who, _, what = text.partition(":")
    giving, taking = words.part(who, "to")
    if not taking or not what.strip():
        raise Misworded
    giver = loot.read_holder(game, giving)
    taker = loot.read_holder(game, taking)
    number, item = trading.read_owned(giver or game.table, what.strip())
    return {"giver": giver, "taker": taker, "number": number, "item": item}


@command("hand [WHO] to WHO: [NUMBER] ITEM", _read_hand)
def hand(
    play: Play, giver: Creature | None = None, taker: Creature | None = None, number: int | None = None, item: str = ""
) -> None:
    """Pass an item or gold: `hand Rolf to Wren: 20 gp`. `party`, or no name, is the common store. Armour is put on, if
    their class may wear it.
    """
    trading.hand(play, giver or play.table, taker or play.table, number, item)


def _read_buy(game: Game, text: str) -> Fields:
    owner, what = _read_owner(game, text)
    if not what:
        raise Misworded
    number, item = trading.read_ware(game, what)
    return {"owner": owner, "number": number, "item": item}


@command("buy [WHO:] [NUMBER] ITEM", _read_buy)
def buy(play: Play, owner: Creature | None = None, number: int = 1, item: str = "") -> None:
    """Buy from the price list, with their own gold and then the party's: `buy Rolf: chain mail`. Better armour and
    weapons are put to use.
    """
    trading.buy(play, owner or play.table, number, item)


def _read_sell(game: Game, text: str) -> Fields:
    owner, what = _read_owner(game, text)
    number, item = trading.read_owned(owner or game.table, what) if what else (None, "")
    return {"owner": owner, "number": number, "item": item}


@command("sell [WHO:] [NUMBER] [ITEM]", _read_sell)
def sell(play: Play, owner: Creature | None = None, number: int | None = None, item: str = "") -> None:
    """Turn valuables into gold: `sell Rolf: opal`, or `sell` for all in the common store. They earned their experience
    when they were found.
    """
    trading.sell(play, owner or play.table, number, item)


@command("share")
def share(play: Play) -> None:
    """Share out the party's gold, with half shares for hirelings and none for the absent. The odd coins stay."""
    trading.share(play)


@command("xp [EXTRA]")
def award_experience(play: Play, extra: int = 0) -> None:
    """Give the experience for beaten foes and treasure to those who played for it, with half shares for hirelings.
    `xp 100` adds an award of your own.
    """
    experience.check_is_kept()
    if play.table.fight:
        raise Refusal('Experience waits until the fight is over. "end" ends it.')
    if not 0 <= extra <= limits.POINTS:
        raise Refusal(f'Extra experience runs from 0 to {limits.POINTS:,}. To take some away, use "set".')
    owed = experience.reckon(play, extra)
    if not owed.sources:
        earned_by = games.in_play().experience.earned_by
        nothing = [words for source, words in _NOTHING_OWED.items() if source in earned_by]
        if not nothing:
            raise Refusal("Say how much they have earned, as in: xp 3")
        raise Refusal(f"{capital(' and '.join(nothing))} since the last award. For one of your own: xp 100")
    if not owed.division:
        raise Refusal("Nobody is here to earn it. It will keep until someone is.")
    for working, xp in owed.sources:
        play.say(f"{working}: {xp:,} XP.")
    play.say(f"{owed.division}.", f"The party earns {owed.total:,} XP.", "story")
    for creature, xp, working in owed.awards:
        creature.xp += xp
        ready = " Ready for the next level." * experience.may_rise(creature)
        told = f"{f': {working}' * (working != f'{xp:,}')}: {xp:,} XP, making {creature.xp:,}.{ready}"
        one, many = f" gains {xp:,} XP.", f" gain {xp:,} XP."
        play.say([creature, told], [Several([creature], one, many)] if xp else False, gist=(one + ready, many + ready))
    play.table.defeated, play.table.gold_won, play.table.xp_found = [], 0, 0


@command("uncount WHO")
def uncount(play: Play, who: Anyone) -> None:
    """Take a beaten foe off the experience that is owed, as when added by mistake. A friend loses their share."""
    experience.uncount(play, who)


def _read_level(game: Game, text: str) -> Fields:
    text, anyway = words.flag(text, "anyway")
    who, new_class = words.part(text.removeprefix("up "), "as")
    return {"who": find_one(game, who), "new_class": new_class, "anyway": anyway}


@command("level WHO [as CLASS] [anyway]", _read_level)
def level(play: Play, who: Creature, new_class: str = "", anyway: bool = False) -> None:
    """Go up a level, with its hit points, attack, saves and spells. One with no class takes one, at the level that they
    have: `level Odo as fighter`. `anyway` overrules the experience needed.
    """
    (creature,) = living([who])
    had_class = classes.of(creature.block)
    if not (had_class or new_class) and games.in_play().kit.grows_without_class:
        growing.grow_without_class(play, creature)
        wounds.override(play, creature)
        return
    if had_class and new_class:
        raise Refusal(f"{creature.name} has a class already.")
    if not had_class and not new_class:
        raise _no_class(creature)
    kind = had_class or classes.named(new_class)
    kind = kind if kind.race else kind.with_race(classes.find_race(creature.block.race))
    # A caster whose spells were never entered keeps their own list, on paper.
    on_paper = bool(had_class and creature.level and not creature.spells and kind.spell_slots(creature.level))
    if had_class:
        _go_up(play, creature, kind, anyway)
    else:
        _take_class(play, creature, kind)
    kept = 0 if had_class and kind.game.experience.starts_again else creature.xp
    creature.xp = max(kept, kind.xp_on_reaching(creature.level))
    risen, hp = f" is now a level {creature.level} {kind.label}", f", with {creature.max_hp} hit points"
    learnt = [] if on_paper else _learn_spells(play, creature, kind)
    learns = f", and learns {', '.join(learnt)}." if learnt else "."
    heard: Wording | bool = play.shows_hp(creature) or ([creature, risen + learns] if play.is_ally(creature) else False)
    play.say([creature, risen + hp + learns], heard, "story")
    if had_class and (news := growing.roll_scores(play, creature)):
        play.say([creature, f": {listed(news)}."], play.is_ally(creature), "story")
    growing.roll_talents(play, creature, kind)
    wounds.override(play, creature)


def _no_class(creature: Creature) -> Refusal:
    game, known = games.in_play(), classes.names()
    if not known:
        return Refusal(f"{game.title} has no classes, and so no levels to gain.")
    example = game.characters.usual_class or known[0]
    return Refusal(f"{creature.name} has no {game.title} class. Give one: level {creature.name} as {example}.")


def _go_up(play: Play, creature: Creature, kind: classes.CharacterClass, anyway: bool) -> None:
    needed = experience.xp_to_rise(creature)
    if needed is None:
        raise _at_the_limit(creature, kind)
    if creature.xp < needed and not anyway:
        raise Refusal(f'{creature.name} has {creature.xp:,} XP, and needs {needed:,}. To overrule that, add "anyway".')
    creature.level += 1
    _gain_hit_points(creature, _roll_hit_points(play, creature, kind))


def _take_class(play: Play, creature: Creature, kind: classes.CharacterClass) -> None:
    if creature.level > kind.level_limit:
        raise _at_the_limit(creature, kind)
    was_character = ability_scores.is_character(creature.block)
    creature.block = progression.with_class(creature.block, kind)
    if not was_character:
        ability_scores.count_scores(creature)
    if creature.level == 1:
        _gain_hit_points(creature, max(0, _roll_hit_points(play, creature, kind) - creature.max_hp))


def _at_the_limit(creature: Creature, kind: classes.CharacterClass) -> Refusal:
    return Refusal(
        f"{creature.name} is at level {creature.level}, and the {kind.label} class stops at {kind.level_limit}."
    )


def _roll_hit_points(play: Play, creature: Creature, kind: classes.CharacterClass) -> int:
    """For the level that it has just reached."""

    def roll() -> int:
        return classes.hit_points(growing.roll_for(play, creature, kind.hit_die_roll, "hit points"), creature.stats)

    return kind.hit_points_gained(creature.level, creature.max_hp, roll)


def _gain_hit_points(creature: Creature, gain: int) -> None:
    creature.max_hp += gain
    creature.hp += gain if creature.hp > 0 else 0


def _learn_spells(play: Play, creature: Creature, kind: classes.CharacterClass) -> list[str]:
    learnt = new_spells(kit_of(play), kind, creature.level, creature.spells)
    creature.spells = creature.spells + learnt
    return learnt


@command("evening")
def evening(play: Play) -> None:
    """End the evening: what follows goes in a new write-up. A break of eight hours does the same."""
    play.record(EveningEnded())
