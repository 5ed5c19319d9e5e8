-- The rows that the functions read.
create temp view all_abilities as select *, null::varchar as via, ability_id as own_ability_id from abilities;
create temp view all_keywords as select *, null::varchar as via from keywords;
create temp view all_costs as select *, null::varchar as via from costs;
create temp view all_triggers as select *, null::varchar as via from triggers;
create temp view all_effects as select *, null::varchar as via from effects;
create temp view all_objects as select *, null::varchar as via from objects;
