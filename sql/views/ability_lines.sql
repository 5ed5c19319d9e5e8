-- One row per ability and line that says part of it. A modal ability has its header and its bullets.
-- key: ability_id, line_id
create view ability_lines as
select ability_id, line_id from abilities
union
select ability_id, line_id from effects where mode_no is not null;
