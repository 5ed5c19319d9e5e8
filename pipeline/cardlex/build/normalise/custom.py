"""Card files, as the source or in the user's cards folder. They take the same way as MTGJSON's sets."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from cardlex.cards.files import CardFile, as_mtgjson_sets, is_card_file, read_card_file
from cardlex.cards.files.mtgjson import card_ids
from cardlex.cards.mtgjson.reader import CardSet, Reader, Reject
from cardlex.common.errors import CardlexError

# What people keep beside their cards.
_NOT_CARDS = (".bak", ".swp", ".tmp", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".db", ".ini")


class Declared(NamedTuple):
    """A row of `listed_keywords`."""

    card_id: str
    name: str
    file: str
    wording: str
    reminder: str


def read_source(path: Path, name: str, reader: Reader, declared: list[Declared]) -> Iterator[CardSet]:
    """Adds the file's keywords to `declared`."""
    file = _read(path, reader)
    declared += _declared({Path(name).name: file})
    for code, card_set in as_mtgjson_sets([file]).items():
        yield from reader.read_set(code, msgspec.json.encode(card_set))


def read_users_cards(folder: Path, reader: Reader, declared: list[Declared]) -> Iterator[CardSet]:
    """Call this after the source has been read. A broken file is a reject, and stops nothing."""
    files = {}
    for path in _card_files(folder):
        try:
            files[path.relative_to(folder.parent).as_posix()] = _read(path, reader)
        except CardlexError as error:
            reader.rejects.append(Reject(None, path.name, str(error)))
    declared += (each._replace(card_id=f"custom-{each.card_id}") for each in _declared(files))
    for code, card_set in as_mtgjson_sets(files.values()).items():
        # Ids and set codes of their own, so that nothing of the source's is merged with them.
        while code.upper() in map(str.upper, reader.set_codes):
            code += "-CUSTOM"
        for row in card_set["cards"]:
            row["uuid"] = f"custom-{row['uuid']}"
            row["identifiers"] = {"scryfallOracleId": f"custom-{row['identifiers']['scryfallOracleId']}"}
        yield from reader.read_set(code, msgspec.json.encode(card_set), is_custom=True)


def _declared(files: dict[str, CardFile]) -> Iterator[Declared]:
    ids = card_ids(card for file in files.values() for card in file.cards)
    for name, file in files.items():
        for card_id in islice(ids, len(file.cards)):
            yield from (
                Declared(card_id, each.name, name, each.wording, each.reminder) for each in file.keywords
            )


def _read(path: Path, reader: Reader) -> CardFile:
    file = read_card_file(path)
    reader.rejects += [Reject(None, problem.name or None, str(problem)) for problem in file.problems]
    return file


def _card_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!.#]*")):
        if path.is_dir() and not is_card_file(path):
            yield from () if path.is_symlink() else _card_files(path)
        elif not path.name.lower().endswith(("~", *_NOT_CARDS)):
            yield path
