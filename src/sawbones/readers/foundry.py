"""Foundry VTT's exports: Old-School Essentials actors and RollTables, in the old and the current layout."""

import json
import re

from sawbones import dice
from sawbones.catalog.statlines.attacks import is_missile
from sawbones.catalog.statlines.clauses import add_tag
from sawbones.catalog.statlines.text import as_dice
from sawbones.combat.statblock import ABILITIES, SAVES
from sawbones.errors import Refusal
from sawbones.readers.findings import Findings
from sawbones.readers.nested import dig, items, number_at, raw_at, text_at
from sawbones.readers.rolls import Entry, Span, add_table, die_in, row_text, weighted
from sawbones.readers.rosters import creature_fields

_LINK = re.compile(r"@(\w+)\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_NOT_SPACE = re.compile(r"\S")
_NATURAL = re.compile(r"claw|bite|talon|hoo[fv]|horn|sting|tail|tentacle|beak|gore|tusk", re.IGNORECASE)


def read_foundry(found: Findings, text: str, name: str) -> None:
    """One document, a list of them, or a compendium with one on each line."""
    text, decoder, at, line = text.rstrip(), json.JSONDecoder(), 0, 1
    while at < len(text):
        start = next(match.start() for match in _NOT_SPACE.finditer(text, at))
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = f"line {error.lineno}: {error.msg}" if isinstance(error, json.JSONDecodeError) else "it is too deep"
            if not (found.drafts or found.tables):
                raise Refusal(f"{name} is not whole JSON ({cause}). Export it from Foundry again.") from None
            return found.leave_out(line, "The rest of the file", f"It is not whole JSON ({cause}).")
        packed = dig(value, "entries", "actors", "tables") or (not dig(value, "type") and dig(value, "items"))
        for document in items(value) or items(packed) or [value]:
            with found.reporting(line, text_at(document, "name")):
                _read_document(found, line, document)
        line += text.count("\n", start, at)
    return None


def _read_document(found: Findings, line: int, document: object) -> None:
    system = dig(document, "system", "data")
    if isinstance(dig(document, "results"), list):
        _read_table(found, line, document)
    elif dig(system, "hp"):
        _read_actor(found, line, document, system)
    else:
        raise Refusal("It is neither a RollTable nor an actor of Old-School Essentials.")


def _result_text(result: object) -> str:
    def link(match: re.Match[str]) -> str:
        words = match[3] or match[2].rpartition(".")[2]
        return f"[{words}]" if "RollTable" in match[1] + match[2] else words

    name, body = (row_text(_LINK.sub(link, raw_at(result, *keys))) for keys in (("name",), ("description", "text")))
    if "RollTable" in raw_at(result, "documentUuid", "documentCollection", "collection"):
        return f"[{name or body}]"
    return body if name in body else ": ".join(filter(None, (name, body)))


def _read_table(found: Findings, line: int, table: object) -> None:
    name, results = row_text(raw_at(table, "name")), items(dig(table, "results"))
    rows = [(line, number_at(result, "weight") or 1, _result_text(result)) for result in results]
    if dig(table, "flags.ose.treasure"):
        # Each row has its own chance in 100, so each becomes a table, and one more rolls them all.
        parts = [f"{name} {number}" for number in range(1, len(rows) + 1)]
        add_table(found, line, name, "1d1", [Entry(line, Span(1, 1), " ".join(f"[{part}]" for part in parts))])
        for part, (_, chance, text) in zip(parts, rows, strict=True):
            add_table(found, line, part, "1d100", weighted([(line, min(chance, 100), text), (line, 100 - chance, "")]))
        found.report(
            line, f'"{name}" gives each row its own chance, so it became a table that rolls {len(parts)} others.'
        )
        return
    ranges = [[number_at(end) for end in items(dig(result, "range"))] for result in results]
    entries = [
        Entry(line, Span(min(ends[0], ends[1]), max(ends[0], ends[1])), text)
        for ends, (_, _, text) in zip(ranges, rows, strict=True)
        if len(ends) == 2 and ends[0] is not None and ends[1] is not None
    ]
    if len(entries) < len(rows) or (len(rows) > 1 and len({entry.span for entry in entries}) == 1):
        add_table(found, line, name, "", weighted(rows))
        return
    merged: dict[Span, list[str]] = {}  # Foundry draws every result whose range holds the roll
    for entry in entries:
        merged.setdefault(entry.span, []).append(entry.text)
    formula = text_at(table, "formula").replace(" ", "")
    die = "d66" if formula == "1d6*10+1d6" else die_in(formula) if re.fullmatch(r"[\dd%+-]*", formula) else formula
    add_table(found, line, name, die, [Entry(line, span, "; ".join(texts)) for span, texts in merged.items()])


def _read_actor(found: Findings, line: int, actor: object, system: object) -> None:
    character = dig(actor, "type") == "character"
    things = [(item, dig(item, "system", "data")) for item in items(dig(actor, "items"))]
    pace, by_round = number_at(system, "movement.base"), number_at(system, "movement.base.value")
    pace = pace if by_round is None else by_round * 3
    dungeon, wilderness = (text_at(system, f"details.appearing.{where}") for where in "dw")
    treasure = text_at(system, "details.treasure.type") or _LINK.sub(r"\3", text_at(system, "details.treasure.table"))
    hd = text_at(system, "hp.hd", "hd")
    pairs = [
        ("AC", _armour(system, things if character else [])),
        ("HD", "" if character else "1/2 (1d4 hp)" if hd == "1d4" else hd),
        ("hp", text_at(system, "hp.max", "hp.value", "hp")),
        ("THAC0", text_at(system, "thac0.value")),
        ("AB", text_at(system, "thac0.bba", "combat.ab")),
        ("MV", "" if pace is None else f"{pace}' ({pace // 3}')"),
        ("ML", "" if number_at(system, "details.morale") == 0 else text_at(system, "details.morale")),
        ("AL", text_at(system, "details.alignment")),
        ("XP", "" if character else text_at(system, "details.xp")),
        ("NA", f"{dungeon or 0} ({wilderness})" if wilderness else dungeon),
        ("TT", treasure.removeprefix("Treasure ").removeprefix("Type ")),
        ("Class", text_at(system, "details.class")),
        ("Level", text_at(system, "details.level")),
        *((save, text_at(system, f"saves.{save}.value", f"saves.{save[:-1]}.value")) for save in SAVES),
        *((score, str(number_at(system, f"scores.{score.lower()}.value") or "")) for score in ABILITIES),
    ]
    draft = found.add_creature(line, f'"{text_at(actor, "name") or "Actor"}":', creature_fields(pairs), character)
    if draft is None:
        return
    weapons = [(item, data) for item, data in things if dig(item, "type") == "weapon"]
    routine = _routine(weapons, character)
    for item, data in routine:
        name, damage = text_at(item, "name").lower(), text_at(data, "damage")
        try:
            damage = "" if damage in ("", "0") else as_dice(damage)
            dice.parse(damage or "0")
        except Refusal:
            draft.doubts.append(f'The damage of "{name}" was left out: "{damage[:40]}" is not dice.')
            damage = ""
        missile = not dig(data, "melee") if dig(data, "missile") else is_missile(name)
        attack = {"name": name, "damage": damage, "missile": missile}
        draft.values.setdefault("attacks", []).extend([attack] * min(max(number_at(data, "counter.max") or 1, 1), 20))
    if others := [
        f"{text_at(item, 'name')} ({text_at(data, 'damage')})"
        for item, data in weapons
        if (item, data) not in routine[:20]
    ]:
        draft.notes.append(f"or {', '.join(others)}")
    for item, data in things:
        name = text_at(item, "name")
        if dig(item, "type") in ("ability", "power"):
            draft.values.setdefault("abilities", []).append(name)
        worn = dig(data, "equipped") and re.search(r"helm|shield", name.lower())
        if worn or name.lower() == "undead":
            add_tag(draft, worn[0] if isinstance(worn, re.Match) else "undead")


def _armour(system: object, things: list[tuple[object, object]]) -> str:
    worn = [data for item, data in things if dig(item, "type") == "armor" and dig(data, "equipped")]
    if worn:  # Foundry works a character's AC out as it runs, and exports a stale one
        shield = sum(number_at(data, "ac.value") or 0 for data in worn if dig(data, "type") == "shield")
        suits = [number_at(data, "ac.value") or 9 for data in worn if dig(data, "type") != "shield"]
        dexterity = number_at(system, "scores.dex.value") or 10
        bonus = sum(dexterity >= step for step in (4, 6, 9, 13, 16, 18)) - 3 + (number_at(system, "ac.mod") or 0)
        return f"{min(suits, default=9) - shield - bonus} descending"
    down, up = number_at(system, "ac.value"), number_at(system, "aac.value", "combat.acManual.melee")
    if up is not None and down in (None, 9):  # 9 is what an unused scale is left at
        return f"{up} ascending" if down is None or up > 10 else "9 descending"
    return "" if down is None else f"{down} descending"


def _routine(weapons: list[tuple[object, object]], character: bool) -> list[tuple[object, object]]:
    """Weapons of one colour strike together. Without colours, claws and bites do, and carried weapons are a choice."""
    if character or not weapons:
        return sorted(weapons, key=lambda weapon: not dig(weapon[1], "equipped"))[:1]
    colour = dig(weapons[0][1], "pattern")
    if colour not in (None, "transparent"):
        return [weapon for weapon in weapons if dig(weapon[1], "pattern") == colour][:20]
    return [weapon for weapon in weapons if _NATURAL.search(text_at(weapon[0], "name"))][:20] or weapons[:1]
