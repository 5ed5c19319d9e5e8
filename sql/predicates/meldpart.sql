-- Cards that meld with another.
select card_id from faces where layout = 'meld' and side is distinct from 'b'
