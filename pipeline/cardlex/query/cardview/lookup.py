"""Finds the card that a typed name means."""

from duckdb import DuckDBPyConnection

from cardlex.common.errors import CardlexError

_SUGGESTIONS = 5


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

    similar = f"""
        with scored as (
            select
                card_id,
                name,
                fold_name(split_part(name, ',', 1)) = fold_name($name) as is_short_name,
                contains(folded_name, fold_name($name)) and length(fold_name($name)) >= 3 as is_part,
                1 - damerau_levenshtein(folded_name, fold_name($name))
                    / greatest(strlen(folded_name), strlen(fold_name($name)), 1) as likeness
            from card_names
        )
        select scored.name
        from scored join cards using (card_id)
        where is_short_name or is_part or likeness >= 0.65
        group by scored.name
        order by
            max(is_short_name::integer + is_part::integer / 4 + likeness) desc, sum(printing_count) desc, 1
        limit {_SUGGESTIONS}
    """
    names = [each for (each,) in connection.execute(similar, {"name": name[:200]}).fetchall()]
    hint = f" Did you mean {' or '.join(map(repr, names))}?" if names else ""
    raise CardlexError(f"No card is called {name[:200]!r}.{hint}")
