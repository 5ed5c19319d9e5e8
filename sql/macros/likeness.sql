-- The cards that are nearest in meaning. docs/comparing.md says how nearness is measured.

-- One row per feature of a card, with its weight there. A feature is a hash of a few facts about one row, from
-- the broad ("destroys") to the narrow ("destroys all nonblack creatures"), so near cards share the broad ones.
create macro card_features() as table
with things as (
    select
        effect_id,
        trigger_id,
        cost_id,
        hash(noun, types, zone) as sort,
        hash(is_target, is_all, controller) as reach,
        hash(subtypes, colors, excluded, keywords, states, base_power, qualifiers) as narrowing,
        antecedent_id is not null as is_said_again
    from objects
    where role in ('object', 'recipient')
        or (role = 'actor' and coalesce(noun, '') not in ('self', 'player', 'opponent'))
),

acts as (
    select
        card_id,
        hash(action, from_zone, to_zone, counter, direction, sign(power + toughness)) as act,
        hash(kind, trigger_event) as occasion,
        hash(amount, amount_kind, stats, mana, symbols) as size,
        actor,
        sort,
        reach,
        narrowing,
        -- A mere step, or an afterthought such as "They can't be regenerated", says little about a card.
        case
            when action in ('shuffle', 'reveal', 'choose', 'choose_modes', 'retarget') then 0.25
            when is_said_again and to_zone is null then case when starts_with(action, 'cant_') then 0.15 else 0.45 end
            when is_said_again then 0.7
            else 1
        end::float as weight
    from effects
    left join things using (effect_id)
),

features as (
    select
        card_id,
        weight * unnest([1, 1, 1, 0.5, 0.6, 0.7]::float[]) as weight,
        unnest([
            act, hash(act, sort), hash(act, sort, reach, actor), hash(act, sort, reach, narrowing),
            hash(act, size), hash(act, occasion)
        ]) as feature
    from acts
    union all
    select
        card_id,
        unnest([1, 1, 0.5]::float[]),
        unnest([hash(event, is_self), hash(event, player, sort, reach), hash(event, sort, narrowing)])
    from triggers
    left join things using (trigger_id)
    union all
    select
        card_id,
        case when action = 'pay_mana' and role != 'unless' then 0.3 when is_self then 0.7 else 1.5 end::float,
        hash(role, action, is_self, sort)
    from costs
    left join things using (cost_id)
    union all
    select card_id, 0.9::float, hash(family, relation) from keywords
    union all
    select card_id, 0.6::float, hash(relation, test, subject) from conditions
    union all
    -- All of the text at once, which puts cards with the very same meaning first.
    select card_id, 0.5::float, hash(sum(hash(points)))
    from (select face_id, sum(hash(points)) as points from merits group by face_id)
    join faces using (face_id)
    group by card_id
    union all
    select
        card_id,
        unnest([1, 0.4, 0.4, 0.25]::float[]),
        unnest([
            hash(case when list_contains(types, 'Creature') then ['Creature'] when is_permanent(types) then types end),
            hash(types, mana_value), hash(colors, 0), hash(power, toughness, mana_cost)
        ])
    from faces
)

-- `card` is a hash of the id, which is quicker to group and join by.
select any_value(card_id) as card_id, feature, max(weight) as weight, hash(features.card_id) as card
from features
group by card, feature;

-- The cosine between cards' features, of which the rarer count for more. It takes a list of card ids.
create macro similar_to(ids) as table
with features as materialized (
    select card, feature, weight from card_features()
),

rarities as (
    select feature, sqrt(ln(1 + (select count(*) from cards) / count(*))) as rarity from features group by feature
),

weighted as materialized (
    select card, feature, weight * rarity as weight from features join rarities using (feature)
),

lengths as materialized (
    select card, card_id, name, length
    from (select card, sqrt(sum(weight * weight)) as length from weighted group by card)
    join cards on card = hash(card_id)
),

shared as (
    select own.card, other.card as other_card, sum(own.weight * other.weight) as product
    from (from weighted where card in (select hash(unnest(ids::varchar[])))) as own
    join weighted as other using (feature)
    where other.card != own.card
    group by all
)

select
    own.card_id,
    own.name as card_name,
    other.card_id as other_id,
    other.name as other_name,
    round(product / own.length / other.length, 3) as similarity,
    row_number() over (partition by own.card_id order by similarity desc, other_name, other_id) as place
from shared
join lengths as own using (card)
join lengths as other on other.card = other_card
where similarity >= 0.25
qualify place <= 200;
