"""One fight, three ways: at the table, in the plain simulator, and compiled with its shortcuts."""

import os
from random import Random

import pytest
from both_ways import play_both_ways, try_to

from sawbones.errors import Refusal
from sawbones.lab.fights import from_table
from sawbones.lab.simulation import Job, run
from sawbones.rules import games, library
from sawbones.rules.rule import BUILT_IN

RULES = sorted(path.stem for path in BUILT_IN.glob("*.rule"))
FRIENDS = [
    "party Rolf: level 2 fighter, AC 4, hp 9, D 1d8, STR 16, CON 11, shield, helm",
    "party Francis: level 1 cleric, AC 5, hp 5, D 1d6, WIS 14, Healing 12",
    "party Wren: level 1 thief, AC 7, hp 3, Att 1 x short bow (1d6), DEX 16, CON 9",
    "party Lark: level 4 bard, AC 7, hp 6, D 1d6",
    "party Pip: AC 8, hp 4",
    "hirelings 2 Spearmen: AC 6, HD 1, D 1d6, ML 7",
    "hirelings 1 wolf",
    "hirelings 1 Scout: AC 7, hp 4; Special: surprised only on a 1",
]
FOES = ["foes 4 goblins", "foes 2 orcs", "bandits 3 bandits", "beasts 1 rock baboon", "foes 3 skeletons", "foes 1 ogre"]
FOES += ["lurkers 1 bugbear"]
SETTING_UP = [
    *["option initiative side", "option initiative individual", "option criticals on", "option feud on"],
    *["option morale off", "option round 6", "option round 60", "rule foes {rule}", "rule hirelings {rule}"],
    *["tactics {side} weakest", "tactics {side} strongest", "tactics {side} focus", "rule {who} {rule}"],
    *["tactics party aid at once", "tactics {side} aid at once", "hit {who} {n}", "wait {n} rounds"],
    *["width 1", "width 2", "width 2 for {side}", *["rank {ranks}"] * 4],
]
MID_FIGHT = [
    *["hit {who} {n}"] * 5,
    *["next", "next", "go", "attack {who}", "auto {side}", "auto all", "initiative", "surprise", "morale {side}"],
    *["aid {who} by {who}", "aid {who}", "flee {who}", "surrender {who}", "possum {who}", "rule party {rule}"],
    *["give {who} stunned for {n} rounds", "give {who} cursed, attacks -2, armour -1, morale -2", "add foes 1 gnoll"],
    *["give {who} keen, advantage in melee, another attack", "give {who} prone, advantage for attackers, disadvantage"],
    *["give {who} eager, damage +2 in the first round, attacks -1 per 2 hp lost, morale is 11 in a pack, max hp -2"],
    *["set {who} AC {n}", "set {who} STR 5", "end", "fight"],
    *["rank {ranks}", "width 2", "attack {who} at {who}", "attack foes at party", "attack party at foes"],
]


def ranks(creatures, side, rng):
    """Some of a side, in any order."""
    ids = [f"#{each.id}" for each in creatures if each.side.replace("hirelings", "party") == side]
    placed = rng.sample(ids, rng.randint(0, len(ids)))
    return f"{side}: " + "".join(name + rng.choice(",/") for name in placed)[:-1]


def mid_fight(referee, rule, rng, friends=FRIENDS, foes=FOES):
    """Or one time in three, just before a fight that opens with a roll for surprise."""

    def some(templates, count):
        for template in rng.choices(templates, k=count):
            creatures = referee.campaign.creatures()
            who, side = rng.choice(creatures).id, rng.choice(creatures).side
            words = {"side": side, "rule": rng.choice(RULES), "n": rng.randint(1, 8)}
            words["ranks"] = ranks(creatures, rng.choice(["party", side]), rng)
            command = template.replace("{who}", f"#{who}", 1).format(who=f"#{rng.choice(creatures).id}", **words)
            print(command)
            try_to(referee, command, rng.randrange(10**6))

    referee.do(f"rule party {rule}")
    bands = rng.sample(friends, rng.randint(2, 5)) + rng.sample(foes, rng.randint(1, 2))
    for band in rng.sample(bands, len(bands)):
        referee.do(f"add {band}", seed=rng.randrange(10**6))
    some(SETTING_UP, 4)
    if rng.random() < 1 / 3:
        try_to(referee, "option surprise yes", 1)
        return
    referee.do("fight")
    some(MID_FIGHT, rng.randint(0, 9))
    try_to(referee, "fight", 1)


@pytest.mark.parametrize("rule", RULES)
def test_the_table_and_the_plain_simulator_give_the_same_fight_from_the_same_dice(rule, referee, monkeypatch):
    tries, played = int(os.environ.get("SAWBONES_FIGHTS", 8)), 0
    for seed in range(tries):
        print(f"Seed {seed}")
        mid_fight(referee, rule, Random(f"{rule} {seed}"))
        played += play_both_ways(referee, monkeypatch, seed)
        while referee.campaign.next_step(back=True):
            referee.do("undo")
    assert played > tries / 2


