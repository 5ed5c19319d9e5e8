"""The files inside a folder or a zip, with nothing outside it in reach."""

import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlex.common.decoding import MAX_BYTES, open_file, read_limited, too_large
from cardlex.common.errors import CardlexError

MAIN_FILE = "set"  # of a Magic Set Editor set

# Gives a file by name: what to call it, and its bytes. None if there is no such file.
Opener = Callable[[str], tuple[str, bytes] | None]


def paths_in(folder: Path) -> Iterator[Path]:
    """At any depth and in order, without hidden files. A Magic Set Editor folder comes as one."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        if MAIN_FILE in files:
            folders.clear()
            yield Path(parent)
        else:
            paths = (Path(parent, name) for name in sorted(files) if not _is_hidden(name))
            yield from filter(Path.is_file, paths)


def names_in(archive: Path) -> list[str]:
    with zipfile.ZipFile(archive) as opened:
        return sorted(name for name in opened.namelist() if not any(map(_is_hidden, name.split("/"))))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "#", "~$", "__MACOSX")) or name.endswith(("~", ".bak", ".swp", ".tmp"))


def folder_opener(folder: Path) -> Opener:
    def open_inside(name: str) -> tuple[str, bytes] | None:
        path = folder / name
        try:
            is_inside = path.is_file() and path.resolve().is_relative_to(folder.resolve())
        except (OSError, ValueError):
            return None
        if not is_inside:
            return None
        with open_file(path) as stream:
            return str(path), read_limited(stream, path)

    return open_inside


def main_member(names: list[str]) -> str | None:
    """The set's text. It is a folder down where someone has zipped a folder save."""
    return next(
        (name for name in sorted(names, key=len) if re.fullmatch(rf"(?:[^/]+/)?{MAIN_FILE}", name)), None
    )


@contextmanager
def zip_opener(path: Path) -> Iterator[Opener]:
    def open_member(name: str) -> tuple[str, bytes] | None:
        try:
            member = archive.getinfo(folder + name)
        except KeyError:
            return None
        shown = str(path) if name == MAIN_FILE else f"{path}/{name}"
        if member.file_size > MAX_BYTES:
            raise too_large(f'"{name}" in {path}')
        # Python unpacks the other methods without a bound, whatever size the zip declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            raise CardlexError(f'"{name}" in {path} is encrypted, or packed by another method than deflate.')
        with archive.open(member) as stream:
            return shown, read_limited(stream, shown)

    try:
        with zipfile.ZipFile(path) as archive:
            folder = (main_member(archive.namelist()) or "").removesuffix(MAIN_FILE)
            yield open_member
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, ValueError) as error:
        raise CardlexError(f"{path} is a damaged zip file: {error}") from error
