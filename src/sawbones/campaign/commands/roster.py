"""Who is at the table."""

import re
from typing import Literal

from sawbones.campaign.adventure import experience
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Anyone, Fields, SideName
from sawbones.campaign.commands.items import KIT_USES
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.facts.kinds import Joined, Renamed, sight
from sawbones.campaign.facts.mentions import is_seen
from sawbones.campaign.game import Game
from sawbones.campaign.imported import CampaignBestiary
from sawbones.campaign.naming import living, new_side_name, plain
from sawbones.campaign.play import fighting, own_files, packs, timers
from sawbones.campaign.play.fighting import announce
from sawbones.campaign.play.play import Play, Several, Wording
from sawbones.campaign.state import FOES, PARTY, Reveal
from sawbones.catalog.bestiary import read_count
from sawbones.catalog.items import split_count, usual_name
from sawbones.catalog.statlines import example_line
from sawbones.combat.creatures import named_files
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.creatures.standing import Standing
from sawbones.combat.stats.item import Item
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.rules import library
from sawbones.rules.terms import KIT


def _read_add(_: Game, text: str) -> Fields:
    first, _space, rest = text.partition(" ")
    hidden = first.lower() == "hidden"
    first, _space, rest = (rest if hidden else text).partition(" ")
    if re.fullmatch(r"\d[\dd+-]*|an?", first.lower()) and rest:
        first, rest = FOES, f"{first} {rest}"
    if not rest:
        raise Misworded
    return {"side": first, "line": rest, "hidden": hidden}


@library.with_offers()  # how a line is read depends on the powers and spells that it can name
def muster(game: Game, count: str, name: str, line: str, is_ally: bool) -> StatBlock:
    """A name that is given apart from its stat line is only a name, unless the bestiary has it."""
    bestiary = CampaignBestiary(game)
    if count:
        read_count(count)
    if not name:
        return bestiary.muster(f"{count} {line}")
    if bestiary.find(name) or not (line or is_ally):
        return bestiary.muster(f"{count} {name}: {line}" if line else f"{count} {name}")
    if not line:
        raise Refusal(f"Give {name[:40]} a stat line. Hit points are enough: hp 7")
    return bestiary.muster(f"{count} Someone: {line}").model_copy(update={"name": name})


@command("add [hidden] SIDE STAT-LINE|MONSTERS", _read_add)
def add(play: Play, side: str, count: str = "", name: str = "", line: str = "", hidden: bool = False) -> None:
    """Add creatures by stat line or by a name in the bestiary: `add party Rolf: AC 4, hp 7`, `add foes 6 goblins`. A
    stat line needs only a name and hit points or hit dice. A new word makes a new side, and `hirelings`, `henchmen`,
    `retainers`, `followers` and `allies` fight with the party.
    """
    made = make(play, new_side_name(play, side), line, count, name, hidden)
    announce(play, made)
    warn_of_what_is_not_played(play, made[0])


def make(play: Play, side: str, line: str, count: str = "", name: str = "", hidden: bool = False) -> list[Creature]:
    line, has_kit = re.subn(r"(?i)(^|[,;]) *(?:a )?healer['’]?s kit *(?=[,;]|$)", "", line)
    block = muster(play, count, name, line.lstrip(",; "), play.side(side).ally)
    if not block.name:
        raise Refusal(f"Give a side and a name before the numbers, as in: add party {example_line()}")
    own_files.take_named(play, named_files.in_block(block))
    made = fighting.enlist(play, block, side, hidden)
    _check_can_be_played(play, made[0])
    if play.side(side).ally:
        for creature in made:
            creature.xp = experience.at_the_start(block)
    if has_kit:
        for creature in made:
            packs.put(play, creature, KIT, KIT_USES, Item(unit="use"))
    return made


def warn_of_what_is_not_played(play: Play, creature: Creature) -> None:
    for mistake in own_files.unreadable(play) if creature.powers.unknown else ():
        own_files.warn_once(play, mistake)
    for thing in _things_in_note(creature.block.note):
        fix = f"To put it in the pack: item {creature.name} {thing}"
        play.say(f'"{thing}" is only in the note, where it does nothing. {fix}', tone="warning")


