-- One row per card and section of the list. The other files of this folder read it; see query/deck/report.py.
create or replace temp table listed_deck as
with entries as (
    select card_id, section, sum(quantity)::bigint as quantity, min(line_no) as line_no
    from (select unnest($listed, recursive := true))
    group by card_id, section
)

select
    entries.*,
    section != 'sideboard' as is_played,
    cards.name,
    cards.mana_value,
    cards.color_identity,
    front.supertypes,
    front.types,
    front.subtypes,
    list_contains(front.types, 'Land') as is_land
from entries
join cards using (card_id)
join faces as front on front.card_id = entries.card_id and front.face_no = 1
