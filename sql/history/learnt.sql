-- One row per card that taught this build a keyword that is not among old_words.
select
    card_name,
    'learnt' as change,
    min(card_id) as card_id,
    string_agg(format('{} ({})', word, learnt_words.sort), e'\n' order by word) as text_after,
    bool_or(is_tournament) as is_tournament,
    false as is_newly_failing
from learnt_words
join cards using (card_id)
where sort != 'subtype' and not cards.is_custom and word not in (select word from old_words)
group by card_name
