-- One row per permanent, or group of them, that an effect can take from another player or put out of action,
-- with the means.
create temp table takings as
with permanents as (
    select
        *,
        case
            when action = 'fight' or (role = 'object' and action in ('destroy', 'exile', 'airbend')) then action
            when role = 'object' and action = 'sacrifice' and doer != 'you' then action
            when role = 'object' and to_zone = 'hand' then 'bounce'
            when role = 'object' and to_zone = 'library' then 'tuck'
            when role = 'recipient' and action = 'deal_damage' then 'damage'
            when role = 'actor' and action = 'pump' and lowers_toughness(stats) then 'shrink'
            when role = 'object' and action = 'put_counter' and lowers_toughness(counter) then 'shrink'
            -- A lock lasts: it has no end, or one that its maker decides.
            when role = 'actor' and is_lasting and (
                action = 'doesnt_untap'
                or (action = 'cant_attack' and not is_all)
                or (action = 'lose_ability' and says(qualifiers, 'ability:each_ability'))
                or (action = 'phase_out' and duration is not null)
            ) then 'lock'
        end as means
    from acts
    where (noun in ('any', 'token') or contains(noun, 'permanent')) and whose != 'you'
        and contains(coalesce(from_zone, 'battlefield'), 'battlefield')
        -- "If it would die, exile it instead" waits for something else to remove it.
        and replaced_event is null
),

-- What one ability brings onto the battlefield, or back onto it, it has not taken from anyone.
brought as (
    select ability_id, meant_id from acts where role = 'object' and to_zone = 'battlefield'
)

select
    permanents.ability_id, face_id, means, is_target, is_all, traits,
    action = 'fight' or actor in ('target_creature', 'that_creature') as is_by_creature
from permanents
anti join brought
    on means in ('exile', 'sacrifice', 'bounce', 'lock')
    and brought.ability_id = permanents.ability_id and brought.meant_id = permanents.meant_id
where means is not null and (noun != 'token' or is_target or len(traits) + len(subtypes) = 0);
