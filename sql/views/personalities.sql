-- One row per card, with its colour personality: its colour identity, and the colours of the basic land
-- types that it has or that its rules text names.
-- key: card_id
create view personalities as
with mentions as (
    select card_id, unnest(regexp_extract_all(
        rules_text, '\b(Plains|Island|Swamp|Mountain|Forest)(?:s|walk|cycling)?\b', 1
    )) as land_type
    from lines
    where regexp_matches(rules_text, 'Plains|Island|Swamp|Mountain|Forest')
    union all
    -- In mid-line a keyword has no capital: "Flying, islandwalk".
    select card_id, upper(word[1]) || word[2:]
    from (
        select card_id, unnest(regexp_extract_all(
            rules_text, '\b(plains|island|swamp|mountain|forest)(?:walk|cycling)', 1
        )) as word
        from lines
        where contains(rules_text, 'walk') or contains(rules_text, 'cycling')
    )
    union all
    select card_id, unnest(subtypes) from faces where list_contains(types, 'Land')
),

land_colors as (
    select card_id, land_type_colors(list(land_type)) as colors from mentions group by card_id
)

select
    card_id,
    cards.name as card_name,
    case
        when land_colors.colors is null then color_identity
        else in_color_order(color_identity || land_colors.colors)
    end as personality
from cards
left join land_colors using (card_id);
