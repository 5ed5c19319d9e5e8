-- Cards with a hybrid symbol in their mana cost.
select card_id from faces where regexp_matches(mana_cost, '/[WUBRG]')
