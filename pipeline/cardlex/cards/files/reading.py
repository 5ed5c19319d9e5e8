"""Tells a file's format from its content, and reads it."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from cardlex.cards.files.card_text import read_card_text
from cardlex.cards.files.cards import CardFile, Line
from cardlex.cards.files.forge.cards_txt import NO_TEXT, read_forge, starts_forge_card
from cardlex.cards.files.forge.keywords import oracle_text
from cardlex.cards.files.mse.entries import MAIN_FILE, Opener, folder_opener, main_member, zip_opener
from cardlex.cards.files.mse.sets import read_mse
from cardlex.cards.files.type_lines import TypeLine, is_type_line
from cardlex.cards.files.typography import plain_lines
from cardlex.common.decoding import MAX_BYTES, decode, open_file, read_limited, split_lines
from cardlex.common.errors import CardlexError

_HEAD_BYTES = 64 * 1024
_ZIP = b"PK\x03\x04"
_PACKED = (b"\xfd7zXZ", b"\x1f\x8b", *(b"BZh%d1AY" % level for level in range(1, 10)))
_FORMATS = "card text, a Forge cards.txt or a Magic Set Editor set"
_MSE_KEY = re.compile(r"(?:\A|[\r\n])\ufeff?(?:mse[ _]version ?:|card:[ \t]*[\r\n]|include[ _]file ?:)")
_JSON_OR_HTML = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]]|<[!?a-zA-Z])')
_BINARY = re.compile("[\x00\x02-\x08]")


class NotCardFileError(CardlexError):
    """The file is JSON or an archive, and so may be MTGJSON."""


def is_card_file(path: Path) -> bool:
    """Whether this is in one of the three formats. MTGJSON is none of them."""
    try:
        if path.is_dir():
            return (path / MAIN_FILE).is_file()
        with path.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
            if head.startswith(_ZIP):
                with zipfile.ZipFile(path) as archive:
                    return main_member(archive) is not None
            if _may_be_mtgjson(head):
                return False
            content = head + stream.read(MAX_BYTES)
        if len(content) > MAX_BYTES:
            return True  # so that the reader states the limit
        text = decode(content)[:_HEAD_BYTES]
    except CardlexError:
        return False
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return path.suffix == ".mse-set"  # so that the reader says what is wrong with it
    if _is_binary(text):
        return False
    lines = plain_lines(split_lines(text, path), "")
    return bool(_MSE_KEY.search(text)) or any(is_type_line(line.text.partition(" (")[0]) for line in lines)


def read_card_file(path: Path) -> CardFile:
    """The cards, and a problem for each that is malformed. Raises CardlexError if the file is refused."""
    if path.is_dir():
        return _read_set(folder_opener(path), path, CardlexError)
    with open_file(path) as stream:
        head = stream.read(_HEAD_BYTES)
        if head.startswith(_ZIP):
            with zip_opener(path) as open_member:
                return _read_set(open_member, path, NotCardFileError)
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
    """Read card text or Forge's format."""
    lines = plain_lines(sources, file)
    return read_forge(lines) if _is_forge(lines) else read_card_text(lines)


def _read_set(opener: Opener, path: Path, refusal: type[CardlexError]) -> CardFile:
    if not (main := opener(MAIN_FILE)):
        raise refusal(f'{path} is not a Magic Set Editor set: it holds no file named "{MAIN_FILE}".')
    return read_mse(opener, MAIN_FILE, *main)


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
    return for_forge > sum("{" in line.text or line.text.startswith(("(", "Loyalty")) for line in written)


def _is_forge_only(text: str) -> bool:
    return text == NO_TEXT or (":" in text and oracle_text(text, TypeLine(())) is not None)
