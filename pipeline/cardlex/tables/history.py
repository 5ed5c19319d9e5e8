"""The tables in which the load stage keeps its records."""

from cardlex.tables.table import Column, Table


def _coverage(prefix: str, cards: str) -> tuple[Column, ...]:
    return (
        Column(f"{prefix}lines_parsed", "INTEGER", f"Lines that parsed, on {cards}."),
        Column(f"{prefix}lines_failed", "INTEGER", f"Lines that failed, on {cards}."),
        Column(f"{prefix}cards_covered", "INTEGER", f"Of {cards}, those whose every line parsed."),
        Column(f"{prefix}cards_with_text", "INTEGER", f"Of {cards}, those with a parsed or failed line."),
    )


def _understanding(prefix: str, cards: str) -> tuple[Column, ...]:
    unknown = "NULL for a run that had no meanings."
    return (
        Column(f"{prefix}lines_understood", "INTEGER", f"Lines that were understood, on {cards}; {unknown}"),
        Column(f"{prefix}cards_understood", "INTEGER", f"Of {cards}, those understood whole; {unknown}"),
    )


RUNS = Table(
    "runs",
    "One row per run that built a database; the highest `run_id` built this one. Custom cards are left out.",
    ("run_id",),
    (
        Column("run_id", "INTEGER", "Counts the runs of this data folder, from 1."),
        Column("built_at", "TIMESTAMP", "When the database was built, in UTC."),
        Column("source", "VARCHAR", "The address or file name that the data came from, or 'demo'."),
        Column("source_sha256", "VARCHAR", "The hash of that file."),
        Column("data_version", "VARCHAR", "The version that the file gives itself, such as 5.3.0+20260703."),
        Column("data_date", "DATE", "The date that the file gives itself."),
        Column("grammar_hash", "VARCHAR", "A hash of the files in grammar/."),
        Column("cardlex_version", "VARCHAR", "The version of cardlex."),
        Column("download_seconds", "DOUBLE", "Time spent fetching; 0 if the last database had that file."),
        Column("normalise_seconds", "DOUBLE", "Time spent in normalise; 0 if it did not need to run."),
        Column("annotate_seconds", "DOUBLE", "Time spent in annotate; 0 if it did not need to run."),
        Column("load_seconds", "DOUBLE", "Time spent loading and checking the tables."),
        Column("cards", "INTEGER", "How many cards there were."),
        Column("printings", "INTEGER", "How many printings there were."),
        *_coverage("", "all cards"),
        *_coverage("tournament_", "tournament cards"),
        *_understanding("", "all cards"),
        *_understanding("tournament_", "tournament cards"),
    ),
)

CHANGES = Table(
    "changes",
    "One row per run, card name and change from the run before. The first run has none. Custom cards are "
    "left out, and the rows of the last 30 runs are kept. A column is NULL for runs that are older than it.",
    ("run_id", "card_name", "change"),
    (
        Column("run_id", "INTEGER", "The run that brought the change.", "runs.run_id"),
        Column("card_name", "VARCHAR", "The card's full name."),
        Column(
            "change",
            "VARCHAR",
            "added, removed or reworded; or, where the text is the same, gained (a failed line now parses), "
            "lost (a parsed line now fails), tree_changed or meaning_changed; or learnt (it taught a "
            "keyword, which `text_after` names).",
        ),
        Column("card_id", "VARCHAR", "The card; the first, if namesakes changed alike."),
        Column("text_before", "VARCHAR", "The card's text before, or just the lines whose parse changed."),
        Column("text_after", "VARCHAR", "The card's text after, or just the lines whose parse changed."),
        Column("is_tournament", "BOOLEAN", "It is a tournament card, or was one if it is removed."),
        Column("status_before", "VARCHAR", "covered, failing or blank (no rules text); NULL if it is added."),
        Column("status_after", "VARCHAR", "The same, after the run; NULL if it is removed."),
        Column(
            "is_newly_failing",
            "BOOLEAN",
            "It lost a line, or was added with a failed line, or was reworded and has more failed lines.",
        ),
        Column(
            "lines",
            "JSON",
            "The lines that changed, or an added or reworded card's failed lines. Each has its `text`, and "
            "the `stop` of its parse, its tree or meaning `before` and `after`, or its `meaning_problem`.",
        ),
    ),
)

BUILT_OBJECTS = Table(
    "built_objects",
    "One row per table, view, macro, type or sequence that a refresh replaces. All others are the user's.",
    ("kind", "schema_name", "name"),
    (
        Column("kind", "VARCHAR", "table, view, macro, macro table, type or sequence."),
        Column("schema_name", "VARCHAR", "Its schema."),
        Column("name", "VARCHAR", "Its name."),
        Column("comment", "VARCHAR", "Its comment, which tells it from one that a user put in its place."),
    ),
)

HISTORY_TABLES = (RUNS, CHANGES)
