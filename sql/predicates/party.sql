-- Creatures that can be in a party: Clerics, Rogues, Warriors, Wizards and changelings.
-- clue: ^changeling|^~ is (also|every)
select card_id
from faces_of_creature_type(['Cleric', 'Rogue', 'Warrior', 'Wizard'])
where list_contains(types, 'Creature')
