"""Stat lines and tables as modules and blogs print them."""

import io
import zipfile

import pytest

from sawbones.catalog.statlines import read_stat_line
from sawbones.errors import Refusal
from sawbones.readers import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AC 6; HD 1; Name: Gate guard; D 1-6", {"name": "Gate guard", "damage": ["1d6"]}),
        ("HD 2, AC 5, Bugbear, D 2d4", {"name": "Bugbear", "note": ""}),
        ("Ansa: AC 8; MV 12; MU 3; hp 9", {"character_class": "magic-user", "level": 3, "stats": {}}),
        ("Chief (F4, AC 3, hp 22)", {"name": "Chief", "level": 4}),
        ("Troll: HD 6, AC 4, 3 attacks (1d6/1d6/1d10), ML 10", {"damage": ["1d6", "1d6", "1d10"]}),
        ("Cultist: AC 7, 1 Hit Die, Hits 4", {"hd": "1", "hp": [4]}),
        ("Imp: AC 6, HD 1-7 hit points", {"hd": "1-1"}),
        ("3 Orcs: AC 14, HD 1, #At 1, Dam 1d8\nHP 5 ☐☐☐☐☐\n   3 ☐☐☐\n   6 ☐☐☐☐☐ ☐", {"hp": [5, 3, 6]}),
        ("Elk (Moose or Great\nDeer): AC 6, HD 7", {"name": "Elk (Moose or Great Deer)"}),
        ("Tobit, S9 I15 W17 D10 C8 Ch15.\nAC 5, C5, hp 21", {"name": "Tobit"}),
        ("Guard: AC 5, HD 1, D by weapon", {"damage": []}),
    ],
)
def test_stat_lines(text, expected):
    (creature,) = read(text).contract_shape()["creatures"]
    assert {key: creature[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("attacks", "damage"),
    [
        ("#AT 2, D by weapon", ["1d6", "1d6"]),
        ("D by weapon type -1", ["1d6-1"]),
        ("Att 1 × weapon (by weapon)", ["1d6"]),
        ("Att spear", ["1d6"]),
        ("#AT 1", ["1d6"]),
        ("Att 1 × gaze (petrification)", [""]),
        ("Att 1 × bite (poison)", [""]),
    ],
)
def test_a_weapon_with_no_dice_still_hurts(attacks, damage):
    assert [each.damage for each in read_stat_line(f"Guard: AC 5, HD 1, {attacks}").attacks] == damage


@pytest.mark.parametrize(
    "rows", ["1, 2 a\n3 b\n4 c", "1 or 2: a\n3: b\n4: c", "[1-2] a\n[3] b\n[4] c", "#1-2 a\n#3 b\n#4 c"]
)
def test_other_ways_to_number_rows(rows):
    (table,) = read(f"d4 Things\n{rows}").tables
    assert [(row.low, row.high, row.text) for row in table.rows] == [(1, 2, "a"), (3, 3, "b"), (4, 4, "c")]


def test_a_list_printed_in_columns():
    (table,) = read("d8 Names\n1 Ann 4 Di 7 Gus\n2 Bo 5 Eve 8 Hal\n3 Cy 6 Fay").tables
    assert [row.text for row in table.rows] == ["Ann", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]


def test_a_sheet_with_no_names_does_not_name_its_rows_after_the_file():
    assert [each.name for each in read("AC,HP,CON\n4,8,17\n7,3,9", "party.csv").creatures] == ["", ""]


def open_document(rows):
    """Each row is how often it repeats, and its cells. LibreOffice pads a sheet with empty repeats."""
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(map(cell.format, cells))}'
        '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
        for times, cells in rows
    )
    sheet = f'<office:spreadsheet><table:table table:name="Sheet1">{body}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        content = f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>"
        archive.writestr("content.xml", content)
    return data.getvalue()


def test_open_document_sheets():
    party = [(1, ["Name", "AC", "HP", "CON"]), (1, ["Rolf", 4, 8, 17]), (1_000_000, [])]
    (rolf,) = read(open_document(party), "party.ods").creatures
    assert (rolf.name, rolf.ac, rolf.hp, rolf.stats) == ("Rolf", 4, [8], {"CON": 17})
    with pytest.raises(Refusal, match="spans"):
        read(open_document([*party, (1, ["far away"])]), "party.ods")
