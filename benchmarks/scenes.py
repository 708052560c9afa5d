"""The campaigns and texts on which features are timed. `scale` is 1 for the usual size, or 10."""

import re
from io import BytesIO
from pathlib import Path
from random import Random

import taps
from PIL import Image

from sawbones import limits
from sawbones.campaign import Campaign, importing_keys
from sawbones.campaign.adventure import mapping
from sawbones.keys.reading import read_key
from sawbones.kit import pictures

# In each other game, a character and a foe.
GAMES = {
    "basic-fantasy": ("AC 15, HD 5, hp 25, D 1d8", "orcs"),
    "swords-wizardry": ("HD 5; AC 4 [15]; hp 25; Atk sword (1d8); Save 12", "orcs"),
    "shadowdark": ("AC 15, HP 25, ATK 1 sword +3 (1d8), S +2, D +0, C +1, I +0, W +0, Ch +0, LV 5", "orcs"),
    "cairn": ("6 HP, 1 Armor, 12 STR, 10 DEX, 10 WIL, sword (d8)", "bandits"),
    "mork-borg": ("HP 25, Morale 9, Leather -d2, Sword d6", "ditch robbers"),
}
MILL = (Path(__file__).parents[1] / "tests/keys/mill.txt").read_text(encoding="utf-8")
ROOMS = re.split(r"\n\n\d+\. (?=[A-Z]{2})", MILL)[1:]
POWERS = ("poison", "paralysis", "energy drain", "save vs poison or {}d6 damage", "bog kiss")


def key(scale, edition=0):
    """Twenty rooms to a level. No two stat lines are alike, in any edition, so that none has been read before."""
    parts = ["THE MILL UNDER THE MERE"]
    for at in range(20 * scale):
        parts += [f"Level {at // 20 + 1}"] * (at % 20 == 0)
        parts.append(f"{at % 20 + 1}. {ROOMS[at % len(ROOMS)]}".replace(", ML", f", XP {1000 * edition + at}, ML"))
    return "\n\n".join(parts)


def stat_blocks(scale, edition, usual=10):
    dice, lines = Random(scale + 100 * edition), []
    for at in range(usual * scale):
        name = "".join(dice.choices("abdegiklmnoru", k=8)).title()
        power = POWERS[at % len(POWERS)].format(dice.randint(1, 20))
        attacks = f"2 × claw (1d4), 1 × bite (1d8 + {power})"
        lines.append(f"{name}: AC 5 [14], HD {dice.randint(1, 9)}*, Att {attacks}, ML 9; regenerates {at % 5 + 1}")
    return "\n".join(lines)


def picture(scale):
    """A JPEG. At ten times it has the most pixels that are allowed."""
    side = int((limits.PICTURE_PIXELS * scale / 10) ** 0.5)
    noise = Image.frombytes("L", (side // 8, side // 8), Random(1).randbytes((side // 8) ** 2))
    noise.resize((side, side)).convert("RGB").save(file := BytesIO(), "JPEG")
    return file.getvalue()


def keep_key(campaign, text):
    with campaign.playing():
        return importing_keys.store(campaign, read_key(text.encode(), "mill.txt").dungeon)[1]


def keep_picture(campaign, data):
    return campaign.apply("a picture", lambda play: mapping.set_picture(play, campaign.store, 1, pictures.read(data)))


def commands(scene, scale):
    """Six characters, and in a fight twelve foes. In a rout, half of the party and every orc is down."""
    if scene in GAMES:
        hero, foes = GAMES[scene]
        sides = [f"add party {6 * scale} Heroes: {hero}", f"add foes {12 * scale} {foes}"]
        return [*sides, "dice party auto", "option morale off", "fight"]  # so that nobody flees before their go
    party = [
        "add party Ida: level 5 magic-user, AC 9, hp 14, CON 10",
        "add party Osk: level 5 cleric, AC 3, hp 20, CON 10",
        f"add party {6 * scale - 2} Heroes: AC 4, HD 5, hp 25, D 1d8, CON 10",
        "dice party auto",
    ]
    fight = [f"add foes {8 * scale} orcs", f"add foes {4 * scale} ghouls", "fight"]
    rest = {
        "fight": fight,
        "rout": [*fight, f"hit Hero 1-{3 * scale} 26", "hit orcs 8"],
        "town": ["generate village", "keep village", "set Hero 1 gold 90000", "hit party 12"],
        "camp": [f"add foes {4 * scale} Mires: AC 9, HD 1, Att 1 × bite (1d2 + bog kiss)", "item Osk 1 mace"],
        "roster": [f"away Hero 1-{2 * scale}", "kill Ida"],
    }
    return party + rest.get(scene, [])


def make(path, scene, scale):
    if scene == "history":
        return taps.make(path, 20, 200 * scale)
    with Campaign.create(path, scene if scene in GAMES else None) as campaign:
        is_below = scene in ("dungeon", "map")  # where it is the dungeon that grows, and not the party
        for command in commands(scene, 1 if is_below else scale):
            campaign.do(command, seed=1)
        if is_below:
            keep_key(campaign, key(scale))
            campaign.do("room 1", seed=1)
        if scene == "map":
            keep_picture(campaign, picture(scale))
            for at in range(10 * scale):
                across, down = at % 10 * 10, at // 10 * 10
                campaign.do(f"map uncover {across},{down} to {across + 8},{down + 8}")
    return path
