"""Invented cards and sets in MTGJSON's shape."""

import json
import lzma
import re
import uuid

SUPERTYPES = {"Basic", "Legendary", "Snow", "World"}


def made_up_id(*parts):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(map(str, parts))))


def card(name, text=None, type_line="Creature — Wall", cost="{1}", **fields):
    """A source row. `fields` are MTGJSON's own, such as power="2" or faceName="Ebb"; None leaves one out."""
    before_dash, _, subtypes = type_line.partition(" — ")
    symbols = re.findall(r"\{(.+?)\}", cost or "")
    added = "".join(re.findall(r"\{(.+?)\}", text or ""))
    row = {
        "name": name,
        "text": text,
        "type": type_line,
        "supertypes": [word for word in before_dash.split() if word in SUPERTYPES],
        "types": [word for word in before_dash.split() if word not in SUPERTYPES],
        "subtypes": subtypes.split(),
        "manaCost": cost,
        "manaValue": sum(int(symbol) if symbol.isdigit() else symbol != "X" for symbol in symbols),
        "colors": sorted(set("WUBRG") & set(cost or "")),
        "colorIdentity": sorted(set("WUBRG") & set((cost or "") + added)),
        "layout": "normal",
        "rarity": "common",
        "legalities": {"vintage": "Legal"},
        "identifiers": {"scryfallOracleId": made_up_id(name)},
    }
    if "Creature" in before_dash:
        row |= {"power": "1", "toughness": "1"}
    return {key: value for key, value in (row | fields).items() if value is not None}


def card_set(code, cards, released="2020-01-01", **fields):
    """A set, which gives each row a uuid and a number unless it has them."""
    rows = [{"uuid": made_up_id(code, no), "number": str(no)} | row for no, row in enumerate(cards, 1)]
    return {
        "cards": rows,
        "code": code,
        "name": f"Set {code}",
        "releaseDate": released,
        "tokens": [],
    } | fields


def all_printings(*sets, date="2026-01-01"):
    meta = {"date": date, "version": f"5.3.0+{date.replace('-', '')}"}
    return {"meta": meta, "data": {each["code"]: each for each in sets}}


def write_source(path, content):
    """Write a whole file, or a list of cards as an AllPrintings of one set. A name ending .xz packs it."""
    document = all_printings(card_set("TST", content)) if isinstance(content, list) else content
    data = json.dumps(document, ensure_ascii=False).encode()
    path.write_bytes(lzma.compress(data, preset=0) if path.suffix == ".xz" else data)
    return path
