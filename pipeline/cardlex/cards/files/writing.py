"""Writes cards in any of the formats."""

import io
import json
import zipfile
from datetime import date
from importlib.metadata import version
from pathlib import Path

from cardlex.cards.files.card_text import write_card_text
from cardlex.cards.files.cards import CardFile
from cardlex.cards.files.folders import MAIN_FILE
from cardlex.cards.files.forge.export import as_forge_card, write_forge
from cardlex.cards.files.keywords import write_keyword
from cardlex.cards.files.mse.export import write_mse
from cardlex.cards.files.mtgjson import as_mtgjson_sets
from cardlex.common.errors import CardlexError


def convert(file: CardFile, to: str) -> tuple[str, list[str]]:
    """The text in the format text, forge, mse or mtgjson, and a note on each card that it cannot express."""
    if to == "forge":
        cards = [as_forge_card(card) for card in file.cards]
        notes = [
            f"{card.name}: Forge's keywords cannot express {'; '.join(written.gaps)}"
            for card, written in zip(file.cards, cards, strict=True)
            if written.gaps
        ]
        return write_forge(cards), notes
    if to == "mtgjson":
        meta = {"date": date.today().isoformat(), "version": f"cardlex {version('cardlex')}"}
        return json.dumps(
            {"meta": meta, "data": as_mtgjson_sets([file])}, ensure_ascii=False, indent=2
        ) + "\n", []
    if to == "mse":
        return write_mse(file), []
    keywords = "".join(f"{write_keyword(keyword)}\n\n" for keyword in file.keywords)
    return keywords + write_card_text(file.cards), []


def as_mse_zip(text: str) -> bytes:
    """A set as Magic Set Editor saves it: a zip, and a BOM before the text."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo(MAIN_FILE), text.encode("utf-8-sig"), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def save(path: Path, content: bytes) -> None:
    """Write a new file. One that exists may hold images or notes that we never read, and is left alone."""
    try:
        with path.open("xb") as stream:
            stream.write(content)
    except FileExistsError as error:
        raise CardlexError(f"{path} exists already. Remove it first, or name another --output.") from error
    except OSError as error:
        raise CardlexError(f"{path} cannot be written: {error.strerror}.") from error
