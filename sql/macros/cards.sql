-- Macros for names, text, stats, types and rarities.

-- Equal for names that differ in case, accents, spaces or a sentence's punctuation.
create macro fold_name(name) as
    replace(
        replace(regexp_replace(lower(strip_accents(name)), '[\s,.:;!?''’"“”®—–-]+', '', 'g'), 'æ', 'ae'),
        '//',
        '/'
    );

create macro without_reminders(text) as
    case
        when contains(text, '(') then regexp_replace(text, ' ?\((?:[^()]|\([^()]*\))*\)?', '', 'g')
        else text
    end;

-- Writes ~ for the card itself by its words alone, so it also works in reminder text, which is not parsed.
create macro with_tildes(text, name) as
    regexp_replace(
        replace(text, name, '~'),
        '\b[Tt]his (creature|artifact|enchantment|land|planeswalker|battle|permanent'
            || '|spell|card|token|[A-Z][a-z]+)\b',
        '~',
        'g'
    );

-- A printed power, toughness or loyalty as a number, with * and X as 0: '1+*' is 1. NULL stays NULL.
create macro stat_value(printed) as
    case
        when printed = '∞' then 'infinity'::double
        when printed is not null then coalesce(
            try_cast(regexp_extract(printed, '^(?:[*X]\+?)?([+-]?[0-9]*\.?[0-9]+)', 1) as double), 0
        )
    end;

create macro is_permanent(types) as
    list_has_any(types, ['Artifact', 'Battle', 'Creature', 'Enchantment', 'Land', 'Planeswalker']);

create macro rarity_rank(rarity) as
    list_position(['common', 'uncommon', 'rare', 'special', 'mythic', 'bonus'], rarity);
