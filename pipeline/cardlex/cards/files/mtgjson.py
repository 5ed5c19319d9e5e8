"""Cards in MTGJSON's shape, which is how they reach the normaliser."""

import uuid
from collections.abc import Iterable, Iterator
from typing import Any

from cardlex.cards.files import mana
from cardlex.cards.files.cards import Card, CardFile

DEFAULT_SET_CODE = "CUSTOM"

_NAMESPACE = uuid.UUID("c1b7e0a4-6f3d-4f58-8a55-0d2b7c9e41f6")


def as_mtgjson_sets(files: Iterable[CardFile]) -> dict[str, dict[str, Any]]:
    """Set code -> set, as under `data` in AllPrintings. Cards that name one set go in it, from any file."""
    sets: dict[str, dict[str, Any]] = {}
    numbers: dict[str, int] = {}
    cards = [(file, card) for file in files for card in file.cards]
    for (file, card), card_id in zip(cards, card_ids(card for _, card in cards), strict=True):
        code = card.set_code or DEFAULT_SET_CODE
        name = file.set_names.get(card.set_code, card.set_code or "Custom cards")
        card_set = sets.setdefault(
            code, {"code": code, "name": name, "type": "custom", "cards": [], "tokens": []}
        )
        if name != code:
            card_set["name"] = name
        numbers[code] = numbers.get(code, 0) + 1
        card_set["cards"] += _rows(card, card_id, code, numbers[code])
    return sets


def card_ids(cards: Iterable[Card]) -> Iterator[str]:
    """A card's id comes from its name, so it outlasts edits. Namesakes that differ get different ids."""
    namesakes: dict[str, dict[object, int]] = {}
    for card in cards:
        versions = namesakes.setdefault(card.name, {})
        rules = tuple(
            (face.mana_cost, face.type_line, face.text, face.power, face.toughness) for face in card.faces
        )
        yield _made_id(card.name, versions.setdefault(rules, len(versions)))


def _made_id(*parts: object) -> str:
    return str(uuid.uuid5(_NAMESPACE, repr(parts)))


def _rows(card: Card, card_id: str, set_code: str, number: int) -> Iterator[dict[str, Any]]:
    values = [mana.mana_value(face.mana_cost) for face in card.faces]
    whole_value = sum(values) if card.layout in ("split", "aftermath") else values[0]
    identity = sorted({color for face in card.faces for color in mana.color_identity(face)})
    for at, face in enumerate(card.faces):
        row: dict[str, Any] = {
            "name": card.name,
            "uuid": _made_id(card_id, set_code, number, at),
            "identifiers": {"scryfallOracleId": card_id},
            "setCode": set_code,
            "number": str(number),
            "layout": card.layout,
            "manaCost": face.mana_cost,
            "manaValue": values[at] if card.layout == "modal_dfc" else whole_value,
            "colors": sorted(mana.colors(face)),
            "colorIdentity": identity,
            "colorIndicator": sorted(face.color_indicator) or "",
            "type": str(face.type_line),
            "supertypes": face.type_line.supertypes,
            "types": face.type_line.types,
            "subtypes": list(face.type_line.subtypes),
            "text": face.text,
            "power": face.power,
            "toughness": face.toughness,
            "loyalty": face.loyalty,
            "defense": face.defense,
            "flavorText": "\n".join(face.flavor),
            "rarity": card.rarity,
            "artist": card.artist,
            "legalities": {},
        }
        if len(card.faces) > 1:
            row |= {"faceName": face.name, "side": chr(ord("a") + at), "faceManaValue": values[at]}
        if at and card.layout == "flip":
            # The flipped half keeps the cost and colour of the card.
            row |= {"colors": sorted(mana.colors(card.faces[0])), "faceManaValue": whole_value}
        yield {key: value for key, value in row.items() if value != ""}
