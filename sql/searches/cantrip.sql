-- An instant or sorcery that replaces itself: besides whatever else it does, it draws you one card.
-- clue: \bdraw a card
select card_id, ability_id
from effects
where action = 'draw' and kind = 'spell' and actor = 'you' and amount = 1
    and not is_granted and condition is null and mode_no is null
    and face_id not in (
        select face_id from effects where action = 'draw' and kind = 'spell' and actor = 'you'
        group by face_id having count(*) > 1
    )
