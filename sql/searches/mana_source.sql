-- Makes mana itself, by an effect or a basic land type.
-- clue: \badds?\b
select card_id, ability_id from effects where action = 'add_mana' and not is_granted
union all
select card_id, null from faces where list_contains(types, 'Land') and len(land_type_colors(subtypes)) > 0
