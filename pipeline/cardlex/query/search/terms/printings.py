"""Terms about sets and printings."""

from cardlex.common.spelling import did_you_mean
from cardlex.query.search import values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.terms.base import Context, Rows, bind_pattern, compare, folded_match
from cardlex.query.search.tree import Term


def _sets(term: Term, context: Context) -> Rows:
    code = context.vocabulary.find("set", term.value)
    wanted = context.bind(code or term.value)
    named = f"lower(code) = {wanted}" if code else f"fold_name(name) = fold_name({wanted})"
    if term.key == "block":
        named = f"{named} or block in (select block from sets where {named})"
        named += "" if code else f" or fold_name(block) = fold_name({wanted})"
    if not code:
        _doubt_unless_named(term, context)
    sets = f"in (select code from sets where {named})"
    if term.key == "first_set":
        return Rows("cards", f"first_set_code {sets}")
    return Rows("printings", f"set_code {sets}", "card" if term.key == "ever_in_set" else "printing")


def _doubt_unless_named(term: Term, context: Context) -> None:
    columns = "[name, block]" if term.key == "block" else "[name]"
    names = context.vocabulary.connection.execute(
        f"select name, fold_name(name) = fold_name(?) from (select unnest({columns}) as name from sets) "
        "where name is not null",
        [term.value],
    ).fetchall()
    if not any(is_named for _, is_named in names):
        known = [*context.vocabulary.words("set"), *(name for name, _ in names)]
        context.doubts[term] = f"There is no set '{term.value}' here.{did_you_mean(term.value, known)}"


def _date(term: Term, context: Context) -> Rows:
    days = values.days(term.value)
    if not days:
        query = (
            "select release_date, release_date from sets where lower(code) = ? and release_date is not null"
        )
        days = context.vocabulary.connection.execute(query, [term.value.lower()]).fetchone()
    if not days:
        raise BadValueError(f"'{term.value}' is not a date. Use 2015, 2015-08, 2015-08-18 or a set's code.")
    if term.operator in (":", "=", "!="):
        between = "not between" if term.operator == "!=" else "between"
        where = f"release_date {between} {context.bind(days[0])} and {context.bind(days[1])}"
    else:
        where = compare("release_date", term.operator, context.bind(days[term.operator in (">", "<=")]))
    return Rows("printings", where, "printing")


def _rarity(term: Term, context: Context) -> Rows:
    wanted = context.bind(values.rarity(term.value))
    if term.operator in (":", "=", "!="):
        return Rows("printings", compare("rarity", term.operator, wanted), "printing")
    return Rows(
        "printings", compare("rarity_rank(rarity)", term.operator, f"rarity_rank({wanted})"), "printing"
    )


def _collector_number(term: Term, context: Context) -> Rows:
    if (number := values.number(term.value)) is not None:
        digits = "try_cast(regexp_extract(number, '[0-9]+') as double)"
        return Rows("printings", compare(digits, term.operator, context.bind(number)), "printing")
    if term.operator not in (":", "=", "!="):
        raise BadValueError(f"Only a plain number can be compared with {term.operator}.")
    return Rows(
        "printings", compare("lower(number)", term.operator, context.bind(term.value.lower())), "printing"
    )


def _artist(term: Term, context: Context) -> Rows:
    artists = f"(select distinct artist from printings) where {folded_match('artist', term, context)}"
    return Rows("printings", f"artist in (select artist from {artists})", "printed_face")


def _flavor(term: Term, context: Context) -> Rows:
    text = "replace(flavor_text, card_name, '~')" if "~" in term.value else "flavor_text"
    return Rows("printings", f"regexp_matches({text}, {bind_pattern(term, context)})", "printed_face")


BUILDERS = {
    **dict.fromkeys(("set", "ever_in_set", "first_set", "block"), _sets),
    "date": _date,
    "rarity": _rarity,
    "number": _collector_number,
    "artist": _artist,
    "flavor": _flavor,
}
