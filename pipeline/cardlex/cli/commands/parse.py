import json
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption
from cardlex.common.errors import CardlexError
from cardlex.common.terminal import printable

if TYPE_CHECKING:
    from cardlex.meaning.passes import Line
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
    meaning: Annotated[
        bool, typer.Option("--meaning", help="Print the meaning instead of the tree.")
    ] = False,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
) -> None:
    """Show the tree or the meaning of some rules text, or where the parse stopped.

    Needs no data, but knows the keywords that a build has learnt. Exits 1 if a line fails or, with
    --meaning, is not understood.

    Example: cardlex parse "When this creature enters, draw a card."
    """
    from cardlex.cards.learnt import learnt_by_build
    from cardlex.meaning.passes import understand_text
    from cardlex.syntax.context import type_line_context
    from cardlex.syntax.grammar import load_grammar

    text = sys.stdin.read() if text == "-" else text.replace("\\n", "\n")
    context, learnt = type_line_context(name, text, type_line), learnt_by_build(data_dir)
    context = context._replace(
        subtypes=tuple(sorted({*context.subtypes, *learnt.subtypes})), words=learnt.words
    )
    lines = understand_text(load_grammar(), text, context.narrowed(text))
    if not lines:
        raise CardlexError("There is no text to parse.")
    if output is TreeFormat.JSON:
        print(
            json.dumps(
                [_as_data(line.reading) | (_meaning_data(line) if meaning else {}) for line in lines],
                indent=2,
            )
        )
    else:
        shown = (
            _meaning(line) if meaning and line.reading.tree else _explained(line.reading) for line in lines
        )
        print(printable("\n\n".join("\n".join(each) for each in shown if each)))
    if any(line.reading.stop or (meaning and line.problem) for line in lines):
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


def _meaning_data(line: "Line") -> dict[str, Any]:
    meaning = line.meaning and json.loads(line.meaning)
    return {"meaning": meaning, "is_understood": line.is_understood, "meaning_problem": line.reason}


def _meaning(line: "Line") -> list[str]:
    from cardlex.meaning.outline import outline

    if problem := line.problem:
        return [
            *_marked(line.reading.text, problem.start, problem.end),
            f"not understood: {problem.message(line.reading.text[problem.start : problem.end])}",
        ]
    return [each for meaning in line.meanings for each in outline(json.loads(meaning))]


def _marked(text: str, start: int, end: int) -> list[str]:
    return [text, " " * len(printable(text[:start])) + "^" * max(end - start, 1)]


def _explained(reading: "Reading") -> list[str]:
    from cardlex.syntax.trees import as_outline

    if reading.tree:
        return [line for ability in reading.tree.children("ability") for line in as_outline(ability)]
    if stop := reading.stop:
        marked = _marked(reading.text, stop.offset, stop.offset + len(stop.word))
        return [*marked, f"{stop.cause}; expected {', '.join(stop.expected)}"]
    return ["reminder text"]
