-- Cards with a colour indicator.
select card_id from faces where len(color_indicator) > 0
