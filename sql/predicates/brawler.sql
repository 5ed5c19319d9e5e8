-- Cards that can be a commander in Brawl or Standard Brawl.
select card_id from cards where list_contains(leadership, 'brawl')
union all
-- The source speaks only for Standard Brawl. Rule 903.12c does for both.
select card_id
from faces
where face_no = 1
    and list_contains(supertypes, 'Legendary')
    and (list_has_any(types, ['Creature', 'Planeswalker']) or power is not null)
    and not (layout = 'meld' and mana_cost is null)
    and card_id in (select card_id from legalities where format in ('brawl', 'standardbrawl') and status = 'Legal')
