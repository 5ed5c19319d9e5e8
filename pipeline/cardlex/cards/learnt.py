"""What the last build learnt from the source, for the commands that read text and can do without data."""

from pathlib import Path

from cardlex.syntax.context import NO_CONTEXT, Context
from cardlex.syntax.learnt import LearntWord


def learnt_by_build(data_dir: Path) -> Context:
    """The subtypes and keywords that serve every card; none if there is no build to tell."""
    path = data_dir / "parquet" / "learnt_words.parquet"
    if not path.is_file():
        return NO_CONTEXT
    import duckdb

    from cardlex.common.database import read_parquet

    # From the file, since opening the database takes longer, and a writer may have it locked.
    query = f"select word, entries from {read_parquet(path)} where declared_in is null and not is_custom"
    try:
        rows = duckdb.connect().execute(query).fetchall()
    except duckdb.Error:
        return NO_CONTEXT
    return Context(
        subtypes=tuple(word for word, entries in rows if not entries),
        words=tuple(LearntWord.from_json(entries) for _, entries in rows if entries),
    )
