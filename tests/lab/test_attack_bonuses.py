"""An attack's own bonus counts at the table and in simulation alike."""

import pytest
from both_ways import play_both_ways

from sawbones.lab.fight_files import parse_fight
from sawbones.lab.fights import from_table
from sawbones.lab.simulation import simulate

SCORES = "C +0, I +0, W +0, Ch +0"
FOE = f"Bo: AC 20, HP 1, ATK 1 club +0 (1d4), S +0, D +0, {SCORES}, LV 1"


def test_a_second_attack_keeps_its_own_bonus_in_a_simulation():
    """The bow hits 10 in 20, the foe 11 in 20, and either may start."""
    archer = f"Al: AC 10, HP 1, ATK 1 club +0 (1) or 1 bow (far) +9 (1d4+9), S +0, D +0, {SCORES}, LV 1"
    sides = f'[[side]]\nname="party"\nrule="bx"\nmembers=["{archer}"]\n[[side]]\nname="foes"\nmembers=["{FOE}"]'
    fight = parse_fight(f'game="shadowdark"\nmorale=false\n{sides}')
    ends = 1 - 0.5 * 0.45
    assert simulate(fight, 20_000, seed=1).wins["party"] == pytest.approx((0.5 + 0.45 * 0.5) / ends / 2, abs=0.015)


@pytest.mark.parametrize(
    ("scores", "weapon", "bonus"),
    [("S -1, D +3", "dagger", "+3"), ("S +2, D +1", "dagger", "+2"), ("S -1, D +3", "club", "−1")],
)
def test_a_finesse_weapon_takes_the_better_score(referee, scores, weapon, bonus):
    referee.do("game shadowdark", f"add party Sly: level 1 thief, HP 4, {scores}, {SCORES}", f"add foes {FOE}")
    referee.do(f"item Sly {weapon}", f"wield Sly {weapon}")
    assert f"d20 = 2, {bonus}," in referee.do("attack Sly at Bo --rolls 2")


def test_finesse_counts_in_a_simulation(referee):
    """The dagger hits 5 in 20, and the foe, against AC 14, 7 in 20. The thief starts 264 times in the 384 untied."""
    referee.do("game shadowdark", "option morale no", "rule party bx", f"add foes {FOE}")
    referee.do(
        f"add party Sly: level 1 thief, AC 14, HP 1, S -4, D +4, {SCORES}", "item Sly dagger", "wield Sly dagger"
    )
    with referee.campaign.reading() as game:
        fight = from_table(game)
    first, ends = 264 / 384, 1 - 0.75 * 0.65
    wins = 0.25 * (first + (1 - first) * 0.65) / ends
    assert simulate(fight, 20_000, seed=1).wins["party"] == pytest.approx(wins, abs=0.015)


@pytest.mark.parametrize("change", ["DEX -= 4", "STR -= 4", "STR += 4"])
def test_finesse_follows_the_scores_through_a_fight(change, referee, monkeypatch, tmp_path):
    (tmp_path / "worn.rule").write_text(f'rule "Worn"\nwhen hit:\n    {change}\n    if hp <= 0: die\n')
    referee.do("game shadowdark", "option morale no", f"rule party {tmp_path / 'worn.rule'}")
    referee.do(f"add party Sly: level 1 thief, AC 10, HP 90, S +1, D +4, {SCORES}", "item Sly dagger")
    referee.do("wield Sly dagger", f"add foes {FOE.replace('AC 20, HP 1', 'AC 12, HP 60')}")
    assert play_both_ways(referee, monkeypatch, 1)


def test_finesse_adds_nothing_to_a_giants_strength(referee):
    referee.do("game shadowdark", f"add party Sly: level 1 thief, HP 4, S -1, D +3, {SCORES}", f"add foes {FOE}")
    referee.do("item Sly dagger", "wield Sly dagger", "give Sly mighty, melee STR is 18")
    assert "d20 = 2, +4," in referee.do("attack Sly at Bo --rolls 2")
