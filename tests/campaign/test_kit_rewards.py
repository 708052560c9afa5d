import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from thac0s import thac0_of

from sawbones.campaign import Campaign
from sawbones.campaign.adventure import experience
from sawbones.campaign.journal import article
from sawbones.campaign.journal.article import Block
from sawbones.campaign.journal.writeup import write_up
from sawbones.campaign.store import put_event
from sawbones.combat.creatures import numbers
from sawbones.errors import Refusal

NO_COINS = "edit treasure pp=0 gp=0 ep=0 sp=0 cp=0"


def written(referee, **options):
    return "\n".join(f"{block.lead} {block.text}".strip() for block in write_up(referee.campaign, **options))


def test_experience_by_shares_and_prime_requisites(referee):
    referee.do(
        "add party Rolf: level 1 fighter, hp 7, STR 16",
        "add party Wren: level 1 thief, hp 3, DEX 7",
        "add party Anna: level 1 cleric, hp 5",
        "add hirelings Odo: AC 9, hp 3",
        "add foes 6 orcs",
        *("away Anna", "fight", "kill Orc 1, Orc 2", "flee Orc 3", "surrender Orc 4", "end", "capture Orc 4"),
        "ransom Orc 4 for 210",
    )
    told = referee.do("xp")
    assert "4 × Orc at 10: 40 XP" in told and "250 XP ÷ 2.5 shares = 100 a share" in told
    assert [referee[name].xp for name in ("Rolf", "Wren", "Anna", "Odo")] == [110, 90, 0, 50]
    with pytest.raises(Refusal):
        referee.do("back Orc 3", "kill Orc 3", "xp")


def test_levelling_up(referee):
    referee.do("add party Rolf: level 3 fighter, hp 20, CON 13", "hit Rolf 5", "set Rolf xp 7999")
    with pytest.raises(Refusal, match="needs 8,000"):
        referee.do("level Rolf")
    referee.do("xp 1", "level Rolf --rolls 6")
    rolf = referee["Rolf"]
    assert (rolf.block.level, rolf.hp, rolf.max_hp, thac0_of(rolf.block), rolf.block.saves["death"]) == (
        4,
        22,
        27,
        17,
        10,
    )


def test_those_who_flee_keep_their_coins_and_the_rest_are_searched_once(referee):
    referee.do("add party Rolf: hp 7", "generate monster 2 goblins")
    electrum = referee.state()["kit/draft/monster"]["results"][0]["carrying"]["coins"]["ep"]
    referee.do("keep monster", "fight", "kill Goblin 2", "flee Goblin 1", "end", "fight", "end", "loot to Rolf")
    assert referee["Rolf"].gold == referee.table.gold_won == electrum // 2 // 2
    with pytest.raises(Refusal, match="only once"):
        referee.do("loot")


def test_foes_added_by_name_have_pockets_too(referee):
    referee.do("add foes 6 goblins", "kill goblins", "loot goblins")
    assert 6 <= referee.table.gold <= 36  # 2d6 ep each


def test_a_found_potion_heals_and_a_valuable_earns_experience_once(referee):
    referee.do("add party Rolf: hp 20", "hit Rolf 10", "generate treasure P", f"{NO_COINS} more=healing potion")
    referee.do("edit treasure more=a crown (1,200 gp)", "keep treasure", "hand to Rolf: crown", "sell Rolf:")
    referee.do("aid Rolf with potion")
    assert (referee["Rolf"].gold, referee.table.gold_won, referee.table.items) == (1200, 1200, {})
    assert referee["Rolf"].hp >= 12


def test_bought_armour_is_worn_if_it_is_better_than_the_stat_lines(referee):
    referee.do("add party Rolf: AC 9, hp 7", "add party Wren: AC 4, hp 3", "item Rolf 15 gp", "item party 100 gp")
    referee.do("buy Rolf: chain mail", "buy Rolf: shield", "buy Wren: leather armour", "buy 2 torches")
    assert [numbers.armour_class(referee[name]) for name in ("Rolf", "Wren")] == [4, 4]
    assert (referee["Rolf"].gold, referee.table.gold, referee.table.items) == (0, 43, {"torch": 12})


def test_the_write_up_tells_the_story(referee):
    referee.do("example", "hit Wren 3", "aid Wren by Francis --rolls 2", "kill Rolf", "surrender Goblin 1")
    referee.do("kill Goblin 2, Goblin 3", "end", "capture Goblin 1")
    text = written(referee)
    assert "Rolf, Francis, Wren and Ysolde join the party." in text
    assert "The party fights 6 goblins. Wren falls. Francis saves Wren. Rolf dies." in text
    assert "2 goblins die. It is over in a single round." in text
    assert (
        "Prisoners\nGoblin 1 is held" in text and "The graveyard\nRolf. Level 1 fighter. Died on day 1: slain." in text
    )
    assert re.search(r"Wounds\nWren\..*CON down from 9 to 8", text)


def test_a_fall_that_maims_is_still_told_as_a_fall(referee):
    referee.do("example", "rule party trossley", "hit Wren 6 --rolls 7,2,3,4,9")
    assert {each.kind for each in referee["Wren"].history} == {"fell", "injured"}
    assert "Wren falls." in written(referee)


