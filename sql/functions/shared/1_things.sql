-- One row per thing or player that does, undergoes or receives an effect or a cost. A pronoun has the
-- description of what it stands for. `whose` is you, opponent or anyone; for a player it is who they are,
-- and may also be controller.
create temp table things as
with named as (
    select named.*, coalesce(earlier.antecedent_id, named.antecedent_id, named.object_id) as meant_id
    from all_objects as named
    left join (select object_id, antecedent_id from all_objects where antecedent_id is not null) as earlier
        on earlier.object_id = named.antecedent_id
    where named.role in ('actor', 'object', 'recipient') and named.trigger_id is null
),

described as (
    select
        named.ability_id,
        named.face_id,
        named.effect_id,
        named.cost_id,
        named.role,
        meant_id,
        meant.trigger_id as first_trigger_id,
        meant.role as first_role,
        meant_id != named.object_id as is_mentioned_again,
        coalesce(meant.noun, named.noun) as noun,
        meant.reference,
        meant.is_target,
        meant.is_other,
        meant.is_all or coalesce(named.reference = 'rest' and not meant.is_target, false) as is_all,
        case when len(meant.types) = 0 then named.types else meant.types end as types,
        case when len(meant.subtypes) = 0 then named.subtypes else meant.subtypes end as subtypes,
        meant.excluded,
        meant.qualifiers,
        coalesce(named.zone, meant.zone) as zone,
        coalesce(meant.controller, meant.owner, named.controller, named.owner) as holder
    from named
    join all_objects as meant on meant.object_id = meant_id
)

select
    *,
    case
        when noun = 'self' or reference = 'you' or holder in ('you', 'your_team') then 'you'
        when reference in ('equipped', 'this') then 'you'
        when contains(noun, 'opponent') or reference = 'defending' then 'opponent'
        when noun = 'player' and is_all and is_other then 'opponent'
        -- The player that something was dealt to, in a trigger, is the one who was attacked.
        when noun = 'player' and first_trigger_id is not null and first_role = 'recipient' then 'opponent'
        when noun = 'player' and reference in ('controller', 'owner') then 'controller'
        when holder in ('opponent', 'not_you', 'target_opponent', 'that_opponent', 'defending_player')
            then 'opponent'
        else 'anyone'
    end as whose
from described;
