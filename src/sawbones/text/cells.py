"""Text in a spreadsheet's cell, which would be run if it started like a formula."""

_FORMULA_STARTS = ("=", "+", "-", "@", "'")


def quoted(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def unquoted(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell
