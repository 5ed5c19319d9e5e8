"""Terms about names, types and rules text."""

from dataclasses import replace

from cardlex.query.search import patterns
from cardlex.query.search.terms.base import Context, Rows, bind_pattern, folded_match
from cardlex.query.search.tree import Term

_WHOLE_TEXTS = (
    "(select card_id, face_id, string_agg(text, chr(10) order by line_no) as text, "
    "string_agg(rules_text, chr(10) order by line_no) as rules_text from lines group by all)"
)


def _name(term: Term, context: Context) -> Rows:
    where = folded_match("name", term, context, "folded_name")
    if term.key == "exact_name":  # punctuation is forgiven only where no name is spelt just so
        as_typed = f"lower(name) = lower({context.bind(term.value)})"
        where += f" and ({as_typed} or not exists (from card_names where {as_typed}))"
    return Rows("card_names", where)


def _type(term: Term, context: Context) -> Rows:
    if term.is_sigil and not term.is_regex and term.value.lower() == "spell":
        return Rows("faces", "list_has_any(types, ['Instant', 'Sorcery'])")
    if not (term.is_regex or term.at_start or term.at_end):
        # A whole type matches only itself: an Orc is no sorcery.
        words, is_type = term.value.split(), context.vocabulary.is_type
        pattern = "(?:^| )" * is_type(words[0]) + patterns.pattern(term) + "(?: |$)" * is_type(words[-1])
        return Rows("faces", f"regexp_matches(type_line, {context.bind(pattern)})")
    return Rows("faces", f"regexp_matches(type_line, {bind_pattern(term, context, edge=patterns.WORD_EDGE)})")


def _subtype(term: Term, context: Context) -> Rows:
    if not (term.is_regex or term.at_start or term.at_end) and context.vocabulary.is_type(term.value):
        term = replace(term, at_start=True, at_end=True)
    where = folded_match("subtype", term, context)
    if term.ending:
        ending = replace(term, value=term.ending, at_start=False, at_end=True)
        where += f" and {folded_match('subtype', ending, context)}"
    return Rows("(select card_id, unnest(subtypes) as subtype from faces)", where)


def _text(term: Term, context: Context) -> Rows:
    # @firststrike: a keyword needs no spaces.
    keyword = context.vocabulary.find("keyword_ability", term.value) if term.key == "words" else None
    pattern = bind_pattern(term, context, keyword if keyword and term.value.isalpha() else None)
    table = _WHOLE_TEXTS if term.is_regex and r"\n" in term.value else "lines"
    grain = "line" if table == "lines" else "card"
    if "~" not in term.value:
        texts = ["text" if term.key == "full_oracle" else "without_reminders(text)"]
    elif term.key != "full_oracle":
        texts = ["rules_text"]
    else:
        table += " join (select face_id, name from faces) using (face_id)"
        texts = ["rules_text", "with_tildes(text, name)"]
    matches = [f"regexp_matches({text}, {pattern})" for text in texts]
    # MTGJSON puts loyalty costs in brackets, which cards do not have. People type their minus as a hyphen.
    printed = [rf"regexp_replace({text}, '\[([^\]]+)\]:', '\1:', 'g')" for text in texts]
    printed += [f"replace({text}, '−', '-')" for text in printed if term.is_regex]
    matches += [f"if(contains(text, ']:'), regexp_matches({text}, {pattern}), false)" for text in printed]
    return Rows(table, " or ".join(matches), grain)


BUILDERS = {
    **dict.fromkeys(("name", "exact_name"), _name),
    "type": _type,
    "subtype": _subtype,
    **dict.fromkeys(("oracle", "full_oracle", "words"), _text),
}
