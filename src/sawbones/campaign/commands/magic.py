"""Spells and powers."""

import re
from collections import Counter

from sawbones import limits
from sawbones.campaign.commands import words
from sawbones.campaign.commands.fields import Fields
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.facts.kinds import Used
from sawbones.campaign.game import Game
from sawbones.campaign.naming import find_many, living, plain, split_one
from sawbones.campaign.play import attacking, casting, own_files, spell_checks, treatments, using, wounds
from sawbones.campaign.play.play import Play
from sawbones.campaign.town import roster
from sawbones.catalog.statlines.spells import read_spells
from sawbones.combat.creatures import numbers, spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files
from sawbones.combat.creatures.named_files import Mention
from sawbones.combat.decisions import aid
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.repertoire import Ability
from sawbones.combat.specials import powers
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, games, library
from sawbones.rules.machine import modifiers
from sawbones.rules.machine.program import CASTING
from sawbones.text.sentences import capital, listed


def _read_action(game: Game, text: str) -> Fields:
    """The name of a spell can hold "on" or "at", so the last one counts."""
    text, anyway = words.flag(text, "anyway$")
    who, rest = split_one(game, text)
    aimed = re.fullmatch(r"(?i)(.+) (?:on|at) (.+)", rest)
    what, on = aimed.groups() if aimed and not spells.find(rest) else (rest, "")
    if not what:
        raise Misworded
    return {"who": who, "what": what, "on": find_many(game, on, in_play=True) if on else None, "anyway": anyway}


def _check_aim(game: Game, on: list[Creature] | None, aimed: bool) -> None:
    """A form on which nobody is ticked does not mean all the foes."""
    if aimed and not on:
        raise Refusal("Say on whom.")
    roster.check_within_reach(game, on or [])


def _check_can_act(game: Game, who: Creature, anyway: bool) -> None:
    living([who])
    if not anyway:
        roster.check_take_part([who])
    fight = game.table.fight
    if not anyway and not casting.has_a_say(who):
        raise Refusal(f'{who.name} has no say in what they do this round. To overrule that, add "anyway".')
    if not (who.can_act or anyway or (fight and who.id in fight.able and not fight.order)):
        raise Refusal(f'{who.name} cannot act. To overrule that, add "anyway".')


def _check_cast(game: Game, what: str, who: Creature | None = None, anyway: bool = False, **_: object) -> None:
    if who and repertoire.cast_power(who, plain(what)):
        _check_use(game, who, what, anyway)
    elif who:
        _check_can_act(game, who, anyway)
        _check_spell(who, what, anyway)


@command("cast WHO SPELL [on TARGETS] [anyway]", _read_action, _check_cast)
def cast(
    play: Play,
    what: str,
    who: Creature | None = None,
    on: list[Creature] | None = None,
    anyway: bool = False,
    aimed: bool = False,
) -> None:
    """Cast a spell: `cast Ida sleep on goblins`. With no targets, one for foes is on all of them, and one for a friend
    is on the caster. The spell's name alone also casts it, as in `sleep goblins by Ida`; with no targets, that form
    catches friends too.
    """
    if who and repertoire.cast_power(who, plain(what)):
        use(play, who, what, on, anyway, aimed)
        return
    _check_aim(play, on, aimed)
    spell = spells.find(what)
    _check_cast(play, what, who, anyway)
    if who:
        who.hidden = False
    if spell is None and not (who and spells.key(what) in map(spells.key, who.spells)):
        raise _no_such_spell(what)
    name = spell.heading.title.lower() if spell else plain(what)
    if who and not anyway and _is_disrupted(play, who):
        casting.lose(play, who, name)
        return
    actions = repertoire.actions_of(spell) if spell else []
    if actions and using.use(play, who, Ability(actions[0], spell=name), on or []):
        return
    if actions and not anyway:
        whom = listed(each.name for each in on or []) or "them"
        raise Refusal(f'{capital(name)} would do nothing for {whom} now. To spend it all the same, add "anyway".')
    if who:
        casting.spend_spell(who, name)
        attacking.come_to(play, who, CASTING, who, 0)
        play.note_go(who)
        play.record(Used(who=play.who(who), what=name, is_spell=True, on=list(map(play.who, on or []))))
        if spell_checks.fails(play, who, name):
            return
    if spell:
        using.tell_about(play, spell)
    else:
        play.say(f"No file describes {name}, so nothing was played. What it does is up to you.", tone="warning")


def _check_focus(_: Game, who: Creature) -> None:
    if not who.focus:
        raise Refusal(f"{who.name} is not keeping up a spell.")


