"""Telling what kind of file this is, by its content first and its name second."""

import gc
import re

from sawbones.catalog.statlines import AcStyle, Style
from sawbones.readers import hex_describe, json_files, spreadsheets
from sawbones.readers.documents import read_document
from sawbones.readers.findings import Findings, Reading
from sawbones.readers.opening import Opened, open_file
from sawbones.rules import library

_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def read(data: bytes | str, filename: str = "", ac: AcStyle | None = None, style: Style | None = None) -> Reading:
    """Everything that a file or a paste holds. Raises Refusal only if none of it can be opened."""
    # Reading makes many objects and no cycles, and the collector's passes would grow faster than the file.
    collecting = gc.isenabled()
    gc.disable()
    try:
        with library.using(library.in_force()):  # or each line would list the data folder again
            return _read(open_file(data, filename), ac, style)
    finally:
        if collecting:
            gc.enable()


def _read(file: Opened, ac: AcStyle | None, style: Style | None) -> Reading:
    found = Findings(style)
    if file.sheets:
        spreadsheets.read_workbook(found, file.sheets, file.title)
    elif file.suffix == ".json" or _JSON.match(file.text):
        json_files.read_json(found, file.text, file.name)
    elif hex_describe.is_hex_describe(file.text):
        hex_describe.read_hex_describe(found, file.text)
    elif not spreadsheets.read_delimited(found, file.text, file.title, certain=file.suffix in (".csv", ".tsv")):
        read_document(found, file.text, file.title)
    return found.settle(ac)