def test_secrets_are_written_only_when_asked_for(referee):
    referee.do("add party Rolf: hp 7", "add hidden foes Lurker: AC 5, hp 9", "add hirelings Mole: hp 3", "hide Mole")
    referee.do("note the reeve did it", "set Rolf note adopted", "give Rolf lycanthropy, secret", "generate village")
    referee.do("keep village", "generate dungeon", "edit room 1 trap=a greased rake", "edit dungeon boss=Gorbag rules.")
    referee.do("keep dungeon", "journey 1 road", "room 1")
    referee.do("encounter", "edit encounter summary=Doppelgangers", "encounter tell", "undo")
    referee.do("generate treasure P", f"{NO_COINS} more=cursed axe -2: it bites", "keep treasure to Rolf", "fight")
    plain, secret = written(referee, whole=True), written(referee, secrets=True)
    for word in ("Lurker", "Mole", "reeve did", "adopted", "Lycanthropy", "Rumour", "Gorbag", "cursed axe", "it bites"):
        assert word.lower() not in plain.lower() and word.lower() in secret.lower()
    assert "greased" not in plain and "Doppelgangers" not in plain
    assert "Rolf finds an axe." in plain and referee["Rolf"].items == {"axe": 1}


def test_an_evening_ends_when_told_or_after_a_long_break(referee):
    referee.do("say First.", "evening")
    assert "First." in written(referee)
    referee.do("say Second.")
    assert "First." not in written(referee) and "Second." in written(referee)
    for event in list(referee.campaign.store.events("done")):
        put_event(referee.campaign.store.db, event._replace(at="2020-01-01T20:00:00+00:00"))
    referee.do("say Third.")
    assert "Second." not in written(referee) and "First. Second. Third." in written(referee, whole=True)


@given(st.text("ab1 .)-+=*_`[]()<>&#!|~\\{};:/\"'", min_size=1, max_size=14).map(lambda text: " ".join(text.split())))
def test_text_stays_text_in_both_forms(text):
    text = text or "a"
    blocks = [Block("h1", text), Block("p", text), Block("li", text, text)]
    for page in (MarkdownIt("js-default", {"html": True}).render(article.markdown(blocks)), article.fragment(blocks)):
        assert re.findall(r"<(\w+)", page) == ["h1", "p", "ul", "li", "strong"]
        assert unescape(re.sub(r"<[^>]*>", "", page)).split() == text.split() * 4


def test_the_command_line_prints_either_form(referee, sawbones):
    referee.do("say <b>Hello</b>", "note psst")
    assert "&#60;b&#62;Hello" in sawbones("writeup", referee.campaign.path)
    page = sawbones("writeup", referee.campaign.path, "--html", "--secrets")
    assert "&lt;b&gt;Hello" in page and "psst" in page


@pytest.mark.parametrize(
    ("before", "purses", "left"),
    [(["remove Odo"], [25, 25, 25, 25, 0], 0), ([], [22, 22, 22, 22, 11], 1), (["flee Odo"], [25, 25, 25, 25, 0], 0)],
)
def test_gold_is_shared_with_no_more_left_over_than_must_be(referee, before, purses, left):
    names = ["Rolf", "Wren", "Anna", "Pip"]
    referee.do(*(f"add party {name}: hp 5" for name in names), "add hirelings Odo: hp 3", "item party 100 gp")
    referee.do(*before, "share")
    with referee.campaign.reading() as game:
        assert ([each.gold for each in game.everyone()], game.table.gold) == (purses, left)


def test_a_hireling_who_fled_earns_no_experience_but_a_character_does(referee):
    referee.do("add party Rolf: hp 5", "add hirelings Odo: hp 3", "flee Rolf, Odo", "xp 100")
    assert (referee["Rolf"].xp, referee["Odo"].xp) == (100, 0)


def test_a_foe_added_by_mistake_comes_off_the_tally(referee):
    referee.do("add party Rolf: hp 5", "add foes orc", "add foes ogre", "kill foes", "clear", "uncount #3", "xp")
    assert referee["Rolf"].xp == 10
    with pytest.raises(Refusal, match="No experience is owed for Ogre"):
        referee.do("uncount #3")


@pytest.mark.parametrize(
    ("game", "sheet", "why"),
    [
        ("swords-wizardry", "thief, DEX 14, WIS 7, CHA 9", "+5% for DEX"),
        ("swords-wizardry", "thief, DEX 9, WIS 13, CHA 15", "+10% for WIS and CHA"),
        ("bx", "halfling, STR 9, DEX 13", "+5% for DEX"),
        ("bx", "elf, STR 13, INT 13", "+5% for INT and STR"),
        ("bx", "fighter, STR 5, CHA 17", "−20% for STR"),
    ],
)
def test_a_bonus_to_experience_names_only_the_scores_that_earn_it(tmp_path, game, sheet, why):
    with Campaign.create(tmp_path / "game.sawbones", game) as campaign:
        campaign.do(f"add party Nim: level 1 {sheet}, hp 4")
        with campaign.reading() as now:
            assert experience.reckon(now, 100).awards[0].working == f"100 {why}"
