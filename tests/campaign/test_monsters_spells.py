"""A monster's own spells, which its block describes, and a hold that does damage."""

from fractions import Fraction

import pytest

from sawbones.campaign.play import spell_checks
from sawbones.campaign.views import board, care
from sawbones.errors import Refusal

HEXER = (
    "add foes Hexer: AC 11, HP 27, ATK {} +5, MV near, S -1, D +1, C +0, I +3, W +1, Ch +0, AL L, LV 3; "
    'Special: "Dart (INT Spell): DC 12. Far, one target. 2d6 damage"; '
    '"Fetter (CHA Spell): DC 13. Focus. One humanoid target within near paralyzed for duration"; '
    '"Warded: Hostile spells targeting the hexer are DC 18 to cast"'
)


def marked(referee):
    hexer = referee["Hexer"]
    with referee.campaign.reading():
        return hexer.powers.unknown


@pytest.fixture
def table(referee):
    referee.do("game shadowdark", "add party Ida: level 3 wizard, AC 11, hp 30, INT 14, spells: magic missile, web")
    referee.do(HEXER.format("1 spell"), "fight")
    return referee


def test_it_is_cast_at_its_lines_bonus_and_kept_until_a_check_fails(table):
    assert marked(table) == ()
    table.do(
        "cast Hexer dart on Ida --rolls 7,5", "use Hexer dart on Ida --rolls 7,3", "cast Hexer dart on Ida --rolls 6"
    )
    assert table["Ida"].hp == 22
    with pytest.raises(Refusal, match="again today"):
        table.do("cast Hexer dart on Ida")


def test_focus_ends_with_a_failed_check(table):
    table.do("cast Hexer fetter on Ida --rolls 8", "hit Hexer 1 --rolls 8")
    assert not table["Ida"].can_act
    table.do("hit Hexer 1 --rolls 7")
    assert table["Ida"].can_act and not table["Hexer"].used


def test_a_hostile_spell_can_be_harder_to_cast(table):
    assert "fails the INT check (15 against 16)" in table.do("cast Ida web on Hexer --rolls 15")


def test_two_spells_in_a_go_are_marked(referee):
    referee.do("game shadowdark", HEXER.format("2 spell"))
    assert marked(referee) == ("spell",)


def test_a_holds_damage_ends_with_its_giver(referee):
    referee.do("add party Hal: AC 9, hp 30", "add foes Ox: hp 5", "add foes Toad: hp 5, Att 1 x bite (1)")
    referee.do("power Toad on a hit, grabbed and 2 damage each round", "fight", "attack Toad at Hal --rolls 15")
    referee.do("wait 2 rounds")
    held = referee["Hal"].hp
    referee.do("hit Toad 5", "wait 2 rounds")
    assert held < 29 and (referee["Hal"].hp, referee["Hal"].conditions) == (held, [])


def test_a_spell_that_fails_is_not_described(table):
    table.do("add party Tam: level 1 priest, AC 11, hp 5, WIS 12, spells: shield of faith")
    assert "2 better" in table.do("cast Tam shield of faith --rolls 10")
    assert "2 better" not in table.do("undo", "cast Tam shield of faith --rolls 9")


def test_the_chance_of_casting(table):
    def chance(spell):
        with table.campaign.reading() as game:
            return spell_checks.chance(game, game.creatures[0], spell)

    # +2 against 10 + the tier, and magic missile has advantage.
    assert (chance("web"), chance("magic missile"), chance("")) == (Fraction(11, 20), 1 - Fraction(8, 20) ** 2, 1)


def test_a_spell_routine_is_no_attack(table):
    table.do(HEXER.format("1 staff +1 (1d4) or 1 spell").replace("Hexer", "Crone"))
    for command in ("attack Hexer at Ida", "attack Hexer", "attack Crone at Ida with spell"):
        with pytest.raises(Refusal, match=r"cast \w+ dart"):
            table.do(command)
    table.do("attack foes at Ida --rolls 1")
    assert table.table.fight.acted == [table["Crone"].id]
    with table.campaign.reading() as game:
        assert [[each.name for each in board.weapons(foe)] for foe in game.creatures[1:]] == [[], ["staff"]]


def test_a_cure_that_the_game_lacks_is_not_offered(table):
    table.do("cast Hexer fetter on Ida --rolls 8", "add party Bo: hp 4", "give Bo paralysed for 1 turn")
    with table.campaign.reading() as game:
        offered = [each.label.lower() for one in game.creatures for each in care.remedies(game, one)]
    assert "cure light wounds" not in offered
