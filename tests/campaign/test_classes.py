"""Classes, races and experience at the table."""

import pytest
from refereeing import Referee
from thac0s import save_bonus, thac0_of

from sawbones.campaign import Campaign
from sawbones.campaign.views import magic
from sawbones.combat.creatures import skills
from sawbones.errors import Refusal

WARDEN = """class "Bog warden"
characters:
    hit die: d10
    skill wade: 3-in-6
    spells of level 1: sleep
levels:
    columns: experience | attack | death | wands | paralysis | breath | spells | spells a day | powers
    1: 0   | +1 | 10 | 11 | 12 | 13 | 14 | - |
    2: 500 | +3 | 9  |    |    |    |    | 1 | leech touch
always saves +2 against poison
"""
LEECH = 'power "Leech touch"\naction on one foe, by hand:\n    each:\n        take 3\n'


@pytest.fixture
def in_game(tmp_path):
    opened = []

    def start(game):
        opened.append(Campaign.create(tmp_path / "game.sawbones", game))
        return Referee(opened[-1])

    yield start
    for each in opened:
        each.close()


def test_a_race_adds_to_a_class(referee):
    referee.do("add party Bo: level 2 dwarf cleric, AC 4, hp 9")
    assert list(referee["Bo"].block.saves.values()) == [11 - 4, 12 - 4, 14 - 4, 16 - 2, 15 - 4]
    assert str(skills.of(referee["Bo"])["find room traps"]) == "2-in-6"
    assert "Bo is now a level 3 dwarf cleric" in referee.do("level Bo anyway")
    assert referee["Bo"].block.saves["death"] == 7


def test_a_ghoul_cannot_paralyse_an_elf_of_any_class(referee):
    referee.do("add party Ael: level 1 elf thief, AC 7, hp 30", "add foes 1 ghoul", "fight")
    referee.do("attack ghoul at Ael --rolls 20,1,1,1")
    assert (referee["Ael"].hp, referee["Ael"].conditions) == (29, [])


def test_a_campaign_takes_in_the_referees_class_with_its_powers(referee, home):
    (home / "rules").mkdir(parents=True, exist_ok=True)
    (home / "rules/warden.rule").write_text(WARDEN)
    (home / "rules/leech.rule").write_text(LEECH)
    told = referee.do("add party Mab: level 1 bog warden, AC 5, hp 8", "add foes Rat: AC 9, HD 1, hp 8")
    assert "now has your file warden" in told
    for each in (home / "rules").iterdir():
        each.unlink()
    with pytest.raises(Refusal):
        referee.do("use Mab leech touch on Rat")
    referee.do("xp 500", "level Mab --rolls 10", "use Mab leech touch on Rat")
    mab = referee["Mab"]
    assert (mab.max_hp, thac0_of(mab.block), mab.block.saves["death"], mab.spells) == (18, 16, 9, ["sleep"])
    assert referee["Rat"].hp == 5
    with referee.campaign.reading():
        assert save_bonus(mab, "poison") == 2
        assert ("wade", "3-in-6") in skills.on_the_sheet(mab)
    with pytest.raises(Refusal, match="stops at 2"):
        referee.do("level Mab anyway")


def test_a_paladin_lays_on_hands_once_a_day_and_turns_at_half_its_level(referee):
    referee.do("add party Pal: level 2 paladin, AC 2, hp 15, CHA 16", "hit Pal 10", "use Pal lay on hands on Pal")
    assert referee["Pal"].hp == 5 + 2 + 2
    with pytest.raises(Refusal):
        referee.do("use Pal lay on hands on Pal")
    referee.do("add foes 1 skeleton", "fight", "use Pal turn undead on skeleton --rolls 6")
    assert not referee["Skeleton"].standing  # a second-level cleric would need no roll


def test_a_bards_song_grows_with_its_level(referee):
    referee.do("add party Lark: level 4 bard, hp 9", "add party Hal: level 1 fighter, hp 9", "add foes 1 orc", "fight")
    referee.do("use Lark battle song on Hal")
    assert [each.amount for each in referee["Hal"].conditions[0].modifiers] == [2]


def test_a_druid_memorises_from_its_own_list(referee):
    referee.do("add party Oak: level 4 druid, hp 9")
    slots, _ = magic.slots_of(referee["Oak"])
    assert [each.level for each in slots] == [1, 1, 2]
    assert "create water" in slots[0].options  # a cleric's fourth level
    assert "bless" not in slots[2].options
    referee.do("memorise Oak create water, detect magic, find traps")


@pytest.mark.parametrize(("roll", "flees"), [(16, False), (17, True)])
def test_a_basic_fantasy_cleric_turns_on_a_d20(in_game, roll, flees):
    referee = in_game("basic-fantasy")
    referee.do("add party Ann: level 1 cleric, hp 6", "add foes Husk: AC 12, HD 2, hp 9, undead", "fight")
    referee.do(f"use Ann turn undead on Husk --rolls {roll}" + ",7" * flees)
    assert bool(referee["Husk"].standing) == flees


def test_treasure_earns_nothing_in_basic_fantasy(in_game):
    referee = in_game("basic-fantasy")
    referee.do("add party Ann: level 1 human fighter, hp 6", "treasure 500 gp")
    assert "100 +10% for being human: 110 XP" in referee.do("xp 100")


def test_each_earns_the_whole_award_in_shadowdark(in_game):
    referee = in_game("shadowdark")
    referee.do("add party Ann: AC 12, hp 6", "add party Bo: AC 12, hp 6", "treasure 500 gp", "xp 3")
    assert (referee["Ann"].xp, referee["Bo"].xp) == (3, 3)


def test_cairn_has_no_experience_and_no_levels(in_game):
    referee = in_game("cairn")
    referee.do("add party Ann: hp 6, STR 10")
    for command, refusal in (("xp 100", "Cairn has no experience"), ("level Ann", "Cairn has no classes")):
        with pytest.raises(Refusal, match=refusal):
            referee.do(command)


def test_a_game_brings_the_classes_that_lie_beside_its_file(tmp_path, in_game):
    (tmp_path / "fen.rule").write_text('game "Fen"\nstarts from "bx"\ncharacters:\n    classes: bog warden\n')
    (tmp_path / "warden.rule").write_text(WARDEN)
    (tmp_path / "leech.rule").write_text(LEECH)
    referee = in_game(tmp_path / "fen.rule")
    with referee.campaign.reading() as game:
        assert {each.name for each in game.own_files} == {"warden", "leech"}
    referee.do("add party Mab: level 2 bog warden, hp 8")
    assert thac0_of(referee["Mab"].block) == 16


def test_a_backstab_grows_as_the_class_says(in_game):
    referee = in_game("swords-wizardry")
    referee.do("add party Wren: level 5 thief, hp 9, D 1d6", "add foes Ogre: AC 5 [14], HD 4, hp 30", "fight")
    referee.do("attack Wren at Ogre backstab --rolls 15,4")
    assert referee["Ogre"].hp == 30 - 3 * 4
