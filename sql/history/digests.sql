-- One row per card name, with a hash of all that changes.sql compares.
with numbered_lines as (
    select line_id, face_id, line_no, card_name, hash(status, tree::varchar, is_understood) as reading from lines
),

meanings as (
    select line_id, hash(meaning, row_number() over (partition by line_id order by ability_id)) as meaning
    from (select line_id, ability_id, hash(meaning::varchar) as meaning from abilities where parent_id is null)
),

parts as (
    select card_name, hash(card_id, face_id, face_no, text) as part
    from faces
    semi join (select card_id from cards where not is_custom) using (card_id)
    union all
    select card_name, hash(face_id, line_no, reading, meaning) from numbered_lines left join meanings using (line_id)
)

select card_name, sum(part) as digest from parts group by card_name
