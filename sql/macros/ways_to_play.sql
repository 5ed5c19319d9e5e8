-- What comparisons need to know of a card's cost, types and numbers. docs/comparing.md has the rules.

-- For each mana of a cost but X, the ways to pay it, as bits: W, U, B, R, G, C, life, two mana, anything else.
create macro ways_to_pay(cost) as
    flatten(list_transform(mana_symbols(replace(cost, '{X}', '')), lambda symbol: case
        when regexp_full_match(symbol, '[0-9]+')
            then list_transform(range(least(try_cast(symbol as double), 99)::integer), lambda mana: 63)
        else [list_sum(list_transform(
            string_split(symbol, '/'),
            lambda part: 1 << (coalesce(nullif(strpos('WUBRGCP2', part), 0), 9) - 1)
        ))::integer]
    end));

-- Whatever pays the second pays the first. By Hall's theorem, that is so if no set of ways to pay is called
-- for by more of the first than of the second.
create macro is_no_harder_to_pay(ways, other_ways) as
    len(list_filter(list_concat(range(1, 64), ways, [511]), lambda allowed:
        len(list_filter(ways, lambda way: way & ~allowed = 0))
        > len(list_filter(other_ways, lambda way: way & ~allowed = 0))
    )) = 0;

-- One row per way to play a wholly understood card: a face, with one of its modes if it says "choose one".
create macro ways_to_play() as table
with modes as (
    select face_id, unnest(range(1, max(mode_no) + 1)) as mode_no from merits where mode_no > 0 group by face_id
),

-- The +1/+1 counters that a creature always enters with count towards its size.
head_starts as (
    select face_id, sum(amount) as counters, bool_or(amount_kind = 'x') as has_x_counters
    from all_effects
    where action = 'enter' and actor = 'self' and kind = 'static' and counter = '+1/+1'
        and condition is null and not (is_granted or is_optional or is_alternative)
    group by face_id
)

select
    hash(face_id, mode_no) as way,
    card_id,
    card_name,
    face_id,
    mode_no,
    mana_cost,
    -- The back of a card that transforms is no way to cast it.
    face_no = 1 or layout in ('split', 'aftermath', 'adventure', 'modal_dfc') as is_castable,
    case when face_count = 1 then mana_value end as mana_value,
    coalesce(has_x_counters and symbol_count(mana_cost, 'X') = 1, false) as grows_with_x,
    power_value + coalesce(counters, 0) as power,
    toughness_value + coalesce(counters, 0) as toughness,
    loyalty_value as loyalty,
    list_contains(types, 'Instant') as is_instant,
    list_contains(types, 'Creature') as is_useful_bare,  -- it is worth something with no abilities
    case when list_contains(types, 'Land') then list_filter(
        supertypes || subtypes,
        lambda type: type in ('Basic', 'Snow', 'Plains', 'Island', 'Swamp', 'Mountain', 'Forest')
    ) end as land_types,
    -- Only ways of one sort compare. A number that is not plain, such as *, must be the same.
    hash(
        case when not is_castable then layout end,
        case
            when list_contains(types, 'Creature') and not list_contains(types, 'Land') then 'Creature'
            when list_has_any(types, ['Instant', 'Sorcery']) then 'Spell'
            else replace(array_to_string(types, ' '), 'Kindred ', '')
        end,
        list_contains(subtypes, 'Saga'),
        mana_cost is null,
        case when grows_with_x then 0 else symbol_count(mana_cost, 'X') end,
        case when power_value is null then faces.power end,
        case when toughness_value is null then faces.toughness end,
        case when loyalty_value is null then faces.loyalty end,
        defense
    ) as sort
from faces
join (select card_id, face_count from cards) using (card_id)
left join modes using (face_id)
left join head_starts using (face_id)
where card_id not in (select card_id from lines where not is_understood)
    and (is_permanent(types) or list_has_any(types, ['Instant', 'Sorcery']));
