"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


class TextFormat(StrEnum):
    TEXT = "text"
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


DEFAULT_DATA_DIR = Path("data")

DataDirOption = Annotated[
    Path, typer.Option("--data-dir", envvar="CARDLEX_DATA_DIR", metavar="DIR", help="The data folder.")
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
SourceOption = Annotated[
    str,
    typer.Option(
        "--source",
        metavar="URL|PATH",
        help="The base of an MTGJSON service, or the address or path of one file of MTGJSON or custom cards.",
    ),
]
AcceptOption = Annotated[
    bool, typer.Option("--accept", help="Take a build that is older than the last, or has lost data.")
]
