-- Creatures that can be in a party: Clerics, Rogues, Warriors, Wizards and changelings.
-- clue: ^changeling
select card_id
from faces
where list_contains(types, 'Creature')
    and (
        list_has_any(subtypes, ['Cleric', 'Rogue', 'Warrior', 'Wizard'])
        or face_id in (
            select face_id from keywords where keyword = 'changeling' and relation = 'has' and not is_granted
        )
    )
