-- Cards with an ability that has modes to choose from.
-- clue: choose.*—$|^•
select card_id, ability_id from abilities where list_contains(tags, 'modal') and not is_granted
