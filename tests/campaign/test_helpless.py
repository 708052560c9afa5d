"""One who cannot act does not run, parry or rage."""

import pytest

from sawbones.combat.standing import Standing

IDA = "add party Ida: level 9 magic-user, hp 20, shield"


def test_the_paralysed_cannot_put_a_shield_in_the_way(referee):
    referee.do("rule party bx + shields", IDA, "give Ida paralysed for 1 turn")
    assert referee.campaign.do("hit Ida 5", ask=True).question is None
    assert referee["Ida"].hp == 15


@pytest.mark.parametrize("spell", ["cause fear", "insect plague"])
@pytest.mark.parametrize(("state", "standing"), [("asleep", Standing.ACTIVE), ("queasy", Standing.FLED)])
def test_a_sleeper_does_not_run(referee, spell, state, standing):
    referee.do(IDA, "add foes Orc: HD 1, hp 5", "fight", f"give Orc {state} for 1 turn")
    referee.do(f"cast Ida {spell} at Orc anyway" + " --rolls 1" * (spell == "cause fear"))
    assert referee["Orc"].standing == standing


def test_the_fallen_do_not_roll_for_confusion(referee):
    referee.do(IDA, "add foes Orc: HD 1, hp 5", "fight", "cast Ida confusion at Orc anyway")
    assert "Orc: 2d6" in referee.do("next", "next")
    referee.do("hit Orc 5")
    assert "Orc: 2d6" not in referee.do("next", "next")
