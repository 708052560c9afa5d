"""The simulator, against exact odds and values worked out by hand."""

from pathlib import Path
from threading import Event

import pytest

from sawbones.errors import Refusal
from sawbones.lab.fight_files import parse_fight, read_fight
from sawbones.lab.fights import from_table
from sawbones.lab.jobs import Running
from sawbones.lab.odds import Fall, odds
from sawbones.lab.simulation import Cancelled, Job, run, simulate
from sawbones.rules import Rule, load_rule
from sawbones.rules.rule import BUILT_IN

CASES = Path(__file__).parents[3] / "shared" / "cases"
RULES = sorted(path.stem for path in BUILT_IN.glob("*.rule"))
N = 200_000


def fight(*sides, top="morale = false"):
    """Each side is its name, its members, and any further lines."""
    tables = (f'[[side]]\nname = "{name}"\nmembers = {members}\n{more}' for name, members, more in sides)
    return parse_fight("\n".join([top, *tables]))


def near(chance, count=N):
    """Within four standard errors; a certainty must be exact."""
    return pytest.approx(float(chance), abs=4 * (float(chance * (1 - chance)) / count) ** 0.5 + 1e-12)


def own(text):
    return Rule("own", f'rule "Own"\n{text}')


BX = 'rule = "bx"'
SKIRMISH = (("party", ["4 Fighters: AC 5, HD 1, D 1d8, CON 11"], ""), ("orcs", ["6 Orcs: AC 7, HD 1, D 1d6"], ""))


@pytest.mark.skipif(not CASES.exists(), reason="no shared cases")
@pytest.mark.parametrize(("name", "wins"), [("duel", 0.803323), ("two-on-two", 0.850852), ("skirmish", 0.2762)])
def test_the_given_win_rates(name, wins):
    assert simulate(read_fight(CASES / f"{name}.toml"), N, seed=1).wins["party"] == near(wins)


SCORES = "MV near, S +2, D {}, C +0, I +0, W +0, Ch +0, AL N, LV 2"
IN_OTHER_GAMES = {
    'game = "cairn"': (
        ["Wen: 4 HP, 1 Armor, 12 STR, 11 DEX, 9 WIL, sword (d8)", "Ash: 3 HP, 9 STR, 14 DEX, 10 WIL, knife (d6)"],
        ["Ogre: 6 HP, 1 Armor, 16 STR, 8 DEX, 6 WIL, club (d10)"],
        "critical-damage",
        0.607658,
    ),
    'game = "mork-borg"': (
        ["Urm: HP 6, Strength +1, Agility 0, Presence 0, Toughness +1, Leather -d2, Sword d6"],
        ["Ghast: HP 7 Morale 8 Hide -d2 Claw d6"],
        "bx",
        0.374324,
    ),
    'game = "shadowdark"': (
        [f"Brak: AC 15, HP 9, ATK 1 longsword +4 (1d8), {SCORES.format('+2')}"],
        [f"Gnoll: AC 12, HP 10, ATK 1 spear +1 (1d6), {SCORES.format('-1')}"],
        "bx",
        0.798283,
    ),
    'game_settings = {cleave = true}\nties = "reroll"': (
        ["Hal: level 2 fighter, AC 5, hp 9, THAC0 19, Att 1 × sword (1d8)"],
        ["5 Rats: AC 7, HD 1, hp 1, THAC0 19, D 1d3"],
        "bx",
        0.283537,
    ),
}


@pytest.mark.parametrize("game", IN_OTHER_GAMES)
def test_fights_in_other_games_that_were_worked_out_exactly(game):
    party, foes, rule, wins = IN_OTHER_GAMES[game]
    sides = ("party", party, f'rule = "{rule}"'), ("foes", foes, f'rule = "{rule}"')
    report = simulate(fight(*sides, top=f"{game}\nmorale = false"), N, seed=1)
    assert report.wins["party"] == near(wins)
    assert report.left_out == ["Omens"] * ("mork-borg" in game)


@pytest.mark.parametrize(
    ("hero", "foe", "wins"),
    [
        ("level 3 fighter, AC 4, hp 14, THAC0 19, Att 1 × sword (1d8)", "ghoul, hp 9", 0.067071),
        ("level 3 fighter, AC 4, hp 14, THAC0 19, Att 1 × silver sword (1d8)", "wight, hp 13", 0.369077),
        ("level 3 fighter, AC 4, hp 14, THAC0 19, Att 1 × sword (1d8)", "wight, hp 13", 0),
        ("level 1 magic-user, AC 9, hp 4, Att 1 × dagger (1d4), spells: sleep", "AC 6, HD 1, hp 4, D 1d6", 0.752548),
    ],
)
def test_duels_with_powers_that_were_worked_out_exactly(hero, foe, wins):
    sides = ("party", [f"Hal: {hero}"], BX), ("foes", [f"Foe: {foe}"], BX)
    assert simulate(fight(*sides, top='ties = "reroll"\nmorale = false'), N, seed=1).wins["party"] == near(wins)


