from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption


def command(
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="Only these words.")] = None,
    subtypes: Annotated[bool, typer.Option("--subtypes", help="Also the subtypes.")] = False,
    lines: Annotated[
        bool, typer.Option("--lines", help="Print the lines that would put the words in grammar/ for good.")
    ] = False,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the keywords that the grammar lacks and the last run learnt, each with the card that taught it.

    With --lines, add each group of lines to the end of the file that is named above it.

    Example: cardlex learnt --lines
    """
    from cardlex.cli.learnt import print_learnt

    print_learnt(data_dir, words or [], output, with_subtypes=subtypes, as_lines=lines)
