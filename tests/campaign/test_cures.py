"""Who gets a card, and which cures it offers."""

import pytest

from sawbones.campaign.views import care


def cards(referee):
    with referee.campaign.reading() as game:
        view = care.care(game)
        cases = view.urgent + view.triage
        return {
            case.creature.name: [each.label for each in case.remedies] + [(each.name, each.left) for each in case.cures]
            for case in cases
        }


def cleric(spells):
    return f"add party Osk: level 9 cleric, hp 30, spells: {spells}"


@pytest.mark.parametrize(
    ("condition", "cure"),
    [("paralysed", "cure light wounds"), ("poisoned for 1 turn", "neutralise poison"), ("diseased", "cure disease")],
)
def test_a_cure_is_offered_while_someone_can_cast_it(referee, condition, cure):
    referee.do(cleric(f"bless, {cure}, {cure}"), "add party Rolf: hp 9", "fight", f"give Rolf {condition}")
    assert cards(referee) == {"Rolf": [(cure, 2)]}
    referee.do("give Osk held")
    assert not cards(referee).get("Rolf")


def test_a_rule_s_cure_spells_are_offered_only_if_the_party_has_them(referee):
    referee.do("rule party trollsmyth", cleric("bless"), "add party Rolf: hp 9", "fight", "hit Rolf 9 --rolls 4,1,3")
    before = cards(referee)["Rolf"]
    assert before and "cure" not in str(before).lower()
    referee.do("item Osk scroll of cure serious wounds")
    assert cards(referee)["Rolf"] == [*before, ("scroll of cure serious wounds", 1)]
    referee.do("use Osk scroll of cure serious wounds on Rolf")
    assert referee["Rolf"].state != "dying" and not referee["Osk"].items


def test_potions_are_counted_over_all_packs(referee):
    referee.do("rule party minus-ten", "add party Una: hp 9", "add party Rolf: hp 9", "fight", "hit Rolf 11")
    referee.do("item party potion", "item Una 2 potions")
    assert ("healing potion", 3) in cards(referee)["Rolf"]


def test_the_poisoned_dead_have_a_card_for_ten_rounds(referee):
    referee.do(cleric("neutralise poison"), "add party Rolf: hp 9", "kill Rolf poison", "wait 10 rounds")
    assert cards(referee) == {"Rolf": [("neutralise poison", 1)]}
    referee.do("wait 1 round")
    assert cards(referee) == {}


def test_the_drained_have_a_card_until_the_fight_ends(referee):
    referee.do("add party Rolf: level 3 fighter, hp 18", "add foes wight", "fight", "attack wight at Rolf --rolls 20")
    assert cards(referee) == {"Rolf": []}
    assert referee["Rolf"].history[-1].text == "Drained to level 2"
    referee.do("end")
    assert cards(referee) == {}


def test_the_helper_suggested_is_one_who_still_has_a_go(referee):
    referee.do("rule party minus-ten", *(f"add party {name}: hp 5" for name in ("Ada", "Bo", "Cy", "Di")))
    referee.do("add foes Orc: hp 5", "fight", "hit Ada 6", "hit Bo 6", "aid Ada by Cy")
    with referee.campaign.reading() as game:
        assert [case.healer.name for case in care.care(game).urgent if case.creature.name == "Bo"] == ["Di"]
