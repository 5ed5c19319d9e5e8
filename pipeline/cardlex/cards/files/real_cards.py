"""Cards that are in no card file: those of the database, or of an MTGJSON file."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardlex.cards.files.cards import Card, CardFile, Face, Line, Place, Problem, read_rarity
from cardlex.cards.files.mtgjson import DEFAULT_SET_CODE
from cardlex.cards.files.type_lines import read_type_line
from cardlex.cards.files.typography import plain
from cardlex.common.errors import CardlexError

if TYPE_CHECKING:
    import duckdb

_FACES = """
    with newest as (
        select face_id, set_code, rarity, artist, flavor_text
        from printings
        where card_id in (select unnest($ids))
        qualify 1 = row_number() over (
            partition by face_id
            order by is_reversible, is_promo, release_date desc nulls last, set_code, number
        )
    )
    select
        card_id, face_no, layout, faces.name, mana_cost, type_line, text, power, toughness, loyalty, defense,
        color_indicator, set_code, sets.name as set_name, rarity, artist, flavor_text
    from faces
    left join newest using (face_id)
    left join sets on sets.code = set_code
    where card_id in (select unnest($ids))
    order by face_no
"""


def read_database(connection: "duckdb.DuckDBPyConnection", card_ids: Sequence[str]) -> CardFile:
    """These cards, in this order, each as in its newest printing."""
    found = CardFile()
    faces: dict[str, list[dict[str, Any]]] = {card_id: [] for card_id in card_ids}
    result = connection.execute(_FACES, {"ids": list(card_ids)})
    columns = [column[0] for column in result.description]
    for values in result.fetchall():
        row = dict(zip(columns, values, strict=True))
        faces[row["card_id"]].append(row)
        if row["set_name"]:
            found.set_names[row["set_code"]] = plain(row["set_name"])
    found.cards = [_card(rows) for rows in faces.values() if rows]
    return found


def read_mtgjson(path: Path) -> CardFile:
    """The cards of any file that the pipeline reads, once for each set that has them."""
    import msgspec

    from cardlex.cards.mtgjson.archive import BadFile, unpack
    from cardlex.cards.mtgjson.reader import Reader

    found, reader = CardFile(), Reader()
    try:
        with closing(unpack(path, lambda done, total: None)) as chunks:
            for card_set in reader.read_file(chunks):
                code = str(card_set.header.code) if card_set.header else ""
                if card_set.header and card_set.header.name:
                    found.set_names[code] = plain(str(card_set.header.name))
                sides: dict[tuple[str, str | None], dict[str | None, dict[str, Any]]] = {}
                for row in card_set.cards:
                    fields = {"name": row.face_name or row.name, "type_line": row.type, "set_code": code}
                    # Namesakes are told apart by their text.
                    faces = sides.setdefault((row.name, None if row.side else row.text), {})
                    faces.setdefault(row.side, msgspec.structs.asdict(row) | fields)
                found.cards += [
                    _card([faces[side] for side in sorted(faces, key=str)]) for faces in sides.values()
                ]
    except BadFile as error:
        raise CardlexError(f"{path} {error}.") from error
    found.problems = [
        Problem(
            Place(str(path), 1), f'"{each.name or "an entry"}" cannot be read: {each.reason}', each.name or ""
        )
        for each in reader.rejects
    ]
    return found


def _card(rows: Sequence[Mapping[str, Any]]) -> Card:
    layout, rarity, code, artist = (
        plain(rows[0][key] or "") for key in ("layout", "rarity", "set_code", "artist")
    )
    return Card(
        list(map(_face, rows)), layout, read_rarity(rarity), "" if code == DEFAULT_SET_CODE else code, artist
    )


def _face(row: Mapping[str, Any]) -> Face:
    def text(key: str) -> str:
        return plain(row[key] or "")

    def lines(key: str) -> list[str]:
        return list(filter(None, map(plain, (row[key] or "").splitlines())))

    return Face(
        text("name"),
        text("mana_cost"),
        read_type_line(text("type_line")),
        list(map(Line, lines("text"))),
        power=text("power"),
        toughness=text("toughness"),
        loyalty=text("loyalty"),
        defense=text("defense"),
        color_indicator="".join(color for color in "WUBRG" if color in (row["color_indicator"] or ())),
        flavor=lines("flavor_text"),
    )
