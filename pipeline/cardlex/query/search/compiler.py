"""Joins the terms of a query tree into one SQL condition on `card_id`."""

from collections.abc import Sequence
from textwrap import indent
from typing import NamedTuple

from cardlex.query.search.errors import BadValueError, QueryError
from cardlex.query.search.terms import BUILDERS, Context, Rows, find_predicate
from cardlex.query.search.tree import And, InAbility, Node, Not, Or, Term, terms_of
from cardlex.query.search.vocabulary import Vocabulary

_PRINTING_KEYS = frozenset(
    {"set", "block", "date", "rarity", "artist", "artists", "flavor", "number"}
    | {"set_type", "border", "frame", "watermark", "game", "language"}
)
_HAS_GRANTED_ROWS = frozenset(
    {"abilities", "keywords", "costs", "triggers", "effects", "possible_effects", "tokens_made"}
)
# The faces of one printing are separate rows, and can have different artists and flavour text.
_PRINTING = "(card_id, set_code, coalesce(number, ''))"


class Scope(NamedTuple):
    """Which rows the condition is being asked of, besides the card's."""

    printing: bool = False
    ability: bool = False
    is_negated: bool = False


class Compiler:
    """With `doubt_the_parse`, whatever the query asks of the parse is taken to go the card's way."""

    def __init__(self, source: str, vocabulary: Vocabulary, doubt_the_parse: bool = False) -> None:
        self.source = source
        self.context = Context(vocabulary)
        self.doubt_the_parse = doubt_the_parse
        # Each is patterns that a failed line must all match to matter; kept by whether the term is negated.
        self.clues: dict[bool, list[tuple[str, ...]]] = {False: [], True: []}

    def condition(self, node: Node | None) -> str:
        return self._node(node, Scope()) if node else "true"

    def line_conditions(self, node: Node, is_negated: bool = False) -> list[str]:
        """Conditions on `line_id`, one for each thing that the query wants of a line or an ability."""
        if isinstance(node, Not):
            return self.line_conditions(node.part, not is_negated)
        if isinstance(node, And | Or):
            return [each for part in node.parts for each in self.line_conditions(part, is_negated)]
        if is_negated:
            return []
        if isinstance(node, Term):
            grain = self._rows(node, Context(self.context.vocabulary)).grain
            if grain == "line":
                rows = self._rows(node, self.context)
                return [_among("line_id", rows.table, rows.where)]
            if grain != "ability":
                return []
        where = self._one_ability(node.part if isinstance(node, InAbility) else node, Scope())
        return [_among("line_id", "ability_lines", _among("ability_id", "abilities", where))]

    def _node(self, node: Node, scope: Scope) -> str:
        match node:
            case Term():
                return self._term(node, scope)
            case Not(part):
                inner = self._node(part, scope._replace(is_negated=not scope.is_negated))
                return f"({inner}) is not true"  # a missing value never matches, so its negation does
            case Or(parts):
                return _joined("or", [self._node(part, scope) for part in parts])
            case And(parts):
                return self._all(parts, scope)
            case InAbility(part):
                return self._ability(part, scope)

    def _all(self, parts: Sequence[Node], scope: Scope) -> str:
        """Printing terms hold for one printing. If all are negated, no printing may meet them."""
        signs = [self._printing_signs(part) for part in parts]
        is_shared = sum(map(bool, signs)) >= 2 and any(False in each for each in signs)
        if scope.printing or not (is_shared or self._asks_for_another_printing(parts)):
            return _joined("and", [self._node(part, scope) for part in parts])
        inside = scope._replace(printing=True)
        printed = [self._node(part, inside) for part, each in zip(parts, signs, strict=True) if each]
        others = [self._node(part, scope) for part, each in zip(parts, signs, strict=True) if not each]
        return _joined("and", [_among("card_id", "printings", _joined("and", printed)), *others])

    def _asks_for_another_printing(self, parts: Sequence[Node]) -> bool:
        """`in:rare -r:rare` would contradict itself, so it has Scryfall's sense: rare, and also not."""
        ever_in = {
            part.value.lower() for part in parts if isinstance(part, Term) and part.key == "ever_in_set"
        }
        negated = [part.part for part in parts if isinstance(part, Not) and isinstance(part.part, Term)]
        return any(term.key in _PRINTING_KEYS and term.value.lower() in ever_in for term in negated)

    def _printing_signs(self, node: Node) -> set[bool]:
        """For each printing term in the node, whether it is negated."""
        return {
            is_negated
            for term, is_negated in terms_of(node)
            if term.key in _PRINTING_KEYS or self._predicate(term)[1] == "printing"
        }

    def _predicate(self, term: Term) -> tuple[str, str]:
        """Its name and grain, if the term is a predicate. A wrong name is reported when it is compiled."""
        try:
            if term.key in ("is", "has"):
                return find_predicate(term.value, self.context.vocabulary)[:2]
        except BadValueError:
            pass
        return "", ""

    def _ability(self, node: Node, scope: Scope) -> str:
        if self.doubt_the_parse:  # an ability that failed has no row to ask
            return "false" if scope.is_negated else "true"
        return _among("card_id", "abilities", self._one_ability(node, scope))

    def _one_ability(self, node: Node, scope: Scope) -> str:
        clues = self.clues[scope.is_negated]
        earlier = len(clues)
        where = self._node(node, Scope(ability=True, is_negated=scope.is_negated))
        if len(clues) == earlier:
            clues.append(())
        elif isinstance(node, And) and all(isinstance(part, Term) for part in node.parts):
            # A line that hides such an ability shows a clue to every part of it.
            clues[earlier:] = [tuple(pattern for clue in clues[earlier:] for pattern in clue)]
        if all(self._predicate(term)[0] != "granted" for term, _ in terms_of(node)):
            where = _joined("and", ["not is_granted", where])
        return where

    def _rows(self, term: Term, context: Context) -> Rows:
        try:
            return BUILDERS[term.key](term, context)
        except BadValueError as error:
            raise QueryError(str(error), self.source, term.start, term.end) from None

    def _term(self, term: Term, scope: Scope) -> str:
        bound = len(self.context.parameters)
        rows = self._rows(term, self.context)
        if rows.clue is not None:
            self.clues[scope.is_negated].append((rows.clue,))
        if self.doubt_the_parse and rows.clue is not None:
            del self.context.parameters[bound:]
            return "false" if scope.is_negated else "true"
        return _in_scope(rows, scope)


def _in_scope(rows: Rows, scope: Scope) -> str:
    if scope.printing and rows.grain == "printing":
        return rows.where if rows.table == "printings" else _among("uuid", rows.table, rows.where)
    if scope.printing and rows.grain == "printed_face":
        return _among(_PRINTING, rows.table, rows.where)
    if scope.ability and rows.grain == "ability":
        return _among("ability_id", rows.table, rows.where)
    if scope.ability and rows.grain == "line":
        return _among("ability_id", "ability_lines", _among("line_id", rows.table, rows.where))
    own = " and not is_granted" if rows.table in _HAS_GRANTED_ROWS else ""
    return _among("card_id", rows.table, rows.where + own)


def _among(key: str, table: str, where: str) -> str:
    if "\n" in where:
        return f"{key} in (\n    select {key} from {table} where {indent(where, '    ').lstrip()}\n)"
    return f"{key} in (select {key} from {table}{' where ' * bool(where)}{where})"


def _joined(word: str, conditions: Sequence[str]) -> str:
    if len(conditions) == 1:
        return conditions[0]
    return "(\n" + indent(f"\n{word} ".join(conditions), "    ") + "\n)"
