-- Cards with an Adventure or Omen.
select card_id from cards where layout = 'adventure'
