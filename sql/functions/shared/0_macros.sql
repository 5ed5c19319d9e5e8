-- Stats are text such as +1/-1, -X/-X and -2/-0.
create temp macro lowers_toughness(stats) as contains(stats, '/-') and not ends_with(stats, '/-0');

create temp macro raises_stats(stats) as regexp_matches(stats, '\+[^0]');

-- Whether one of the qualifiers is this one, or opens with it: 'has:name' covers 'has:name:that_card'.
create temp macro says(qualifiers, opening) as
    len(list_filter(qualifiers, lambda each: starts_with(each || ':', opening || ':'))) > 0;
