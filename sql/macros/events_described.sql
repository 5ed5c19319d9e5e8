-- How the macros on events describe a thing and a player.

-- A Treasure is an artifact, and an Elf a creature, though the text may not say so.
create macro with_implied_types(types, subtypes) as
    case
        when len(types) > 0 or len(subtypes) = 0 then types
        when names_land(types, subtypes) then ['land']
        when list_has_any(subtypes, ['Aura', 'Curse', 'Saga', 'Shrine', 'Room', 'Role', 'Shard']) then ['enchantment']
        when list_has_any(subtypes, [
            'Equipment', 'Vehicle', 'Spacecraft', 'Attraction', 'Contraption', 'Blood', 'Clue', 'Food', 'Gold',
            'Incubator', 'Junk', 'Lander', 'Map', 'Mutagen', 'Powerstone', 'Treasure'
        ]) then ['artifact']
        else ['creature']
    end;

-- A player as the rows name one, as bits: 1 for you, 2 for an opponent, 3 for both. NULL if it is left open.
create macro side_of(player) as
    case
        when player in ('you', 'your_team') then 1
        when player = 'each_player' or starts_with(player, 'you_and') then 3
        when contains(player, 'opponent') or player = 'each_other_player' then 2
        when player in ('not_you', 'defending_player', 'that_player', 'controller', 'enchanted_player') then 2
    end;

-- A face's types as `objects` spells them.
create macro lower_types(types) as string_split(lower(array_to_string(types, ' ')), ' ');
