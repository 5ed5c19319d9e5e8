-- Destroys, exiles, tucks, damages, shrinks or fights a target creature or planeswalker.
-- clue: \b(destroy|exile|damage|fights?|put|gets? \S+/-)\b.*\btargets?\b|\btarget.*(gets? \S+/-|fights?)
select card_id, ability_id
from removals
where is_target
    and means not in ('bounce', 'sacrifice')
    and (
        can_be_creature
        -- A "noncreature permanent" can be a planeswalker too.
        or (means != 'damage' and (list_contains(types, 'planeswalker') or len(types || subtypes) = 0))
    )
