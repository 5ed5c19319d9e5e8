-- Cards with a Phyrexian mana symbol in their mana cost or rules text.
select card_id from faces where contains(mana_cost, '/P}') or contains(text, '/P}')
