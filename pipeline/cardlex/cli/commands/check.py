from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format
from cardlex.cli.rows import print_rows
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import log, printable

_COLUMNS = ("file", "line", "column", "card_name", "verdict", "message")


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Card text, CSV, Forge scripts or Magic Set Editor sets."),
    ],
    output: Annotated[
        Format | None, typer.Option("--format", help="Print rows, not file:line:column: message.")
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Check that custom cards are worded as real ones would be.

    Needs no data, but knows the keywords that a build has learnt. Exits 1 if there is a finding.

    Example: cardlex check my-set.txt
    """
    from collections import Counter

    from cardlex.cards.checker import Finding, check_cards
    from cardlex.cards.files import read_card_file
    from cardlex.cards.learnt import learnt_by_build

    known = learnt_by_build(data_dir)
    findings: list[Finding] = []
    cards = refused = 0
    for path in files:
        try:
            file = read_card_file(path)
            if not (file.cards or file.problems or file.keywords):
                raise CardlexError(f"{path} holds no cards.")
        except CardlexError as error:
            log(f"error: {error}")
            refused += 1
            continue
        cards += len(file.cards)
        findings += check_cards(file, known)

    if output:
        print_rows(_COLUMNS, [(*f.place, f.card_name, str(f.verdict), f.message) for f in findings], output)
    else:
        for finding in findings:
            print(printable(str(finding)))
    if refused < len(files):
        counts = [f"{verdict} {count:,}" for verdict, count in Counter(f.verdict for f in findings).items()]
        log(f"{cards:,} card{'s' * (cards != 1)} checked: {', '.join(counts) or 'all fine'}")
    if findings or refused:
        raise typer.Exit(1)
