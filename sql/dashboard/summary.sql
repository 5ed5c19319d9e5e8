-- One row: what the dashboard's first view shows. It is written into index.html.
with change_counts as (
    select change, is_tournament, is_newly_failing, count(*) as cards from latest_changes group by all
),

recent_runs as (
    select * from runs order by run_id desc limit 100
)

select to_json({
    runs: (select list(recent_runs order by run_id) from recent_runs),
    trend: (select list(t order by run_id) from coverage_by_run as t semi join recent_runs using (run_id)),
    coverage: (select list(t order by scope desc) from coverage as t),
    kinds: (select list(t order by kind) from coverage_by_kind as t),
    lengths: (select list(t order by regexp_extract(words, '\d+')::integer) from coverage_by_length as t),
    formats: (select list(t order by format) from coverage_by_format as t),
    years: (select list(t order by year) from coverage_by_year as t),
    gaps: (select list(t order by rank) from shared.scoped_gaps as t where rank <= 5),
    meaning_gaps: (select list(t order by rank) from shared.scoped_meaning_gaps as t where rank <= 5),
    learnt: (select list({word: word, sort: sort, argument: argument, reminder: reminder, card_name: card_name, cards: cards} order by word_no)
        from learnt_words where sort != 'subtype' and not is_custom),
    changes: (select list(t order by t) from change_counts as t)
});
