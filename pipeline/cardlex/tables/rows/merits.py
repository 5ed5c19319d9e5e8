"""The rows of `merits`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

import msgspec

from cardlex.meaning import model as m
from cardlex.meaning.merits import Merit, merits_of
from cardlex.meaning.merits.points import Point
from cardlex.meaning.merits.worth import UNCLEAR, WORTH_NAMES
from cardlex.tables.rows.records import MeritRow, Rows

_decode = msgspec.json.Decoder(m.Ability).decode
_encode = msgspec.json.Encoder().encode
_REFERENCE = re.compile(rb'\{"node":"ref","id":(\d+)\}')


def add_merits(rows: Rows) -> None:
    merits = rows["merits"]
    for ability in rows["abilities"]:
        if ability.meaning and ability.parent_id is None:
            for columns in merit_columns(ability.meaning):
                merits.append(MeritRow(len(merits), ability.ability_id, *columns))


@lru_cache(maxsize=500)
def merit_columns(meaning: str) -> list[tuple[int, int, str, bool, str]]:
    """The `mode_no`, `shape`, `worth`, `stacks` and `points` of each merit of an ability."""
    try:
        merits = merits_of(_decode(meaning))
    except msgspec.ValidationError:  # a fault in lowering one new card must not stop the nightly build
        merits = [Merit(Point(meaning, UNCLEAR, None), {})]
    found = []
    for merit in merits:
        flat: list[tuple[Any, ...]] = []
        _flatten((merit.point,), 0, merit.names, flat)
        shape, _, worth, *_ = flat[0]
        found.append((merit.mode, shape, worth, merit.stacks, _encode(flat).decode()))
    return found


def _flatten(
    points: Sequence[Point], parent: int, names: dict[int, Any], flat: list[tuple[Any, ...]]
) -> None:
    """Each point as sql/macros/better.sql reads it. Its key is a hash of the path that leads to it."""
    keys = set()
    for point in points:
        text = _encode(point.what)
        if names and _REFERENCE.search(text):  # an id depends on what else the ability says; a name does not
            text = _REFERENCE.sub(lambda found: _encode(names.get(int(found[1]), found[1])), text)
        key = crc32(text, parent) >> 1
        while key in keys:  # said again
            key += 1
        keys.add(key)
        flat.append((key, parent, WORTH_NAMES[point.worth], point.rank, point.is_ordered, point.says))
        if point.details:
            _flatten(point.details, key, names, flat)
