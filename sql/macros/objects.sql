-- Macros for the columns of `objects`, which describe a thing as rules text does.

-- "Permanent" and "any target" take in creatures. So does a lone subtype, unless it is another type's.
create macro can_be_creature(types, subtypes, excluded) as
    not list_contains(excluded, 'creature')
    and (
        list_contains(types, 'creature')
        or (len(types) = 0 and len(subtypes) = 0)
        or not list_has_all(
            [
                'Plains', 'Island', 'Swamp', 'Mountain', 'Forest', 'Desert', 'Gate', 'Cave', 'Town', 'Locus',
                'Aura', 'Curse', 'Saga', 'Shrine', 'Room', 'Role', 'Equipment', 'Vehicle', 'Spacecraft',
                'Clue', 'Food', 'Treasure', 'Blood', 'Attraction', 'Contraption', 'Arcane', 'Lesson', 'Trap'
            ],
            subtypes
        )
    );

create macro names_land(types, subtypes) as
    list_contains(types, 'land')
    or list_has_any(
        subtypes, ['Plains', 'Island', 'Swamp', 'Mountain', 'Forest', 'Desert', 'Gate', 'Cave', 'Town']
    );

-- "All creatures blocking it", "with the same name" or "with the most votes" are seldom more than one or two.
create macro is_handful(qualifiers) as
    regexp_matches(
        coalesce(array_to_string(qualifiers, ' '), ''),
        '(^| )((or:)?block:(by:)?(self|\w+_(creature|permanent))|attach|create_token|put|has:name:that_\w+'
            || '|deal_damage:(you|self)|most:of:votes)( |$)'
    );
