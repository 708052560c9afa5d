"""Those who fall together are told of together, and a feigned fall reads as a real one."""

from sawbones.campaign.facts.log import players_lines
from sawbones.campaign.journal.writeup import write_up


def test_friends_who_die_together_share_a_sentence(referee):
    referee.do("rule party bx", *(f"add party {name}: hp 3" for name in ("Al", "Bo", "Cy", "Di")))
    referee.do("hit Al, Bo, Cy 5", "say The roof holds.", "hit Di 5")
    assert any("Al, Bo and Cy die. The roof holds. Di dies." in each.text for each in write_up(referee.campaign))


def test_a_mob_that_plays_possum_looks_like_one_that_falls(referee):
    referee.do("add foes 4 orcs")
    heard = []
    for command in ("possum orcs", "give orcs stunned, helpless"):
        referee.do(command)
        with referee.campaign.reading() as game:
            heard.append(players_lines(game, *referee.campaign.last_facts(1)))
        referee.do("undo")
    assert heard[0] == heard[1] and len(heard[0]) == 1
