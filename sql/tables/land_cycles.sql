-- One row per land and cycle that it belongs to. A cycle is known by what its lands do, so a new one joins by
-- itself.
with lands as (
    select
        card_id,
        card_name,
        face_id,
        len(land_type_colors(faces.subtypes)) as land_types,
        len(list_filter(produces, lambda kind: kind != 'C')) as colors,
        (select count(*) from lines where lines.face_id = faces.face_id and status != 'reminder') as line_count
    from faces
    join catalog using (card_id)
    where list_contains(faces.types, 'Land')
),

deeds as materialized (
    select effects.* from effects semi join lands using (face_id) where not is_granted
),

payments as materialized (
    select costs.* from costs semi join lands using (face_id) where not is_granted
),

things as materialized (
    select objects.* from objects semi join lands using (face_id) where not is_granted
),

-- Each thing that a land does, in a few words.
habits as (
    select face_id, 'enters tapped' as habit
    from deeds
    where action = 'enter' and actor = 'self' and is_tapped and condition is null
    union all
    select deeds.face_id, 'unless ' || case
        when action = 'pay_life' and amount = 2 then 'two life'
        when action = 'reveal' and len(land_type_colors(subtypes)) = 2 then 'revealed'
    end
    from deeds
    join things using (effect_id)
    where replaced_event = 'enters' and is_optional
    union all
    select deeds.face_id, 'unless ' || case
        when noun = 'opponent' and operator = '>=' and value = 2 then 'two opponents'
        when operator is null and len(land_type_colors(subtypes)) > 0 then 'a land type'
        when is_other and types = ['land'] and operator = '<=' and value = 2 then 'few lands'
        when is_other and types = ['land'] and operator = '>=' and value = 2 then 'more lands'
        when supertypes = ['basic'] and operator = '>=' and value = 2 then 'two basics'
    end
    from deeds
    join conditions using (effect_id)
    join things using (condition_id)
    left join comparisons using (object_id)
    where action = 'enter' and is_tapped and relation = 'unless'
    union all
    select face_id, action || ' 1 on entering' from deeds where trigger_event = 'enters' and amount = 1
    union all
    select face_id, 'cycling' from keywords where keyword = 'cycling' and relation = 'has'
    union all
    select face_id, 'a land on each side'
    from lands
    where card_id in (select card_id from lands group by card_id having count(*) = 2)
    union all
    select face_id, 'colourless' from deeds where mana = ['C']
    union all
    select making.face_id, 'hurts'
    from deeds as making
    join deeds as hurting using (ability_id)
    where len(making.mana) = 2 and hurting.action = 'deal_damage' and hurting.amount = 1
    union all
    select deeds.face_id, case
        when deeds.action = 'add_mana' and payments.action = 'pay_life' then 'costs life'
        when deeds.action = 'add_mana' and payments.action = 'pay_mana' and deeds.amount = 2 then 'filters'
        when deeds.action = 'add_mana' and payments.counter = 'storage' then 'stores'
        when deeds.action = 'draw' and payments.action = 'sacrifice' and is_self then 'cashes in'
    end
    from deeds
    join payments using (ability_id)
    union all
    select deeds.face_id, 'fetches'
    from deeds
    join things using (effect_id)
    where action = 'search' and len(land_type_colors(subtypes)) = 2
        and deeds.ability_id in (select ability_id from payments where action = 'pay_life')
    union all
    select face_id, 'makes two' from deeds where action = 'add_mana' and amount = 2
    union all
    select face_id, 'returns a land'
    from things
    where role = 'object' and kind = 'triggered' and controller = 'you' and names_land(types, subtypes)
        and (
            effect_id in (select effect_id from deeds where action = 'return')
            or cost_id in (select cost_id from payments where action = 'return')
        )
    union all
    select deeds.face_id, 'comes alive'
    from deeds
    join things using (effect_id)
    where action = 'become' and actor = 'self' and part = 'is' and list_contains(types, 'creature')
),

described as (
    select lands.*, coalesce(list(habit) filter (habit is not null), []) as habits
    from lands
    left join habits using (face_id)
    group by all
),

-- What a cycle's lands all do; how many colours, basic land types and lines they have, where that matters.
cycles (cycle, needs, colors, land_types, line_count) as (
    values
        ('bikeland', ['enters tapped', 'cycling'], 2, 2, 2),
        ('bondland', ['unless two opponents'], 2, 0, 2),
        ('bounceland', ['enters tapped', 'returns a land', 'makes two'], null, null, null),
        ('canopyland', ['costs life', 'cashes in'], 2, 0, 2),
        ('checkland', ['unless a land type'], 2, 0, 2),
        ('dual', [], 2, 2, 0),
        ('fastland', ['unless few lands'], 2, 0, 2),
        ('fetchland', ['fetches'], 0, 0, 1),
        ('filterland', ['filters'], 2, 0, null),
        ('gainland', ['enters tapped', 'gain_life 1 on entering'], 2, 0, 3),
        ('manland', ['comes alive'], null, null, null),
        ('painland', ['colourless', 'hurts'], 2, 0, 2),
        ('pathway', ['a land on each side'], 2, 0, 1),
        ('scryland', ['enters tapped', 'scry 1 on entering'], 2, 0, 3),
        ('shadowland', ['unless revealed'], 2, 0, 2),
        ('shockland', ['unless two life'], 2, 2, 1),
        ('slowland', ['unless more lands'], 2, 0, 2),
        ('storageland', ['stores'], null, null, null),
        ('surveilland', ['enters tapped', 'surveil 1 on entering'], 2, 2, 2),
        ('tangoland', ['unless two basics'], 2, 2, 1),
        ('triland', ['enters tapped'], 3, 0, 2),
        ('triome', ['enters tapped', 'cycling'], 3, 3, 2)
)

select distinct card_id, card_name, cycle
from described
join cycles
    on list_has_all(habits, needs)
    and coalesce(cycles.colors = described.colors, true)
    and coalesce(cycles.land_types = described.land_types, true)
    and coalesce(cycles.line_count = described.line_count, true);
