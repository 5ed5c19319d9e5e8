-- One row per card that coverage and gaps count: all but custom cards. To narrow them for one connection, run
-- `set variable coverage_card_ids = [...]`.
-- key: card_id
create view coverage_cards as
select card_id, is_tournament, first_release_date
from cards
where not is_custom
    and (
        getvariable('coverage_card_ids') is null
        or card_id in (select unnest(getvariable('coverage_card_ids')::varchar[]))
    );
