"""Shadowdarklings, Kettlewright and Foundry's Shadowdark system. The right totals follow each game's rules."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sawbones.campaign import Campaign
from sawbones.combat.creatures import numbers
from sawbones.readers import read


@pytest.fixture
def imported(sawbones, tmp_path):
    """Gives the creature and its totals in play."""

    def run(document, game, *commands):
        path, file = tmp_path / "game.sawbones", tmp_path / "export.json"
        file.write_text(json.dumps(document), encoding="utf-8")
        sawbones("new", path, "--game", game)
        sawbones("import", path, file)
        for command in commands:
            sawbones("do", path, command)
        with Campaign(path) as campaign, campaign.reading():
            (one,) = campaign.creatures()
            aimed = [
                [(each.name, numbers.whole_attack(one, each), numbers.damage(one, each)) for each in routine]
                for routine in numbers.routines(one)
            ]
            return one, numbers.armour_class(one), aimed

    return run


def gear(name, kind="sundry", units=1):
    return {"name": name, "type": kind, "quantity": 1, "totalUnits": units}


def talent(name, what, to):
    return {"name": name, "bonusName": what, "bonusTo": to}


BRAKKA = {
    "name": "Brakka",
    "stats": {"STR": 16, "DEX": 12, "CON": 13, "INT": 8, "WIS": 9, "CHA": 7},
    "rolledStats": {"STR": 14, "DEX": 12, "CON": 13, "INT": 8, "WIS": 9, "CHA": 7},
    "ancestry": "Half-Orc",
    "class": "Fighter",
    "level": 3,
    "XP": 4,
    "maxHitPoints": 19,
    "armorClass": 16,
    "bonuses": [
        talent("WeaponMastery", "Plus1AttackAndDamagePlusHalfLevel", "Bastard sword"),
        talent("StatBonus", "StatBonus", "STR:+2"),
        talent("Plus1ToHit", "Plus1ToHit", "Melee and ranged attacks"),
        talent("Berserk", "Berserk", "Berserk"),
    ],
    "gold": 12,
    "silver": 5,
    "copper": 0,
    "gear": [
        gear("Shortbow", "weapon"),
        gear("Bastard sword", "weapon"),
        gear("Mace", "weapon"),
        gear("Chainmail", "armor"),
        gear("Shield", "armor"),
        gear("Arrows", units=20),
        gear("Rope, 60'"),
    ],
    "spellsKnown": "None",
}


def test_a_shadowdarklings_fighter_has_each_bonus_once(imported):
    brakka, ac, attacks = imported(BRAKKA, "shadowdark")
    # STR +3, the talent +1, a half-orc's +1 and +1 damage, and mastery +2 and +2 damage with the sword alone.
    assert attacks == [[("bastard sword", 7, "1d8+3")], [("mace", 5, "1d6+1")], [("shortbow", 2, "1d4")]]
    assert (ac, brakka.hp, brakka.level, brakka.xp, brakka.gold) == (19 - 16, 19, 3, 4, 12)
    assert (brakka.side, brakka.block.calling, brakka.stats) == ("party", "half-orc fighter", BRAKKA["stats"])
    assert (brakka.items["arrow"], brakka.items["sp"], brakka.items["rope (60')"]) == (20, 5, 1)
    assert (brakka.block.abilities, brakka.block.game) == (["Berserk"], "")


def test_a_shadowdarklings_wizard(imported):
    sheet = BRAKKA | {"ancestry": "Elf", "class": "Wizard", "spellsKnown": "Light, Sleep", "armorClass": 13}
    sheet |= {"stats": BRAKKA["stats"] | {"STR": 8, "DEX": 16}, "gear": [gear("Dagger", "weapon")]}
    wizard, _, attacks = imported(sheet | {"bonuses": [talent("FarSight", "Plus1ToCastingSpells", "")]}, "shadowdark")
    assert (attacks, wizard.spells) == ([[("dagger", 3, "1d4")]], ["light", "sleep"])
    assert wizard.block.abilities == ["+1 to spellcasting"]


@pytest.mark.parametrize("game", ["bx", "cairn", "mork-borg"])
def test_in_another_game_a_character_is_converted_and_marked(imported, game):
    brakka, _, _ = imported(BRAKKA, game)
    assert (brakka.block.game, brakka.gold, brakka.items["arrow"]) == ("Shadowdark", 12, 20)


def test_a_weapon_with_no_known_dice_is_a_problem():
    (problem,) = read(json.dumps(BRAKKA | {"gear": [gear("Bolas", "weapon")]})).problems
    assert "bolas" in problem.message


def thing(name, *tags, **more):
    return {"name": name, "tags": tags, "location": 0} | more


WREN = {
    "name": "Wren",
    "background": "Tinker",
    "strength": 11,
    "strength_max": 11,
    "dexterity": 14,
    "dexterity_max": 14,
    "willpower": 8,
    "willpower_max": 8,
    "hp": 2,
    "hp_max": 5,
    "gold": 9,
    "items": [
        thing("Sling", "d6"),
        thing("Boar spear", "d8"),
        thing("Snare", "d6 STR"),
        thing("Quilted coat", "1 Armor"),
        thing("Helmet", "1 Armor", "bonus defense"),
        thing("Rations", "uses", uses=2),
        thing("Plate", "3 Armor", location=1),
    ],
}


@pytest.mark.parametrize(("game", "ac", "mark"), [("cairn", 9 - 2, ""), ("bx", 9 - 4, "Cairn")])
def test_a_kettlewright_character(imported, game, ac, mark):
    wren, armour, attacks = imported(WREN, game)
    assert (armour, wren.block.game, wren.max_hp, wren.gold, wren.items["ration"]) == (ac, mark, 5, 9, 2)
    assert [(name, damage) for ((name, _, damage),) in attacks] == [("boar spear", "1d8"), ("sling", "1d6")]
    assert (wren.stats, "plate" in wren.items) == ({"STR": 11, "DEX": 14, "WIL": 8}, False)


def test_a_lost_score_is_a_problem():
    assert "STR 6 of 11" in read(json.dumps(WREN | {"strength": 6})).problems[0].message


def item(kind, name, changes=(), **system):
    effects = [{"changes": [{"key": f"system.{key}", "mode": 2, "value": value} for key, value in changes]}]
    return {"type": kind, "name": name, "system": {"quantity": 1, "equipped": True} | system, "effects": effects}


def player(is_old):
    """Version 4 of the system renamed most keys."""
    score, hp = ("base", "bonus") if is_old else ("value", "max")
    mastery = [(f"roll.melee.{what}.mace", "1+floor(@level.value/2)") for what in ("bonus", "damage")]
    magic = [("bonuses.attackBonus", "1"), ("bonuses.damageBonus", "1")]
    if is_old:
        mastery = [("bonuses.weaponMastery", "mace")]
    else:
        magic = [(f"roll.attack.{what}.this", "1") for what in ("bonus", "damage")]
    scores = {"str": 14, "dex": 12, "con": 10, "int": 10, "wis": 10, "cha": 10}
    system = {
        "abilities": {name: {score: each} for name, each in scores.items()},
        "attributes": {"ac": {"value": 10}, "hp": {"base": 9, "max": 11} if is_old else {"max": 9}},
        "class": "Compendium.shadowdark.classes.Item.hO7KrvqDRH6kvftJ",
        "ancestry": "Compendium.shadowdark.ancestries.Item.80h0XXptGDZvGAIZ",
        "level": {"value": 2, "xp": 3},
        "coins": {"gp": 7, "sp": 0, "cp": 4},
    }
    things = [
        item("Talent", "Stout", [(f"attributes.hp.{hp}", "2")], talentClass="ancestry"),
        item("Talent", "Strong", [(f"abilities.str.{'bonus' if is_old else 'value'}", "2")], talentClass="level"),
        item("Talent", "Mastery", mastery, talentClass="class"),
        item("Talent", "Second Wind", description="<p>Heal [[/r 1d4]].</p>", talentClass="level"),
        item("Weapon", "Mace", type="melee", damage={"oneHanded": "d6"}),
        item("Weapon", "Spear", magic, type="melee", damage={"oneHanded": "d6"}),
        item("Weapon", "Club", type="melee", damage={"oneHanded": "d4"}, stashed=True),
        item("Armor", "Chainmail", ac={"base": 13, "attribute": "dex", "modifier": 0}),
        item("Armor", "Plate Mail", ac={"base": 15, "attribute": ""}, equipped=False),
        item("Armor", "Shield", ac={"base": 0, "modifier": 2}),
        item("Basic", "Torch", quantity=3),
    ]
    return {"name": "Dagna", "type": "Player", "system": system, "items": things}


@pytest.mark.parametrize("is_old", [False, True])
def test_a_foundry_player_has_each_effect_once(imported, is_old):
    dagna, ac, attacks = imported(player(is_old), "shadowdark")
    assert attacks == [[("mace", 5, "1d6+2")], [("spear +1", 4, "1d6+1")]]
    assert (ac, dagna.hp, dagna.stats["STR"], dagna.block.calling) == (19 - 16, 11, 16, "dwarf fighter")
    assert (dagna.gold, dagna.xp, dagna.items["torch"], dagna.items["cp"]) == (7, 3, 3, 4)
    assert dagna.block.abilities == ["Second Wind: Heal 1d4"]


def blow(name, times, bonus, dice, special="", ranges=("close",)):
    damage = {"value": dice, "special": special}
    return item("NPC Attack", name, attack={"num": times}, bonuses={"attackBonus": bonus}, damage=damage, ranges=ranges)


FEN_HAG = {
    "name": "Fen Hag",
    "type": "NPC",
    "system": {
        "abilities": {"str": {"mod": 2}, "wis": {"mod": -1}},
        "attributes": {"ac": {"value": 13}, "hp": {"max": 18}},
        "level": {"value": 4},
        "move": "doubleNear",
        "notes": "<p><b>ATK</b> 2 claw +3 (1d6) and 1 bite +2 (1d4 + venom) or 1 stone +1 (1d4), MV near</p>",
    },
    "items": [
        blow("Stone", 1, 1, "1d4", ranges=["far"]),
        blow("Claw", 2, 3, "1d6"),
        blow("Bite", 1, 2, "1d4", "Venom"),
        item("NPC Feature", "Venom", description="<p>[[check 12 con]] or [[/r 1d6]] damage.</p>"),
    ],
}


def test_a_foundry_monster(imported):
    hag, ac, attacks = imported(FEN_HAG, "shadowdark", "add foes 1 fen hag")
    assert attacks == [[("claw", 3, "1d6"), ("claw", 3, "1d6"), ("bite", 2, "1d4")], [("stone", 1, "1d4")]]
    assert (ac, hag.hp, hag.block.hd, hag.stats["STR"], hag.stats["WIS"]) == (19 - 13, 18, "4", 14, 8)
    assert (hag.block.abilities, hag.block.attacks[2].effect) == (["Venom: DC 12 CON or 1d6 damage"], "venom")


def test_a_foundry_monsters_modifier_past_4():
    hag = FEN_HAG | {"system": FEN_HAG["system"] | {"abilities": {"str": {"mod": 6}}}}
    assert "+2 to STR checks" in read(json.dumps(hag)).creatures[0].abilities


@pytest.mark.parametrize(("length", "is_kept"), [(80, True), (2000, False)])
def test_an_ability_is_kept_whole_or_reported(length, is_kept):
    text = f"Save or be paralysed. {'It howls. ' * length}Elves are immune"
    actor = {"name": "A", "type": "monster", "system": {"hp": {"max": 9}, "ac": {"value": 5}}}
    reading = read(json.dumps(actor | {"items": [item("ability", "Touch", description=text)]}))
    assert reading.creatures[0].abilities == [f"Touch: {text}"] * is_kept
    assert any("limit" in each.message for each in reading.problems) != is_kept


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [each for key, inner in inside for each in [(*path, key), *places(inner, (*path, key))]]


@settings(max_examples=300)
@given(st.sampled_from([BRAKKA, WREN, player(False), FEN_HAG]), st.data())
def test_a_spoilt_export_is_read_or_reported(document, data):
    document = inner = json.loads(json.dumps(document))
    *path, last = data.draw(st.sampled_from(places(document)))
    for key in path:
        inner = inner[key]
    inner[last] = data.draw(st.sampled_from([None, -5, 10**8, "x", "d0", "," * 9999, [], {}, [[]], {"a": 1}, True]))
    reading = read(json.dumps(document))
    assert reading.creatures or reading.problems
