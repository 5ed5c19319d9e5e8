-- One row per scope and kind of line. A card is covered here if its lines of this kind all parse.
-- key: scope, kind
create view coverage_by_kind as
with labelled as (
    select kind as label, * from coverage_lines
)

select
    scope,
    label as kind,
    tally.* exclude (scope, label)
from tally_coverage(labelled) as tally
order by scope desc, list_position(['keyword', 'spell', 'activated', 'triggered', 'static'], kind);
