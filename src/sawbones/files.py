"""Reading and writing a user's file, and where Sawbones keeps its own."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sawbones import limits
from sawbones.errors import Refusal


def data_folder() -> Path:
    """The user's folder of campaigns, rules and tables. SAWBONES_HOME moves it."""
    from platformdirs import user_data_path

    return Path(os.environ.get("SAWBONES_HOME") or user_data_path("Sawbones", appauthor=False))


def cache_folder() -> Path:
    """For compiled grammars and templates. It may be missing or read-only, and then they are compiled at each start."""
    from platformdirs import user_cache_path

    folder = user_cache_path("Sawbones", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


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


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Gives an empty file beside `path`, which takes its place once it is whole. A failure leaves `path` as it was."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".saving-{os.urandom(6).hex()}.partial")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise Refusal(f"Cannot save {path}: it is read-only, or is not a file. Choose another name.")
        partial.touch(mode, exist_ok=False)
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        with suppress(OSError):  # it is new, or its disk keeps no modes
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot save {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
    # Until the folder is synced, a power cut could undo the rename. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from None


def write(path: Path, content: str | bytes, mode: int = 0o666) -> None:
    """All of it or none of it. Text is saved as UTF-8."""
    with replacing(path, mode) as partial:
        partial.write_bytes(content.encode() if isinstance(content, str) else content)


def recall(name: str) -> str:
    """A note that `remember` left in the data folder, or ""."""
    try:
        return os.fsdecode((data_folder() / name).read_bytes())
    except (OSError, ValueError):
        return ""


def remember(name: str, text: str) -> None:
    """Keep a short note in the data folder, for this user's eyes. Play goes on without it if it cannot be kept."""
    if recall(name) != text:
        with suppress(Refusal):
            make_folder((data_folder() / name).parent)
            write(data_folder() / name, os.fsencode(text), 0o600)
