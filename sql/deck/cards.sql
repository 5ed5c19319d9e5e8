-- One row per card and section, with what the card is for and why $format does not allow it.
with copies as (
    select card_id, sum(quantity) as copies from listed_deck group by card_id
),

-- "A deck can have up to seven cards named ...". No number stands for any number.
own_limits as (
    select effects.card_id, max(objects.max_count) as most
    from effects
    join objects using (effect_id)
    where action = 'deck_rule' and objects.named = effects.card_name
    group by effects.card_id
),

commanders as (
    select flatten(list(color_identity)) as colors from listed_deck where section = 'commander'
),

limits as (
    select
        listed_deck.card_id,
        case
            when any_value(status) = 'Restricted' and not $has_commander then 1
            when bool_or(list_contains(supertypes, 'Basic')) then null
            when count(own_limits.card_id) > 0 then any_value(own_limits.most)
            else $most_copies
        end as most,
        any_value(status) as status
    from listed_deck
    left join own_limits using (card_id)
    left join legalities on legalities.card_id = listed_deck.card_id and format = $format
    group by listed_deck.card_id
),

functions as (
    select card_id, list(distinct function order by function) as functions
    from card_functions
    where card_id in (select card_id from listed_deck)
    group by card_id
),

unread as (
    select card_id, list(text order by face_id, line_no) as lines
    from lines
    where card_id in (select card_id from listed_deck) and not is_understood
    group by card_id
)

select
    listed_deck.name,
    quantity,
    section,
    coalesce(functions, []) as functions,
    catalog.mana_cost,
    listed_deck.mana_value,
    catalog.type_line,
    case
        when status is null then 'not legal'
        when status = 'Banned' then 'banned'
        when copies > most then format('{} copies, where the most is {}', copies, most)
        when $has_commander and not list_has_all(commanders.colors, listed_deck.color_identity)
            then 'outside the commander''s colours'
    end as problem,
    coalesce(unread.lines, []) as lines_not_understood
from listed_deck
cross join commanders
join catalog using (card_id)
join copies using (card_id)
join limits using (card_id)
left join functions using (card_id)
left join unread using (card_id)
order by list_position(['commander', 'main', 'sideboard'], section), line_no
