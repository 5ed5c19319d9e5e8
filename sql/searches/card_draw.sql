-- Can leave you with more cards: draws you several, or one again and again.
-- clue: \bdraws?\b
with once_only as (
    select ability_id from abilities where kind = 'spell'
    union all
    select ability_id from costs where is_self and action in ('sacrifice', 'exile', 'discard')
    union all
    select ability_id
    from triggers
    where is_self
        and event in ('enters', 'dies', 'leaves', 'cast', 'cycle', 'put_into_graveyard', 'turn_face_up')
        -- "This or another creature" happens again.
        and trigger_id not in (select trigger_id from objects where is_other and trigger_id is not null)
),

discards as (
    select ability_id, sum(amount) as cards
    from (
        select ability_id, amount from effects where action = 'discard' and actor in ('you', 'each_player')
        union all
        select ability_id, amount from costs where action = 'discard'
    )
    group by ability_id
)

select card_id, ability_id
from effects
left join discards using (ability_id)
where action = 'draw' and actor in ('you', 'target_player', 'each_player') and not is_granted
    and (
        amount is null
        or amount - coalesce(discards.cards, 0) > (ability_id in (select ability_id from once_only))::integer
    )
