-- One row per gap and scope.
create table shared.scoped_gaps as
select 'all' as scope, * from gaps
union all
select 'tournament', * from tournament_gaps;

-- One row per scope and reason why lines are not understood.
create table shared.scoped_meaning_gaps as
select 'all' as scope, * from meaning_gaps
union all
select 'tournament', * from tournament_meaning_gaps;
