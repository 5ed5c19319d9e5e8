"""A class for the rows of each table. Its fields are the declared columns, in their order."""

from typing import Any

from msgspec import defstruct

from cardlex.tables import annotations
from cardlex.tables.merits import MERITS
from cardlex.tables.table import Column, Table

FACE_COLUMNS = ("card_id", "card_name", "face_id")  # filled when the rows are copied to each face
LIST_COLUMNS = ("types", "subtypes", "supertypes", "colors", "states", "keywords", "excluded", "qualifiers")

Row = Any  # of one of the classes below
Rows = dict[str, list[Row]]  # by table


def own_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if column.name not in FACE_COLUMNS]


def _record(table: Table) -> Any:
    fields = [(column.name, Any, _default(column)) for column in own_columns(table)]
    return defstruct(table.name, fields, gc=False)


def _default(column: Column) -> object:
    return () if column.name in LIST_COLUMNS else False if column.type == "BOOLEAN" else None


LineRow = _record(annotations.LINES)
NodeRow = _record(annotations.NODES)
AbilityRow = _record(annotations.ABILITIES)
KeywordRow = _record(annotations.KEYWORDS)
CostRow = _record(annotations.COSTS)
TriggerRow = _record(annotations.TRIGGERS)
EffectRow = _record(annotations.EFFECTS)
ObjectRow = _record(annotations.OBJECTS)
OptionRow = _record(annotations.OBJECT_OPTIONS)
ConditionRow = _record(annotations.CONDITIONS)
AmountRow = _record(annotations.AMOUNTS)
ComparisonRow = _record(annotations.COMPARISONS)
MeritRow = _record(MERITS)
