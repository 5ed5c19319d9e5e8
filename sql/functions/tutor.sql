-- Lets you search a library for a card to use, be it a land or one named card.
-- clue: \bsearch(es)?\b.*library|cycling
with stripped as (
    -- Searching another's library only to exile what is found takes cards away, and gets you none.
    select ability_id
    from acts
    where action = 'exile' and role = 'object' and contains(from_zone, 'library') and whose != 'you'
        and face_id not in (select face_id from deeds where action in ('cast', 'play'))
)

select ability_id
from deeds
anti join stripped using (ability_id)
where action = 'search' and contains(from_zone, 'library') and doer in ('you', 'anyone')
union all
-- "Its controller may search" can be you, unless it is the land that makes up for a removal spell.
select ability_id
from acts
where action = 'search' and role = 'object' and doer = 'controller' and not names_land(types, subtypes)