def test_tied_initiative_lets_both_fall():
    even = [(name, ["Man: AC 8, hp 1, THAC0 19, D 1d6"], BX) for name in ("party", "foes")]
    report = simulate(fight(*even), N, seed=1)
    # A sixth of rounds are tied and a quarter of those kill both; three quarters of rounds end it.
    assert report.draws == near(1 / 18)
    assert report.teams[0].wiped_out.value == near(1 / 2 + 1 / 36)
    assert simulate(fight(*even, top='ties = "reroll"'), 10_000, seed=1).draws == 0


def test_several_attacks_and_natural_rolls():
    bear = ("party", ["Bear: AC 9, hp 1, THAC0 1, Att 3 x claw (1d4)"], BX)
    rat = ("foes", ["Rat: AC 9, hp 1, THAC0 1, D 1"], BX)
    miss = 1 / 20
    first, second = 1 - miss**3, miss * (1 - miss**3)
    assert simulate(fight(bear, rat, top='ties = "reroll"\nmorale = false'), N, seed=1).wins["party"] == near(
        (first + second) / 2 / (1 - miss**4)
    )


def test_a_critical_hit_does_the_most_damage():
    sides = ("party", ["Hero: AC 9, hp 1, D 1d8"], BX), ("foes", ["Wall: AC -20, hp 8, Att 1 x touch (itching)"], BX)
    # Only a 20 hits, and one is enough.
    assert simulate(fight(*sides, top="criticals = true"), N, seed=1).mean_rounds == pytest.approx(20, abs=0.2)


def test_three_sides_and_allies():
    sides = [(name, ["Man: AC 7, hp 3, D 1d6"], BX) for name in "abc"]
    top = 'ties = "reroll"\nmorale = false'
    assert simulate(fight(*sides, top=top), N, seed=1).wins == dict.fromkeys("abc", near(1 / 3))
    allied = fight(sides[0], sides[1], (*sides[2][:2], f'{BX}\nteam = "a"'), top=top)
    pair = fight(("a", ["2 Men: AC 7, hp 3, D 1d6"], BX), sides[1], top=top)
    assert simulate(allied, N, seed=1).wins == simulate(pair, N, seed=1).wins


HERO = ("party", ["Hero: AC -20, hp 9000, THAC0 1, D 20"], BX)


def test_morale_is_checked_at_the_first_loss_and_at_half():
    report = simulate(fight(HERO, ("foes", ["6 Men: AC 9, hp 1, ML 7"], BX), top=""), N, seed=1)
    holds = 21 / 36
    assert report.teams[1].flees.value == near(1 - holds**2)
    assert report.teams[1].deaths.value == pytest.approx(1 + 2 * holds + 3 * holds**2, abs=0.02)
    led = ("foes", ["6 Men: AC 9, hp 1, ML 2", "Chief: AC 9, hp 900, ML 12"], BX)
    assert simulate(fight(HERO, led, top=""), 1_000, seed=1).teams[1].flees.value == 0


@pytest.mark.parametrize(("targets", "victim"), [("focus", 0), ("weakest", 1), ("strongest", 2)])
def test_tactics_pick_the_target(targets, victim):
    foes = ("foes", ["3 Men: AC 9, hp 2, 1, 3, ML 2"], BX)
    report = simulate(fight(HERO, foes, top=f'targets = "{targets}"'), 100, seed=1)
    assert [each.dies.value for each in report.characters[1:]] == [float(at == victim) for at in range(3)]


def test_a_band_of_rolled_size():
    report = simulate(fight(HERO, ("foes", ["1d4 Men: AC 9, HD 1"], BX)), N, seed=1)
    assert report.teams[1].deaths.value == pytest.approx(2.5, abs=0.02)
    assert [each.dies.value for each in report.characters[1:]] == [1, 1, 1, 1]


def test_a_fight_that_nobody_can_win_is_a_draw():
    report = simulate(
        fight(*SKIRMISH).model_copy(
            update={
                "sides": [side.model_copy(update={"rule": own("when hit: hp = 1")}) for side in fight(*SKIRMISH).sides]
            }
        ),
        20,
        seed=1,
    )
    assert (report.draws, report.mean_rounds) == (1, 1000)


