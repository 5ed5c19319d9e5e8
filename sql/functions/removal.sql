-- Deals with another player's permanents, one or many: destroys, exiles, bounces, tucks, damages, shrinks or
-- fights them, has them sacrificed, or locks them down as Pacifism does.
-- clue: \b(destroy|exile|damage|fights?|sacrifices|return|put|gets? \S+/-|can't attack|doesn't untap)
select ability_id from takings
union all
select ability_id from tolls where action = 'sacrifice'
