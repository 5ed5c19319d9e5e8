-- The rows of `object_options`, for every row of `all_objects`.
-- key: object_id, option_no
create view all_object_options as
select * from object_options
union all by name
select * from implied_object_options;