def one_blow(rule, hp, aid, stats):
    """A victim with 8 hit points takes exactly one blow, and then gives up, leaving the winner to tend it."""
    victim = f"Victim: AC 9, hp 8, Att 1 x touch (itching), ML 2{stats}"
    surgeon = f"Surgeon: AC 9, hp 8, THAC0 1, D {8 - hp}, Healing 9, INT 12, WIS 13"
    staged = fight(("party", [surgeon], BX), ("foes", [victim], ""), top=f'aid = "{aid}"\nmorale = false')
    yields = f'{rule.text}\nwhen hit: gain yielded\ncondition yielded "Yielded", helpless\n'
    staged.sides[1].rule = Rule(rule.name, yields, rule.settings)
    return simulate(staged, N, seed=2).characters[1]


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize(("hp", "aid", "stats"), [(0, "after", ""), (-3, "after", ", CON 7"), (-1, "never", "")])
def test_simulation_agrees_with_exact_odds(name, hp, aid, stats):
    rule, healer = load_rule(name), {"Healing": 9, "INT": 12, "WIS": 13}
    exact = odds(rule, Fall(hp, 0 if aid == "after" else None, {"CON": 7} if stats else {}, healer))
    found = one_blow(rule, hp, aid, stats)
    assert (found.dies.value, found.maimed.value) == (near(exact.dies), near(exact.maimed))
    assert found.captured.value == pytest.approx(1 - found.dies.value)


@pytest.mark.parametrize(
    "text",
    [
        'when hit: gain sick for 60 hours\ncondition sick "S":\n'
        "  when time runs out: die\n  as soon as hp >= 1: lose sick",
        'when hit: gain sick\ncondition sick "S":\n  every hour:\n    if 1-in-30: die\n  when resting: lose sick',
        "every round and hp < 0:\n  hp += d3 - 2\nas soon as hp <= -7: die",
        'treatment "first aid", takes 1 turn\nwhen hit: gain sick for d6 turns\ncondition sick "S":\n'
        '  when time runs out: CON -= 1\n  when given "first aid" and helper\'s INT > 9:\n    if 1-in-3: lose sick',
        'when hit: gain sick for 2 minutes\ncondition sick "S":\n  when time runs out: die\n'
        '  when given "first aid" and time since the fall >= 110 seconds:\n    if 1-in-2: lose sick',
    ],
)
def test_they_agree_on_rules_of_ones_own(text):
    exact, found = odds(own(text), Fall(-3, 0, healer={"INT": 12})), one_blow(own(text), -3, "after", "")
    assert 0 < exact.unharmed < 1
    assert (found.dies.value, found.maimed.value) == (near(exact.dies), near(exact.maimed))


def test_aid_at_once_saves_more_and_wins_less():
    party = ("party", ["4 Fighters: AC 5, HD 2, D 1d8"], 'rule = "bleeding"')
    never, after, at_once = (
        simulate(fight(party, SKIRMISH[1], top=f'morale = false\naid = "{aid}"'), 50_000, seed=1).teams[0]
        for aid in ("never", "after", "at once")
    )
    assert never.deaths.low > after.deaths.high and after.deaths.low > at_once.deaths.high
    assert never.wins == after.wins and after.wins.low > at_once.wins.high


def test_the_most_urgent_is_tended_first(referee):
    referee.do("add party Ann: AC 4, hp 4, CON 20", "add party 2 Bobs: AC 4, hp 4, CON 1", "add party Cy: AC 4, hp 9")
    referee.do("add foes Rat: AC 9, hp 1", "fight", "hit Ann 5", "hit Bob 1 5", "hit Bob 2 5", "hit Rat 1")
    with referee.campaign.reading() as game:
        standing = from_table(game)
    # The Bobs have one round left. With CON 20 now, all who are reached in time live.
    for member in standing.sides[0].members:
        member.creature.stats["CON"] = 20
    standing.sides[0].members[0].creature.conditions[0].ends = standing.now + 20
    report = simulate(standing, 100, seed=1)
    assert [(each.dies.value, each.maimed.value) for each in report.characters[:4]] == [(0, 1)] * 3 + [(0, 0)]
    assert report.mean_rounds == 0


