-- One row per tier: every card that falls short of it, with those lines and all that the page filters by.
with failed_lines as (
    select
        'failures' as file,
        card_id,
        card_name,
        to_json(list(
            struct_pack(kind, text, failure, gap, stop_offset, stop_word, expected) order by line_id
        )) as lines
    from failures
    group by card_id, card_name
    union all
    select
        'meaning_problems',
        card_id,
        card_name,
        to_json(list(struct_pack(kind, text, meaning_problem) order by line_id))
    from meaning_problems
    group by card_id, card_name
),

card_sets as (
    select card_id, list(distinct set_code) as sets
    from printings semi join failed_lines using (card_id)
    group by card_id
),

card_formats as (
    select card_id, list(format) as formats
    from legalities semi join failed_lines using (card_id)
    where status != 'Banned'
    group by card_id
),

failing_cards as (
    select
        file,
        card_name,
        is_tournament,
        edhrec_rank,
        first_set_code,
        year(first_release_date) as year,
        coalesce(sets, []) as sets,
        coalesce(formats, []) as formats,
        lines
    from failed_lines
    join cards using (card_id)
    left join card_sets using (card_id)
    left join card_formats using (card_id)
)

select wanted, to_json({
    cards: (
        select list(
            struct_pack(card_name, is_tournament, first_set_code, year, sets, formats, lines)
            order by edhrec_rank, not is_tournament, card_name, year
        )
        from failing_cards
        where file = wanted
    ),
    sets: (select list([code, coalesce(name, code)] order by name) from sets)
})
from (values ('failures'), ('meaning_problems')) as files (wanted);
