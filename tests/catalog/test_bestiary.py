import pytest

from sawbones.catalog.bestiary import muster, search
from sawbones.combat.stats.statblock import StatBlock
from sawbones.errors import Refusal
from sawbones.text.plurals import plural


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SAWBONES_HOME", str(tmp_path))
    (tmp_path / "monsters").mkdir()
    return tmp_path / "monsters"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6 goblins", {"name": "Goblin", "count": 6, "ac": 6, "hd": "1-1", "xp": 5}),
        ("2d4 GIANT RATS", {"name": "Giant Rat", "count_dice": "2d4"}),
        ("Beetles, Fire (3)", {"name": "Fire Beetle", "count": 3}),
        ("an ogre", {"name": "Ogre", "count": 1}),
        ("orc chief", {"hd": "4", "attack_bonus": 3, "xp": 75}),
        ("gnoll leader", {"name": "Gnoll Leader", "hd": "4", "xp": 75}),
        ("3 skeletons: HD 1d12", {"count": 3, "hit_die": 12, "ac": 7, "tags": ["undead", "mindless"]}),
        ("2 ghouls: HD 4", {"attack_bonus": 3, "xp": 125, "asterisks": 1}),
        ("Grub: goblin, hp 7", {"name": "Grub", "hp": [7], "ac": 6, "morale": 7}),
        ("Grub: goblin", {"name": "Grub", "ac": 6}),
        ("Rolf: AC 4, hp 4", {"name": "Rolf", "ac": 4, "hp": [4], "hd": ""}),
        ("6 Orcs: AC 7, HD 1, THAC0 19, D 1d6", {"ac": 7, "morale": None, "tags": ["talks"]}),
        ("2 zombies: AC 5, HD 3", {"attacks": [], "tags": ["undead", "mindless"]}),
        ("Mo: cleric 5, AC 2, hp 20", {"attack_bonus": 2, "hit_die": 6}),
    ],
)
def test_muster(text, expected):
    block = muster(text)
    assert {field: getattr(block, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [("6 goblnis", 'Did you mean "goblin"'), ("3 skeltons: HD 2", "skeleton"), ("", "Name a"), ("0 orcs", "from 1")],
)
def test_refusals(text, message):
    with pytest.raises(Refusal, match=message):
        muster(text)


def test_every_monster_has_a_note_and_answers_to_its_plural():
    for block in search():
        assert block.note
        assert muster(f"2 {plural(block.name.lower())}").name == block.name


def test_a_result_can_be_changed_without_changing_the_bestiary():
    muster("goblin").tags.append("helm")
    assert "helm" not in muster("goblin").tags


def test_the_campaign_comes_before_the_referee_and_the_referee_before_the_book(folder):
    text = "Goblin: AC 2, HD ½, D 1d4\r\n  Note: Mine.\r\nBog Runner: AC 7, HD 2\r\n  Also: bogger\r\n"
    (folder / "mine.txt").write_bytes(text.encode("cp1252"))
    assert (muster("goblins").ac, muster("goblins").hd, muster("goblin").note) == (2, "1/2", "Mine.")
    assert muster("3 boggers").kind == "Bog Runner"
    assert muster("goblin", [StatBlock(name="Goblins", ac=0, hd="1")]).ac == 0
    assert [block.ac for block in search("goblin") if block.name == "Goblin"] == [2]


def test_an_imported_band_keeps_its_hit_points_only_when_called_whole():
    own = [StatBlock(name="Skeletons", count=3, ac=7, hd="1", hp=[5, 4, 2])]
    assert muster("skeletons", own).hp == [5, 4, 2]
    more = muster("5 skeletons", own)
    assert (more.count, more.hp, more.tags) == (5, [], ["undead", "mindless"])


def test_a_mistake_in_a_file_names_its_line(folder):
    (folder / "mine.txt").write_text("\nImp: AC 3\n", encoding="utf-8")
    with pytest.raises(Refusal, match=r"mine\.txt, line 2"):
        muster("imp")


def test_search_puts_names_first_and_then_the_weakest():
    assert [block.name for block in search("spiders")][:3] == ["Giant Spider", "Crab Spider", "Spider Swarm"]
    assert search("undead")[0].name == "Skeleton"


@pytest.mark.parametrize("typed", ["thug", "4 thugs", "4 Thug: HD 1"])
def test_one_that_is_found_by_another_name_keeps_the_referees(typed):
    assert (muster(typed).name, muster(typed).kind, muster(typed).ac) == ("Thug", "Bandit", muster("bandit").ac)
