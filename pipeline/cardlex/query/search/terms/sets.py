"""Terms about sets, blocks and release dates."""

from dataclasses import replace
from datetime import date

from cardlex.common.spelling import did_you_mean
from cardlex.query.search import values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.refusals import refuse_if_listed
from cardlex.query.search.terms import printings
from cardlex.query.search.terms.base import Context, Rows, compare
from cardlex.query.search.tree import Term
from cardlex.query.search.vocabulary import EVER_IN


def _sets(term: Term, context: Context) -> Rows:
    code = context.vocabulary.find("set", term.value)
    wanted = context.bind(code or term.value)
    named = f"lower(code) = {wanted}" if code else f"fold_name(name) = fold_name({wanted})"
    if term.key == "block":
        named = f"{named} or block in (select block from sets where {named})"
        named += "" if code else f" or fold_name(block) = fold_name({wanted})"
    if not code and not any((names := _set_names(term, context)).values()):
        known = [*context.vocabulary.words(term.key), *names]
        context.doubts[term] = f"There is no set '{term.value}' here.{did_you_mean(term.value, known)}"
    sets = f"in (select code from sets where {named})"
    if term.key == "first_set":
        return Rows("cards", f"first_set_code {sets}")
    return Rows("printings", f"set_code {sets}", "printing")


def _set_names(term: Term, context: Context) -> dict[str, bool]:
    """Each name that the term could give, and whether it does."""
    columns = "[name, block]" if term.key == "block" else "[name]"
    query = (
        f"select name, fold_name(name) = fold_name(?) from (select unnest({columns}) as name from sets) "
        "where name is not null"
    )
    return dict(context.vocabulary.connection.execute(query, [term.value]).fetchall())


def _ever_in(term: Term, context: Context) -> Rows:
    """`in:` takes a set or, where no set goes by the word, a rarity, game, set type or language."""
    find = context.vocabulary.find
    if not find("set", term.value) and not any(_set_names(term, context).values()):
        is_initial = term.value.lower() in values.RARITY_INITIALS
        if key := "rarity" if is_initial else next((key for key in EVER_IN if find(key, term.value)), None):
            return printings.BUILDERS[key](replace(term, key=key), context)._replace(grain="card")
        refuse_if_listed(term.key, term.value)
    return _sets(term, context)._replace(grain="card")


def _date(term: Term, context: Context) -> Rows:
    first, last = _days(term.value, context)
    if term.operator in (":", "=", "!="):
        between = "not between" if term.operator == "!=" else "between"
        where = f"release_date {between} {context.bind(first)} and {context.bind(last)}"
    else:
        day = last if term.operator in (">", "<=") else first
        where = compare("release_date", term.operator, context.bind(day))
    return Rows("printings", where, "printing")


def _days(text: str, context: Context) -> tuple[date, date]:
    if days := values.days(text):
        return days
    query = "select release_date from sets where lower(code) = ? and release_date is not null"
    if released := context.vocabulary.connection.execute(query, [text.lower()]).fetchall():
        return released[0][0], released[0][0]
    raise BadValueError(f"'{text}' is not a date. Use 2015, 2015-08, 2015-08-18, now or a set's code.")


BUILDERS = {
    **dict.fromkeys(("set", "first_set", "block"), _sets),
    "ever_in_set": _ever_in,
    "date": _date,
}
