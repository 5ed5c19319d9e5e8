-- Gets a permanent card from a graveyard onto the battlefield, be it another or itself, or makes a copy of
-- one there.
-- clue: graveyard.*to the battlefield|to the battlefield.*graveyard|dies.*return.*to the battlefield
select ability_id from comebacks where is_permanent
