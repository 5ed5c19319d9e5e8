"""Which columns a search gives, and in what order its rows come."""

from collections.abc import Iterable, Sequence

from cardlex.query.search.errors import BadValueError, QueryError
from cardlex.query.search.refusals import refuse_if_listed
from cardlex.query.search.tree import Node, Term, terms_of
from cardlex.query.search.values import one_of

BRIEF_COLUMNS = ("name", "mana_cost", "type_line", "stats")
FULL_COLUMNS = ("name", "mana_cost", "mana_value", "type_line", "stats", "text", "card_id")


def _spelt(table: dict[str, str]) -> dict[str, str]:
    return {spelling: sql for spellings, sql in table.items() for spelling in spellings.split()}


# SQL on the catalog view.
COLUMNS = _spelt(
    {
        "name": "name",
        "card_id": "card_id",
        "mana_cost cost mana": "mana_cost",
        "mana_value mv cmc converted_mana_cost": "mana_value",
        "type_line type types": "type_line",
        "card_types": "types",
        "subtypes": "subtypes",
        "supertypes": "supertypes",
        "colors color": "colors",
        "color_identity identity ci id": "color_identity",
        "personality": "personality",
        "produces": "produces",
        "text rules oracle": "text",
        "stats pt": "stats",
        "power pow": "printed_power",
        "toughness tou": "printed_toughness",
        "loyalty loy": "printed_loyalty",
        "faces": "face_names",
        "sides": "face_count",
        "layout": "layout",
        "keywords": "keywords",
        "actions": "actions",
        "events": "events",
        "formats": "formats",
        "rarity": "rarities",
        "sets set edition": "sets",
        "first_set": "first_set_code",
        "released date": "first_release_date",
        "edhrec": "edhrec_rank",
        "artist": "(select list(distinct artist order by artist) from printings "
        "where card_id = catalog.card_id and artist is not null)",
        "flavor": "(select arg_max(flavor_text, (release_date, uuid)) from printings "
        "where card_id = catalog.card_id)",
    }
)
ORDERS = _spelt(
    {
        "name": "name",
        "mv cmc mana_value": "mana_value",
        "power pow": "power",
        "toughness tou": "toughness",
        "loyalty loy": "loyalty",
        "color": "color_rank(colors)",
        "rarity": "rarity_rank(rarities[1])",
        "set": "first_set_code",
        "released date": "first_release_date",
        "edhrec edhrec_rank": "edhrec_rank",
        "artist": "(select min(artist) from printings where card_id = catalog.card_id)",
    }
)
# How a column is filled when several terms offer it.
_MERGED = {"why": "concat_ws(' / ', {})", "similarity": "greatest({})"}
# Scryfall's terms for how its pages look: the values of each, and why it changes nothing here.
IDLE = {
    "unique": ("cards prints art", "each card is one row; `cardlex card NAME --printings` lists printings"),
    "display": ("grid checklist full text", "choose columns, as in .name,text, and a --format"),
    "prefer": (
        "oldest newest promo default atypical universesbeyond ub notuniversesbeyond notub "
        "usd-low usd-high eur-low eur-high tix-low tix-high",
        "a row is a card, not one of its printings",
    ),
    "include": ("extras variations multilingual", "every card is searched, and no token"),
}


def offered_columns(tree: Node | None, by_term: dict[Term, tuple[str, str]]) -> dict[str, str]:
    """The columns that terms such as `better:` add, unless they are negated."""
    offers: dict[str, list[str]] = {}
    for term, is_negated in terms_of(tree) if tree else ():
        if term in by_term and not is_negated:
            heading, sql = by_term[term]
            offers.setdefault(heading, []).append(sql)
    return {
        heading: each[0] if len(each) == 1 else _MERGED[heading].format(", ".join(each))
        for heading, each in offers.items()
    }


def columns(source: str, output: Sequence[Term], offered: dict[str, str]) -> dict[str, str]:
    """The columns that the query picks, by their heading; empty if it picks none."""
    known = COLUMNS | offered
    names = (_chosen(source, term, known) for term in output if term.key == "column")
    return {name: known[name] for name in names}


def order_by(source: str, output: Sequence[Term], offered: dict[str, str]) -> str:
    usual = f"(-{offered['similarity']})" if "similarity" in offered else "name"  # the nearest first
    orders = [ORDERS[_chosen(source, term, ORDERS)] for term in output if term.key == "order"] or [usual]
    directions = [_chosen(source, term, ("asc", "desc")) for term in output if term.key == "direction"]
    suffix = " desc" if directions[-1:] == ["desc"] else ""
    ties = [column for column in ("name", "card_id") if column not in orders]
    # Qualified, because a picked column can take the same name: .power is as printed.
    return ", ".join(
        f"catalog.{sql}" if sql.split()[0].isidentifier() else sql
        for sql in [*(order + suffix for order in orders), *ties]
    )


def notes(source: str, output: Sequence[Term]) -> dict[Term, str]:
    """A note for each term that is accepted out of habit."""
    return {
        term: f"{term.key}:{_chosen(source, term, IDLE[term.key][0].split())} changes nothing here: "
        f"{IDLE[term.key][1]}."
        for term in output
        if term.key in IDLE
    }


def _chosen(source: str, term: Term, known: Iterable[str]) -> str:
    try:
        refuse_if_listed(term.key, term.value)
        return one_of(term.value, known, term.key)
    except BadValueError as error:
        raise QueryError(str(error), source, term.start, term.end) from None
