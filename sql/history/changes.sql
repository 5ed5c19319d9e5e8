-- One row per card name and change, from old_faces, old_lines and old_abilities to this build, for the cards of
-- pairs.sql.
with same_texts as materialized (
    select old_id, new_id from pairs where text_before = text_after
),

lines_before as materialized (
    select new_id, face_no, line_no, line_id, status, tree::varchar as tree, is_understood
    from old_lines
    join (select face_id, face_no, new_id from old_faces join same_texts on old_id = card_id) using (face_id)
),

lines_after as materialized (
    select
        card_id as new_id, face_no, line_no, line_id, status, tree::varchar as tree, text,
        is_understood, meaning_problem,
        if(status = 'failed', struct_pack(failure, gap, stop_offset, stop_word, expected), null) as stop
    from lines
    join (select face_id, face_no from faces semi join pairs on new_id = card_id) using (face_id)
),

meanings_before as (
    select line_id, list(meaning::varchar order by ability_id) as meanings
    from old_abilities semi join lines_before using (line_id)
    where parent_id is null
    group by line_id
),

meanings_after as (
    select line_id, list(meaning::varchar order by ability_id) as meanings
    from abilities semi join lines_after using (line_id)
    where parent_id is null
    group by line_id
),

failed_lines as (
    select new_id, to_json(list(struct_pack(text, stop) order by face_no, line_no)) as lines
    from lines_after
    where status = 'failed'
    group by new_id
),

text_changes as (
    select
        card_name,
        case when old_id is null then 'added' when new_id is null then 'removed' else 'reworded' end as change,
        coalesce(new_id, old_id) as card_id,
        text_before,
        text_after,
        is_tournament,
        status_before,
        status_after,
        has_more_failed_lines as is_newly_failing,
        lines
    from pairs
    left join failed_lines using (new_id)
    where text_before is distinct from text_after
),

-- `detail` is what a reader needs in order to see the change. Both sides must have `new_id` before they are
-- joined: given the choice, DuckDB may join them on their numbers alone, and so each line to most others.
parse_changes as (
    select
        new_id,
        face_no,
        line_no,
        text,
        case
            when before.status != 'parsed' and after.status = 'parsed' then 'gained'
            when before.status = 'parsed' and after.status != 'parsed' then 'lost'
            else 'tree_changed'
        end as change,
        case change
            when 'gained' then to_json(struct_pack(text))
            when 'lost' then to_json(struct_pack(text, stop))
            else to_json({text: text, before: before.tree::json, after: after.tree::json})
        end as detail
    from lines_before as before
    join lines_after as after using (new_id, face_no, line_no)
    where before.tree is distinct from after.tree
),

meaning_changes as (
    select
        new_id,
        face_no,
        line_no,
        text,
        'meaning_changed' as change,
        case
            when before.is_understood and after.is_understood
                and list_count(old.meanings) > 0 and list_count(new.meanings) > 0
                then to_json({
                    text: text,
                    before: {node: 'line', ability: old.meanings::json[]},
                    after: {node: 'line', ability: new.meanings::json[]}
                })
            else to_json({text: text, was_understood: before.is_understood, meaning_problem: meaning_problem})
        end as detail
    from lines_before as before
    join lines_after as after using (new_id, face_no, line_no)
    left join meanings_before as old on old.line_id = before.line_id
    left join meanings_after as new on new.line_id = after.line_id
    where before.status = 'parsed'
        and after.status = 'parsed'
        and before.is_understood is not null
        and (before.is_understood != after.is_understood or old.meanings is distinct from new.meanings)
),

reading_changes as (
    select
        card_name,
        change,
        new_id as card_id,
        string_agg(text, e'\n' order by face_no, line_no) as text_before,
        string_agg(text, e'\n' order by face_no, line_no) as text_after,
        is_tournament,
        status_before,
        status_after,
        change = 'lost' as is_newly_failing,
        to_json(list(detail order by face_no, line_no)) as lines
    from (from parse_changes union all from meaning_changes)
    join pairs using (new_id)
    group by all
)

select distinct on (card_name, change) *
from (from text_changes union all from reading_changes)
order by card_name, change, is_newly_failing desc, card_id
