"""What the party summons fights for it, and is not one of its dead."""

from sawbones.lab import fights
from sawbones.lab.simulation import Job, run


def party_in(referee):
    with referee.campaign.reading() as game:
        fight = fights.from_table(game)
    (report,) = run(Job(fights=[fight], count=60, seed=1, compiled=False))
    return report


def test_its_end_is_no_death_in_the_party(referee):
    referee.do(
        "rule party bx",
        "add party Ida: hp 900, THAC0 5, D 1d8",
        "add summoned 3 sticks: hp 1",
        "side summoned ally",
        "rule summoned bx",
    )
    referee.do("add foes Ogre: hp 60, THAC0 5, D 1d4, ML 12", "fight")
    report = party_in(referee)
    assert all(each.dies.value > 0.5 for each in report.characters if each.side == "summoned")
    assert (report.teams[0].any_death.value, report.teams[0].wins.value) == (0, 1)


def test_a_party_that_dies_with_it_is_wiped_out_and_loses_only_its_own(referee):
    referee.do(
        "rule party bx", "add party Ida: hp 1", "add summoned 3 sticks: hp 1", "side summoned ally", "rule summoned bx"
    )
    referee.do("add foes Ogre: hp 900, THAC0 5, D 1d4, ML 12", "fight")
    party = party_in(referee).teams[0]
    assert (party.deaths.value, party.wiped_out.value) == (1, 1)
