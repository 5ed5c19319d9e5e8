-- Works against another player's graveyard: exiles or shuffles away its cards, keeps cards from getting
-- there, or forbids using them.
-- clue: (exile|shuffle|can't).*graveyard|graveyard.*(exile|can't)
with into_yours as (
    select effect_id from conditions where list_contains(qualifiers, 'to:graveyard:owner:you')
    union all
    select effect_id
    from things
    join all_triggers on trigger_id = first_trigger_id
    where list_contains(all_triggers.qualifiers, 'to:graveyard:owner:you')
        or (event = 'discard' and player = 'you')
)

select ability_id
from acts
anti join into_yours using (effect_id)
where role = 'object' and whose != 'you'
    and case
        when replaced_event is null
            then contains(noun, 'card') and contains(from_zone, 'graveyard') and to_zone in ('exile', 'library')
                and position is distinct from 'top'
        -- Not for one creature that the card has hit or brought back, but for all of a kind.
        else action = 'exile' and replaced_event in ('put_into_graveyard', 'dies') and kind = 'static'
            and reference is null and not says(traits, 'deal_damage')
    end
union all
select ability_id
from acts
where action in ('cant_cast', 'cant_play', 'cant_enter', 'cant_be_targeted', 'lose_ability')
    and noun in ('card', 'spell') and contains(zone, 'graveyard')
union all
select all_costs.ability_id
from all_costs
join things using (cost_id)
where action = 'exile' and from_zone = 'graveyard' and noun = 'card' and whose != 'you'
