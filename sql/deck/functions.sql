-- One row per function that the deck's cards have, with the commonest first.
with having_it as (
    select function, name, sum(quantity)::bigint as quantity
    from (select distinct card_id, function from card_functions semi join listed_deck using (card_id))
    join listed_deck using (card_id)
    where is_played
    group by function, name
)

select
    function,
    sum(quantity)::bigint as quantity,
    list({name: name, quantity: quantity} order by name) as cards
from having_it
group by function
order by quantity desc, function