@pytest.mark.parametrize("scores", ["WIL 3", "WIS 3", "WIL 3, WIS 18", "STR 9"])
def test_a_score_with_two_names_is_lent_only_under_the_name_that_its_owner_has(scores, referee, monkeypatch):
    referee.do("rule party scars", f"add party Ada: hp 9, {scores}", "add foes Orc: hp 1, D 1d2", "fight", "hit Orc 2")
    referee.do("add foes Imp: hp 1, D 1d2")
    assert play_both_ways(referee, monkeypatch, 1)


LASTING_HARM = """rule "Worn down"
when hit:
    STR -= 4
    DEX -= 4
    if hp <= 0: gain down
condition down "Down", helpless
"""
# What each needs is likely within a few fights.
RARE = {
    "lost DEX slows one": ["option initiative individual", "rule party {worn}", "rule foes {worn}"],
    "one who falls in a tied go strikes as weakened": ["rule party {worn}", "rule foes {worn}"],
    "one who dies in a tied go still has its curse": ["rule foes bx", "give foes cursed, attacks -9, damage +9"],
    "one who gets up checks morale": ["add bandits 2 bandits", "fight", "give bandits stunned for 1 round", "hit b1 9"],
}


@pytest.mark.parametrize("case", RARE)
@pytest.mark.parametrize("seed", range(3))
def test_what_random_fights_seldom_come_to(case, seed, referee, monkeypatch, tmp_path):
    (tmp_path / "worn.rule").write_text(LASTING_HARM)
    referee.do("add party 6 Guards: hp 7, STR 16, DEX 16", "add foes 8 Orcs: hp 4, ML 12, STR 13, DEX 13")
    referee.do(*(each.format(worn=tmp_path / "worn.rule") for each in RARE[case]))
    assert play_both_ways(referee, monkeypatch, seed)


def test_a_dog_takes_no_prisoners_for_a_dead_party(referee, monkeypatch):
    referee.do(
        "rule party bx", "add party Ada: AC 9, hp 1, D 1d2", "add hirelings Dog: wolf, hp 90", "option morale off"
    )
    referee.do("add foes Ox: HD 9, hp 30, D 1d2", "tactics foes weakest")
    assert play_both_ways(referee, monkeypatch, 1)
    assert (referee["Ada"].state, referee["Ox"].cause) == ("dead", "finished off")


def a_fight(referee, rule, *bands):
    for seed in range(100):
        mid_fight(referee, rule, Random(f"{seed} {rule}"), *bands)
        try:
            with referee.campaign.reading() as game:
                return from_table(game)
        except Refusal:
            while referee.campaign.next_step(back=True):
                referee.do("undo")
    raise AssertionError


def chances(report):
    found = [value for team in report.teams for value in (team.wins, team.flees, team.any_death, team.wiped_out)]
    found += [value for each in report.characters for value in (each.dies, each.maimed, each.captured)]
    return [each.value for each in found]


@pytest.mark.parametrize("rule", RULES)
def test_the_shortcuts_change_no_result_by_more_than_half_a_point(rule, referee):
    job = Job(fights=[a_fight(referee, rule)], count=300_000, seed=1)
    (quick,), (slow,) = run(job), run(job.model_copy(update={"shortcuts": False}))
    assert chances(quick) == pytest.approx(chances(slow), abs=0.005)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("career", [0, 2])
def test_plain_python_gives_what_webassembly_gives(rule, career, referee):
    job = Job(fights=[a_fight(referee, rule)], count=25, career=career, seed=2)
    assert run(job) == run(job.model_copy(update={"compiled": False}))


SCORES = "MV near, S +2, D {:+}, C +0, I +0, W +1, Ch +0, AL N, LV 2"
OWN_BANDS = {
    "shadowdark": (
        [
            f"party Hero {n}: AC {11 + n}, HP 9, ATK {1 + n % 2} sword +{n} (1d8+1), {SCORES.format(n - 2)}"
            for n in range(5)
        ],
        [f"foes {n} Gnolls: AC 12, HP 8, ATK 1 spear +1 (1d6), {SCORES.format(n - 3)}" for n in (1, 3, 5)],
    ),
    "cairn": (
        [f"party Hero {n}: 4 HP, {n % 3} Armor, 12 STR, {8 + n} DEX, 9 WIL, axes (d6+d8)" for n in range(5)],
        [
            "foes 4 Wolves: 3 HP, 10 STR, 14 DEX, 8 WIL, bite (d6)",
            "foes 1 Drake: 9 HP, 2 Armor, 16 STR, 8 DEX, 12 WIL, breath (d6, blast)",
            "bandits 3 Bandits: 4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, sword (d6) or bow (d6)",
        ],
    ),
    "mork-borg": (
        [
            f"party Hero {n}: HP 14, Strength {n - 2:+}, Agility {2 - n:+}, Presence 0, Toughness +1, {worn}, Sword d6"
            for n, worn in enumerate(["No armour", "Leather -d2", "Mail -d4", "Plate -d6", "Leather -d2, Shield"])
        ]
        + ["party 3 Archers: HP 14, Strength 0, Agility 0, Presence +1, Toughness 0, Bow d6"],
        [f"foes {n} Ghasts: HP 12 Morale 8 Hide -d{2 * n} Claw d8" for n in (1, 2, 3)],
    ),
}
CRITICALS = ["maximum damage", "double damage", "trossley"]
GAMES = [each.name for each in library.games()[1:]]
GAMES += [f"bx {name}=yes" for name, each in games.in_play().settings.items() if each.kind == "yes or no"]
GAMES += [f"bx critical={each}" for each in CRITICALS]
GAMES += ["bx initiative_rolled=once cleave=yes", "bx initiative=individual initiative_die=1d20 initiative_rolled=once"]


