-- Doubles or triples something: tokens, counters, damage, life, mana, cards drawn, power, or how often
-- abilities trigger.
-- clue: double|triple|twice|times that|additional time
select ability_id
from deeds
where action in ('double', 'triple') or (action = 'produce' and amount_kind = 'arithmetic')
union all
select ability_id from deeds where action = 'trigger' and says(qualifiers, 'repeats')
union all
select ability_id from deeds where action = 'draw' and replaced_event = 'draw' and amount = 2
union all
select deeds.ability_id
from deeds
join amounts using (effect_id)
where replaced_event is not null and measure_kind = 'that_many' and factor > divisor
