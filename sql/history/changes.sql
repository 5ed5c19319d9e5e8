-- One row per card name and change, from old_cards, old_faces, old_lines and old_abilities to this build.
with all_faces as (
    select false as is_new, card_id, card_name, face_id, face_no, text, is_tournament
    from old_faces join (select card_id, is_tournament from old_cards where not is_custom) using (card_id)
    union all
    select true, card_id, card_name, face_id, face_no, text, is_tournament
    from faces join (select card_id, is_tournament from cards where not is_custom) using (card_id)
),

-- A build from before there were meanings lacks their columns. The empty unions add them, as NULL.
lines_before as (
    select card_id as old_id, face_no, line_no, line_id, status, tree::varchar as tree, is_understood
    from (from old_lines union all by name select null::boolean as is_understood where false)
    join (select face_id, face_no from old_faces) using (face_id)
),

meanings_before as (
    select line_id, list(meaning::varchar order by ability_id) as meanings
    from (from old_abilities union all by name select null::varchar as meaning where false)
    where parent_id is null
    group by line_id
),

lines_after as (
    select
        card_id as new_id, face_no, line_no, line_id, status, tree::varchar as tree, text,
        is_understood, meaning_problem,
        if(status = 'failed', struct_pack(failure, gap, stop_offset, stop_word, expected), null) as stop
    from lines join (select face_id, face_no from faces) using (face_id)
),

meanings_after as (
    select line_id, list(meaning::varchar order by ability_id) as meanings
    from abilities
    where parent_id is null
    group by line_id
),

standings as (
    select
        is_new,
        card_id,
        count(*) filter (status = 'failed') as lines_failed,
        if(lines_failed > 0, 'failing', 'covered') as status
    from (
        select false as is_new, old_id as card_id, status from lines_before
        union all
        select true, new_id, status from lines_after
    )
    where status != 'reminder'
    group by is_new, card_id
),

versions as (
    select
        is_new,
        card_id,
        card_name,
        is_tournament,
        string_agg(coalesce(text, ''), e'\n//\n' order by face_no) as text,
        count(*) over (partition by card_id, card_name) = 2 as keeps_id
    from all_faces
    group by is_new, card_id, card_name, is_tournament
),

-- Cards of one name are paired by id, and those that are left over in order of their text.
numbered as (
    select
        versions.*,
        coalesce(status, 'blank') as status,
        coalesce(lines_failed, 0) as lines_failed,
        if(
            keeps_id,
            card_id,
            (row_number() over (partition by is_new, card_name, keeps_id order by text, card_id))::varchar
        ) as pair
    from versions
    left join standings using (is_new, card_id)
),

pairs as (
    select
        card_name,
        any_value(card_id) filter (not is_new) as old_id,
        any_value(card_id) filter (is_new) as new_id,
        any_value(text) filter (not is_new) as text_before,
        any_value(text) filter (is_new) as text_after,
        arg_max(is_tournament, is_new) as is_tournament,
        any_value(status) filter (not is_new) as status_before,
        any_value(status) filter (is_new) as status_after,
        sum(if(is_new, lines_failed, -lines_failed)) > 0 as has_more_failed_lines
    from numbered
    group by card_name, pair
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

-- `detail` is what a reader needs in order to see the change.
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
    from pairs
    join lines_before as before using (old_id)
    join lines_after as after using (new_id, face_no, line_no)
    where text_before = text_after and before.tree is distinct from after.tree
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
    from pairs
    join lines_before as before using (old_id)
    join lines_after as after using (new_id, face_no, line_no)
    left join meanings_before as old on old.line_id = before.line_id
    left join meanings_after as new on new.line_id = after.line_id
    where text_before = text_after
        and before.status = 'parsed'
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