def start(referee, game):
    """Gives the party's death rule, and any bands in the game's own form."""
    referee.do(f"game {game}")
    with referee.campaign.reading():
        return games.in_play().falling.party, OWN_BANDS.get(game, ())


@pytest.mark.parametrize("game", GAMES)
def test_every_game_and_house_rule_gives_the_same_fight_from_the_same_dice(game, referee, monkeypatch):
    tries, played = int(os.environ.get("SAWBONES_FIGHTS", 4)), 0
    for seed in range(tries):
        print(f"Seed {seed}")
        rule, bands = start(referee, game)
        mid_fight(referee, rule, Random(f"{game} {seed}"), *bands)
        played += play_both_ways(referee, monkeypatch, seed)
        while referee.campaign.next_step(back=True):
            referee.do("undo")
    assert played >= tries / 2


RESTING = ["hp healed += (level)d6", "STR = min(STR + 1, 16)", 'gain rested for 1 hour\ncondition rested "Rested"']


@pytest.mark.parametrize("step", RESTING)
def test_a_games_own_steps_for_rest_are_played_on_the_unhurt_too(step, referee, monkeypatch, tmp_path):
    (tmp_path / "ours.rule").write_text(f'game "Ours"\nstarts from "bx"\nwhen resting: {step}\n')
    referee.do(f"game {tmp_path / 'ours.rule'}", "add party 4 Guards: HD 2, hp 30, STR 9", "add foes 1 kobold")
    assert play_both_ways(referee, monkeypatch, 1)


GENERAL_POWERS = [
    "Venom: on a hit, save vs poison or 1d4 damage each round for 3 rounds",
    "Coils: on a hit, DC 14 STR or grabbed and 1d4 damage each round. DC 11 STR on its turn to escape",
    "Maul: on a critical, 1d4 STR damage",
    "Stamp: twice a day, up to 2 foes take 1d4 damage and save vs paralysis or stunned for 1 round",
    "Reek: beside its attacks, all foes save vs poison or -2 to hit for 2 rounds, immune for the fight after a save",
    "Quills: whoever hits it takes 1d4 damage",
    "Dart (INT Spell): DC 12. One target takes 1d6 damage",
    "Fetter (CHA Spell): DC 9. Focus. One target of LV 4 or less is paralyzed for the duration",
    "Balm (WIS Spell): DC 11. Heal one creature for 2d4 HP",
]


@pytest.mark.parametrize("game", ["bx", *OWN_BANDS])
def test_general_powers_give_the_same_fight_from_the_same_dice(game, referee, monkeypatch):
    friends, foes = OWN_BANDS.get(game, (FRIENDS[:4], ["foes 2 Brutes: AC 6, HD 4, D 1d4"]))
    for seed in range(int(os.environ.get("SAWBONES_FIGHTS", 3))):
        start(referee, game)
        referee.do(*(f"add {each}" for each in (*friends, foes[0])))
        for power in GENERAL_POWERS[seed % 3 :: 3]:
            referee.do(f"power foes {power}")
        if game == "shadowdark":
            referee.do("power party hostile spells targeting it are DC 14 to cast")
        with referee.campaign.reading() as table:
            assert not any(each.powers.unknown for each in table.creatures)
        referee.do("fight")
        assert play_both_ways(referee, monkeypatch, seed)
        while referee.campaign.next_step(back=True):
            referee.do("undo")


@pytest.mark.parametrize("game", [*OWN_BANDS, "bx cleave=yes"])
def test_the_shortcuts_and_webassembly_change_no_game(game, referee):
    rule, (friends, foes) = start(referee, game)[0], OWN_BANDS.get(game, (FRIENDS, FOES))
    referee.do(f"rule party {rule}", *(f"add {each}" for each in (*friends[:2], foes[0], foes[1])))
    with referee.campaign.reading() as table:
        job = Job(fights=[from_table(table)], count=100_000, seed=1)
    (quick,), (slow,) = run(job), run(job.model_copy(update={"shortcuts": False}))
    assert chances(quick) == pytest.approx(chances(slow), abs=0.009)  # four standard errors of a difference
    job.count = 25
    assert run(job) == run(job.model_copy(update={"compiled": False}))
