"""A key in a spreadsheet, as Excel and LibreOffice save one."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook

from sawbones.keys.reading import read_key

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, str):
            lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
            return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
        if isinstance(value, datetime.date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = ""
    for name, rows in sheets.items():
        written = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        body += f'<table:table table:name="{name}">{written}</table:table>'
    spaces = " ".join(f'xmlns:{each}="{OPEN_DOCUMENT}:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return out.getvalue()


@pytest.fixture(params=[xlsx, ods])
def dungeon(request):
    return lambda sheets: read_key(request.param(sheets), f"Old_Mine.{request.param.__name__}").dungeon


def outline(dungeon):
    return [(room.level, room.label, room.name, [each.count for each in room.creatures]) for room in dungeon.rooms]


def test_each_column_is_taken_for_what_its_heading_says(dungeon):
    rows = [
        ["Level", "Light", "Room", "Name", "Read aloud", "Monsters", "Treasure", "Exits"],
        [1, 30, 1, "Gate", "Rust,\nand ivy.", "2\N{NO-BREAK SPACE}orcs.", "", "north to 2"],
        [1, "", 2, "Hall", "", "", "300 gp", ""],
        [2, "", 1, "Crypt", "", "An ogre.", "", ""],
    ]
    mine = dungeon({"Sheet1": rows, "Sheet2": [], "Sheet3": []})
    assert mine.name == "Old Mine"
    assert outline(mine) == [(1, "1", "Gate", [2]), (1, "2", "Hall", []), (2, "1", "Crypt", [1])]
    gate, hall, _ = mine.rooms
    assert (gate.description, gate.exits[0].to, hall.treasure.gp) == ("Rust, and ivy.", 2, 300)
    assert "Light: 30" in gate.text


def test_a_sheet_for_each_level_and_one_for_the_wanderers(dungeon):
    mine = dungeon(
        {
            "Level 1": [[1, "Gate", "2 orcs."], [datetime.date(2027, 2, 3), "Cells", "Empty."], [4, "Well", "Deep."]],
            "Level 2": [["Room 1", "Crypt", "An ogre."], ["Room 2", "Tomb", "Dust."]],
            "Wandering monsters": [["d2", "Encounter"], [1, "1d4 goblins"], [2, "2 wolves"]],
        }
    )
    assert [each[:2] for each in outline(mine)] == [(1, "1"), (1, "2-3"), (1, "4"), (2, "1"), (2, "2")]
    assert [[each.name for each in row] for row in mine.wanderers[0].bands] == [["Goblin"], ["Wolf"]]


def test_rooms_that_are_numbered_by_level(dungeon):
    mine = dungeon({"Key": [[1.1, "Gate", "2 orcs."], [1.2, "Hall", "Empty."], [2.1, "Crypt", "An ogre."]]})
    assert outline(mine) == [(1, "1.1", "Gate", [2]), (1, "1.2", "Hall", []), (2, "2.1", "Crypt", [1])]
