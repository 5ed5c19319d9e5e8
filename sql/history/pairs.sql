-- One row per card that has one of the names in `suspects`, as it was and as it is.
with all_faces as (
    select false as is_new, card_id, card_name, face_no, text, is_tournament
    from (from old_faces semi join suspects using (card_name))
    join (select card_id, is_tournament from old_cards where not is_custom) using (card_id)
    union all
    select true, card_id, card_name, face_no, text, is_tournament
    from (from faces semi join suspects using (card_name))
    join (select card_id, is_tournament from cards where not is_custom) using (card_id)
),

standings as (
    select
        is_new,
        card_id,
        count(*) filter (status = 'failed') as lines_failed,
        if(lines_failed > 0, 'failing', 'covered') as status
    from (
        select false as is_new, card_id, status from old_lines semi join suspects using (card_name)
        union all
        select true, card_id, status from lines semi join suspects using (card_name)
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
)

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
