-- One row per scope and band of line length, in words outside reminder text. A card is covered here if its
-- lines of this length all parse.
-- key: scope, words
create view coverage_by_length as
with labelled as (
    select
        case
            when word_count <= 4 then '1-4'
            when word_count <= 9 then '5-9'
            when word_count <= 14 then '10-14'
            when word_count <= 19 then '15-19'
            when word_count <= 29 then '20-29'
            when word_count <= 39 then '30-39'
            else '40+'
        end as label,
        *
    from coverage_lines
)

select
    scope,
    label as words,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
order by scope desc, regexp_extract(words, '\d+')::integer;
