-- One row per first letter of the rules that lines use. For each rule it has a bit for each line, in the order
-- of their places, as base64.
set variable last_bit = (select count(*) // 8 * 8 + 7 from shared.line_places);

with uses as (
    select unnest(rules) as rule, place
    from lines
    join shared.line_places using (line_id)
    where not is_custom
),

bitmaps as (
    select rule, to_base64(bitstring_agg(place, 0, getvariable('last_bit'))::blob) as bits from uses group by rule
)

select 'rules/' || lower(rule[1]) as file, json_group_object(rule, bits) from bitmaps group by file;