def _things_in_note(note: str) -> list[str]:
    """Those that a file would play, such as a potion. A stat line has no pack."""
    if not note:
        return []
    found = []
    with library.with_offers():
        for part in re.split(r"[,;] | and ", re.sub(r"(?i)\b(?:equipment|gear|possessions|carries):? ", "", note)):
            name, _ = split_count(re.sub(r"^(?:an?|\d+) ", "", plain(part).rstrip(".")))
            if item_files.read(usual_name(name) or name)["file"]:
                found.append(part.rstrip("."))
    return found


def _check_can_be_played(play: Play, creature: Creature) -> None:
    """Each power may be within the limits of a program, and all of them together not."""
    try:
        if creature.powers.all:
            play.patient(creature)
    except Refusal as refusal:
        raise Refusal(f"{creature.name} has more powers than can be played together. {refusal}") from None


@command("remove WHO")
def remove(play: Play, who: Anyone) -> None:
    """Take creatures off the table. They stay in the campaign, and `back` returns them."""
    for creature in who:
        if creature.state != "dead":
            creature.standing = Standing.GONE
        # The dying stay until their timers have run.
        if creature.state != "dying" and creature.id in play.table.present:
            play.table.present.remove(creature.id)
    play.say(["Off the table: ", Several(who), "."])


@command("clear [foes]")
def clear(play: Play, foes: bool = False) -> None:
    """Take the dead and the departed off the table, as a new fight does. They stay in the campaign."""
    gone = [each for each in fighting.finished_with(play) if not (foes and play.is_ally(each))]
    if not gone:
        raise Refusal("There is nobody to clear away.")
    fighting.sweep(play, gone)
    play.say(["Off the table: ", Several(gone), "."])


@command("rename WHO to NAME")
def rename(play: Play, who: Creature, name: str) -> None:
    """Give a creature another name."""
    old, who.name = who.name, ""
    who.name = fighting.check_name(play, name)
    if not is_seen(who):
        play.table.last_heard_names.setdefault(who.id, old)
    play.record(Renamed(who=play.who(who), old=old))


@command("move WHO to SIDE")
def move(play: Play, who: Anyone, side: str) -> None:
    """Change sides. Moving an NPC to the party makes them a player's character."""
    creatures, side = living(who), new_side_name(play, side)
    play.side(side)
    for creature in creatures:
        fighting.seat(play, creature)
        creature.side, creature.standing, creature.is_spare = side, Standing.ACTIVE, False
        play.record(Joined(who=[play.who(creature)], side=side))


@command("side SIDE ally|foe")
def side(play: Play, name: SideName, stance: Literal["ally", "foe"]) -> None:
    """Say whether a side fights with the party."""
    if name == PARTY:
        raise Refusal("The party is always with the party. Name another side.")
    play.set_stance(name, stance == "ally")
    play.say(f"The side {name} is {'with' if stance == 'ally' else 'against'} the party.")


@command("possum WHO")
def possum(play: Play, who: list[Creature]) -> None:
    """Play dead. Random attacks pass them over, and players see a foe as down."""
    for creature in living(who):
        falls: Wording = [Several([creature], *sight("falls"))] if creature.can_act else []
        creature.standing = Standing.POSSUM
        play.say(
            [creature, " plays possum."], play.is_ally(creature) or falls, gist=(" plays possum.", " play possum.")
        )


@command("hide WHO")
def hide(play: Play, who: Anyone) -> None:
    """Keep creatures from the players' view, and out of the fight until they are revealed or attack."""
    for creature in who:
        creature.hidden = True
    play.say(["Hidden: ", Several(who), "."])


@command("reveal WHO [in TIME]")
def reveal(play: Play, who: Anyone, time: str = "") -> None:
    """Bring hidden creatures in, now or as reinforcements."""
    if time:
        hidden = [each for each in who if each.hidden]
        if not hidden:
            raise Refusal(f'Nobody there is hidden. Add reinforcements with "add hidden {FOES} …".')
        seconds = words.span(play, time)
        name = f"{hidden[0].name}{' and others' if hidden[1:] else ''} arriving"
        timers.start(play, name, play.table.clock + seconds, True, Reveal(creatures=[each.id for each in hidden]))
        play.say(f"{name} in {play.spell(seconds)}.")
    elif any(each.hidden for each in who):
        timers.reveal(play, who)
    else:
        play.say("They were in sight already.", tone="warning")
