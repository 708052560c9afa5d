"""The text of a key, from a paste, a text file, a web page or a spreadsheet."""

import re
from html import unescape

from sawbones.errors import Refusal
from sawbones.keys import words
from sawbones.readers.opening import Opened, Rows, delimited_rows
from sawbones.readers.rolls import DATE, read_span

_MORE_NUMBERS = r"(?:(?: ?[-–&/] ?|, | and )\d{1,3}){1,8}"  # not the comma of "1,500"
_LABEL = re.compile(
    rf"(?i:(?:rooms?|areas?) )?([A-Z]{{0,2}}\d{{1,3}}(?:[a-z]|{_MORE_NUMBERS}|\.[1-9]\d?)?)(?:\.0*)?\**"
)
_OF_LABELS = ("#", "no", "number", "room", "room no", "room number", "room #", "area", "key")
_OF_NAMES = ("name", "title", "room", "room name", "area")
_HTML = (
    (r"(?s)<(head|script|style)\b.{0,200000}?(?:</\1>|$)", ""),
    (r"\s+", " "),
    (r"<h([1-6])\b[^<>]*> ?", lambda found: f"\n\n{'#' * int(found[1])} "),
    (r"<blockquote\b[^<>]*> ?(?:<p\b[^<>]*> ?)?", "\n\n> "),
    (r"<tr\b[^<>]*> ?", "\n"),
    (r"<t[dh]\b[^<>]*> ?", "| "),
    (r"<li\b[^<>]*> ?", "\n- "),
    (r" ?<br\b[^<>]*> ?", "\n"),
    (r" ?</(?:p|h[1-6]|div|blockquote|table|[ou]l)> ?", "\n\n"),
    (r"</?(?:b|strong)>", "**"),
    (r"</?[a-z!][^<>]*>", ""),
    (r"\n{3,}", "\n\n"),
)


def _from_html(text: str) -> str:
    for pattern, replacement in _HTML:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return unescape(text).replace("\u00a0", " ")


def _label(cell: str) -> str:
    """Nothing, if it is no room's number. A spreadsheet takes "2-3" for a date."""
    if DATE.fullmatch(cell) and (span := read_span(cell)):
        return f"{span.low}-{span.high}"
    found = _LABEL.fullmatch(cell)
    return found[1] if found else ""


def _with_heading(heading: str, cell: str) -> str:
    """Where the heading says what the cell is, as for words that are read aloud, or for a bare number."""
    is_needed = words.is_one(heading, "read_aloud", "containers") or heading.lower() in ("trap", "traps", "exits")
    if is_needed or (heading and not re.search(r"[^\W\d]", cell)):
        return f"{heading}: {' '.join(cell.split())}\n"
    return cell


def _from_rows(rows: Rows) -> str:
    """A room to a row, after its number."""
    lines, headings, level, has_rooms = list[str](), dict[int, str](), "", False
    for _, row in rows:
        cells = {at: text for at, text in enumerate(row) if text}
        column = {at: headings.get(at, "").lower().rstrip(".:") for at in cells}
        numbered = [at for at in cells if _label(cells[at])]
        if not numbered or len(cells) < 2:
            if has_rooms or len(cells) < 2:
                lines += filter(None, [" ".join(cells.values())])
            else:
                headings = cells
            continue
        has_rooms = True
        of_levels = next((at for at in numbered if column[at] in ("level", "floor") and numbered[1:]), None)
        if of_levels is not None:
            numbered.remove(of_levels)
            above, level = level, cells.pop(of_levels)
            lines += [f"Level {level}"] * (level != above)
        label = _label(cells.pop(next((at for at in numbered if column[at] in _OF_LABELS), numbered[0])))
        in_order = sorted(cells, key=lambda at: column[at] not in _OF_NAMES)
        lines.append(f"{label}. " + "\n".join(_with_heading(headings.get(at, ""), cells[at]) for at in in_order))
    return "\n".join(lines)


def text_of(file: Opened) -> str:
    if file.sheets:
        filled = [(sheet.title, text) for sheet in file.sheets if (text := _from_rows(sheet.rows))]
        return "\n\n".join(f"# {title}\n{text}" if title and filled[1:] else text for title, text in filled)
    if file.suffix in (".csv", ".tsv"):
        rows, fault = delimited_rows(file.text)
        if fault:
            raise Refusal(f"{file.name} cannot be read: {fault[1]}")
        return _from_rows(rows)
    is_a_page = re.match(r"\s*<[!a-z]", file.text, re.IGNORECASE) and re.search(r"(?i)</(?:p|tr|h\d|li)>", file.text)
    return _from_html(file.text) if is_a_page else file.text
