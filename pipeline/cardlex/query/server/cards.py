"""Cards from the database, in the shape that scripts/faces.js draws."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from cardlex.common.database import require_meanings
from cardlex.common.errors import CardlexError
from cardlex.query.cardview.lookup import IMPLIED, cards_named
from cardlex.query.search import open_for_search
from cardlex.query.server.worker import UnavailableError

_FACES = """
    select
        card_id,
        card_name,
        {
            name: name,
            cost: mana_cost,
            type_line: type_line,
            colors: colors,
            size: coalesce(power || '/' || toughness, loyalty, defense),
            lines: coalesce(
                (
                    select list({text: text, is_marked: line_id in $marked} order by line_no)
                    from lines
                    where lines.face_id = faces.face_id
                ),
                []
            )
        }
    from faces
    where card_id in (select unnest($cards))
    order by face_no
"""
_FACTS = """
    select {
        is_custom: (select is_custom from cards where card_id = $card),
        functions: (
            select list(distinct function order by function) from card_functions where card_id = $card
        ),
        scryfall_id: (
            select arg_max(scryfall_id, (not is_promo, release_date, uuid))
            from printings where card_id = $card
        ),
        legalities: (
            select list({format: format, status: status} order by format)
            from legalities where card_id = $card
        ),
        sets: (
            select list({code: code, name: name, year: year(release_date)} order by release_date, code)
            from sets where code in (select set_code from printings where card_id = $card)
        ),
        rulings: (
            select list({date: date::varchar, text: text} order by ruling_no)
            from rulings where card_id = $card
        ),
        mentions: (
            select list(
                {line_id: mention.line_id, line: lines.text, words: mention.text, stands_for: antecedent.text}
                order by mention.object_id
            )
            from objects as mention
            join objects as antecedent on antecedent.object_id = mention.antecedent_id
            join lines on lines.line_id = mention.line_id
            where mention.card_id = $card and mention.text != antecedent.text
        )
    }
"""
# For each term: its macro, what to say of a card, and which come first.
_RELATED = {
    "same": ("same_as", "null", "edhrec_rank"),
    "better": ("better_than", "why", "edhrec_rank"),
    "like": ("similar_to", "null", "place"),
}
_RELATED_SHOWN = 6


def open_cards(data_dir: Path) -> DuckDBPyConnection:
    try:
        return open_for_search(data_dir)
    except CardlexError as error:  # no fault of the request's
        raise UnavailableError(str(error)) from None


def drawn_cards(
    connection: DuckDBPyConnection, card_ids: list[str], marked_lines: Collection[int] = ()
) -> list[dict[str, Any]]:
    cards: dict[str, dict[str, Any]] = {card_id: {"faces": []} for card_id in card_ids}
    if card_ids:
        parameters = {"cards": card_ids, "marked": list(marked_lines)}
        for card_id, name, face in connection.execute(_FACES, parameters).fetchall():
            cards[card_id]["name"] = name
            cards[card_id]["faces"].append(face)
    return list(cards.values())


def card_page(data_dir: Path, name: str) -> dict[str, Any]:
    """Every card of this name, with the facts that its page shows beside it."""
    with open_cards(data_dir) as connection:
        try:
            card_ids = cards_named(connection, name)
        except CardlexError:  # the page says so itself
            card_ids = []
        require_meanings(connection)
        cards = drawn_cards(connection, card_ids)
        for card_id, card in zip(card_ids, cards, strict=True):
            [(facts,)] = connection.execute(_FACTS, {"card": card_id}).fetchall()
            implied = connection.execute(IMPLIED, [card_id]).fetchall()
            card |= facts | {
                "card_id": card_id,
                "implied": [{"via": via, "text": text} for via, text in implied],
            }
        return {"built_at": built_at(connection), "cards": cards}


def related_cards(data_dir: Path, card_id: str) -> dict[str, Any]:
    """The first few cards that each of these terms finds. They take longer, and so are asked for apart."""
    with open_cards(data_dir) as connection:
        found = {}
        for term, (source, why, order) in _RELATED.items():
            query = f"""
                select {{name: other_name, why: {why}}}
                from {source}([?]) join cards on cards.card_id = other_id
                order by {order} nulls last, other_name limit {_RELATED_SHOWN}
            """
            found[term] = [card for (card,) in connection.execute(query, [card_id]).fetchall()]
        return found


def built_at(connection: DuckDBPyConnection) -> str:
    """As the dashboard writes it, so that an open page can tell that there has been a refresh."""
    [(time,)] = connection.execute("select to_json(max_by(built_at, run_id)) ->> '$' from runs").fetchall()
    return str(time)
