-- Cards on Commander's list of Game Changers.
select card_id from cards where is_game_changer
