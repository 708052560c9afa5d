"""Dice for the attacks that a stat line leaves to the weapon."""

from sawbones.catalog.statlines.attacks import ARMS, LIMBS
from sawbones.catalog.statlines.text import Pattern
from sawbones.combat.attacks import WEAPON
from sawbones.combat.statblock import Attack, StatBlock

_BY_WEAPON = Pattern(r"^(?:(?:by|as|per) )?weap(?:ons?|\b\.?)(?: type| damage)?(?: ?([+-]) ?(\d\d?)\b)?[ +,]*")
_ARM = Pattern(rf"(?:{ARMS})s?\b")
_LIMB = Pattern(rf"(?:{LIMBS})e?s?$|^$")


def armed(block: StatBlock) -> StatBlock:
    """Ready to fight: a weapon or a claw with no dice does what any weapon does in B/X. A gaze still does none."""
    if all(attack.damage for attack in block.attacks):
        return block
    return block.model_copy(update={"attacks": [each if each.damage else _with_dice(each) for each in block.attacks]})


def _with_dice(attack: Attack) -> Attack:
    if by := _BY_WEAPON.re.match(attack.effect):
        damage = WEAPON + (by[1] + by[2] if by[1] else "")
        name, effect = attack.name or "weapon", attack.effect[by.end() :]
        return Attack(name=name, damage=damage, effect=effect, missile=attack.missile)
    if _ARM.re.search(attack.name) or (not attack.effect and _LIMB.re.search(attack.name)):
        return attack.model_copy(update={"damage": WEAPON})
    return attack
