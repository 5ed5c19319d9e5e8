-- Cards with a prepare spell.
select card_id from cards where layout = 'prepare'
