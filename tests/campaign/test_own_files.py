"""The referee's own powers, spells, items and conditions, and the campaign that holds them."""

import pickle
import shutil

import pytest
from fastapi.testclient import TestClient
from own_texts import EEL, FROZEN, IDA, MILD, NUMB, TONIC, ZAP

from sawbones.campaign import Campaign, archive
from sawbones.campaign.views.magic import spell_book
from sawbones.catalog import bestiary
from sawbones.errors import Refusal
from sawbones.lab import danger, expeditions, simulation, tuning
from sawbones.lab.adventures import Adventure, Foes, Room
from sawbones.lab.fights import from_table, present_party
from sawbones.lab.tasks import Task
from sawbones.rules import library
from sawbones.web.app import create_app
from sawbones.web.lab.rule_library import version_of
from sawbones.web.session import Session
from tests.refereeing import Referee

ROLF = "add party Rolf: level 1 fighter, AC 9, hp 20, D 1d8"


@pytest.fixture
def save(home):
    def write(name, text):
        (home / "rules").mkdir(parents=True, exist_ok=True)
        (home / "rules" / f"{name}.rule").write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def saved(save):
    for name, text in {"our-spell": ZAP, "numb": NUMB, "frozen": FROZEN, "tonic": TONIC, "poison": MILD}.items():
        save(name, text)


@pytest.fixture
def page(referee):
    return TestClient(create_app(Session(referee.campaign)), base_url="http://127.0.0.1")


def held(referee):
    with referee.campaign.reading() as game:
        return sorted(each.name for each in game.own_files)


def built_in(sort, name):
    return next(each.text for each in library.built_in(sort) if each.name == name)


def fight_file(foe):
    sides = {"party": "Rolf: AC 9, hp 9, D 1d8", "foes": foe}
    return "".join(f'[[side]]\nname = "{name}"\nmembers = ["{line}"]\n' for name, line in sides.items())


def powers_of(referee, name):
    with referee.campaign.reading():
        return [each.name for each in referee[name].powers.all]


def test_a_phrase_with_a_mistake_stops_nothing_else(referee, save):
    save("numb", 'power "Numb"\nreads "(numbing|numbs"\n')
    referee.do(ROLF, "add foes Asp: AC 7, HD 1, D 1d4 + poison", "fight")
    assert powers_of(referee, "Asp") == ["poison"]
    assert "numb: The brackets" in referee.do(EEL)


def test_a_files_mistake_is_told_once(referee, save):
    save("our-spell", ZAP.replace("take", "tak"))
    assert referee.do(f"{IDA}, spells: zap").count("our-spell, line 5") == 1


@pytest.mark.parametrize(
    ("words", "thing", "pack"),
    [
        ("potion of healing", "potion of healing", {"healing potion": 1}),
        ("red beard, 2 potions of healing", "2 potions of healing", {"healing potion": 2}),
        ("a scroll of web, lucky hat", "a scroll of web", {"scroll of web": 1}),
        ("tonic of vim", "tonic of vim", {"tonic of vim": 1}),
    ],
)
def test_a_thing_that_is_left_in_a_stat_lines_note_is_pointed_out(referee, saved, words, thing, pack):
    _, warning = referee.do(f"add party Rolf: AC 4, hp 6, {words}").splitlines()
    assert warning.endswith(f"To put it in the pack: item Rolf {thing}")
    referee.do(f"item Rolf {thing}")
    assert referee["Rolf"].items == pack


def test_a_renamed_copy_leaves_the_originals_words_alone(referee, save):
    save("our-poison", built_in("power", "poison"))
    referee.do("add foes Toad: AC 7, HD 1, D 1d4", "power Toad our poison", "add foes Asp: AC 7, HD 1, D 1d4 + poison")
    assert (powers_of(referee, "Toad"), powers_of(referee, "Asp")) == (["our-poison"], ["poison"])


def test_a_creature_whose_powers_are_too_long_together_is_not_added(referee, save):
    for name in ("alpha", "beta", "gamma"):
        save(name, f'power "{name}"\nwhen struck:\n' + "    damage = damage + 1d4\n" * 800)
    referee.do(ROLF, "add foes Imp: AC 7, HD 1, D 1d4, Special: alpha")
    with pytest.raises(Refusal, match="Hulk has more powers than can be played together"):
        referee.do("add foes Hulk: AC 7, HD 1, D 1d4, Special: alpha; beta; gamma")
    referee.do("fight")


