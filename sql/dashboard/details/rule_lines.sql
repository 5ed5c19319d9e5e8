-- One row per rule that a line uses: a bit for each line, in the order of their places, as base64.
set variable last_bit = (select count(*) // 8 * 8 + 7 from shared.line_places);

with uses as (
    select unnest(rules) as rule, place
    from lines
    join shared.line_places using (line_id)
    where not is_custom
)

select 'rules/' || rule, to_json(to_base64(bitstring_agg(place, 0, getvariable('last_bit'))::blob))
from uses
group by rule;
