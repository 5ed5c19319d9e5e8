-- One row: the table of sets.
select 'sets', to_json(list(t order by set_code)) from coverage_by_set as t;
