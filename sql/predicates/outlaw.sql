-- Assassins, Mercenaries, Pirates, Rogues, Warlocks and changelings.
-- clue: ^changeling|^~ is (also|every)
select card_id from faces_of_creature_type(['Assassin', 'Mercenary', 'Pirate', 'Rogue', 'Warlock'])
