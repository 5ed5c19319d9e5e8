"""Terms about colours and mana costs."""

import re

from cardlex.query.search import values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.terms.base import Context, Rows, compare, compare_sets
from cardlex.query.search.tree import Term

# A split card has the colours of both halves (Comprehensive Rules 709.4).
_COLORED_FACES = (
    "(select card_id, colors from faces where layout not in ('split', 'aftermath') "
    "union all select card_id, colors from cards where layout in ('split', 'aftermath'))"
)


def _colors(term: Term, context: Context) -> Rows:
    narrow = "=" if term.is_sigil else "<="
    table, column, usual = {
        "color": (_COLORED_FACES, "colors", ">="),
        "identity": ("cards", "color_identity", narrow),
        "personality": ("catalog", "personality", narrow),
        "produces": ("(from catalog where len(produces) > 0)", "produces", ">="),
    }[term.key]
    rows = Rows(table, clue=r"\badds?\b" if term.key == "produces" else None)
    if (count := values.number(term.value)) is not None:
        return rows._replace(where=compare(f"len({column})", term.operator, context.bind(count)))
    letters = values.color_letters(term.value)
    if letters == "M":
        operator = {"<": "<", "!=": "<", ":": ">=", "=": ">=", ">=": ">="}.get(term.operator)
        if not operator:
            raise BadValueError(f"Multicoloured cannot be compared with {term.operator}. Use a number: c>2.")
        return rows._replace(where=f"len({column}) {operator} 2")
    if "C" in letters and term.key != "produces":  # {C} is a kind of mana, but not a colour
        if letters != "C":
            raise BadValueError("Nothing is both coloured and colourless. For either, use |, as in c:r|c.")
        letters, usual = "", "="
    wanted = context.bind(letters)
    operator = usual if term.operator == ":" else term.operator
    sides = f"has_colors({column}, {wanted})", f"within_colors({column}, {wanted})"
    return rows._replace(where=compare_sets(operator, *sides))


def _mana(term: Term, context: Context) -> Rows:
    symbols = values.mana_symbols(term.value)
    # Every cost contains {0}, so one who asks for it means just that.
    operator = term.operator if term.operator != ":" else "=" if symbols == ["0"] else ">="
    cost = context.bind("".join(f"{{{symbol}}}" for symbol in symbols))
    where = compare_sets(operator, f"cost_contains(mana_cost, {cost})", f"cost_contains({cost}, mana_cost)")
    # There are few different costs, so each is looked at once.
    return Rows("faces", f"mana_cost in (select mana_cost from mana_costs where {where})")


def _devotion(term: Term, context: Context) -> Rows:
    symbols = values.mana_symbols(term.value)
    if not all(re.fullmatch("[WUBRG](/[WUBRG])?", symbol) for symbol in symbols):
        raise BadValueError("Devotion takes coloured symbols, as in devotion:ggg or devotion:{u/b}{u/b}.")
    operator = ">=" if term.operator == ":" else term.operator
    conditions = [
        compare(f"devotion(mana_cost, {context.bind(symbol)})", operator, context.bind(symbols.count(symbol)))
        for symbol in dict.fromkeys(symbols)
    ]
    return Rows("faces", " and ".join(["is_permanent(types)", *conditions]))


BUILDERS = {
    **dict.fromkeys(("color", "identity", "personality", "produces"), _colors),
    "mana": _mana,
    "devotion": _devotion,
}