def test_injuries_on_the_table_count_in_the_fight(referee):
    referee.do("rule party trossley", "rule foes bx", "add party Rolf: AC 9, hp 1, THAC0 19, D 1d6")
    referee.do("hit Rolf 2 --rolls 8,3,6,1,12", "wait 1 turn", "add hirelings Pip: AC 9, hp 1", "hit Pip 50")
    referee.do("add foes Rat: AC 9, hp 1, THAC0 19, D 50, ML 12", "fight")
    with referee.campaign.reading() as game:
        report = simulate(from_table(game, ties="reroll"), N, seed=1)
    rolf, rat = 7 / 20, 11 / 20  # a useless right arm is -4
    assert report.wins["party"] == near(rolf * (1 + 1 - rat) / 2 / (1 - (1 - rolf) * (1 - rat)))


def test_a_career_keeps_lost_con():
    """Each fight fells the patient once, and the comrade always comes in time."""
    rule = load_rule("staunching")
    rule = Rule("own", rule.text.replace("when hit and hp <= 0 and not dying:", "when the fight starts:"))
    party = ("party", ["Patient: AC -20, hp 9, CON 18", '{who = "Hero: AC 9, hp 9000, THAC0 1, D 9", rule = "bx"}'], "")
    staged = fight(
        ("party", f'["{party[1][0]}", {party[1][1]}]', ""), ("foes", ["Rat: AC 9, hp 1, Att 1 x touch (itching)"], BX)
    )
    (report,) = run(Job(fights=[staged], rules=[rule], career=3, count=N, seed=1))
    lives = [18 / 20, 18 * 17 / 400, 18 * 17 * 16 / 8000]
    assert [2 * stage.alive.value - 1 for stage in report.curve] == [near(each) for each in lives]
    assert report.characters[0].maimed.value == near(lives[-1])


def test_a_career_rests_between_fights_and_takes_each_file_in_turn():
    party = ("party", ["Hero: AC 9, hp 10, THAC0 1, D 9"], "")
    tolls = own("when the fight starts:\n  hp -= 4\n  if hp <= 0: die")
    rat = fight(party, ("foes", ["Rat: AC 9, hp 1, Att 1 x touch (itching)"], BX))
    dragon = fight(party, ("foes", ["Dragon: AC 9, hp 9000, D 1"], BX))

    def curve(fights, rule, days):
        (report,) = run(Job(fights=fights, rules=[rule], career=3, rest_days=days, count=20_000, seed=1))
        return [stage.alive.value for stage in report.curve]

    assert curve([rat], tolls, 0) == [1, 1, 0]
    assert curve([rat], tolls, 1) == [1, 1, near(8 / 9, 20_000)]  # two nights must give back 3 or more
    assert curve([rat, dragon], load_rule("bx"), 1) == [1, 0, 0]


@pytest.mark.parametrize("name", RULES)
def test_a_career_begins_like_a_single_fight(name):
    job = Job(fights=[fight(*SKIRMISH)], rules=[load_rule(name)], count=30_000, seed=1)
    (single,), (career,) = run(job), run(job.model_copy(update={"career": 2}))
    assert career.curve[0].alive.value == pytest.approx(1 - single.teams[0].deaths.value / 4, abs=0.005)


def test_a_seed_gives_the_same_for_any_number_of_workers():
    rules = [load_rule(name) for name in RULES]
    for career in (0, 3):
        job = Job(fights=[fight(*SKIRMISH, top='aid = "at once"')], rules=rules, count=1_500, career=career, seed=7)
        one, three = (run(job.model_copy(update={"workers": workers})) for workers in (1, 3))
        assert one == three != run(job.model_copy(update={"seed": 8}))


def test_progress_and_cancelling():
    cancel, seen = Event(), []

    def progress(done, total):
        seen.append((done, total))
        if done:
            cancel.set()

    with pytest.raises(Cancelled):
        run(Job(fights=[fight(*SKIRMISH)], count=10**9), progress, cancel)
    assert seen[0] == (0, 10**9) and 0 < seen[-1][0] < 10**9


def test_a_child_process_gives_the_same_report():
    job = Job(fights=[fight(*SKIRMISH)], count=1_000, seed=3)
    expected = run(job)
    assert Running(job).wait().reports == expected
    endless = Running(job.model_copy(update={"count": 10**9}))
    endless.cancel()
    assert endless.wait().state == "cancelled"


def test_too_many_conditions_are_refused():
    rule = own('when hit:\n  hp = 1\n  gain scar\ncondition scar "Scar", lasting')
    with pytest.raises(Refusal, match="more than 64 conditions"):
        simulate(fight(SKIRMISH[0], ("foes", HERO[1], BX)).under(rule), 10, seed=1)


