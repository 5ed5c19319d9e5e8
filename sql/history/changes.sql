-- One row per card name and change, from old_cards, old_faces and old_lines to this build.
with texts as (
    select false as is_new, card_id, card_name, face_no, text
    from old_faces semi join (from old_cards where not is_custom) using (card_id)
    union all
    select true, card_id, card_name, face_no, text
    from faces semi join (from cards where not is_custom) using (card_id)
),

versions as (
    select
        is_new,
        card_id,
        card_name,
        string_agg(coalesce(text, ''), e'\n//\n' order by face_no) as text,
        count(*) over (partition by card_id, card_name) = 2 as keeps_id
    from texts
    group by is_new, card_id, card_name
),

-- Cards of one name are paired by id, and those that are left over in order of their text.
numbered as (
    select
        *,
        if(
            keeps_id,
            card_id,
            (row_number() over (partition by is_new, card_name, keeps_id order by text, card_id))::varchar
        ) as pair
    from versions
),

pairs as (
    select
        card_name,
        any_value(card_id) filter (not is_new) as old_id,
        any_value(card_id) filter (is_new) as new_id,
        any_value(text) filter (not is_new) as text_before,
        any_value(text) filter (is_new) as text_after
    from numbered
    group by card_name, pair
),

text_changes as (
    select
        card_name,
        case when old_id is null then 'added' when new_id is null then 'removed' else 'reworded' end as change,
        coalesce(new_id, old_id) as card_id,
        text_before,
        text_after
    from pairs
    where text_before is distinct from text_after
),

lines_before as (
    select card_id as old_id, face_no, line_no, status, tree
    from old_lines join (select face_id, face_no from old_faces) using (face_id)
),

lines_after as (
    select card_id as new_id, face_no, line_no, status, tree::varchar as tree, text
    from lines join (select face_id, face_no from faces) using (face_id)
),

parse_changes as (
    select
        card_name,
        case
            when before.status != 'parsed' and after.status = 'parsed' then 'gained'
            when before.status = 'parsed' and after.status != 'parsed' then 'lost'
            else 'tree_changed'
        end as change,
        new_id as card_id,
        string_agg(after.text, e'\n' order by face_no, line_no) as changed_lines
    from pairs
    join lines_before as before using (old_id)
    join lines_after as after using (new_id, face_no, line_no)
    where text_before = text_after and before.tree is distinct from after.tree
    group by all
)

select distinct on (card_name, change) card_name, change, card_id, text_before, text_after
from (
    from text_changes
    union all
    select card_name, change, card_id, changed_lines, changed_lines from parse_changes
)
order by card_name, change, card_id
