-- Strictly better and worse cards. docs/comparing.md has the rules, and meaning/merits/ fills `merits`.

-- How much greater the first is, as text; NULL if it is not.
create macro surplus(more, less) as
    case when more > less then regexp_replace((more - less)::varchar, '\.0$', '') end;

-- One row per pair of a card and one that it is strictly better than. NULL for either list means every card.
create macro strictly_better(better_ids, worse_ids) as table
with ways as materialized (from ways_to_play()),

betters as materialized (from ways where better_ids is null or card_id in (select unnest(better_ids::varchar[]))),

worses as materialized (from ways where worse_ids is null or card_id in (select unnest(worse_ids::varchar[]))),

-- 1. What is printed around the text: sort, size and cost.

by_numbers as materialized (
    select
        better.way as better_way,
        worse.way as worse_way,
        better.mana_cost,
        worse.mana_cost as worse_cost,
        worse.is_useful_bare,
        case
            when better.grows_with_x and not worse.grows_with_x
                then coalesce(worse.mana_value - better.mana_value, 0)
            else 0
        end as x
    from betters as better
    join worses as worse using (sort)
    where better.card_id != worse.card_id
        and (better.mana_value <= worse.mana_value) is not false
        and (better.power + x >= worse.power and better.toughness + x >= worse.toughness) is not false
        and (better.loyalty >= worse.loyalty) is not false
        and better.is_instant >= worse.is_instant
        and better.grows_with_x >= worse.grows_with_x
        and list_has_all(better.land_types, worse.land_types) is not false
),

costs_compared as (
    select
        mana_cost,
        worse_cost,
        case
            when len(pays) < len(worse_pays) then 'costs {' || len(worse_pays) - len(pays) || '} less'
            when list_sort(pays) != list_sort(worse_pays) then 'costs ' || mana_cost || ', not ' || worse_cost
        end as saving
    from (
        select *, ways_to_pay(mana_cost) as pays, ways_to_pay(worse_cost) as worse_pays
        from (select distinct mana_cost, worse_cost from by_numbers)
        -- This is only for speed: most costs fail by having a colour that the other lacks.
        where list_has_all(
            mana_symbols(worse_cost), regexp_extract_all(mana_cost, '\{([WUBRG])\}', 1)
        ) is not false
    )
    where is_no_harder_to_pay(pays, worse_pays) is not false
),

by_cost as materialized (
    select better_way, worse_way, is_useful_bare, x, saving
    from by_numbers
    join costs_compared
        on costs_compared.mana_cost is not distinct from by_numbers.mana_cost
        and costs_compared.worse_cost is not distinct from by_numbers.worse_cost
),

-- 2. Which merits each has.

-- A basic land type gives an ability that is not printed (rule 305.6), so its merit is taken from where it is.
basic_merits as (
    select land_type, min(merit_id) as merit_id
    from (
        select
            unnest(['Plains', 'Island', 'Swamp', 'Mountain', 'Forest']) as land_type,
            unnest(['W', 'U', 'B', 'R', 'G']) as mana
    )
    join abilities on text = '{T}: Add {' || mana || '}'
    join merits using (ability_id)
    group by land_type
),

in_the_running as (from ways where way in (select unnest([better_way, worse_way]) from by_cost)),

-- The second merit of a shape on one card is compared with the second on the other.
had as materialized (
    select
        way,
        merit_id,
        worth,
        hash(shape, case
            when stacks then row_number() over (partition by way, shape, stacks order by merit_id) else 1
        end) as merit
    from (
        select way, merit_id
        from in_the_running
        join merits using (face_id)
        where merits.mode_no in (0, in_the_running.mode_no)
        union all
        select way, merit_id from in_the_running join basic_merits on list_contains(land_types, land_type)
    )
    join merits using (merit_id)
),

outlines as materialized (
    select
        way,
        list(merit) as all_merits,
        list(merit) filter (worth in ('helps', 'unclear')) as not_bad,
        list(merit) filter (worth in ('harms', 'unclear')) as not_good
    from had
    group by way
),

pairs as materialized (
    select row_number() over () as pair, by_cost.*
    from by_cost
    left join outlines as better on better.way = better_way
    left join outlines as worse on worse.way = worse_way
    -- Nobody prints an enchantment that is all drawback, so such a card has a use that is not seen here.
    where case when worse.not_bad is null then is_useful_bare else list_has_all(better.all_merits, worse.not_bad) end
        and (better.not_good is null or list_has_all(worse.all_merits, better.not_good))
),

