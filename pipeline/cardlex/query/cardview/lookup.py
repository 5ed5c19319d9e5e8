"""Finds the card that a typed name means."""

from duckdb import DuckDBPyConnection

from cardlex.common.errors import CardlexError
from cardlex.common.spelling import near_spellings

_SUGGESTIONS = 5

# What the keywords and tokens of one card stand for.
IMPLIED = """
    with said as (
        select own_ability_id, ability_id as place, via, text from implied_abilities where card_id = $1
        union all
        select own_ability_id, effect_id, via, text from implied_effects
        where card_id = $1 and ability_id = own_ability_id
        union all
        select own_ability_id, cost_id, via, text from implied_costs
        where card_id = $1 and ability_id = own_ability_id
    )
    select via, text from said group by via, text order by min(own_ability_id), min(place)
"""


def cards_named(connection: DuckDBPyConnection, name: str) -> list[str]:
    """More than one where cards share a name. A full name comes before a face's, then a printing's own."""
    name = name.encode(errors="replace").decode()
    named = """
        select card_id
        from (
            select card_id, name, case when is_full_name then 1 else 2 end as rank
            from card_names where folded_name = fold_name($name)
            union
            select card_id, flavor_name, 3 from printings
            where flavor_name is not null and fold_name(flavor_name) = fold_name($name)
        ) as named
        join cards using (card_id)
        qualify rank() over (order by lower(named.name) != lower($name), rank) = 1
        order by not is_tournament, first_release_date, card_id
    """
    if found := connection.execute(named, {"name": name}).fetchall():
        return list(dict.fromkeys(card_id for (card_id,) in found))

    names = _similar_names(connection, name[:200])
    hint = f" Did you mean {' or '.join(map(repr, names))}?" if names else ""
    raise CardlexError(f"No card is called {name[:200]!r}.{hint}")


def _similar_names(connection: DuckDBPyConnection, name: str) -> list[str]:
    """Legends that go by this name, then names that it misspells, then those that it is a part of."""
    [(folded,)] = connection.execute("select fold_name(?)", [name]).fetchall()
    known = connection.execute("select distinct folded_name from card_names").fetchall()
    similar = f"""
        with compared as (
            select
                card_id,
                name,
                fold_name(split_part(name, ',', 1)) = $folded as is_short_name,
                list_position($near::varchar[], folded_name) as nearness,
                contains(folded_name, $folded) and length($folded) >= 3 as is_part
            from card_names
        )
        select compared.name
        from compared join cards using (card_id)
        where is_short_name or nearness is not null or is_part
        group by compared.name
        order by max(is_short_name) desc, min(nearness), sum(printing_count) desc, 1
        limit {_SUGGESTIONS}
    """
    near = near_spellings(folded, (each for (each,) in known)) if len(folded) >= 3 else []
    return [each for (each,) in connection.execute(similar, {"folded": folded, "near": near}).fetchall()]
