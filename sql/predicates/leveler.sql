-- Cards with level up.
select card_id from cards where layout = 'leveler'
