-- Makes an opponent sacrifice a creature.
-- clue: \bsacrifices\b
select card_id, ability_id
from removals
where means = 'sacrifice' and not is_all and not is_target and not is_mentioned_again and reference is null
    and list_contains(types, 'creature')
