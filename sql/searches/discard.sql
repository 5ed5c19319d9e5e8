-- Makes an opponent discard.
-- clue: \bdiscards\b
select card_id, ability_id
from effects
where action = 'discard' and actor != 'you' and not is_granted
    -- Looting and wheels give the cards back.
    and not exists (
        from effects as drawing
        where drawing.action = 'draw' and drawing.ability_id = effects.ability_id
            and drawing.actor = effects.actor and drawing.mode_no is not distinct from effects.mode_no
    )
