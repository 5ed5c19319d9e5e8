-- One row: why lines are not understood, in both scopes.
with scoped as (
    select 'all' as scope, * from meaning_gaps
    union all
    select 'tournament', * from tournament_meaning_gaps
)

select 'meaning_gaps', to_json(list(scoped order by rank)) from scoped;