@command("unfocus WHO", check=_check_focus)
def unfocus(play: Play, who: Creature) -> None:
    """End the spell that a caster is keeping up."""
    _check_focus(play, who)
    casting.let_go(play, who)


def _no_such_spell(name: str) -> Refusal:
    known = [each.heading.title.lower() for each in library.to_choose_from("spell").values()]
    hint = own_files.not_in_use(name, "spell") or did_you_mean(name, known)
    if not known and not hint:
        hint = f" No spells come with {games.in_play().title}, so what one does and costs is yours to play."
    return Refusal(f'There is no spell called "{name[:40]}".{hint}')


def _check_spell(caster: Creature, name: str, anyway: bool) -> None:
    left = [each.name for each in spells.memorised(caster) if not each.is_spent]
    if anyway or (not spells.find(name) and spells.key(name) not in map(spells.key, caster.spells)):
        return
    if numbers.has(caster, modifiers.NO_SPELLS):
        raise Refusal(f'{caster.name} cannot cast spells now. To overrule that, add "anyway".')
    if caster.spells and spells.key(spells.usual_form(caster, name)) not in map(spells.key, left):
        has = f"has left only {listed(left)}" if left else "has no spells left"
        raise Refusal(f'{caster.name} {has}. To cast {plain(name)[:40]} all the same, add "anyway".')


def _is_disrupted(play: Play, caster: Creature) -> bool:
    fight = play.table.fight
    if not games.in_play().casting.spoiled_by_wounds:
        return False
    if not (fight and fight.order and caster.hp < fight.hp_at_start.get(caster.id, caster.hp)):
        return False
    return play.choose(f"{caster.name} was hurt this round", ["The spell is lost", "It is cast all the same"]) == 0


def _check_use(game: Game, who: Creature, what: str, anyway: bool = False, **_: object) -> Ability | Rule:
    """Gives the ability, or the file of an item that has no action."""
    _check_can_act(game, who, anyway)
    scroll = casting.item_sources(game, who).get(plain(what)) or item_files.used_up(plain(what))
    if scroll and not repertoire.actions_of(scroll):
        _check_user(who, scroll, plain(what), anyway)
        return scroll
    ability = _ability(game, who, what)
    if ability.item:
        _check_user(who, ability.action.source, ability.item, anyway)
    if not aid.has_supplies(ability.left) and not anyway:
        when = "this fight" if ability.action.uses_last == "fight" else "today"
        raise Refusal(f'{who.name} cannot use {ability.action.name} again {when}. To overrule that, add "anyway".')
    return ability


@command("use WHO POWER|ITEM [on TARGETS] [anyway]", _read_action, _check_use)
def use(
    play: Play, who: Creature, what: str, on: list[Creature] | None = None, anyway: bool = False, aimed: bool = False
) -> None:
    """Use a power such as breath, or a potion, a scroll or a wand: `use Rolf healing potion`. A power's name alone also
    uses it: `turn Osk`. `anyway` overrules what would forbid it.
    """
    _check_aim(play, on, aimed)
    ability = _check_use(play, who, what, anyway)
    who.hidden = False
    if not isinstance(ability, Ability):
        _use_by_hand(play, who, plain(what), ability, on or [])
        return
    if not using.use(play, who, ability, on or []):
        raise Refusal(f"{capital(ability.item or ability.action.name)} would do nothing for them now.")


def _use_by_hand(play: Play, user: Creature, item: str, source: Rule, on: list[Creature]) -> None:
    treatments.use_up(play, item, user, user)
    if source.heading.sort == "spell":
        attacking.come_to(play, user, CASTING, user, 0)
    play.note_go(user)
    play.record(Used(who=play.who(user), what=item, is_spell=False, on=list(map(play.who, on))))
    using.tell_about(play, source)


def _check_user(user: Creature, source: Rule, item: str, anyway: bool) -> None:
    if not (anyway or item_files.may_use(user, source)):
        casters = " or a ".join(source.heading.lists)
        raise Refusal(f'The {item} needs a {casters}, which {user.name} is not. To overrule that, add "anyway".')


