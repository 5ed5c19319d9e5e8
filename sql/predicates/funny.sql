-- Joke and playtest cards.
with printed as (
    select
        card_id,
        bool_or(sets.type = 'funny' or border_color = 'silver') as was_a_joke,
        -- Real cards that are previewed in such a set also have a printing in a set of new cards.
        bool_and(sets.type in ('masters', 'promo')) as is_only_among_reprints
    from printings
    join sets on sets.code = set_code
    group by card_id
)

select card_id from cards where is_funny
union all
-- The source flags only printings in sets of type funny. Elsewhere such a card is known by having no format.
select card_id
from cards
join printed using (card_id)
anti join legalities using (card_id)
where not is_funny
    and (was_a_joke or (is_only_among_reprints and layout not in ('planar', 'scheme', 'vanguard')))
