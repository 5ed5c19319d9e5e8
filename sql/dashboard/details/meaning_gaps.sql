-- One row: why lines are not understood, in both scopes.
select 'meaning_gaps', to_json(list(t order by rank)) from shared.scoped_meaning_gaps as t;
