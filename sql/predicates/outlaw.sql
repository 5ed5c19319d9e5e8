-- Assassins, Mercenaries, Pirates, Rogues, Warlocks and changelings.
-- clue: ^changeling
select card_id
from faces
where list_has_any(subtypes, ['Assassin', 'Mercenary', 'Pirate', 'Rogue', 'Warlock'])
    or face_id in (
        select face_id from keywords where keyword = 'changeling' and relation = 'has' and not is_granted
    )
