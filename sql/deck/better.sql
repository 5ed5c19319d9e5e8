-- One row per card and strictly better card that the deck could play, with the most played first.
with deck_colors as (
    select
        coalesce(
            flatten(list(color_identity) filter (section = 'commander')),
            flatten(list(color_identity) filter (is_played and not is_land)),
            []
        ) as colors
    from listed_deck
),

at_limit as (
    select card_id from listed_deck group by card_id having sum(quantity) >= $most_copies
)

select distinct better.card_name as name, other_name as better, why, edhrec_rank
from better_than($played) as better
join cards on cards.card_id = other_id
join legalities on legalities.card_id = other_id and format = $format and status != 'Banned'
cross join deck_colors
where list_has_all(deck_colors.colors, color_identity) and other_id not in (select card_id from at_limit)
order by name, edhrec_rank nulls last, better
