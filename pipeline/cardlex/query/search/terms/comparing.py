"""Terms that compare cards with one that is named. Each is a macro of sql/macros/."""

from cardlex.common.database import quote_text
from cardlex.common.errors import CardlexError
from cardlex.query.cardview.lookup import cards_named
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.terms.base import Context, Rows
from cardlex.query.search.tree import Term

# Each key's macro, and the column that it adds to the result.
COMPARISONS = {
    "same": ("same_as", None),
    "better": ("better_than", "why"),
    "worse": ("worse_than", "why"),
    "like": ("similar_to", "similarity"),
    "with": ("works_with", "why"),
}
_NEED_ALL_OF_A_CARD = ("same", "better", "worse")


def _compared(term: Term, context: Context) -> Rows:
    connection = context.vocabulary.connection
    try:
        card_ids = cards_named(connection, term.value)
    except CardlexError as error:
        raise BadValueError(str(error)) from None
    ids = ", ".join(map(quote_text, card_ids))
    if term.key in _NEED_ALL_OF_A_CARD:
        query = f"select card_name, text from lines where card_id in ({ids}) and not is_understood limit 1"
        for name, line in connection.execute(query).fetchall():
            context.doubts[term] = f"{name} is compared with no card, since this is not understood: {line}"
    macro, column = COMPARISONS[term.key]
    table = f"{term.key}_at_{term.start}"
    selected = ", ".join(filter(None, ("other_id as card_id", column)))
    context.shared_tables[table] = f"select {selected} from {macro}([{ids}])"
    if column:
        context.columns[term] = column, f"(select max({column}) from {table} where card_id = catalog.card_id)"
    return Rows(table)


def _target(term: Term, context: Context) -> Rows:
    kind = context.vocabulary.checked("target", term.value).replace("_", " ")
    # No permanent is an instant or a sorcery, so the word alone must mean a spell or a card.
    kinds = [f"{kind} spell", f"{kind} card"] if kind in ("instant", "sorcery") else [kind]
    return Rows("targets", f"target in ({', '.join(map(context.bind, kinds))})", "ability", r"\btarget")


BUILDERS = {**dict.fromkeys(COMPARISONS, _compared), "target": _target}
