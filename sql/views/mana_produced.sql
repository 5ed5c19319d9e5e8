-- One row per card that makes mana itself, by an effect or a basic land type, with the kinds that it can make.
-- key: card_id
create view mana_produced as
with sources as (
    select card_id, card_name, mana from effects where action = 'add_mana' and not is_granted
    union all
    select card_id, card_name, land_type_colors(subtypes) from faces where list_contains(types, 'Land')
)

select card_id, card_name, in_color_order(flatten(list(mana))) as mana
from sources
where len(mana) > 0
group by card_id, card_name;