def test_a_saved_file_changes_no_campaign_until_it_is_named(referee, save):
    referee.do(IDA, EEL, "add foes Asp: AC 7, HD 1, D 1d4 + poison")
    for name, text in {"our-spell": ZAP, "numb": NUMB, "frozen": FROZEN, "poison": MILD}.items():
        save(name, text)
    referee.do("note beware of zap and numbing", "hit Zapper 1", "add foes Adder: AC 7, HD 1, D 1d4 + poison", "fight")
    assert (held(referee), powers_of(referee, "Zapper")) == ([], [])
    assert "now has your file our-spell" in referee.do("memorise Ida: zap")
    assert held(referee) == ["our-spell"]
    referee.do("undo")
    assert held(referee) == []


@pytest.mark.parametrize(
    ("command", "taken"),
    [
        (EEL, ["frozen", "numb"]),
        ("power Ida numbing", ["frozen", "numb"]),
        ("give Ida frozen", ["frozen"]),
        ("item Ida 2 tonics of vim", ["tonic"]),
        ("item Ida scroll of zap", ["our-spell"]),
        ("zap Orc", ["our-spell"]),
        ("add foes Hag: AC 7, HD 2, D 1d4, Spells: zap", ["our-spell"]),
    ],
)
def test_each_way_of_naming_a_file_takes_it_in(referee, saved, command, taken):
    referee.do(IDA, "add foes orc", command)
    assert held(referee) == taken


@pytest.mark.parametrize("as_json", [False, True])
def test_a_copy_plays_the_same_with_an_empty_data_folder(referee, saved, home, tmp_path, as_json):
    referee.do(IDA, EEL, "memorise Ida: zap", "item Ida tonic of vim")
    shutil.rmtree(home / "rules")
    path = tmp_path / "copy.sawbones"
    if as_json:
        archive.make_campaign(path, archive.read_archive(archive.as_json(referee.campaign).encode(), "copy"))
    else:
        referee.campaign.save_copy(path)
    with Campaign(path) as campaign:
        copy = Referee(campaign)
        copy.do("cast Ida zap on Zapper", "hit Ida 5", "use Ida tonic of vim", "attack Zapper at Ida --rolls 20,1")
        assert (copy["Zapper"].hp, copy["Ida"].hp) == (8 - 3, 20 - 5 + 2 - 1)
        assert [each.label for each in copy["Ida"].conditions] == ["Frozen"]


def test_a_built_in_is_replaced_only_in_so_many_words(referee, saved):
    referee.do(ROLF, "add foes Asp: AC 7, HD 1, D 1d4 + poison")
    with pytest.raises(Refusal, match="adopt poison replace"):
        referee.do("adopt poison")
    assert "in place of the built-in poison" in referee.do("adopt poison replace")
    referee.do("attack Asp at Rolf --rolls 20,2")
    assert referee["Rolf"].hp == 20 - 2 - 1
    referee.do("adopt poison off", "attack Asp at Rolf --rolls 20,2,1")
    assert referee["Rolf"].state == "dead"


@pytest.mark.parametrize("name", ["chill", "zing"])
def test_a_copy_of_an_own_power_takes_its_words_only_in_so_many_words(referee, saved, save, name):
    referee.do(EEL)
    save(name, NUMB.replace("2 rounds", "9 rounds"))
    referee.do(EEL.replace("Zapper", "Eel"))
    with pytest.raises(Refusal, match=f"not in use here: adopt {name}"):
        referee.do(f"power Eel {name}")
    with pytest.raises(Refusal, match="would take the place of your file numb"):
        referee.do(f"adopt {name}")
    assert powers_of(referee, "Zapper") == powers_of(referee, "Eel") == ["numb"]
    assert "in place of your file numb" in referee.do(f"adopt {name} replace")
    assert (held(referee), powers_of(referee, "Zapper")) == (sorted([name, "frozen"]), [name])
    referee.do("undo")
    assert (held(referee), powers_of(referee, "Zapper")) == (["frozen", "numb"], ["numb"])


