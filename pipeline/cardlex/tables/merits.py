"""The table that comparisons of cards rest on. The annotate stage writes it."""

from cardlex.tables.table import Column, Table

MERITS = Table(
    "merits",
    "One row per thing in an understood ability that a card can have or lack by itself: a keyword, one "
    "clause of a spell, a whole activated ability. `better_than` and its kin compare cards by these.",
    ("merit_id",),
    (
        Column("merit_id", "BIGINT", "Identifies the merit within this build, in reading order."),
        Column("ability_id", "BIGINT", "The ability that it is part of.", "abilities.ability_id"),
        Column("face_id", "VARCHAR", "The face that has it.", "faces.face_id"),
        Column("mode_no", "INTEGER", "Its mode in a 'choose one' spell, from 1; 0 if it always applies."),
        Column(
            "shape", "INTEGER", "Equal for merits that differ only in their points. It varies by release."
        ),
        Column("worth", "VARCHAR", "What it does for the card's controller: helps, harms, neutral, unclear."),
        Column("stacks", "BOOLEAN", "Having it twice differs from having it once."),
        Column("points", "JSON", "The respects in which it can be better or worse. It varies by release."),
    ),
)
