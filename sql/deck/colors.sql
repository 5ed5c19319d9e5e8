-- One row per colour that the costs ask for: how many symbols of it they have, and how many cards give it.
with played as (
    from listed_deck where is_played
),

symbols as (
    select color, sum(quantity * devotion(mana_cost, color))::bigint as symbols
    from played
    join faces using (card_id)
    cross join unnest(['W', 'U', 'B', 'R', 'G', 'C']) as colors (color)
    group by color
    having symbols > 0
),

own_mana as (
    select card_id, unnest(mana) as color from mana_produced where card_id in (select card_id from played)
),

-- A land that searches for another gives whatever the lands that it can find in this deck give.
fetched_mana as (
    select fetcher.card_id, own_mana.color
    from played as fetcher
    join effects using (card_id)
    join objects as sought on sought.effect_id = effects.effect_id and sought.role = 'object'
    join played as land
        on land.is_land
        and list_has_all(list_transform(land.supertypes, lambda word: lower(word)), sought.supertypes)
        and (
            list_has_any(land.subtypes, sought.subtypes)
            or (len(sought.subtypes) = 0 and list_contains(sought.types, 'land'))
        )
    join own_mana on own_mana.card_id = land.card_id
    where fetcher.is_land and action = 'search' and actor = 'you' and not effects.is_granted
),

-- The back of a modal double-faced card is a land that can be played.
lands as (
    select card_id
    from faces
    where list_contains(types, 'Land') and (face_no = 1 or layout = 'modal_dfc')
),

sources as (
    select color, quantity, card_id in (select card_id from lands) as is_land
    from (from own_mana union from fetched_mana)
    join played using (card_id)
)

select
    color,
    symbols,
    coalesce(sum(quantity) filter (is_land), 0)::bigint as lands,
    coalesce(sum(quantity) filter (not is_land), 0)::bigint as other_sources
from symbols
left join sources using (color)
group by color, symbols
order by instr('WUBRGC', color)
