-- Cards that meld, and what they meld into.
select card_id from cards where layout = 'meld'
