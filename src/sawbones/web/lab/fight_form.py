"""Turns the simulation form, and the table as it stands, into fights."""

import re

from sawbones import limits
from sawbones.campaign.game import Game
from sawbones.campaign.play.snapshot import snapshot
from sawbones.campaign.state import FOES, PARTY
from sawbones.catalog.bestiary import Bestiary
from sawbones.combat.lineups.fights import Aid, Fight, Member, Side, Targets, Ties
from sawbones.errors import Refusal
from sawbones.lab import fight_files
from sawbones.lab.fights import afresh, from_table
from sawbones.rules import Rule
from sawbones.text.sentences import signed
from sawbones.web.lab.forms import Fields, one_of

_NAMED = 10


class Scene:
    """What a simulation needs of the campaign, copied out so that the campaign is not held."""

    def __init__(self, game: Game, fields: Fields) -> None:
        table = game.table
        self.fight, self.hidden = None, 0
        if fields["source"] == "table":
            for each in game.creatures:
                each.hidden &= not fields["hidden"]
            self.fight = from_table(game, feud=bool(fields["feud"]))
            self.hidden = sum(each.hidden and each.can_act for each in game.creatures)
        self.standing = snapshot(game).model_copy(deep=True)
        self.rules = {name: game.rule(side.rule) for name, side in table.sides.items()}
        self.rules.setdefault(FOES, game.rule(table.rule_for_others))
        self.own_monsters = game.own_monsters


def fights(scene: Scene, fields: Fields, foes_rule: Rule | None, career: bool) -> list[Fight]:
    source = fields["source"]
    if source == "file":
        return [_from_file(scene, fields["file"])]
    if scene.fight:
        _allies(scene)
        found = [scene.fight]
    else:
        allies = _allies(scene) if source == "party" else [_typed(scene, PARTY, fields["party"])]
        bands = re.split(r"\n\s*\n", fields["foes"].strip()) if career else [fields["foes"]]
        if len(fields["foes"].splitlines()) > limits.COMBATANTS:
            raise Refusal(f"There are too many creatures: the limit is {limits.COMBATANTS}.")
        found = [_new_fight(scene, allies, _typed(scene, FOES, band)) for band in bands]
    for fight in found:
        fight.ties = one_of(fields, "ties", Ties) if fields["ties"] else None
        for side in fight.sides:
            ally = side.team_name == PARTY
            side.targets = one_of(fields, "targets" if ally else "foes_target", Targets)
            side.aid = one_of(fields, "tending", Aid) if ally else side.aid
            side.morale = bool(fields["morale"]) and not ally
            side.tends_foes = bool(fields["tends_foes"]) and ally
            if foes_rule and not ally:
                side.rule = foes_rule
    return found


def subject(found: list[Fight], hidden: int) -> str:
    """Who fights whom, in a line."""

    def band(fight: Fight, allies: bool) -> str:
        sides = [side for side in fight.sides if (side.team_name == fight.party.team_name) == allies]
        names = [_name(member) for side in sides for member in side.members]
        return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED} more" if names[_NAMED:] else "")

    if not band(found[0], False):
        return f"{band(found[0], True)}."
    foes = "; then ".join(band(fight, False) for fight in found[:_NAMED])
    return f"{band(found[0], True)} against {foes}." + (f" Left out: {hidden} hidden." if hidden else "")


def _name(member: Member) -> str:
    if member.creature:
        return f"{member.creature.name} ({signed(member.creature.hp)} hp)"
    count = member.block.count_dice or member.block.count or 1
    return member.block.name if count == 1 else f"{member.block.name} × {count}"


def _allies(scene: Scene) -> list[Side]:
    sides = scene.standing.teams()[PARTY]
    if not any(side.members for side in sides):
        raise Refusal("The party has nobody at the table. Add them there, or type both sides here.")
    return sides


def _new_fight(scene: Scene, allies: list[Side], foes: Side) -> Fight:
    """Under the table's options, and with nothing of a round that is under way there."""
    return scene.standing.model_copy(update={"sides": [*afresh(allies), foes], "under_way": False})


def _typed(scene: Scene, name: str, text: str) -> Side:
    lines = [line for line in text.splitlines() if line.strip()]
    bestiary = Bestiary(scene.own_monsters)
    if not 1 <= len(lines) <= limits.COMBATANTS:
        raise Refusal(f"Type 1 to {limits.COMBATANTS} lines for the {name}, such as: 6 goblins")
    members = []
    for line in lines:
        try:
            members.append(Member(block=bestiary.muster(line)))
        except Refusal as refusal:
            raise Refusal(f"In the {name}, “{line.strip()[:60]}”: {refusal}") from None
    return Side(name=name, rule=scene.rules[name], members=members)


def _from_file(scene: Scene, text: str) -> Fight:
    if len(text) > (most := limits.COMBATANTS * limits.STAT_LINE_TEXT):
        raise Refusal(f"That fight file is too long: the limit is {most:,} characters.")
    return fight_files.parse_fight(text, "That", own=scene.own_monsters)


def usual_fields(game: Game, career: bool) -> dict[str, str]:
    """What the form starts with: the fight on the table if there is one, whoever in it can still act."""
    party, *foes = snapshot(game).teams().values()
    source = "typed"
    if any(side.members for side in party):
        source = "table" if foes and not career else "party"
    options = game.table.options
    fields = {"source": source, "morale": "yes" * options.morale, "feud": "yes" * options.feud}
    fields |= {"targets": party[0].targets, "tending": party[0].aid}
    return fields | ({"foes_target": foes[0][0].targets} if foes else {})
