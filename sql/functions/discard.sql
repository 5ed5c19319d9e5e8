-- Makes another player discard, alone or along with everyone.
-- clue: \bdiscards\b
select ability_id from deeds where action = 'discard' and actor != 'you' and actor != 'self'
