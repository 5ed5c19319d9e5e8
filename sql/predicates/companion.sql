-- Cards with companion.
-- clue: ^companion
select card_id from keywords where keyword = 'companion' and relation = 'has' and not is_granted
