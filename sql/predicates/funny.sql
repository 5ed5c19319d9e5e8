-- Joke and playtest cards.
with printed as (
    select
        card_id,
        bool_or(sets.type = 'funny' or border_color = 'silver') as was_a_joke,
        -- A real card that is previewed as a promo also has a printing in its own set.
        bool_or(sets.type = 'masters') or bool_and(sets.type = 'promo') as is_among_reprints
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
    and (was_a_joke or (is_among_reprints and layout not in ('planar', 'scheme', 'vanguard')))
