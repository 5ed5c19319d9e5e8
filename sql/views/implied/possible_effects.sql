-- One row per effect that `can:` finds. It leaves out what a keyword implies if the card only gives that keyword
-- to something else. `ability_id` and `is_granted` are those of the card's own ability.
-- key: effect_id
create view possible_effects as
select effect_id, card_id, ability_id, is_granted, null::varchar as via, action, stats
from effects
union all
select effect_id, abilities.card_id, abilities.ability_id, abilities.is_granted, via, action, stats
from implied_effects
join abilities on abilities.ability_id = own_ability_id
where abilities.is_granted
    or (own_ability_id, via) in (
        select (own_ability_id, keyword) from keyword_uses where via is null and not is_granted
    );
