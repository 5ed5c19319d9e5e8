-- The faces that always have one of these creature types: by their type line, by changeling,
-- or by an ability such as "This creature is also a Cleric".
create macro faces_of_creature_type(wanted) as table
    with by_changeling as (
        select face_id from keywords where keyword = 'changeling' and relation = 'has' and not is_granted
    ),

    by_ability as (
        select effects.face_id
        from effects
        join abilities using (ability_id)
        join objects as subject on subject.effect_id = effects.effect_id and subject.role = 'actor'
        join objects as becomes on becomes.effect_id = effects.effect_id
        where effects.action = 'become' and effects.actor = 'self'
            and abilities.kind = 'static' and not abilities.is_granted and abilities.min_level is null
            -- No "during your turn" or other limit stands before or after it.
            and starts_with(abilities.text, subject.text) and ends_with(rtrim(abilities.text, '.'), becomes.text)
            and (list_has_any(becomes.subtypes, wanted) or becomes.text = 'every creature type')
    )

    select *
    from faces
    where list_has_any(subtypes, wanted)
        or face_id in (select face_id from by_changeling union all select face_id from by_ability);
