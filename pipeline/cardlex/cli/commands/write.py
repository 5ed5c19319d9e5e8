import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import Format, TextFormat
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log, printable

MAX_BYTES = 256 * 1024 * 1024  # several times the meanings of all real cards


def command(
    file: Annotated[
        Path, typer.Argument(help="Meanings, one JSON a line; or - to read standard input.", allow_dash=True)
    ],
    name: Annotated[str, typer.Option(help="The card's name, to write for ~.")] = "",
    type_line: Annotated[
        str,
        typer.Option("--type", help='The card\'s type line, to write "this creature" and the like for ~.'),
    ] = "",
    output: Annotated[TextFormat, typer.Option("--format", help="How to print the text.")] = TextFormat.TEXT,
) -> None:
    """Print meanings in today's Oracle wording.

    Needs no data. Each text is read back, and is printed only if it has the same meaning. Exits 1 if a
    meaning cannot be written.

    Example: cardlex parse --meaning --format json "When ~ comes into play, draw a card." | cardlex write -
    """
    from cardlex.cli.rows import print_rows
    from cardlex.common.decoding import decode, open_file
    from cardlex.meaning.writing.meanings import split_meanings
    from cardlex.meaning.writing.naming import naming_of
    from cardlex.meaning.writing.wordings import load_phraser
    from cardlex.meaning.writing.writer import write_json

    with nullcontext(sys.stdin.buffer) if str(file) == "-" else open_file(file) as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise CardlexError(f"{file} is too large: the limit is {MAX_BYTES >> 20} MiB.")
    phraser, naming = load_phraser(), naming_of(name, type_line)
    rows = []
    for line_no, meaning in split_meanings(decode(content, file)):
        text, reason = write_json(phraser, meaning, naming)
        rows.append((line_no, text, reason))
        if output is TextFormat.TEXT:
            print(printable(text or ""))
            if reason:
                log(f"line {line_no}: {reason}")
    if output is not TextFormat.TEXT:
        print_rows(("line_no", "text", "reason"), rows, Format(output))
    if any(reason for _, _, reason in rows):
        raise typer.Exit(1)
