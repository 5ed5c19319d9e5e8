-- Can gain you life, by an effect or by its own lifelink or extort.
-- clue: gains?\b.*\blife|lifelink|extort
select card_id, ability_id
from effects
where action = 'gain_life' and not is_granted
    and (actor in ('you', 'each_player', 'target_player') or actor like 'you\_and\_%' escape '\')
union all
select card_id, ability_id
from keywords
where keyword in ('lifelink', 'extort') and relation in ('has', 'conditional') and not is_granted
