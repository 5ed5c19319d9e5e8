-- Mana costs are text, as printed: '{2}{W/U}{W/U}'. A missing cost gives NULL.

-- Without braces: ['2', 'W/U', 'W/U'].
create macro mana_symbols(cost) as regexp_extract_all(cost, '\{([^}]*)\}', 1);

create macro generic_mana(cost) as
    list_sum(regexp_extract_all(cost || '{0}', '\{([0-9]+)\}', 1)::double[]);

-- symbol_count(mana_cost, 'G') counts {G}, but not {G/W}.
create macro symbol_count(cost, symbol) as len(string_split(cost, '{' || upper(symbol) || '}')) - 1;

-- The cost has each symbol of the part at least as often, and at least as much generic mana.
create macro cost_contains(cost, part) as
    generic_mana(cost) >= generic_mana(part)
    and len(list_filter(
        regexp_extract_all(part, '\{([^}]*[^}0-9][^}]*)\}', 1),
        lambda symbol: symbol_count(cost, symbol) < symbol_count(part, symbol)
    )) = 0;

-- How many symbols of the cost are of any of these colours: devotion(mana_cost, 'ub').
create macro devotion(cost, letters) as
    len(regexp_extract_all(
        cost, '\{[^}]*[' || regexp_replace(upper(letters), '[^WUBRGC]', '', 'g') || '][^}]*\}'
    ));
