"""Read four public bestiaries as text, and compare each number with the collection's own data.

Give the folders of dickloraine/shadowdark-resources, kidthales/BFRPG-Bestiary, mmacy/osrlib-python and yochaigal/cairn.
A number is right, marked (not right, and a problem says so) or silently wrong.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from pathlib import Path

from sawbones.catalog.statlines import armed
from sawbones.combat.stats import scales
from sawbones.readers import read
from sawbones.rules import library

DICE = r"\d*d\d+(?:[+-]\d+(?![\dd]))?"
SCORES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")


def text_of(path):
    return path.read_text(encoding="utf-8-sig")


def sections(text):
    return [(each.partition("\n")[0].strip("# "), each.strip()) for each in re.split(r"(?m)^(?=#+ )", text) if each]


def first_number(text):
    found = re.match(r"\d[\d,]*", text or "")
    return int(found[0].replace(",", "")) if found else None


def shadowdark(folder):
    records = {each["name"].lower(): each for each in json.loads(text_of(folder / "data/bestiary_data.json"))}
    for name, text in sections(text_of(folder / "dist/markdown/Bestiary.md")):
        if record := records.get(name.lower()):
            right = {"armour": record["ac"], "hit points": record["hp"], "hit dice": str(record["level"])}
            right["scores"] = [int(record["stats"][each.lower()]) for each in SCORES]
            blows = re.findall(
                r"(?:^|or |and )(\d+) (?:\+\d )?[^+\d]*([+-] ?\d+) \((\d[\dd]*(?: \+ \d+\b)?)", record["attack"]
            )
            right["attacks"] = sorted(dice.replace(" ", "") for times, _, dice in blows for _ in range(int(times)))
            right["attack bonus"] = int(blows[0][1]) if blows and record["attack"].count("spell") == 0 else None
            yield name, text, right


def basic_fantasy(folder):
    """Its data repeats the attacks as text, so only those with one reading are compared."""
    listed = json.loads(re.sub(r",\s*\]\s*$", "]", text_of(folder / "monsterdata.json")))
    texts = [each.strip() for path in sorted(folder.glob("Monster-Data-*.txt")) for each in text_of(path).split("@@")]
    for text in filter(None, texts):
        name = text.partition("\n")[0].strip()
        for record in listed:
            if record["name"] == name and f"Hit Dice: {record['hitdice']}\n" in re.sub(r"[ \t]+", " ", text):
                yield name, text, basic_fantasy_numbers(record)
                break


def basic_fantasy_numbers(record):
    number, sides, plus = record["hitdiceroll"]
    armour, pace = first_number(record["armorclass"]), re.match(r"(\d+)'", record.get("movement", ""))
    saves = re.match(r"([FCMT])[\w-]+: ?(\d+)", record.get("saveas", ""))
    right = {
        "armour": armour and 20 - armour,
        "hit dice": f"{number}{plus:+d}".removesuffix("+0") if sides == 8 else None,
        "attack bonus": record["attackbonus"] - 1 if "(+" in record["hitdice"] else None,  # its AC counts from 20
        "morale": first_number(record.get("morale")),
        "movement": pace and 3 * int(pace[1]),
        "saves": saves and saves[1] + saves[2],
        "XP": first_number(record.get("xp")),
    }
    blows = [re.fullmatch(r"(\d+)(?: ([a-z]{3})[a-z]*)?", each) for each in record.get("noattacks", "").split(", ")]
    harms = [each for each in record["damage"].split(", ") if re.match(DICE, each)]
    if all(blows) and len(blows) == len(harms):
        dice = [re.match(DICE, each)[0] for each in harms]
        right["main attacks"] = sorted(
            each for blow, each in zip(blows, dice, strict=True) for _ in range(int(blow[1]))
        )
    return right


def old_school_essentials(folder):
    """Those that have a heading and a table of their own."""
    for record in json.loads(text_of(folder / "src/osrlib/data/monsters.json"))["monsters"]:
        text = dict(sections(text_of(folder / "srd" / record["page"]))).get(record["name"], "")
        if "| Hit Dice" not in text:
            continue
        dice, routines = record["hit_dice"], [each["attacks"] for each in record["attacks"]]
        blows = (
            [each for each in routines[0] if each["damage"] or each["fixed_damage"] or each["by_weapon"]]
            if routines
            else []
        )
        right = {
            "armour": record["ac"],
            "hit points": dice["average_hp"] or dice["fixed_hp"],
            "attack bonus": 19 - record["thac0"],
            "main attacks": sorted(
                (each["damage"] or str(each["fixed_damage"] or "1d6")).replace("×", "*")
                for each in blows
                for _ in range(each["count"])
            ),
            "morale": record["morale"],
            "movement": record["movement"][0]["rate_feet"],
            "saves": record["saves"]["values"],
            "XP": record["xp"],
        }
        if dice["die"] == 8 and dice["count"]:
            right["hit dice"] = f"{dice['count']}{dice['modifier']:+d}".removesuffix("+0")
        yield record["name"], text, right


def cairn(folder):
    """It has no data, so each number is taken from beside its label."""
    for path in sorted((folder / "resources/monsters").glob("*.md")):
        name, text = sections(text_of(path))[-1]
        line = next(each for each in text.split("\n") if " HP" in each)
        numbers = {label: int(number) for number, label in re.findall(r"(\d+) (HP|Armor|STR|DEX|WIL)", line)}
        dice = re.findall(r"\((d\d+(?: ?\+ ?d\d+)*)", line)
        right = {"hit points": numbers["HP"], "armour": numbers.get("Armor", 0)}
        right["scores"] = [numbers.get(each) for each in ("STR", "DEX", "WIL")]
        right["dice"] = sorted(sides for each in dice for sides in re.findall(r"\d+", each))
        yield name, text, right


def as_read(block, game, right):
    every = [attack.damage for routine in block.routines for attack in routine if attack.damage]
    scores = [block.stats.get(each) for each in ("STR", "DEX", "WIL")]
    plus = block.attacks[0].plus if game == "shadowdark" and block.attacks else 0  # its totals hold a magic weapon's
    if game == "shadowdark":
        beyond = {name: int(plus) for plus, name in re.findall(r"([+-]\d+) to (\w+) checks", " ".join(block.abilities))}
        scores = [(block.stats.get(each, 0) - 10) // 2 + beyond.get(each, 0) for each in SCORES]
    each_die = [sides for times, sides in re.findall(r"(\d+)d(\d+)", " ".join(every)) for _ in range(int(times))]
    return {
        "armour": block.ac if game == "bx" else scales.armour_number(block.ac),
        "hit points": block.hp[0] if block.hp else None,
        "hit dice": block.hd,
        "attack bonus": block.attack_bonus + plus if plus else block.attack_bonus,
        "attacks": sorted(every),
        "main attacks": sorted(attack.damage for attack in block.attacks if attack.damage),
        "dice": sorted(each_die),
        "scores": scores,
        "morale": block.morale,
        "movement": block.movement,
        "saves": block.saves if isinstance(right.get("saves"), dict) else block.save_as,
        "XP": block.xp,
    }


def letters(name):
    return re.sub(r"[^a-z0-9]", "", name.lower())


def compare(monsters, game, tally, misses):
    """They are read as one file. Gives how many were wholly right and yet had a problem listed."""
    with library.playing(next(each for each in library.games() if each.name == game)):
        reading = read("\n\n".join(text for _, text, _ in monsters))
        first, doubted = 1, 0
        for name, text, right in monsters:
            lines = range(first, first := first + text.count("\n") + 2)
            blocks = [block for block, line in zip(reading.creatures, reading.lines, strict=True) if line in lines]
            problems = [each.message for each in reading.problems if each.line in lines]
            found = as_read(armed(blocks[0]), game, right) if blocks else {}
            found["name"] = letters(blocks[0].name) if len(blocks) == 1 else None
            is_right = True
            for field, value in (right | {"name": letters(name)}).items():
                if value is None:
                    continue
                outcome = "right" if found.get(field) == value else "marked" if problems else "silently wrong"
                tally[{"main attacks": "attacks", "dice": "attacks"}.get(field, field), outcome] += 1
                if outcome != "right":
                    is_right = False
                    misses.append(f"{name}: {field} {outcome}: {found.get(field)} for {value} {problems[:1]}")
            if is_right and problems:
                doubted += 1
                misses.append(f"{name}: right, with a problem: {problems}")
    return doubted


def row(label, counts):
    total = sum(counts)
    return f"{label:28}{total:7}{counts[0]:7}{counts[1]:8}{counts[2]:16}{counts[0] / total:8.1%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    collections = {shadowdark: "shadowdark", basic_fantasy: "bx", old_school_essentials: "bx", cairn: "cairn"}
    for each in collections:
        parser.add_argument(each.__name__, type=Path)
    parser.add_argument("--unseen", action="store_true", help="the fifth that the reader was not tuned on")
    parser.add_argument("--list", action="store_true", help="each number that was not right")
    given = parser.parse_args()
    outcomes, whole, misses = ("right", "marked", "silently wrong"), Counter(), []
    print(f"{'':28}numbers  right  marked  silently wrong")
    for collection, game in collections.items():
        monsters = [
            each
            for each in collection(getattr(given, collection.__name__))
            if (zlib.crc32(each[0].lower().encode()) % 5 == 0) == given.unseen
        ]
        tally = Counter()
        doubted = compare(monsters, game, tally, misses)
        whole += tally
        counts = [sum(number for (_, had), number in tally.items() if had == outcome) for outcome in outcomes]
        print(row(collection.__name__, counts), f" {len(monsters)} monsters, {doubted} right but with a problem")
    for field in dict.fromkeys(field for field, _ in whole):
        print(row(field, [whole[field, outcome] for outcome in outcomes]))
    print(row("all", [sum(number for (_, had), number in whole.items() if had == each) for each in outcomes]))
    if given.list:
        print(*misses, sep="\n")
