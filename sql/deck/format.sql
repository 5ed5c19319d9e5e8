-- Of the $formats, which go from the narrowest to the widest, the first that allows most of the deck.
select format
from (select unnest($formats) as format) as candidates
left join legalities using (format)
left join listed_deck using (card_id)
group by format
order by count(distinct listed_deck.card_id) filter (status != 'Banned') desc, list_position($formats, format)
limit 1
