-- Colours are lists of letters, such as ['W', 'U']. These macros take the other side as text: 'wu'.

create macro color_list(letters) as regexp_extract_all(upper(letters), '[WUBRGC]');

-- At least these colours.
create macro has_colors(colors, letters) as list_has_all(colors, color_list(letters));

-- None but these colours; colourless is within anything.
create macro within_colors(colors, letters) as list_has_all(color_list(letters), colors);

create macro exactly_colors(colors, letters) as
    has_colors(colors, letters) and within_colors(colors, letters);

create macro in_color_order(colors) as
    list_filter(['W', 'U', 'B', 'R', 'G', 'C'], lambda letter: list_contains(colors, letter));

-- For sorting as a set's cards are numbered: each single colour, then multicoloured, then colourless.
create macro color_rank(colors) as
    case len(colors) when 0 then 11 when 1 then instr('WUBRG', colors[1]) else 4 + len(colors) end;

-- The colours of the basic land types among these words.
create macro land_type_colors(words) as
    list_filter(
        ['W', 'U', 'B', 'R', 'G'],
        lambda letter, position:
            list_contains(words, ['Plains', 'Island', 'Swamp', 'Mountain', 'Forest'][position])
    );
