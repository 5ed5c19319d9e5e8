"""Finding and reading the files in a user's folder."""

import re
from pathlib import Path

from cardlex.common.decoding import decode
from cardlex.common.errors import CardlexError


def files_in(folder: Path) -> list[Path]:
    """Its files at any depth, without those that editors and operating systems leave behind."""
    return [
        path
        for path in sorted(folder.rglob("*"))
        if not path.is_dir()
        and not any(part.startswith((".", "~$", "#")) for part in path.relative_to(folder).parts)
        and not path.name.lower().endswith(("~", ".bak", ".swp", "thumbs.db", "desktop.ini"))
    ]


def name_of(path: Path) -> str:
    """What a query calls the file's list or predicate: "My Cube.txt" is my_cube."""
    stem = re.sub(r"(\.(sql|txt|csv))+$", "", path.stem.lower())
    return re.sub(r"\W+", "_", stem).strip("_") or "unnamed"


def read_text(path: Path) -> str:
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise CardlexError(f"it cannot be read: {error.strerror}") from error
    if "\0" in text:
        raise CardlexError("it is not a text file")
    return re.sub(r"\r+\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")
