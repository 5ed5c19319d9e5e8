-- The cards that are nearest in meaning. docs/comparing.md says how nearness is measured.

-- One row per feature of a card, with its weight there. A feature is a hash of a few facts about a row.
create macro card_features() as table
with things as (
    select
        effect_id, trigger_id, cost_id,
        hash(noun, types, zone) as sort,
        hash(is_target, is_all, controller) as reach,
        hash(subtypes, colors, excluded, keywords, states, base_power, qualifiers) as narrowing,
        antecedent_id is not null as is_said_again
    from objects
    where role in ('object', 'recipient') or (role = 'actor' and noun not in ('self', 'player', 'opponent'))
),

-- What follows up on an earlier effect ("They can't be regenerated") says less about a card.
acts as (
    select
        card_id, kind, trigger_event, actor, sort, reach, narrowing,
        hash(action, from_zone, to_zone, counter, direction, sign(power + toughness)) as act,
        hash(amount, amount_kind, stats, mana) as size,
        case when is_said_again then 0.35 when action in ('shuffle', 'reveal', 'choose_modes') then 0.3 else 1 end as weight
    from effects
    left join things using (effect_id)
),

features as (
    select card_id, weight * unnest([1, 1, 1, 0.5, 0.6, 0.7]) as weight, unnest([
        act, hash(act, sort), hash(act, sort, reach, actor), hash(act, sort, reach, narrowing), hash(act, size),
        hash(act, kind, trigger_event)
    ]) as feature
    from acts
    union all
    select card_id, unnest([0.8, 0.8]), unnest([hash(event, is_self), hash(event, player, sort, reach)])
    from triggers left join things using (trigger_id)
    union all
    select card_id, case when action = 'pay_mana' then 0.3 when is_self then 0.6 else 1 end, hash(role, action, is_self, sort)
    from costs left join things using (cost_id)
    union all
    select card_id, 0.9, hash(family, relation) from keywords
    union all
    select card_id, unnest([0.8, 0.3, 0.3, 0.3]), unnest([
        hash(case when list_contains(types, 'Creature') then ['Creature'] when is_permanent(types) then types end),
        hash(types, mana_value), hash(colors, 0), hash(power, toughness, mana_cost)
    ])
    from faces
)

select card_id, feature, max(weight)::float as weight from features group by all;

-- The cosine between cards' features, of which the rarer count for more. It takes a list of card ids.
create macro similar_to(ids) as table
with features as materialized (from card_features()),

rarities as (
    select feature, sqrt(ln(1 + (select count(*) from cards) / count(*))) as rarity from features group by feature
),

weighted as materialized (select card_id, feature, weight * rarity as weight from features join rarities using (feature)),

lengths as materialized (select card_id, sqrt(sum(weight * weight)) as length from weighted group by card_id),

shared as (
    select own.card_id, other.card_id as other_id, sum(own.weight * other.weight) as product
    from weighted as own
    join weighted as other using (feature)
    where own.card_id in (select unnest(ids::varchar[])) and other.card_id != own.card_id
    group by all
),

scored as (
    select shared.card_id, other_id, round(product / own.length / other.length, 3) as similarity
    from shared
    join lengths as own on own.card_id = shared.card_id
    join lengths as other on other.card_id = other_id
)

select
    own.card_id, own.name as card_name, other_id, other.name as other_name, similarity,
    row_number() over (partition by own.card_id order by similarity desc, other.name, other_id) as place
from scored
join cards as own on own.card_id = scored.card_id
join cards as other on other.card_id = other_id
where similarity >= 0.25
qualify place <= 200;
