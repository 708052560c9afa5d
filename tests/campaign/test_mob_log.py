"""What befalls three or more is one line of the log."""

import pytest

from sawbones.campaign.facts.log import players_lines
from sawbones.campaign.journal.recent import recent


@pytest.fixture
def shown(referee):
    referee.do(
        "add party Ida: MU 5, hp 30", "add foes 6 kobolds: AC 7, HD 1, hp 3, 3, 3, 9, 9, 9, SV D14 W15 P16 B17 S18"
    )
    referee.do("rule foes bx", "fight")

    def lines(command):
        referee.do(command)
        with referee.campaign.reading():
            return recent(referee.campaign).result

    return lines


def test_a_mobs_wounds_and_deaths_are_one_line(shown):
    (line,) = shown("hit kobolds 4")
    assert line.text == "Kobolds 1–6 take 4 damage. Kobolds 1–3 die."
    assert line.tone == "death"
    assert "Kobold 6 takes 4 damage: 9 → 5 hit points." in line.details


def test_those_who_save_are_told_apart(shown):
    (line,) = shown("hit kobolds 2 save spells half --rolls 1,1,1,1,20,1")
    assert line.text == (
        "Kobolds 1–4 and 6 fail the save against spells. Kobolds 1–4 and 6 take 2 damage. "
        "Kobold 5 passes the save against spells. Kobold 5 takes 1 damage."
    )


def test_a_spell_keeps_its_own_lines_and_the_mob_gets_one(shown):
    lines = shown("cast Ida fire ball at kobolds anyway --rolls 10,1,2,1,20,19,20")
    assert lines[0].text == "Ida casts fire ball on Kobolds 1–6."
    assert len(lines) == 3 and "Kobolds 1–3 take 10 fire damage. Kobolds 1–3 die. " in lines[-1].text
    assert lines[-1].text.endswith("Kobolds 4–6: Save against spells: passes. Kobolds 4–6 take 5 fire damage.")


def test_a_friend_and_two_foes_keep_a_line_each(shown):
    assert [line.details for line in shown("hit k1-k2 1")] == [[]] * 2
    assert shown("hit everyone 1")[0].text == "Ida takes 1 damage: 30 → 29 hit points."


def test_what_came_of_each_ones_dice_is_told(shown):
    shown("item Ida wand of paralysis")
    line = shown("use Ida wand of paralysis on kobolds --rolls 1,2,1,1,20,19")[-1]
    assert line.text == "Kobolds 1–4: paralysed. Kobolds 5 and 6: Save against wands: passes."


def test_a_long_result_tells_the_mobs_fall_once(referee, shown):
    referee.do(*(f"add guests {name}: hp 9" for name in ("Al", "Bo", "Cy", "Di", "Ed")), "side guests ally")
    assert sum("Kobolds 1–6 take 4" in line.text for line in shown("hit everyone 4")) == 1


def heard(referee):
    with referee.campaign.reading() as game:
        return players_lines(game, *referee.campaign.last_facts(1))


@pytest.mark.parametrize(
    ("commands", "told", "details"),
    [
        (["give kobolds blinded for 1 round"], "Kobolds 1–6: blinded for 1 round.", 6),
        (["give kobolds slowed", "cure kobolds slowed"], "Kobolds 1–6: “Slowed” is over.", 6),
        (["hit kobolds 2", "heal kobolds 1"], "Kobolds 1–6 are healed for 1.", 12),
        (["set kobolds AC 5"], "Kobolds 1–6: AC is now 5.", 6),
        (["kill kobolds"], "Kobolds 1–6 die.", 6),
    ],
)
def test_one_thing_that_befalls_many_is_one_line(shown, commands, told, details):
    (line,) = [shown(each) for each in commands][-1]
    assert (line.text, len(line.details)) == (told, details)


def test_friends_share_a_line_only_for_what_they_have_in_common(referee, shown):
    referee.do("rule party bx", "add party 3 Heroes: hp 5, 5, 2")
    *_, wounds, death = shown("hit party 3")
    assert (wounds.text, death.text) == ("Ida and Heroes 1–3 take 3 damage.", "Hero 3: dies (slain).")
    assert [each.text for each in heard(referee)] == [wounds.text, death.text]


def test_players_get_their_dice_and_no_timer_under_the_line(referee, shown):
    referee.do("add party 3 Heroes: hp 5")
    shown("save heroes against poison --rolls 1,20,2")
    (line,) = heard(referee)
    assert line.text == "Heroes 1 and 3 fail the save against poison. Hero 2 passes the save against poison."
    assert line.details[2] == "Hero 3 saves against poison: d20 = 2: fails."
    shown("give heroes blinded for 7 rounds")
    (line,) = heard(referee)
    assert (line.text, line.details[0]) == ("Heroes 1–3: blinded.", "Hero 1: blinded.")


def test_the_hidden_do_not_make_up_the_number(referee, shown):
    referee.do("hide k3-k6")
    shown("hit k1-k6 1")
    assert [each.text for each in heard(referee)] == ["Kobold 1 is hit.", "Kobold 2 is hit."]


def test_the_scattered_are_counted_and_many_victims_are_summed(referee, shown):
    referee.do("add foes 40 Rats: AC 9, hp 9, D 1", "add party 9 Heroes: AC 9, hp 90", "dice party auto")
    assert shown(f"give {', '.join(f'Rat {n}' for n in range(1, 41, 2))} slowed")[0].text == "20 Rats: slowed."
    (line,) = shown("attack rats at heroes +30 --rolls " + ",".join(["15"] * 40))
    assert line.text.startswith("Rats 1–40 attack: 40 of 40 hit. Heroes 1") and line.text.endswith(
        "hit, for 40 in all."
    )


def test_a_lost_score_is_told_once(referee, shown):
    referee.do("set Ida CON 12", "add foes Wasp: HD 1, Att 1 sting (1 + poison), Special: Poison: save or lose 1d6 CON")
    assert shown("attack Wasp at Ida --rolls 19,1,5")[-1].text.endswith("; Lost: 1d6 = 5; CON 12 → 7.")


def test_one_attack_or_save_has_its_working_in_the_details(referee, shown):
    (hit,) = shown("attack Ida at k4 --rolls 18,3")
    assert hit.text == "Ida hits Kobold 4 for 3 (9 → 6)." and "d20 = 18" in hit.details[0]
    assert shown("attack Ida at k4 --rolls 2")[0].text == "Ida misses Kobold 4."
    (save,) = shown("save k4 against poison --rolls 2")
    assert save.text == "Kobold 4 fails the save against poison." and "d20 = 2, needing 14" in save.details[0]
    assert "d20 = 2" in referee.do("attack Ida at k4 --rolls 2")


def test_hit_points_that_a_rule_puts_back_to_0_do_not_read_as_healing(referee, shown):
    referee.do("rule party scars", "set Ida STR 12")
    told = shown("hit Ida 32 --rolls 3")[-1].text
    assert told.startswith("Ida: STR 12 → 10; hit points stop at 0; ")
