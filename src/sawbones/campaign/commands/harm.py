"""Wounds and healing."""

import re
from typing import Literal, NamedTuple

from sawbones.campaign.commands import saves, words
from sawbones.campaign.commands.fields import Fields, Name
from sawbones.campaign.commands.registry import Misworded, command
from sawbones.campaign.facts.kinds import Blow
from sawbones.campaign.game import Game
from sawbones.campaign.naming import condition_at, condition_id, find_one, is_here, living, plain, split_who
from sawbones.campaign.play import attacking, casting, clock, d20, spell_checks, treatments, using, wounds
from sawbones.campaign.play.play import Play
from sawbones.campaign.town import roster
from sawbones.combat.creatures import spells
from sawbones.combat.creatures.creature import Creature
from sawbones.combat.creatures.gear import item_files, pack
from sawbones.combat.lineups import repertoire
from sawbones.combat.lineups.fights import Attempt
from sawbones.errors import Refusal, did_you_mean
from sawbones.rules import Rule, library
from sawbones.rules.games import throws
from sawbones.rules.machine.body import NEVER
from sawbones.rules.machine.program import Treatment
from sawbones.rules.terms import FIRST_AID
from sawbones.text.sentences import capital

# Any other word after the amount may be an order that would not be carried out, unless a rule in play knows it.
_DAMAGE_TYPES = (
    *("fire", "cold", "frost", "lightning", "electric", "acid", "poison", "magic", "holy", "silver", "falling", "fall"),
    *("blunt", "bludgeoning", "crushing", "slashing", "cutting", "piercing", "missile", "arrow", "bite", "claw"),
    *("necrotic", "radiant", "psychic", "force", "thunder", "drowning", "subdual", "nonlethal"),
)


def _who_and_how_much(game: Game, text: str) -> tuple[list[Creature], str, str]:
    creatures, rest = split_who(game, text, in_play=True)
    found = re.fullmatch(
        r"(?:for )?([-−(]*(?:\d|d\d|d%).*?)(?: (?:hp|damage|points?))?((?:,? [^\W\d]{2}\D*)?)", rest, re.I
    )
    if not found:
        raise Misworded
    return creatures, found[1], found[2].strip(", ")


def _difficulty(text: str) -> tuple[str, dict[str, int]]:
    """It comes after the save, and before or after "half" or "none"."""
    found = re.fullmatch(r"(?i)(.* save .*?)((?:,? (?:for|half|halved|damage|none|negates))*)", text)
    if not found:
        return text, {}
    before, difficulty = words.difficulty(found[1])
    return before + found[2], difficulty


def _read_hit(game: Game, text: str) -> Fields:
    text, less_armour = words.flag(text, "less armou?r")
    has_save = re.search(r"(?i) save ", text)
    text, edge = words.edge(text) if has_save else (text, "")
    text, bonus = words.bonus(text) if has_save else (text, 0)
    text, difficulty = _difficulty(text)
    who, amount, rest = _who_and_how_much(game, text)
    rest, critical = words.flag(rest.lower(), "crit|critical")
    rest, half = words.flag(rest, "(?:for )?(?:half|halved)(?: damage)?")
    rest, none = words.flag(rest, "(?:for )?(?:none|negates)")
    rest, is_unnamed = words.flag(rest, "save$") if len(throws.offered()) == 1 else (rest, False)
    rest, save = (rest, throws.offered()[0]) if is_unnamed else words.part(rest, "save")
    if half and none:
        raise Misworded
    kind = re.sub(r" ?damage$", "", rest.strip(", "))
    if kind and kind == rest.strip(", ") and kind not in _DAMAGE_TYPES:
        known = {text.lower() for each in who for text in game.patient(each).program.texts}
        if kind not in known:
            raise Refusal(f'"{kind[:40]}" means nothing here. If it is a type of damage, say "{kind[:40]} damage".')
    return {
        "who": who,
        "amount": amount,
        "critical": critical,
        "type": kind,
        "less_armour": less_armour,
        "save": saves.read_name(save.strip(", ")) if save else "",
        "share": "half" if half else "none" if none else "",
        "edge": edge,
        "bonus": bonus,
        **difficulty,
    }


