-- Gets a card back from a graveyard: to a hand, the battlefield or your library, or to be played from there.
-- clue: graveyard|dies.*return
select ability_id from comebacks
