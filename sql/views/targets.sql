-- One row per kind of thing that a target may be: a card type, which means a permanent, or permanent, player,
-- opponent, spell, card or ability, or a type of spell or card, such as 'creature spell'.
-- A kind counts if the text names it or takes it in: "target creature" is no artifact, and "target permanent" is.
-- key: object_id, target
create view targets as
with options as (
    select
        object_id, ability_id, card_id, card_name, is_granted, noun, option.excluded,
        with_implied_types(option.types, option.subtypes) as types
    from objects
    left join object_options as option using (object_id)
    where is_target
),

realms as (
    select *, unnest(string_split(noun, '_or_')) as realm from options
),

kinds as (
    select
        *,
        list_filter(
            case
                when len(types) > 0 then types
                when realm = 'any' then ['creature', 'planeswalker', 'battle']
                when realm in ('spell', 'card') then
                    ['artifact', 'battle', 'creature', 'enchantment', 'land', 'planeswalker', 'instant', 'sorcery']
                -- In "player or planeswalker", the player's option has no types.
                when noun not similar to '.*(player|opponent).*' then
                    ['artifact', 'battle', 'creature', 'enchantment', 'land', 'planeswalker']
            end,
            lambda type: not list_contains(coalesce(excluded, []), type) and (realm, type) != ('spell', 'land')
        ) as kinds
    from realms
)

select distinct object_id, ability_id, card_id, card_name, is_granted, unnest(case
    when realm in ('player', 'opponent') then ['player', 'opponent']
    when realm = 'ability' then ['ability']
    when realm in ('spell', 'card') then list_concat([realm], list_transform(kinds, lambda type: type || ' ' || realm))
    when realm = 'any' then list_concat(kinds, ['permanent', 'player', 'opponent'])
    else list_concat(kinds, ['permanent'])
end) as target
from kinds;
