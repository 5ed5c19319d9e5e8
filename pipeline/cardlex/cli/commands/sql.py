import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_result
from cardlex.common.decoding import decode
from cardlex.common.errors import CardlexError


def command(
    query: Annotated[str, typer.Argument(help="SQL, a file of SQL, or - to read standard input.")],
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Run SQL on the database, read-only.

    Of several statements, the last one's rows are printed.

    Example: cardlex sql "select action, count(*) from effects group by all order by 2 desc"
    """
    import duckdb

    from cardlex.common.database import open_database

    text = _read(query)
    with open_database(data_dir, for_users_sql=True) as connection:
        try:
            if not connection.extract_statements(text):
                raise CardlexError("The query is empty.")
            print_result(connection.execute(text), output)
        except duckdb.Error as error:
            raise CardlexError(str(error).strip()) from error


def _read(query: str) -> str:
    if query == "-":
        return sys.stdin.read()
    if not os.path.isfile(query):  # noqa: PTH113 (Path.is_file raises on a query too long for a file name)
        if query.endswith(".sql") and " " not in query:
            raise CardlexError(f"There is no file {query}.")
        return query
    try:
        content = Path(query).read_bytes()
    except OSError as error:
        raise CardlexError(f"{query} cannot be read: {error.strerror}.") from error
    return decode(content, query)
