-- Gets a card back from a graveyard: to a hand, the battlefield or the top of your library, or to be played from there.
-- clue: graveyard|dies.*return
select ability_id from comebacks
