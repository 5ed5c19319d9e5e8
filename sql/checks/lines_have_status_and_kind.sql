-- Every line is parsed, failed or a reminder, and every line of rules text has a kind.
select card_name, text
from lines
where not coalesce(
    status = 'reminder'
    or status in ('parsed', 'failed') and kind in ('keyword', 'spell', 'activated', 'triggered', 'static'),
    false
)
