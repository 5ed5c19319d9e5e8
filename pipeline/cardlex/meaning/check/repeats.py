"""Words that are said twice: "with flying with flying"."""

from collections.abc import Sequence
from typing import Any

from cardlex.engine import Node
from cardlex.meaning import model as m
from cardlex.meaning.draft import Draft, Scope


def check_repeats(draft: Draft, terms: Sequence[Any], node: Node, scope: Scope) -> None:
    names = {getattr(each, "name", type(each)) for each in terms}  # these mostly tell them apart
    if len(names) < len(terms) and len({_wording(draft, each) for each in terms}) < len(terms):
        draft.report(node, "the same thing is said twice", scope)


def _wording(draft: Draft, term: Any) -> Any:
    inner = term.value if type(term) is m.Role else term.action if type(term) is m.Rule else term
    words = draft.wording(inner).lower()
    return (type(term), getattr(term, "name", ""), getattr(inner, "verb", ""), words) if words else term
