-- One row per card. Its columns are described in pipeline/cardlex/tables/extensions.py.
with one_face as (
    select
        card_id,
        [name] as face_names,
        mana_cost,
        type_line,
        supertypes,
        types,
        subtypes,
        text,
        coalesce(power || '/' || toughness, loyalty, defense) as stats,
        power,
        toughness,
        loyalty
    from faces
),

-- Few cards have several faces, and merging is slow, so it is done for them alone.
merged_faces as (
    select
        card_id,
        list(name order by face_no) as face_names,
        string_agg(mana_cost, ' // ' order by face_no) as mana_cost,
        string_agg(type_line, ' // ' order by face_no) as type_line,
        list_sort(list_distinct(flatten(list(supertypes)))) as supertypes,
        list_sort(list_distinct(flatten(list(types)))) as types,
        list_sort(list_distinct(flatten(list(subtypes)))) as subtypes,
        string_agg(text, chr(10) || '//' || chr(10) order by face_no) as text,
        string_agg(coalesce(power || '/' || toughness, loyalty, defense), ' // ' order by face_no) as stats,
        arg_min(power, face_no) as power,
        arg_min(toughness, face_no) as toughness,
        arg_min(loyalty, face_no) as loyalty
    from faces
    where card_id in (select card_id from cards where face_count > 1)
    group by card_id
),

printed as (
    select * from one_face where card_id not in (select card_id from cards where face_count > 1)
    union all
    select * from merged_faces
),

own_keywords as (
    select card_id, list_sort(list(distinct keyword)) as keywords
    from keywords where relation = 'has' and not is_granted group by card_id
),

own_actions as (
    select card_id, list_sort(list(distinct action)) as actions
    from effects where not is_granted group by card_id
),

own_events as (
    select card_id, list_sort(list(distinct event)) as events
    from triggers where not is_granted group by card_id
),

unread as (
    select card_id, count(*) as failed_lines from lines where status = 'failed' group by card_id
),

editions as (
    select
        card_id,
        list_sort(list_distinct(list(set_code))) as sets,
        list_transform(
            list_sort(list_transform(list_distinct(list(rarity)), lambda name: (rarity_rank(name), name))),
            lambda ranked: ranked[2]
        ) as rarities
    from printings
    group by card_id
),

playable as (
    select card_id, list_sort(list(format)) as formats
    from legalities where status != 'Banned' group by card_id
)

select
    card_id,
    cards.name,
    printed.mana_cost,
    cards.mana_value,
    printed.type_line,
    printed.supertypes,
    printed.types,
    printed.subtypes,
    cards.colors,
    cards.color_identity,
    personalities.personality,
    coalesce(mana_produced.mana, []) as produces,
    printed.text,
    printed.stats,
    stat_value(printed.power) as power,
    stat_value(printed.toughness) as toughness,
    stat_value(printed.loyalty) as loyalty,
    printed.power as printed_power,
    printed.toughness as printed_toughness,
    printed.loyalty as printed_loyalty,
    coalesce(own_keywords.keywords, []) as keywords,
    coalesce(own_actions.actions, []) as actions,
    coalesce(own_events.events, []) as events,
    coalesce(unread.failed_lines, 0) as failed_lines,
    cards.layout,
    cards.face_count,
    printed.face_names,
    coalesce(editions.sets, []) as sets,
    coalesce(editions.rarities, []) as rarities,
    coalesce(playable.formats, []) as formats,
    cards.first_set_code,
    cards.first_release_date,
    cards.printing_count,
    cards.edhrec_rank,
    cards.is_tournament,
    cards.is_custom
from cards
left join printed using (card_id)
left join personalities using (card_id)
left join mana_produced using (card_id)
left join own_keywords using (card_id)
left join own_actions using (card_id)
left join own_events using (card_id)
left join unread using (card_id)
left join editions using (card_id)
left join playable using (card_id);
