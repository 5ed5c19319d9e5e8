from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardlex.cli.options import DEFAULT_DATA_DIR, DataDirOption, Format, FormatOption
from cardlex.cli.scope import Scope


class Change(StrEnum):
    """In the order in which they are listed: what may be a fault of the grammar first."""

    LOST = "lost"
    MEANING_CHANGED = "meaning_changed"
    TREE_CHANGED = "tree_changed"
    LEARNT = "learnt"
    GAINED = "gained"
    REWORDED = "reworded"
    ADDED = "added"
    REMOVED = "removed"


def command(
    change: Annotated[
        list[Change] | None, typer.Option(help="Show only this change. May be given several times.")
    ] = None,
    run: Annotated[
        int | None, typer.Option(metavar="N", help="An earlier run, as `coverage --by run` numbers them.")
    ] = None,
    newly_failing: Annotated[
        bool, typer.Option("--newly-failing", help="Show only the cards with a failure that is new.")
    ] = False,
    scope: Annotated[Scope, typer.Option(help="Which cards to list.")] = Scope.ALL,
    text: Annotated[
        bool,
        typer.Option(
            "--text",
            help="Add each card's text before and after, where a line stops, and what differs in a tree.",
        ),
    ] = False,
    grammar: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Compare the last run with what the grammar in this folder would give."
        ),
    ] = None,
    data_dir: DataDirOption = DEFAULT_DATA_DIR,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the cards that changed between the last run and the one before.

    A card is added, removed or reworded. Where its text is the same, a line was gained (it now parses) or
    lost (it no longer does), or its tree or its meaning changed. Cards that newly fail come first.
    A card that taught the run a new keyword is listed as learnt.

    With --grammar, it lists the lines that an edited grammar would gain, lose or change, with the difference
    between their trees. That takes seconds, and leaves the data folder as it is.

    Example: cardlex diff --newly-failing --scope tournament --text
    """
    if grammar:
        if run is not None:
            raise typer.BadParameter("--grammar always compares with the last run.", param_hint="--run")
        if newly_failing or scope is not Scope.ALL:
            raise typer.BadParameter(
                "--grammar lists lines of all cards; narrow it with --change.",
                param_hint="--newly-failing" if newly_failing else "--scope",
            )
        from cardlex.cli.trial import print_trial
        from cardlex.quality.trial import try_grammar

        print_trial(try_grammar(data_dir, grammar.expanduser()), change or list(Change), output)
        return

    from cardlex.cli.changes import print_changes

    wanted = [each.value for each in Change if not change or each in change]
    print_changes(data_dir, run, wanted, scope, output, only_newly_failing=newly_failing, with_text=text)