-- 3. The points of those merits, as tables/rows/merits.py writes them.

points as (
    select
        way,
        merit,
        ability_id,
        (merit_id, unnest(range(len(listed)))) as place,
        unnest(listed) as point
    from (
        select way, merit, merit_id, ability_id, from_json(points, '[["varchar"]]') as listed
        from had
        join merits using (merit_id)
        where way in (select unnest([better_way, worse_way]) from pairs)
    )
),

side_by_side as materialized (
    select
        pair,
        merit,
        point[1] as key,
        point[2] as parent,
        min(point[3]) as worth,
        min(point[4]::double) filter (is_better) as rank,
        max(point[4]::double) filter (not is_better) as worse_rank,
        bool_or(point[5]::boolean) as is_ordered,
        arg_min_null(point[6], (not is_better, points.place)) as says,
        arg_min(ability_id, (not is_better, points.place)) as ability_id,
        min(points.place) filter (is_better) as place,
        min(points.place) filter (not is_better) as worse_place
    from (select pair, unnest([better_way, worse_way]) as way, unnest([true, false]) as is_better from pairs)
    join points using (way)
    group by all
),

-- A point counts only if both have the one above it.
differences as (
    select *, coalesce(rank > worse_rank, worth = case when rank is null then 'harms' else 'helps' end) as is_gain
    from side_by_side
    where coalesce(rank != worse_rank, worth != 'neutral')
        and (parent = '0' or (pair, merit, parent) in (
            select (pair, merit, key) from side_by_side where rank is not null and worse_rank is not null
        ))
),

reordered as (
    select pair
    from side_by_side
    where is_ordered and rank is not null and worse_rank is not null
    group by pair, case when parent != '0' then merit end
    having list(key order by place) != list(key order by worse_place)
),

judged as (
    select
        pair,
        bool_and(is_gain) as is_no_worse,
        list(coalesce(
            replace(replace(says, '%1', concat(abs(rank)::bigint)), '%2', concat(abs(worse_rank)::bigint)),
            case when rank is null then 'lacks ' else 'has ' end || case
                when kind = 'keyword' then lower(text[1]) || text[2:]
                else '“' || replace(text, chr(10), ' ') || '”'
            end
        ) order by place, worse_place) as gains
    from differences
    join abilities using (ability_id)
    group by pair
),

-- 4. From ways to cards: each way to play the worse card needs one that is no worse.

no_worse as (
    select
        better.card_id as better_id,
        better.card_name as better_name,
        worse.card_id as worse_id,
        worse.card_name as worse_name,
        worse_way,
        max(list_concat([
            case when x > 0 then 'is as big for the same mana, and can be cast for less' else saving end,
            case when better.is_instant > worse.is_instant then 'is an instant' end,
            'has ' || surplus(better.power + x, worse.power) || ' more power',
            'has ' || surplus(better.toughness + x, worse.toughness) || ' more toughness',
            'has ' || surplus(better.loyalty, worse.loyalty) || ' more loyalty',
            case
                when len(list_filter(better.land_types, lambda type: type != 'Snow')) > len(worse.land_types)
                    then 'has the types ' || array_to_string(better.land_types, ' ')
            end
        ], gains)) as gains
    from pairs
    left join judged using (pair)
    anti join reordered using (pair)
    join ways as better on better.way = better_way
    join ways as worse on worse.way = worse_way
    where is_no_worse is not false
    group by all
),

counts as materialized (
    select card_id, count(*) as ways, count(*) filter (is_castable) as choices from ways group by card_id
),

whole as (
    select
        better_id,
        better_name,
        worse_id,
        worse_name,
        list_append(
            flatten(list(gains order by gains)),
            case when better.choices > worse.choices then 'has more ways to be played' end
        ) as gains
    from no_worse
    join counts as better on better.card_id = better_id
    join counts as worse on worse.card_id = worse_id
    group by better_id, better_name, worse_id, worse_name, better.choices, worse.choices, worse.ways
    having count(*) = worse.ways
)

select
    * exclude (gains),
    array_to_string(list_filter(gains, lambda gain, no: gain != '' and list_position(gains, gain) = no), '; ') as why
from whole
where why != '';

create macro better_than(ids) as table
select worse_id as card_id, worse_name as card_name, better_id as other_id, better_name as other_name, why
from strictly_better(null, coalesce(ids, []));

create macro worse_than(ids) as table
select better_id as card_id, better_name as card_name, worse_id as other_id, worse_name as other_name, why
from strictly_better(coalesce(ids, []), null);