@command(
    "hit WHO AMOUNT [critical] [TYPE] [less armour] [save SAVE] [half|none] [advantage|disadvantage] [+N]", _read_hit
)
def hit(
    play: Play,
    who: list[Creature],
    amount: str,
    critical: bool = False,
    type: Name = "",
    less_armour: bool = False,
    save: str = "",
    share: Literal["", "half", "none"] = "",
    edge: d20.Edge = "",
    bonus: int = 0,
    difficulty: int | None = None,
) -> None:
    """Deal damage, rolled once, to one or several: `hit g1, g2 1d6+2 fire`. With a save, each who makes it takes half
    or none: `hit party 36 save breath half`, `hit Nim 2d6 save DEX 15 none`. Write an unusual type as
    `eldritch damage`, and add `less armour` where armour stops damage.
    """
    if save and not share:
        raise Refusal('Say what one who saves takes: "half" or "none".')
    if not save and (share == "none" or bonus or edge or difficulty is not None):
        raise Refusal("Say which save, as in: hit party 36 save breath half")
    roster.check_within_reach(play, who)
    creatures, whole = living(who), words.amount(play, amount)
    for creature in creatures:
        lessened = saves.roll(play, creature, save, bonus, type.lower(), edge, difficulty) if save else bool(share)
        if lessened and share == "none":
            continue
        damage = min(whole, max(1, whole // 2)) if lessened else whole
        stopped = min(damage, attacking.stopped_by_armour(play, creature)) if less_armour else 0
        blow = Blow(damage=damage - stopped, stopped=stopped, type=type.lower(), critical=critical)
        attacking.land(play, creature, blow, critical, None, None)


def _read_heal(game: Game, text: str) -> Fields:
    who, amount, rest = _who_and_how_much(game, text)
    if rest:
        raise Misworded
    return {"who": who, "amount": amount}


@command("heal WHO AMOUNT", _read_heal)
def heal(play: Play, who: list[Creature], amount: str) -> None:
    """Restore hit points as healing magic does, up to the maximum: `heal Rolf 1d6+1`."""
    creatures, total = living(who), words.amount(play, amount)
    if not total:
        raise Refusal("Healing of 0 does nothing. Give at least 1.")
    for creature in creatures:
        wounds.heal(play, creature, total)


class Care(NamedTuple):
    who: Creature
    helper: Creature | None = None
    treatment: str = FIRST_AID
    wound: str = ""  # a condition's id
    waits: bool = False  # a row of the triage form that has no healer

    def __str__(self) -> str:
        by = f" by {self.helper.name}" if self.helper else ""
        return f"{self.who.name} waits" if self.waits else f"{self.who.name}{by} with {self.treatment}"


def _read_aid(game: Game, text: str) -> Fields:
    return {"patients": [_read_care(game, each) for each in text.strip(", ").split(",")]}


def _read_care(game: Game, text: str) -> Fields:
    who, *pieces = re.split(r" (by|with|on) ", text.strip(), flags=re.IGNORECASE)
    given = {word.lower(): value for word, value in zip(pieces[::2], pieces[1::2], strict=True)}
    if 2 * len(given) != len(pieces):
        raise Misworded
    patient = find_one(game, who)
    name = re.sub(r"^(an?|the) ", "", plain(given.get("with", FIRST_AID)))
    packs = treatments.packs_in_reach(game, patient)
    item = item_files.find(next((pack.file_of(each, name) for each in packs if name in each.items), name))
    return {
        "who": patient,
        "helper": find_one(game, given["by"]) if "by" in given else None,
        "treatment": item.heading.title.lower() if item else name,
        "wound": condition_id(patient.conditions[treatments.find_wound(patient, given["on"])]) if "on" in given else "",
    }


@command("aid WHO [by HELPER] [with TREATMENT] [on WOUND], …", _read_aid)
def aid(play: Play, patients: list[Care]) -> None:
    """Give first aid or another treatment: `aid Rolf by Francis`, `aid Wren with healing potion`. Attempts with commas
    between are made at the same time. One that takes time moves the clock to its end, or in a fight finishes when the
    rounds get there.
    """
    orders = sorted((_attempt(play, each) for each in patients if not each.waits), key=lambda order: order.patient)
    if not orders:
        raise Refusal("Choose a healer for someone.")
    under_way = [_begin(play, order) for order in orders]
    if not play.table.fight and (length := max(under_way)):
        clock.pass_time(play, length, careful=True)


def _attempt(play: Play, care: Care) -> Attempt:
    (patient,), helper = living([care.who]), care.helper
    roster.check_take_part([helper] if helper else [])
    if helper and not (helper.can_act and is_here(helper)):
        raise Refusal(f"{helper.name} cannot act, so cannot help. Choose someone else.")
    return Attempt(
        patient=patient.id,
        helper=helper.id if helper else None,
        treatment=care.treatment,
        wound=patient.conditions[condition_at(patient, care.wound)].label if care.wound else "",
        started=play.table.clock,
        ends=play.table.clock,
    )


def _begin(play: Play, attempt: Attempt) -> int:
    """Gives how long it will take."""
    creature = play.creature(attempt.patient)
    helper = play.helper_in(attempt)
    patient = play.patient(creature)
    patient.meet(helper)
    known = {treatment.name: treatment for treatment in patient.program.treatments}
    treatment = known.get(attempt.treatment)
    if treatment is None:
        _use_instead(play, attempt.treatment, creature, helper, list(known))
        return 0
    wound = treatments.find_wound(creature, attempt.wound) if attempt.wound else -1
    if treatments.takes(play, patient, treatment, wound) is None:
        if treatment.uses and creature.state != "dying" and item_files.used_up(treatment.uses):
            _use_instead(play, treatment.uses, creature, helper, [])
            return 0
        raise _no_use(play, creature, treatment)
    if treatment.takes:
        for other in play.table.attempts:
            if helper and other.helper == helper.id:
                raise Refusal(f"{helper.name} is busy with {play.creature(other.patient).name}: one patient at a time.")
            if other.patient == creature.id:
                raise Refusal(f"{creature.name} is already being treated: one healer at a time.")
    if helper and treatment.magic:
        casting.spend_spell(helper, treatment.name)
    treatments.announce(play, attempt, treatment)
    is_a_spell = treatment.magic and not treatment.uses and spells.find(treatment.name)
    if helper and is_a_spell and spell_checks.fails(play, helper, treatment.name):
        return 0
    if treatment.magic and using.fizzles(play, helper, treatment, creature):
        return 0
    if not treatments.carry_out(play, attempt, treatment):
        raise _no_use(play, creature, treatment)
    return treatment.takes


def _use_instead(play: Play, name: str, creature: Creature, helper: Creature | None, known: list[str]) -> None:
    """A spell or an item that the rule has no treatment for does what its own file says."""
    item, spell = item_files.used_up(name), spells.find(name)
    source = item or spell
    actions = [each for each in repertoire.actions_of(source) if each.whom == "friends"] if source else []
    if not actions:
        known += [each.heading.title.lower() for each in library.of_sort("spell").values() if _heals(each)]
        hint = did_you_mean(name, known) or f" Try one of: {', '.join(dict.fromkeys(known))}."
        raise Refusal(f'{creature.name}’s rule has no treatment "{name}".{hint}')
    ability = repertoire.Ability(actions[0], spell="" if item else name, item=name if item else "")
    if not using.use(play, helper, ability, [creature], asks=False):
        raise Refusal(f"{capital(name)} cannot help {creature.name} now.")


def _heals(spell: Rule) -> bool:
    return any(each.heals for each in repertoire.actions_of(spell))


def _no_use(play: Play, creature: Creature, treatment: Treatment) -> Refusal:
    state = ", ".join(condition.label.lower() for condition in creature.conditions) or "no wound to treat"
    useful = list(dict.fromkeys(offer.treatment.name for offer in treatments.offers(play, creature)))
    hint = f" What would help: {', '.join(useful)}." if useful else ' To restore hit points, use "heal".'
    if play.table.fight and not useful and any(each.deadly and each.due == NEVER for each in creature.conditions):
        hint = " Their fate is decided when the fight ends."
    return Refusal(f"{treatment.name.capitalize()} cannot help {creature.name} now ({state}).{hint}")
