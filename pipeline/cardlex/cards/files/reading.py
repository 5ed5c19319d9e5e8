"""Tells a file's format from its content, and reads it."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from cardlex.cards.files.card_table import find_header, read_card_table
from cardlex.cards.files.card_text import DIVIDER, read_card_text
from cardlex.cards.files.cards import CardFile, Line, Place, Problem
from cardlex.cards.files.folders import MAIN_FILE, folder_opener, main_member, names_in, paths_in, zip_opener
from cardlex.cards.files.forge.cards_txt import NO_TEXT, read_forge, starts_forge_card
from cardlex.cards.files.forge.keywords import oracle_text
from cardlex.cards.files.forge.scripts import is_script, read_scripts
from cardlex.cards.files.keywords import take_keywords
from cardlex.cards.files.mse.sets import read_mse
from cardlex.cards.files.type_lines import TypeLine, is_type_line
from cardlex.cards.files.typography import plain_lines
from cardlex.common.decoding import MAX_BYTES, decode, open_file, read_limited, split_lines, too_large
from cardlex.common.errors import CardlexError

_HEAD_BYTES = 64 * 1024
_ZIP = b"PK\x03\x04"
_PACKED = (b"\xfd7zXZ", b"\x1f\x8b", *(b"BZh%d1AY" % level for level in range(1, 10)))
_FORMATS = "card text, a CSV of cards, a Forge file or a Magic Set Editor set"
_MSE_KEY = re.compile(r"(?:\A|[\r\n])\ufeff?(?:mse[ _]version ?:|card:[ \t]*[\r\n]|include[ _]file ?:)")
_JSON_OR_HTML = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]]|<[!?a-zA-Z])')
_NOTES = re.compile(r"read ?me|licen[sc]e|copying|changes|changelog", re.IGNORECASE)
_CARD_TEXT_ONLY = ("(", '"', "//", "Loyalty", "Flavor:", "Text:", "Layout:", "Color indicator:")
_BINARY = re.compile("[\x00\x02-\x08]")


class NotCardFileError(CardlexError):
    """The file is JSON or an archive, and so may be MTGJSON."""


def is_card_file(path: Path) -> bool:
    """Whether this is in one of the formats. MTGJSON is none of them."""
    try:
        if path.is_dir():
            return (path / MAIN_FILE).is_file() or _holds_scripts(path)
        with path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
            if head.startswith(_ZIP):
                return main_member(names_in(path)) is not None or any(map(is_script, _texts_in_zip(path)))
            if _may_be_mtgjson(head):
                return False
            content = head + stream.read(MAX_BYTES)
        if len(content) > MAX_BYTES:
            return True  # so that the reader states the limit
        text = decode(content)[:_HEAD_BYTES]
    except (CardlexError, OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return path.suffix == ".mse-set"  # so that the reader says what is wrong with it
    if _is_binary(text):
        return False
    lines = plain_lines(split_lines(text, path), "")
    if _MSE_KEY.search(text) or is_script(lines) or find_header(lines):
        return True
    return any(is_type_line(line.text.partition(" (")[0]) for line in lines)


def read_card_file(path: Path) -> CardFile:
    """The cards, and a problem for each that is malformed. Raises CardlexError if the file is refused."""
    if path.is_dir():
        return _read_folder(path)
    with open_file(path) as stream:
        head = stream.read(_HEAD_BYTES)
        if head.startswith(_ZIP):
            return _read_zip(path)
        if _may_be_mtgjson(head):
            raise NotCardFileError(f"{path} is not {_FORMATS}.")
        content = read_limited(stream, path, head)
    text = decode(content, path)
    if _is_binary(text):
        raise CardlexError(f"{path} is not text, so not {_FORMATS}.")
    if _MSE_KEY.search(text):
        return read_mse(folder_opener(path.parent), path.name, str(path), content)
    return read_card_lines(split_lines(text, path), str(path))


def read_card_lines(sources: list[str], file: str) -> CardFile:
    """Read card text, a table, or either of Forge's formats."""
    return _read_lines(plain_lines(sources, file))


def _read_lines(lines: list[Line]) -> CardFile:
    if header := find_header(lines):
        return read_card_table(lines, header)
    lines = [line.with_text("") if DIVIDER.fullmatch(line.text) else line for line in lines]
    if is_script(lines):
        return read_scripts(lines)
    found = CardFile()
    lines = take_keywords(lines, found)
    found.extend(read_forge(lines) if _is_forge(lines) else read_card_text(lines))
    return found


def _read_folder(folder: Path) -> CardFile:
    """A set, or a tree of Forge's scripts with whatever other cards lie among them."""
    if main := folder_opener(folder)(MAIN_FILE):
        return read_mse(folder_opener(folder), MAIN_FILE, *main)
    if not _holds_scripts(folder):
        raise CardlexError(_holds_no_cards(folder))
    found = CardFile()
    for path in paths_in(folder):
        if _is_text_of_cards(path.name) or is_card_file(path):
            try:
                found.extend(read_card_file(path))
            except CardlexError as error:
                found.problems.append(Problem(Place(str(path), 1), str(error)))
    return found


def _read_zip(path: Path) -> CardFile:
    with zip_opener(path) as open_member:
        if main := open_member(MAIN_FILE):
            return read_mse(open_member, MAIN_FILE, *main)
    if {"xl/workbook.xml", "word/document.xml", "content.xml"}.intersection(names_in(path)):
        raise CardlexError(f"{path} is a workbook or a document. Save it as CSV or as plain text.")
    if not any(map(is_script, _texts_in_zip(path))):
        raise NotCardFileError(_holds_no_cards(path))
    found = CardFile()
    for lines in _texts_in_zip(path):
        found.extend(_read_lines(lines))
    return found


def _holds_no_cards(path: Path) -> str:
    return f'{path} holds no Forge scripts, and no file named "{MAIN_FILE}" as a Magic Set Editor set does.'


def _holds_scripts(folder: Path) -> bool:
    for path in paths_in(folder):
        if _is_text_of_cards(path.name):
            with suppress(CardlexError), open_file(path) as stream:
                if is_script(_lines_of(str(path), read_limited(stream, path))):
                    return True
    return False


def _texts_in_zip(path: Path) -> Iterator[list[Line]]:
    size = 0
    with zip_opener(path) as open_member:
        for name in filter(_is_text_of_cards, names_in(path)):
            if member := open_member(name):
                if (size := size + len(member[1])) > MAX_BYTES:
                    raise too_large(path)
                yield _lines_of(*member)


def _is_text_of_cards(name: str) -> bool:
    return name.lower().endswith(".txt") and not _NOTES.fullmatch(Path(name).stem)


def _lines_of(name: str, content: bytes) -> list[Line]:
    return plain_lines(split_lines(decode(content, name), name), name)


def _may_be_mtgjson(head: bytes) -> bool:
    """By its first signs alone, which are the same in every encoding. So is a server's error page told."""
    signs = re.sub(rb"[^\t-~]", b"", head[:1_000]).decode()
    return head.startswith(_PACKED) or _JSON_OR_HTML.match(signs) is not None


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
    return for_forge > sum("{" in line.text or line.text.startswith(_CARD_TEXT_ONLY) for line in written)


def _is_forge_only(text: str) -> bool:
    return text == NO_TEXT or (":" in text and oracle_text(text, TypeLine(())) is not None)
