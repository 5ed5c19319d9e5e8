-- Cards that can be a commander.
-- clue: can be your commander
select card_id from cards where list_contains(leadership, 'commander')
union all
-- The source does not say for every card. Rule 903.3 does, and no card that is melded into can be in a deck.
select card_id
from faces
where face_no = 1
    and list_contains(supertypes, 'Legendary')
    and (list_contains(types, 'Creature') or list_contains(subtypes, 'Background') or power is not null)
    and not (layout = 'meld' and mana_cost is null)
union all
select card_id from effects where action = 'can_be_commander' and not is_granted
