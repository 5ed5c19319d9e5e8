-- One row per effect that creates a token, also through a keyword, with the `words` that describe the token
-- in lower case: 1/1, white, spirit, creature, flying, token.
-- key: effect_id
create view tokens_made as
with stock as (
    select effect_id, string_agg(name || ' ' || type_line, ' ') as description
    from keyword_uses
    where sort = 'token'
    group by effect_id
),

described as (
    select
        effect_id,
        made.card_id,
        made.ability_id,
        made.is_granted,
        made.via,
        concat_ws(
            ' ',
            'token',
            made.stats,
            token.base_power || '/' || token.base_toughness,
            token.named,
            stock.description,
            array_to_string(token.supertypes || token.types || token.subtypes || token.keywords, ' '),
            case when list_contains(token.colors, 'W') then 'white' end,
            case when list_contains(token.colors, 'U') then 'blue' end,
            case when list_contains(token.colors, 'B') then 'black' end,
            case when list_contains(token.colors, 'R') then 'red' end,
            case when list_contains(token.colors, 'G') then 'green' end,
            case when list_contains(token.colors, 'C') then 'colorless' end,
            case when array_to_string(token.qualifiers, ' ') like '%copy\_of%' escape '\' then 'copy' end
        ) as description
    from possible_effects as made
    join all_objects as token using (effect_id)
    left join stock using (effect_id)
    -- The part `is` has the exceptions of a copy: "except it's a 4/4 black Zombie".
    where made.action = 'create_token' and (token.role = 'object' or token.part = 'is')
)

select
    effect_id,
    card_id,
    ability_id,
    is_granted,
    via,
    list_sort(list_distinct(regexp_extract_all(lower(string_agg(description, ' ')), '[^\s,—]+'))) as words
from described
group by effect_id, card_id, ability_id, is_granted, via;
