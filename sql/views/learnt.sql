-- One row per word that this build learnt, with the definition that most of its uses got.
-- key: word_no
create view learnt as
with defined as (
    select lower(name) as word, 'keyword ' || sort as sort, mode(definition order by definition) as definition
    from keyword_uses
    where status = 'understood' and lower(name) in (select word from learnt_words)
    group by all
)
select learnt_words.*, definition
from learnt_words
left join defined using (word, sort)
order by word_no;
