"""Tells a file's format from its content, and reads it."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from cardlex.cardfiles.card_text import read_card_text
from cardlex.cardfiles.cards import CardFile, Line
from cardlex.cardfiles.decoding import decode, read_bytes, split_lines
from cardlex.cardfiles.forge import NO_TEXT, read_forge, starts_forge_card
from cardlex.cardfiles.forge_keywords import oracle_text
from cardlex.cardfiles.mse import read_mse
from cardlex.cardfiles.mse_files import MAIN_FILE, Opener, folder_opener, main_member, zip_opener
from cardlex.cardfiles.type_lines import TypeLine, is_type_line
from cardlex.cardfiles.typography import plain_lines
from cardlex.errors import CardlexError

_HEAD_BYTES = 64 * 1024
_ZIP = b"PK\x03\x04"
_MSE_KEY = re.compile(r"(?:\A|[\r\n])\ufeff?(?:mse[ _]version ?:|card:[ \t]*[\r\n]|include[ _]file ?:)")
_JSON_OR_HTML = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]]|<[!?a-zA-Z])')
_BINARY = re.compile("[\x00\x02-\x08]")


def is_card_file(path: Path) -> bool:
    """Whether this is in one of the three formats. Only its start is read, and MTGJSON is none of them."""
    try:
        if path.is_dir():
            return (path / MAIN_FILE).is_file()
        with path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
        if head.startswith(_ZIP):
            with zipfile.ZipFile(path) as archive:
                return main_member(archive) is not None
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return path.suffix == ".mse-set"  # so that the reader says what is wrong with it
    text = decode(head)
    if _JSON_OR_HTML.match(text) or _is_binary(text):
        return False
    lines = plain_lines(split_lines(text, path), "")
    return bool(_MSE_KEY.search(text)) or any(is_type_line(line.text.partition(" (")[0]) for line in lines)


def read_card_file(path: Path) -> CardFile:
    """The cards, and a problem for each that is malformed. Raises CardlexError if none can be read at all."""
    if path.is_dir():
        return _read_set(folder_opener(path), path)
    if path.is_file() and _starts_with(path, _ZIP):
        with zip_opener(path) as open_member:
            return _read_set(open_member, path)
    content = read_bytes(path)
    text = decode(content)
    if _is_binary(text) or _JSON_OR_HTML.match(text):
        raise CardlexError(f"{path} is not card text, a Forge cards.txt or a Magic Set Editor set.")
    if _MSE_KEY.search(text):
        return read_mse(folder_opener(path.parent), path.name, str(path), content)
    return read_card_lines(split_lines(text, path), str(path))


def read_card_lines(sources: list[str], file: str) -> CardFile:
    """Read card text or Forge's format."""
    lines = plain_lines(sources, file)
    return read_forge(lines) if _is_forge(lines) else read_card_text(lines)


def _starts_with(path: Path, magic: bytes) -> bool:
    try:
        with path.open("rb") as stream:
            return stream.read(len(magic)) == magic
    except OSError as error:
        raise CardlexError(f"{path} cannot be read: {error.strerror}.") from error


def _read_set(open_file: Opener, path: Path) -> CardFile:
    if not (main := open_file(MAIN_FILE)):
        raise CardlexError(f'{path} is not a Magic Set Editor set: it holds no file named "{MAIN_FILE}".')
    return read_mse(open_file, MAIN_FILE, *main)


def _is_binary(text: str) -> bool:
    head = text[:2_000]
    return len(_BINARY.findall(head)) > max(len(head) / 100, 1)


def _is_forge(lines: Sequence[Line]) -> bool:
    """By a vote of the first lines, so that one odd card does not decide it. Forge has no braces."""
    written = [line for line in lines[:2_000] if line.text]
    for_forge = sum(
        starts_forge_card(written[at : at + 3]) and "{" not in written[at + 1].text
        for at in range(len(written))
    )
    for_forge += sum(_is_forge_only(line.text) for line in written)
    return for_forge > sum("{" in line.text or line.text.startswith(("(", "Loyalty")) for line in written)


def _is_forge_only(text: str) -> bool:
    return text == NO_TEXT or (":" in text and oracle_text(text, TypeLine(())) is not None)
