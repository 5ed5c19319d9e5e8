"""The rows of the text of tokens and emblems."""

import polars as pl

from cardlex.build.annotate.implied.reader import Reader
from cardlex.meaning.passes import linked_passages
from cardlex.syntax.context import face_context
from cardlex.tables.implied import OF_TOKENS

_BLOCK = 10**5  # ids for each run of passages


def token_rows(tokens: pl.LazyFrame, reader: Reader) -> dict[str, pl.DataFrame]:
    """Checklists, dungeons and the like are among MTGJSON's tokens too, and are left out."""
    distinct = (
        tokens.filter(pl.col("text").is_not_null(), pl.col("type_line").str.contains(r"\b(Token|Emblem)\b"))
        .select(pl.coalesce("face_name", "name").alias("token_name"), "type_line", "text")
        .unique()
        .sort("token_name", "type_line", "text")
    )
    texts, places = [], []
    for token_id, (name, type_line, text) in enumerate(distinct.collect().rows(), 1):
        context = face_context(name, text, type_line.split(), type_line.split())
        line_no = 1
        for passages in linked_passages(text, context.is_spell):
            texts.append((passages, context))
            places.append((token_id, name, type_line, line_no))
            line_no += sum(map(len, passages))
    schema = {
        "token_id": pl.Int64,
        "token_name": pl.String,
        "type_line": pl.String,
        "first_line_no": pl.Int32,
    }
    uses = pl.DataFrame(places, schema=schema, orient="row").with_columns(
        passage=pl.Series(reader.read(texts), dtype=pl.Int64), first_id=pl.int_range(1, pl.len() + 1) * _BLOCK
    )
    found = {}
    for name, table in OF_TOKENS.items():
        ids = [each.name for each in table.columns if each.type == "BIGINT" and each.name != "token_id"]
        rows = uses.join(reader.frames[name], "passage", maintain_order="left_right")
        found[name] = rows.with_columns(pl.col(ids) + pl.col("first_id"))
    found["lines"] = found["lines"].with_columns(pl.col("line_no") + pl.col("first_line_no"))
    return found
