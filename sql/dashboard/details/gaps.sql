-- One row: the gaps of both scopes.
with scoped as (
    select 'all' as scope, * from gaps
    union all
    select 'tournament', * from tournament_gaps
)

select 'gaps', to_json(list(scoped order by rank)) from scoped;
