-- One row, with how many cards each part of the deck has.
select
    coalesce(sum(quantity) filter (is_played), 0)::bigint as cards,
    coalesce(sum(quantity) filter (is_played and is_land), 0)::bigint as lands,
    coalesce(sum(quantity) filter (not is_played), 0)::bigint as sideboard,
    sum(mana_value * quantity) filter (is_played and not is_land)
    / sum(quantity) filter (is_played and not is_land) as mean_mana_value,
    coalesce(list(name order by line_no) filter (section = 'commander'), []) as commanders
from listed_deck
