"""The code knows some nodes and labels by name, and an edit to the grammar can take one away."""

from collections.abc import Iterable

from cardlex.common.errors import CardlexError

SURPRISES = (LookupError, TypeError, AttributeError)


def unexpected_tree(lines: Iterable[str], error: Exception) -> CardlexError:
    return CardlexError(
        f"The grammar gives {' '.join(lines)[:200]!r} a tree that cardlex's code does not expect "
        f"({error!r}). If you renamed or removed a node or a label, the code still needs it."
    )