def _ability(game: Game, actor: Creature, name: str) -> Ability:
    known = casting.usable(game, actor)
    source = library.find(name, "power", "item")
    for fits in (
        lambda each: plain(name) in (each.action.name, each.item),
        lambda each: source and each.action.source.name == source.name,
        lambda each: f" {plain(name)} " in f" {each.item or each.action.name} ",
    ):
        found = {each.item or each.action.identity: each for each in known if fits(each)}
        # Two spellings of one item are no choice, and the actor's own comes first.
        if len({each.action.source.name if each.item else each.action.name for each in found.values()}) > 1:
            raise Refusal(f"Say which: {listed(each.item or each.action.name for each in found.values())}.")
        if found:
            return next(iter(found.values()))
    has = listed(dict.fromkeys(each.item or each.action.name for each in known))
    raise Refusal(f'{actor.name} has no "{name[:40]}" to use.' + (f" They have: {has}." if has else ""))


def _read_memorise(game: Game, text: str) -> Fields:
    text, anyway = words.flag(text, "anyway$")
    who, rest = split_one(game, text)
    names, stray = read_spells(rest.lstrip(": "))
    if stray or not names:
        raise Misworded
    return {"who": who, "chosen": [] if names == ["nothing"] else names, "anyway": anyway}


@command("memorise WHO: SPELL, SPELL, …|nothing [anyway]", _read_memorise)
def memorise(play: Play, who: Creature, chosen: list[str] | None = None, anyway: bool = False) -> None:
    """Set a caster's spells, all of them fresh: `memorise Ida: sleep, light`. One with none is not tracked. `anyway`
    allows more than their slots, or a spell that you will play by hand.
    """
    found = [spells.find(name) for name in chosen or []]
    if len(found) > limits.ABILITIES:
        raise Refusal(f"That is too many spells: the limit is {limits.ABILITIES}.")
    for name, spell in zip(chosen or [], found, strict=True):
        if spell is None and not anyway:
            raise Refusal(f'{_no_such_spell(name)} For one of your own that you will play yourself, add "anyway".')
    who.spells = [
        spell.heading.title.lower() if spell else name for name, spell in zip(chosen or [], found, strict=True)
    ]
    who.spent = []
    if not anyway and who.block.character_class and not games.in_play().casting.checks:
        _check_slots(who)
    verb = "knows" if games.in_play().casting.checks else "memorises"
    play.say([who, f" {verb} {listed(who.spells) or 'nothing'}."], play.is_ally(who))


def _check_slots(caster: Creature) -> None:
    slots = spells.slots(caster, caster.level)
    for level, count in sorted(Counter(each.level for each in spells.memorised(caster)).items()):
        most = sum(slots[level - 1 : level])
        if count > most:
            raise Refusal(
                f'{caster.name} can hold {most} of level {level}, not {count}. To overrule that, add "anyway".'
            )


@command("power WHO POWER [off]")
def power(play: Play, who: list[Creature], text: str, off: bool = False) -> None:
    """Give a power, by name or as a stat line would put it: `power Ogre regenerates 3`,
    `power Asp poison onset=1 turn`. `off` takes it away.
    """
    if not off:
        own_files.take_named(play, [Mention("power", text)])
    read = powers.read(text)
    if not read and not off:
        known = [each.heading.title.lower() for each in library.to_choose_from("power").values()]
        hint = own_files.not_in_use(text, "power") or f"{did_you_mean(text, known)} The Workshop can write one."
        refusal = f'No power reads "{text[:40]}".{hint}'
        raise Refusal(" ".join([refusal, *own_files.unreadable(play)]))
    for creature in who:
        if off:
            _take_power(creature, text, {each.name for each in read})
        else:
            creature.block.abilities = [*creature.block.abilities, text]
        titles = listed(dict.fromkeys(each.heading.title.lower() for each in read)) or text
        play.say([creature, f" {'no longer has' if off else 'now has'} {titles}."])
        wounds.override(play, creature)


def _take_power(creature: Creature, text: str, names: set[str]) -> None:
    """By its name, its title or its words. The other powers of a paragraph go with it."""
    block, read = creature.block, creature.powers
    for power in read.all:
        if plain(text) in (power.name.replace("-", " "), plain(power.heading.title)):
            names = names | {power.name}
    sources = {clause.source for clause in read.clauses if any(each.name in names for each in clause.powers)}
    sources |= {effect for effect, called in read.by_effect.items() if names.intersection(called)}

    def is_meant(words: str) -> bool:
        return words in sources or plain(words) == plain(text)

    attacks = [each for routine in block.routines for each in routine if each.effect and is_meant(each.effect)]
    kept = [each for each in block.abilities if not is_meant(each)]
    if not attacks and kept == block.abilities:
        raise Refusal(f'{creature.name}’s stat line has no "{text[:40]}".')
    creature.block = block = block.model_copy(deep=True)
    block.abilities = kept
    for attack in (each for routine in block.routines for each in routine if each in attacks):
        attack.effect = ""
