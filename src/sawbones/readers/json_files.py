"""JSON: telling each tool's export apart, and Foundry's RollTables, in the old and the current layout."""

import json
import re

from sawbones.errors import Refusal
from sawbones.readers.findings import Findings
from sawbones.readers.foundry_actors import read_actor
from sawbones.readers.foundry_shadowdark import is_shadowdark, read_shadowdark
from sawbones.readers.foundry_text import LINK
from sawbones.readers.hoards import add_hoard
from sawbones.readers.kettlewright import is_kettlewright, read_kettlewright
from sawbones.readers.nested import dig, items, number_at, raw_at, text_at
from sawbones.readers.rolls import Entry, Span, add_table, die_in, roll_in, row_text, weighted
from sawbones.readers.shadowdarklings import is_shadowdarkling, read_shadowdarkling

_NOT_SPACE = re.compile(r"\S")


def read_json(found: Findings, text: str, name: str) -> None:
    """One document, a list of them, or a compendium with one on each line."""
    documents = _documents(found, text.rstrip(), name)
    tables = [document for _, document in documents if isinstance(dig(document, "results"), list)]
    names = {key: row_text(raw_at(table, "name")) for table in tables if (key := raw_at(table, "_id"))}
    for line, document in documents:
        with found.reporting(line, text_at(document, "name")):
            _read_document(found, line, document, names)


def _documents(found: Findings, text: str, name: str) -> list[tuple[int, object]]:
    documents: list[tuple[int, object]] = []
    decoder, at, line = json.JSONDecoder(), 0, 1
    while at < len(text):
        start = next(match.start() for match in _NOT_SPACE.finditer(text, at))
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            cause = f"line {error.lineno}: {error.msg}" if isinstance(error, json.JSONDecodeError) else "it is too deep"
            if not documents:
                raise Refusal(f"{name} is not whole JSON ({cause}). Export it again.") from None
            found.leave_out(line, "The rest of the file", f"It is not whole JSON ({cause}).")
            break
        packed = dig(value, "entries", "actors", "tables") or (not dig(value, "type", "hp") and dig(value, "items"))
        documents += [(line, document) for document in items(value) or items(packed) or [value]]
        line += text.count("\n", start, at)
    return documents


def _read_document(found: Findings, line: int, document: object, names: dict[str, str]) -> None:
    system = dig(document, "system", "data")
    if isinstance(dig(document, "results"), list):
        _read_table(found, line, document, names)
    elif is_shadowdark(document):
        read_shadowdark(found, line, document)
    elif is_shadowdarkling(document):
        read_shadowdarkling(found, line, document)
    elif is_kettlewright(document):
        read_kettlewright(found, line, document)
    elif dig(system, "hp", "attributes.hp"):
        read_actor(found, line, document, system)
    else:
        raise Refusal("It is neither a RollTable nor an actor with hit points.")


def _result_text(result: object, names: dict[str, str]) -> str:
    """`names` are those of the file's tables, by their ids."""

    def link(match: re.Match[str]) -> str:
        target = match[2].rpartition(".")[2]
        words = names.get(target) or match[3] or target
        return f"[{words}]" if "RollTable" in match[1] + match[2] or target in names else words

    name, body = (row_text(LINK.sub(link, raw_at(result, *keys))) for keys in (("name",), ("description", "text")))
    target = raw_at(result, "documentUuid", "documentId", "resultId").rpartition(".")[2]
    if target in names or "table" in raw_at(result, "documentUuid", "documentCollection", "collection").lower():
        return f"[{names.get(target) or name or body}]"
    return body if name in body else ": ".join(filter(None, (name, body)))


def _read_table(found: Findings, line: int, table: object, names: dict[str, str]) -> None:
    name = row_text(raw_at(table, "name"))
    results = items(dig(table, "results"))
    rows = [(line, number_at(result, "weight") or 1, _result_text(result, names)) for result in results]
    if dig(table, "flags.ose.treasure"):
        add_hoard(found, line, name, [(chance, text) for _, chance, text in rows])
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
    if formula == "1d6*10+1d6":
        die = "d66"
    elif re.fullmatch(r"[\dd%+-]*", formula):
        die = die_in(formula)
    else:
        die = formula
    if (described := roll_in(text_at(table, "description"))).startswith(f"{die} "):
        die = described
    add_table(found, line, name, die, [Entry(line, span, "; ".join(texts)) for span, texts in merged.items()])
