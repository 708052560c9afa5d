"""Reading a user's file, and where Sawbones keeps its own."""

import os
from pathlib import Path

from sawbones import limits
from sawbones.errors import Refusal


def data_folder() -> Path:
    """The user's folder of campaigns, rules and tables. SAWBONES_HOME moves it."""
    from platformdirs import user_data_path

    return Path(os.environ.get("SAWBONES_HOME") or user_data_path("Sawbones", appauthor=False))


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > most:
        raise Refusal(f"{path} is too large: the limit is {most:,} bytes.")
    return data


def decode(data: bytes, name: str = "That file") -> str:
    """The text of a file as any editor saves it, with \\n line ends."""
    from charset_normalizer import from_bytes

    # With more candidates, short Windows files lose their ½ and ×. The threshold lets tables of symbols through.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    # Bytes that are valid UTF-8 are UTF-8, though a short file can score better as cp1252.
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None:
        raise Refusal(f"{name} is not text. Save it as plain text (UTF-8).")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    return decode(read_bytes(path, most), str(path))
