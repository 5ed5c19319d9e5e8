-- Lets you sacrifice another permanent, not just a land, as the cost of an ability that stays for next time.
-- clue: sacrifice (a|an|another|two|three|x|any)\b[^.]*:
select costs.card_id, costs.ability_id
from costs
join objects using (cost_id)
where action = 'sacrifice' and costs.role = 'activation' and not costs.is_granted
    and objects.role = 'object' and noun != 'self'
    and (not names_land(types, subtypes) or len(types) > 1)
    and costs.ability_id not in (
        select ability_id from costs where is_self and action in ('sacrifice', 'exile', 'discard')
    )
