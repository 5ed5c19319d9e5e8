import json
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardlex.common.errors import CardlexError
from cardlex.common.terminal import printable

if TYPE_CHECKING:
    from cardlex.syntax.reader import Reading

# Text such as "-3: Draw a card." is not an option.
SETTINGS = {"context_settings": {"ignore_unknown_options": True}}


class TreeFormat(StrEnum):
    TREE = "tree"
    JSON = "json"


def command(
    text: Annotated[str, typer.Argument(help="Rules text, an ability a line; or - to read standard input.")],
    name: Annotated[str, typer.Option(help="The card's name, if the text uses it. ~ always works.")] = "",
    type_line: Annotated[str, typer.Option("--type", help="The card's type line, such as Instant.")] = "",
    output: Annotated[TreeFormat, typer.Option("--format", help="How to print the trees.")] = TreeFormat.TREE,
) -> None:
    """Show the tree of some rules text, or where the parse stopped.

    Needs no data. Exits 1 if a line fails.

    Example: cardlex parse "When this creature enters, draw a card."
    """
    from cardlex.syntax.context import type_line_context
    from cardlex.syntax.grammar import load_grammar
    from cardlex.syntax.passages import read_text

    text = sys.stdin.read() if text == "-" else text.replace("\\n", "\n")
    readings = read_text(load_grammar(), text, type_line_context(name, text, type_line))
    if not readings:
        raise CardlexError("There is no text to parse.")
    if output is TreeFormat.JSON:
        print(json.dumps([_as_data(reading) for reading in readings], indent=2))
    else:
        print(printable("\n\n".join("\n".join(_explained(reading)) for reading in readings)))
    if any(reading.stop for reading in readings):
        raise typer.Exit(1)


def _as_data(reading: "Reading") -> dict[str, Any]:
    from cardlex.syntax.trees import as_data

    stop = reading.stop
    return {
        "text": reading.text,
        "status": reading.status,
        "kind": reading.kind,
        "tree": reading.tree and as_data(reading.tree),
        "stop_offset": stop and stop.offset,
        "expected": stop and stop.expected,
    }


def _explained(reading: "Reading") -> list[str]:
    from cardlex.syntax.trees import as_outline

    if reading.tree:
        return [line for ability in reading.tree.children("ability") for line in as_outline(ability)]
    if stop := reading.stop:
        caret = " " * len(printable(reading.text[: stop.offset])) + "^" * max(len(stop.word), 1)
        return [reading.text, caret, f"{stop.cause}; expected {', '.join(stop.expected)}"]
    return ["reminder text"]
