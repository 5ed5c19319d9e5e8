-- One row: how often each rule is used.
select 'rules', to_json(list(t order by rule)) from rule_usage as t;
