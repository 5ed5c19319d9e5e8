-- Creatures that are 2/2 for two mana.
select card_id
from faces
where list_contains(types, 'Creature') and power = '2' and toughness = '2' and mana_value = 2 and mana_cost is not null
