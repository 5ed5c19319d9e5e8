from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.rows import print_rows


def command(
    lines: Annotated[int, typer.Option(min=0, help="How many parsed lines to garble; 0 for all.")] = 10_000,
    seed: Annotated[int, typer.Option(help="Picks the lines and how they are garbled.")] = 1,
    details: Annotated[
        bool, typer.Option("--details", help="Also list rare alternatives, and garbled lines that parsed.")
    ] = False,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure the grammar: its size, its strictness, and the rules that few lines use.

    Reads the database's lines again with the grammar as it stands, then garbles those that parse to
    see how many still do, and deletes each field of their trees to see that the meaning changes. It also
    writes a fifth as many lines from their meanings, and reads them back.

    Example: cardlex audit --lines 2000
    """
    from cardlex.common.database import open_database
    from cardlex.quality.audit import audit

    with open_database(data_dir) as connection:
        findings = audit(connection, lines, seed, details)
    print_rows(("section", "item", "count", "out_of", "percent"), findings, output)
