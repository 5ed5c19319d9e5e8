-- Replaces itself at once: as it resolves or enters, it leaves you with one more card than it makes you give
-- back.
-- clue: \bdraw a card
with at_once as (
    select ability_id from all_abilities where kind = 'spell'
    union all
    select ability_id
    from all_triggers
    where is_self and event in ('enters', 'cast')
        -- "This or another creature" happens again.
        and trigger_id not in (select trigger_id from all_objects where is_other and trigger_id is not null)
),

draws_more as (
    select ability_id from deeds where action = 'draw' and amount is null and not is_conditional
),

given_back as (
    select ability_id, sum(amount) as cards, bool_or(action = 'discard' and is_optional) as is_a_trade
    from deeds
    where from_zone = 'hand' and to_zone in ('graveyard', 'library') and doer = 'you'
    group by ability_id
)

select ability_id
from deeds
semi join at_once using (ability_id)
left join given_back using (ability_id)
where action = 'draw' and doer = 'you' and not is_granted and not is_delayed
    and amount - coalesce(given_back.cards, 0) = 1 and is_a_trade is not true
    and ability_id not in (from draws_more)
