-- An instant or sorcery that can deal damage to an opponent.
-- clue: damage.*(any|player|opponent)
select card_id, ability_id
from effect_objects
where action = 'deal_damage' and role = 'recipient' and kind = 'spell'
    and regexp_matches(noun, 'any|player|opponent') and reference is distinct from 'you'
