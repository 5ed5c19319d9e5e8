-- One row per permanent, or group of them, that an effect can take from another player or put out of action,
-- with the means.
create temp table takings as
with permanents as (
    select
        *,
        -- It has no end, or lasts for as long as its source stays.
        coalesce(
            starts_with(duration, 'for as long as') or ends_with(duration, 'leaves the battlefield'),
            len(list_filter(qualifiers, lambda each: ends_with(each, 'ordinal:next'))) = 0
        ) as is_lasting,
        case
            when action = 'fight' or (role = 'object' and action in ('destroy', 'exile')) then action
            when role = 'object' and action = 'sacrifice' and doer != 'you' then action
            when role = 'object' and to_zone = 'hand' then 'bounce'
            when role = 'object' and to_zone = 'library' then 'tuck'
            when role = 'recipient' and action = 'deal_damage' then 'damage'
            when role = 'actor' and action = 'pump' and lowers_toughness(stats) then 'shrink'
            when role = 'object' and action = 'put_counter' and lowers_toughness(counter) then 'shrink'
            when role = 'actor' and is_lasting and not names_land(types, subtypes) and (
                action = 'doesnt_untap'
                or (action = 'cant_attack' and not is_all)
                or (action = 'lose_ability' and says(qualifiers, 'ability:each_ability'))
                or (action = 'gain_ability' and qualifiers = ['ability:defender'])
                or (action = 'phase_out' and duration is not null)
            ) then 'lock'
        end as means
    from acts
    where (noun in ('any', 'token', 'commander') or contains(noun, 'permanent')) and whose != 'you'
        and contains(coalesce(from_zone, 'battlefield'), 'battlefield')
        -- "If it would die, exile it instead" waits for something else to remove it.
        and replaced_event is null
        -- Flanking only wins a block.
        and via is distinct from 'flanking'
        -- "Exile all Serf tokens" clears up after the card itself.
        and (noun != 'token' or is_target or len(traits) + len(subtypes) = 0)
),

-- What one ability brings onto the battlefield, or back onto it, it has not taken from anyone.
brought as (
    select ability_id, meant_id from acts where role = 'object' and to_zone = 'battlefield'
)

select
    permanents.ability_id, face_id, means, actor, amount, is_target, is_all, traits,
    means = 'fight' or (means = 'damage' and actor in ('target_creature', 'that_creature')) as is_by_creature
from permanents
anti join brought
    on means in ('exile', 'sacrifice', 'bounce', 'lock')
    and brought.ability_id = permanents.ability_id
    and brought.meant_id = permanents.meant_id
where means is not null;