def test_what_no_power_reads_is_named_as_left_out():
    foes = ["2 Imps: AC 7, HD 1, Att 1 x sting (1d4 + poison), 1 x touch (itching)"]
    (line,) = simulate(fight(SKIRMISH[0], ("foes", foes, "")), 10, seed=1).left_out
    assert line.startswith("Imp") and "itching" in line and "poison" not in line


def even_duel(power, top=""):
    """Each hits half the time, and any hit kills."""
    man = "Man: AC 8, hp 1, THAC0 19, D 1d6"
    sides = ("party", [man], BX), ("foes", [f"{man}, SA {power}"], BX)
    return simulate(fight(*sides, top=f'ties = "reroll"\nmorale = false\n{top}'), N, seed=1).wins["foes"]


def test_a_head_start_is_for_one_round():
    # It kills half the time, and a quarter of the time both miss and the fight is even.
    assert even_duel("strikes first in the first round") == near(1 / 2 + 1 / 4 / 2)


def test_surprise_is_rolled_only_if_the_file_asks():
    assert even_duel("surprises on 1-4") == near(1 / 2)
    # A free blow wins three fights in four. The foe alone has one 4/6 x 4/6 of the time, and the party 2/6 x 2/6.
    assert even_duel("surprises on 1-4", "surprise = true") == near(1 / 2 + (16 - 4) / 36 / 4)


@pytest.mark.parametrize(("power", "dead"), [("blades and lightning split it", 1 + 3.5), ("wakes two trees", 3)])
def test_those_who_are_brought_in_must_be_beaten_too(power, dead):
    hero = ("party", ["Hal: AC 0, hp 9000, THAC0 1, D 50"], BX)
    report = simulate(fight(hero, ("foes", [f"Foe: AC 9, HD 1, hp 99, D 1, SA {power}"], BX)), 20_000, seed=1)
    assert report.teams[1].deaths.value == pytest.approx(dead, abs=0.04)
    assert (report.wins["party"], report.teams[1].wiped_out.value, len(report.characters)) == (1, 1, 2)


def test_one_whose_sword_has_rusted_fights_on_with_fists():
    hero = ("party", ["Hal: AC 9, hp 9, THAC0 1, Att 1 x sword (10)"], BX)
    report = simulate(fight(hero, ("foes", ["Foe: rust monster, hp 12"], BX)), N, seed=1)
    # After the sword's one blow, 1d2 takes 1.5 more to do 2 damage. 19 blows in 20 land.
    assert report.mean_rounds == pytest.approx(2.5 * 20 / 19, abs=0.01)


def test_dexterity_adds_to_the_die_where_ties_are_rolled_again(referee):
    """At +1, 21 of 36 throws win and 5 are rolled again. Whoever goes first has 19 chances in 20 to kill."""
    referee.do("option initiative individual", "option morale off", "rule party bx", "rule foes bx")
    referee.do("add party Ada: hp 1, THAC0 2, DEX 13", "add foes Orc: hp 1, THAC0 2")
    with referee.campaign.reading() as game:
        wins = simulate(from_table(game, ties="reroll"), N, seed=1).wins["party"]
    first = 21 / 31
    assert wins == near((first * 0.95 + (1 - first) * 0.05 * 0.95) / (1 - 0.05**2))


SLOW_AID = """rule "Slow aid"
treatment "first aid", takes 1 turn
when hit:
    if hp <= 0: gain dying for (15 + hp) minutes
condition dying "Dying", helpless:
    when time runs out: die
    when given "first aid":
        hp = 1
        lose dying
"""


def test_the_party_tends_its_own_before_a_foe_who_is_more_urgent(referee, tmp_path):
    (tmp_path / "slow.rule").write_text(SLOW_AID)
    referee.do(*(f"rule {side} {tmp_path / 'slow.rule'}" for side in ("party", "foes")))
    referee.do("add party Ann: hp 4", "add party Cy: hp 9", "add foes Orc: hp 4", "fight", "hit Ann 4", "hit Orc 5")
    with referee.campaign.reading() as game:
        report = simulate(from_table(game), 100, seed=1)
    assert [each.any_death.value for each in report.teams] == [0, 1]


SAPPED = """when hit and hp <= 0:
    STR -= 9
    hp = max hp
when resting:
    if STR < 12: STR += 1
"""


def test_rest_goes_on_after_hit_points_are_back_while_it_restores_a_score():
    assert odds(own(SAPPED), Fall(-3, stats={"STR": 12})).unharmed == 1
    assert one_blow(own(SAPPED), -3, "never", ", STR 12").maimed.value == 0
