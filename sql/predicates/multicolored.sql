-- Cards with a face of several colours, and split cards whose halves differ in colour.
select card_id from faces where len(colors) > 1
union all
select card_id from cards where len(colors) > 1 and layout in ('split', 'aftermath')
