"""Opens a file or a paste as text, or as sheets of cells, whatever it is then read for."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple
from xml.etree import ElementTree

from sawbones import files, limits
from sawbones.errors import Refusal

_LINE_BREAK = re.compile(r"\r\n?|\n?[\f\v]")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b\xad]")
_FENCED = re.compile(r"\s*+```(?!statblock)\w*(\n[^`]*+)```\s*")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Rows = list[tuple[int, list[str]]]  # each with its line


class Sheet(NamedTuple):
    name: str
    rows: Rows

    @property
    def title(self) -> str:
        """Its name, unless the program gave it that."""
        return "" if re.fullmatch(r"(?i)(sheet|tabelle|feuille?|hoja) ?\d*", self.name) else self.name


class Opened(NamedTuple):
    name: str  # for a message
    title: str
    suffix: str
    text: str = ""
    sheets: Sequence[Sheet] = ()


def open_file(data: bytes | str, filename: str) -> Opened:
    path = PureWindowsPath(filename)  # takes either kind of slash
    file = Opened(path.name or "That", path.stem.replace("_", " "), path.suffix.lower())
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{file.name} is too large: the limit is {limits.FILE_BYTES:,} bytes.")
    if isinstance(data, bytes) and data.startswith((b"%PDF", b"{\\rtf")):
        raise Refusal(f"{file.name} is a PDF or RTF file. Copy its text and paste that, or save it as plain text.")
    if isinstance(data, bytes) and data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return file._replace(sheets=_sheets(data, file.name))
    text = _clean(files.decode(data, file.name) if isinstance(data, bytes) else data)
    fenced = _FENCED.fullmatch(text)
    return file._replace(text=fenced[1] if fenced else text)


def _clean(text: str) -> str:
    return _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)).replace("\u00a0", " ").replace("\u202f", " ")


def delimited_rows(text: str) -> tuple[Rows, tuple[int, str] | None]:
    """Of CSV or TSV. If it cannot be read to its end, also the line at which it stops, and why."""
    reader = csv.reader(io.StringIO(text), delimiter=_separator(text[:3000]), skipinitialspace=True)
    rows, line = Rows(), 1
    try:
        for cells in reader:
            if line > 1 or not "".join(cells).startswith("sep="):
                rows.append((line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        return rows, (line, f"{error}. Look for a quote that is not closed.")
    return rows, None


def _separator(sample: str) -> str:
    """The one that splits the most rows, and most evenly. csv.Sniffer is misled by a title or a ragged row."""

    def evenness(separator: str) -> int:
        rows = csv.reader(sample.splitlines(), delimiter=separator, skipinitialspace=True)
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        return widths.total() + max(widths.values(), default=0)

    # A tie goes to the first, since commas are the likeliest to be part of the text.
    return max("\t;,", key=evenness)


def _sheets(data: bytes, name: str) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            _check_unpacked(data, name)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for sheet in workbook.sheet_names:
            each = workbook.get_sheet_by_name(sheet, load_merged_cells=False)
            check_size((each.end[0] + 1) * (each.end[1] + 1) if each.end else 0)
            rows = enumerate(each.to_python(False), start=1)
            sheets.append(Sheet(each.name, [(line, list(map(_cell, cells))) for line, cells in rows]))
    except (CalamineError, ElementTree.ParseError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal(f"{name} is not a spreadsheet that can be opened. Save it as .xlsx, .csv or text.") from None
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value and _clean(value).strip()
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def check_size(cells: int) -> None:
    if cells > limits.SHEET_CELLS:
        raise Refusal(f"That sheet spans {cells:,} cells: the limit is {limits.SHEET_CELLS:,}.")


def _check_unpacked(data: bytes, name: str) -> None:
    """A small file can unpack to gigabytes, or put one cell a million rows from the rest."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.SHEET_UNPACKED_BYTES:
            raise Refusal(f"{name} is too large when unpacked: the limit is {limits.SHEET_UNPACKED_BYTES:,} bytes.")
        if "xl/workbook.bin" in archive.namelist():
            raise Refusal(f"{name} is a binary workbook. Save it as .xlsx or .csv.")
        if "content.xml" in archive.namelist():
            check_size(_open_document_cells(archive.read("content.xml")))
        for member in archive.namelist():
            places = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>', archive.read(member))
            if places:
                widest = max((letters for letters, _ in places), key=lambda letters: (len(letters), letters))
                width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(widest)))
                check_size(width * max(int(row) for _, row in places))


def _open_document_cells(content: bytes) -> int:
    """Up to the last filled cell of each sheet. One attribute repeats a row or a cell any number of times."""
    cells = 0
    for sheet in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        height = width = down = 0
        for row in sheet.iter(f"{_TABLE}table-row"):
            down, across = down + abs(int(row.get(f"{_TABLE}number-rows-repeated", 1))), 0
            for cell in row:
                across += abs(int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if len(cell) or any("value" in key or "formula" in key for key in cell.attrib):
                    height, width = down, max(width, across)
        cells += height * width
    return cells