def test_two_copies_of_a_built_in_power_can_be_held_and_a_viper_poisons_once(referee, save):
    save("mild", MILD)
    save("our-poison", built_in("power", "poison"))
    referee.do(ROLF, "add foes pit viper", "adopt mild", "adopt our-poison")
    assert held(referee) == ["mild", "our-poison"]
    assert referee.do("attack Pit Viper at Rolf --rolls 20,1,20").count("Save against death") == 1
    assert referee["Rolf"].hp == 20 - 1


def test_a_new_version_with_a_built_ins_title_needs_leave_and_is_listed_once(referee, saved, save):
    referee.do(IDA, "add foes Orc: AC 7, hp 8", "memorise Ida: zap")
    save("our-spell", ZAP.replace("Zap", "Sleep"))
    with pytest.raises(Refusal, match="the place of the built-in sleep"):
        referee.do("adopt our-spell")
    referee.do("adopt our-spell replace", "cast Ida sleep on Orc")
    with referee.campaign.reading():
        assert (referee["Orc"].hp, spell_book()["magic-user", 1].count("sleep")) == (8 - 3, 1)


def test_an_imported_monster_brings_its_power_before_it_is_met(referee, saved, sawbones, home, tmp_path):
    (tmp_path / "eel.txt").write_text(EEL[9:], encoding="utf-8")
    sawbones("import", referee.campaign.path, tmp_path / "eel.txt")
    shutil.rmtree(home / "rules")
    referee.do("add foes Zapper")
    assert powers_of(referee, "Zapper") == ["numb"]


def test_an_import_is_read_by_the_campaigns_files(referee, saved, sawbones, page, home, tmp_path):
    referee.do("adopt our-spell")
    shutil.rmtree(home / "rules")
    (tmp_path / "hag.txt").write_text("Hag: AC 7, HD 2, D 1d4, Special: casts zap", encoding="utf-8")
    sawbones("import", referee.campaign.path, tmp_path / "hag.txt")
    page.post(
        "/import/store", data={"answers": "{}"}, files={"pasted": b"Crone: AC 7, HD 2, D 1d4, Special: casts zap"}
    )
    with referee.campaign.reading() as game:
        assert [each.spells for each in game.own_monsters] == [["zap"], ["zap"]]


def test_a_fight_file_with_a_campaign_plays_by_its_files(referee, saved, sawbones, home, tmp_path):
    fight = tmp_path / "fight.toml"
    fight.write_text(fight_file("Asp: AC 7, HD 1, D 1d4 + poison"), encoding="utf-8")

    def fates(*options):
        return sawbones("simulate", fight, "--fights", 300, "--seed", 1, "--json", *options)["characters"]

    mild, unadopted = fates(), fates("--campaign", referee.campaign.path)
    referee.do("adopt poison replace")
    shutil.rmtree(home / "rules")
    assert fates("--campaign", referee.campaign.path) == mild != unadopted == fates()


def test_a_condition_that_is_needed_cannot_be_taken_out(referee, saved, save, page):
    save("gash", 'extra "Gash"\nwhen hit: gain frozen for 1 round\n')
    referee.do(EEL, "extras party gash")
    with pytest.raises(Refusal, match="frozen is needed by gash and numb"):
        referee.do("adopt frozen off")
    assert "Take out frozen" not in page.get("/workshop/files").text
    referee.do("adopt numb off", "extras party none")
    assert "Take out frozen" in page.get("/workshop/files").text


def test_a_new_version_that_would_break_another_file_is_refused(referee, saved, save):
    referee.do(EEL)
    save("frozen", FROZEN.replace("helpless", "attacks -1").replace("condition frozen", "condition chilly"))
    with pytest.raises(Refusal, match="could not be played after that"):
        referee.do("adopt frozen")


