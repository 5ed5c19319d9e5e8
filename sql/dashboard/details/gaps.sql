-- One row: the gaps of both scopes.
select 'gaps', to_json(list(t order by rank)) from shared.scoped_gaps as t;
