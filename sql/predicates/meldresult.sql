-- What two cards meld into.
select card_id from faces where layout = 'meld' and side = 'b'