def test_lists_and_packs_follow_a_new_title(referee, saved, save):
    referee.do(IDA, EEL, "memorise Ida: zap", "item Ida scroll of zap")
    save("our-spell", ZAP.replace("Zap", "Jolt").replace("take 3", "take 2"))
    with pytest.raises(Refusal, match="not in use here: adopt our-spell"):
        referee.do("cast Ida jolt on Zapper")
    referee.do("cast Ida zap on Zapper", "adopt our-spell", "use Ida scroll of zap on Zapper")
    assert (referee["Ida"].spells, referee["Ida"].spent, referee["Zapper"].hp) == (["jolt"], ["jolt"], 8 - 3 - 2)


def test_an_unknown_spell_is_marked(referee, page):
    referee.do(IDA, "memorise Ida: wibble anyway")
    assert "yours to play" in page.get("/panel/creature/1").text
    assert "No file describes wibble" in referee.do("cast Ida wibble")


def in_a_worker(task):
    work, arguments = pickle.loads(pickle.dumps((task.work, task.arguments)))
    return library.call_using(frozenset(), work, *arguments)


def test_every_job_gives_the_same_where_the_data_folder_is_empty(referee, saved, home):
    referee.do(IDA, EEL, "add foes Asp: AC 7, HD 1, D 1d4 + poison", "memorise Ida: zap", "adopt poison replace")
    with referee.campaign.reading() as game:
        fight, party = from_table(game), present_party(game)
    cave = Adventure(name="Cave", rooms=[Room(number=1, foes=Foes(bands=[bestiary.muster(EEL[9:])]))])
    jobs = [
        (simulation.run, simulation.Job(fights=[fight], count=300, seed=1)),
        (tuning.tune, tuning.Tuning(fight=fight, vary="foes", values=[2, 3], wanted=0.5, count=300, seed=1)),
        (expeditions.explore, expeditions.Expedition(party=party, adventure=cave, count=300, seed=1)),
        (danger.estimate, fight),
    ]
    here = [work(job) for work, job in jobs]
    shutil.rmtree(home / "rules")
    assert [in_a_worker(Task(work, job)) for work, job in jobs] == here
    assert here[-1].left_out == []
    without = danger.estimate(fight.model_copy(update={"own_files": ()}))
    assert without.left_out and without.any_death != here[-1].any_death


def test_a_task_carries_the_files_in_force(saved, home):
    task = Task(library.find, "frozen", "library")
    shutil.rmtree(home / "rules")
    assert in_a_worker(task).text == FROZEN


def test_the_workshop_asks_before_a_built_in_is_replaced(referee, page, home):
    referee.do(ROLF)
    keeping = {"name": "poison", "text": MILD, "source": "power:poison", "side": "1"}
    asked = page.post("/workshop/keep", json=keeping).json()
    assert ("built-in poison" in asked["conflict"], held(referee), (home / "rules").exists()) == (True, [], False)
    page.post("/workshop/keep", json=keeping | {"confirmed": True, "replaces": asked["version"]})
    assert held(referee) == ["poison"]


def test_the_workshop_renames_and_deletes_and_the_campaign_plays_on(referee, saved, page, home):
    referee.do(IDA, "memorise Ida: zap")

    def change(name, text, **fields):
        return page.post("/workshop/files", data={"name": name, "version": version_of(text)} | fields).text

    for taken in ("numb", "sleep", "bx", "../x"):
        assert "is now called" not in change("our-spell", ZAP, to=taken)
    assert "is now called zap" in change("our-spell", ZAP, to="Zap")
    assert "has changed or gone" in change("zap", ZAP + "#", delete="true")
    assert "Deleted zap" in change("zap", ZAP, delete="true")
    assert sorted(each.stem for each in (home / "rules").iterdir()) == ["frozen", "numb", "poison", "tonic"]
    assert held(referee) == ["our-spell"]


def test_a_pasted_fight_knows_the_campaigns_power_with_an_empty_data_folder(referee, saved, page, home):
    referee.do("adopt numb")
    shutil.rmtree(home / "rules")
    asked = {"source": "file", "file": fight_file(f"{EEL[9:]}, Special: wibbling"), "count": "100"}
    address = f"/odds/runs/{page.post('/odds/runs', data=asked).json()['run']}"
    while not (status := page.get(address).json())["finished"]:
        pass  # each request waits a little
    assert "wibbling" in status["html"] and "numbing" not in status["html"]
