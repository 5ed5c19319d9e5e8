"""The SQL for each term. A term's text reaches it only through `Context.bind`."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import duckdb

from cardlex.database import first_line, quote_name
from cardlex.search import patterns, values
from cardlex.search.keys import SPELLINGS
from cardlex.search.tree import Term, did_you_mean, nearest
from cardlex.search.values import BadValueError, one_of, squeezed
from cardlex.search.vocabulary import CLUES, Predicate, Vocabulary, grammar_has


class Rows(NamedTuple):
    """The rows that meet a term: a card matches if it has one."""

    table: str  # has card_id
    where: str = ""
    grain: str = "card"  # or printing, ability or line: the narrowest thing that the term can be asked of
    # For a term that rests on the parse: a pattern for the failed lines that could hide a match.
    clue: str | None = None


class Context:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.parameters: list[object] = []
        self.doubts: dict[Term, str] = {}  # terms that are valid, but that nothing here can meet

    def bind(self, value: object) -> str:
        self.parameters.append(value)
        return f"${len(self.parameters)}"


_STATS = {
    "mana_value": "mana_value",
    "power": "stat_value(power)",
    "toughness": "stat_value(toughness)",
    "total": "stat_value(power) + stat_value(toughness)",
    "loyalty": "stat_value(loyalty)",
    "defense": "stat_value(defense)",
}
# Here mana_value is the whole card's, as it is wherever a card is not on the stack or the battlefield.
_FACES_WITH_MANA_VALUE = (
    "(select card_id, power, toughness, loyalty, defense from faces) join cards using (card_id)"
)
_WHOLE_TEXTS = (
    "(select card_id, face_id, string_agg(text, chr(10) order by line_no) as text, "
    "string_agg(rules_text, chr(10) order by line_no) as rules_text from lines group by all)"
)
_STATUSES = {"format": "('Legal', 'Restricted')", "banned": "('Banned')", "restricted": "('Restricted')"}
_FORMAT_ALIASES = {"edh": "commander", "pdh": "paupercommander", "historicbrawl": "brawl"}


def rows_for(term: Term, context: Context) -> Rows:
    return _BUILDERS[term.key](term, context)


def find_predicate(word: str, vocabulary: Vocabulary) -> Predicate:
    known = vocabulary.predicates()
    for name in (word, word.lower().removesuffix("s"), f"has_{word}"):
        if found := vocabulary.find("is", name):
            return known[found]
    hint = did_you_mean(word, known, "`cardlex saved --all` lists them; a new one needs `cardlex load`.")
    raise BadValueError(f"There is no predicate '{word}'.{hint}")


def _pattern(term: Term, context: Context, words: str | None = None, edge: str = "") -> str:
    pattern = patterns.pattern(term, words, edge)
    if term.is_regex:
        try:
            context.vocabulary.connection.execute("select regexp_matches('', ?)", [pattern])
        except duckdb.Error as error:
            if feature := patterns.missing_feature(term.value):
                raise BadValueError(f"DuckDB's regular expressions (RE2) do not support {feature}.") from None
            cause = first_line(error).partition("Error: ")[2].replace("(?im)", "")
            raise BadValueError(f"This regular expression is not valid: {cause}.") from None
    return context.bind(pattern)


def _folded_match(column: str, term: Term, context: Context, folded: str | None = None) -> str:
    if term.is_regex:
        return f"regexp_matches({column}, {_pattern(term, context)})"
    sides = folded or f"fold_name({column})", f"fold_name({context.bind(term.value)})"
    if term.key == "exact_name" or (term.at_start and term.at_end):
        return " = ".join(sides)
    function = "starts_with" if term.at_start else "ends_with" if term.at_end else "contains"
    return f"{function}({', '.join(sides)})"


def _name(term: Term, context: Context) -> Rows:
    return Rows("card_names", _folded_match("name", term, context, "folded_name"))


def _type(term: Term, context: Context) -> Rows:
    if term.is_sigil and not term.is_regex and term.value.lower() == "spell":
        return Rows("faces", "list_has_any(types, ['Instant', 'Sorcery'])")
    return Rows("faces", f"regexp_matches(type_line, {_pattern(term, context, edge=patterns.WORD_EDGE)})")


def _subtype(term: Term, context: Context) -> Rows:
    where = _folded_match("subtype", term, context)
    if term.ending:
        ending = replace(term, value=term.ending, at_start=False, at_end=True)
        where += f" and {_folded_match('subtype', ending, context)}"
    return Rows("(select card_id, unnest(subtypes) as subtype from faces)", where)


def _text(term: Term, context: Context) -> Rows:
    # @firststrike: a keyword needs no spaces.
    keyword = context.vocabulary.find("keyword", term.value) if term.key == "words" else None
    pattern = _pattern(term, context, keyword if keyword and term.value.isalpha() else None)
    table = _WHOLE_TEXTS if term.is_regex and r"\n" in term.value else "lines"
    grain = "line" if table == "lines" else "card"
    if "~" not in term.value:
        texts = ["text" if term.key == "full_oracle" else "without_reminders(text)"]
    elif term.key != "full_oracle":
        texts = ["rules_text"]
    else:
        table += " join (select face_id, name from faces) using (face_id)"
        texts = ["rules_text", "with_tildes(text, name)"]
    return Rows(table, " or ".join(f"regexp_matches({text}, {pattern})" for text in texts), grain)


def _compare(left: str, operator: str, right: str) -> str:
    return f"{left} {'=' if operator == ':' else operator} {right}"


def _compare_sets(operator: str, has_all: str, has_only: str) -> str:
    return {
        ">=": has_all,
        "<=": has_only,
        "=": f"{has_all} and {has_only}",
        "!=": f"not ({has_all} and {has_only})",
        ">": f"{has_all} and not {has_only}",
        "<": f"{has_only} and not {has_all}",
    }[operator]


def _colors(term: Term, context: Context) -> Rows:
    narrow = "=" if term.is_sigil else "<="
    table, column, usual = {
        "color": ("faces", "colors", ">="),
        "identity": ("cards", "color_identity", narrow),
        "personality": ("catalog", "personality", narrow),
        "produces": ("(from catalog where len(produces) > 0)", "produces", ">="),
    }[term.key]
    rows = Rows(table, clue=r"\badds?\b" if term.key == "produces" else None)
    if (count := values.number(term.value)) is not None:
        return rows._replace(where=_compare(f"len({column})", term.operator, context.bind(count)))
    letters = values.color_letters(term.value)
    if letters == "M":
        operator = {"<": "<", "!=": "<", ":": ">=", "=": ">=", ">=": ">="}.get(term.operator)
        if not operator:
            raise BadValueError(f"Multicoloured cannot be compared with {term.operator}. Use a number: c>2.")
        return rows._replace(where=f"len({column}) {operator} 2")
    if "C" in letters and term.key != "produces":  # {C} is a kind of mana, but not a colour
        if letters != "C":
            raise BadValueError("Nothing is both coloured and colourless. For either, use |, as in c:r|c.")
        letters, usual = "", "="
    wanted = context.bind(letters)
    operator = usual if term.operator == ":" else term.operator
    sides = f"has_colors({column}, {wanted})", f"within_colors({column}, {wanted})"
    return rows._replace(where=_compare_sets(operator, *sides))


def _mana(term: Term, context: Context) -> Rows:
    symbols = values.mana_symbols(term.value)
    # Every cost contains {0}, so one who asks for it means just that.
    operator = term.operator if term.operator != ":" else "=" if symbols == ["0"] else ">="
    cost = context.bind("".join(f"{{{symbol}}}" for symbol in symbols))
    where = _compare_sets(operator, f"cost_contains(mana_cost, {cost})", f"cost_contains({cost}, mana_cost)")
    # There are few different costs, so each is looked at once.
    return Rows("faces", f"mana_cost in (select mana_cost from mana_costs where {where})")


def _devotion(term: Term, context: Context) -> Rows:
    symbols = values.mana_symbols(term.value)
    if not all(re.fullmatch("[WUBRG](/[WUBRG])?", symbol) for symbol in symbols):
        raise BadValueError("Devotion takes coloured symbols, as in devotion:ggg or devotion:{u/b}{u/b}.")
    operator = ">=" if term.operator == ":" else term.operator
    conditions = [
        _compare(
            f"devotion(mana_cost, {context.bind(symbol)})", operator, context.bind(symbols.count(symbol))
        )
        for symbol in dict.fromkeys(symbols)
    ]
    return Rows("faces", " and ".join(["is_permanent(types)", *conditions]))


def _stat_condition(key: str, operator: str, text: str, context: Context) -> str:
    word = text.lower()
    if (number := values.number(word)) is not None:
        return _compare(_STATS[key], operator, context.bind(number))
    if SPELLINGS.get(word) in _STATS:
        return _compare(_STATS[key], operator, _STATS[SPELLINGS[word]])
    if word in ("even", "odd") and operator in (":", "=", "!="):
        return _compare(f"abs({_STATS[key]}) % 2", operator, "0" if word == "even" else "1")
    if word in ("*", "x") and key not in ("mana_value", "total"):
        if operator in (":", "=", "!="):
            return f"{'not ' * (operator == '!=')}contains({key}, {context.bind(word.upper())})"
        return _compare(_STATS[key], operator, "0")
    known = ["even", "odd", *(spelling for spelling, name in SPELLINGS.items() if name in _STATS)]
    hint = did_you_mean(word, set(known) - {word}, "Use a number, or another stat, as in pow>tou.")
    raise BadValueError(f"'{text}' is not a number.{hint}")


def _stat(term: Term, context: Context) -> Rows:
    if term.key == "total" and "/" in term.value and term.operator in (":", "="):
        return _stats(term, context)
    where = _stat_condition(term.key, term.operator, term.value, context)
    if "mana_value" not in where:
        return Rows("faces", where)
    return Rows(_FACES_WITH_MANA_VALUE if "stat_value" in where else "cards", where)


def _stats(term: Term, context: Context) -> Rows:
    found = re.fullmatch(r"([!/<>]=|[=<>])?([^/]*)/([!/<>]=|[=<>])?(.*)", term.value)
    assert found
    conditions = [
        _stat_condition(key, (operator or "=").replace("/", "!"), text, context)
        for key, operator, text in (("power", found[1], found[2]), ("toughness", found[3], found[4]))
        if text
    ]
    return Rows("faces", " and ".join(conditions or ["power is not null"]))


def _sets(term: Term, context: Context) -> Rows:
    code = context.vocabulary.find("set", term.value)
    wanted = context.bind(code or term.value)
    named = f"lower(code) = {wanted}" if code else f"fold_name(name) = fold_name({wanted})"
    if term.key == "block":
        named = f"{named} or block in (select block from sets where {named})"
        named += "" if code else f" or fold_name(block) = fold_name({wanted})"
    if not code:
        _doubt_unless_named(term, context)
    sets = f"in (select code from sets where {named})"
    if term.key == "first_set":
        return Rows("cards", f"first_set_code {sets}")
    return Rows("printings", f"set_code {sets}", "card" if term.key == "ever_in_set" else "printing")


def _doubt_unless_named(term: Term, context: Context) -> None:
    columns = "[name, block]" if term.key == "block" else "[name]"
    names = context.vocabulary.connection.execute(
        f"select name, fold_name(name) = fold_name(?) from (select unnest({columns}) as name from sets) "
        "where name is not null",
        [term.value],
    ).fetchall()
    if not any(is_named for _, is_named in names):
        known = [*context.vocabulary.words("set"), *(name for name, _ in names)]
        context.doubts[term] = f"There is no set '{term.value}' here.{did_you_mean(term.value, known)}"


def _date(term: Term, context: Context) -> Rows:
    days = values.days(term.value)
    if not days:
        query = (
            "select release_date, release_date from sets where lower(code) = ? and release_date is not null"
        )
        days = context.vocabulary.connection.execute(query, [term.value.lower()]).fetchone()
    if not days:
        raise BadValueError(f"'{term.value}' is not a date. Use 2015, 2015-08, 2015-08-18 or a set's code.")
    if term.operator in (":", "=", "!="):
        between = "not between" if term.operator == "!=" else "between"
        where = f"release_date {between} {context.bind(days[0])} and {context.bind(days[1])}"
    else:
        where = _compare("release_date", term.operator, context.bind(days[term.operator in (">", "<=")]))
    return Rows("printings", where, "printing")


def _rarity(term: Term, context: Context) -> Rows:
    wanted = context.bind(values.rarity(term.value))
    if term.operator in (":", "=", "!="):
        return Rows("printings", _compare("rarity", term.operator, wanted), "printing")
    return Rows(
        "printings", _compare("rarity_rank(rarity)", term.operator, f"rarity_rank({wanted})"), "printing"
    )


def _collector_number(term: Term, context: Context) -> Rows:
    if (number := values.number(term.value)) is not None:
        digits = "try_cast(regexp_extract(number, '[0-9]+') as double)"
        return Rows("printings", _compare(digits, term.operator, context.bind(number)), "printing")
    if term.operator not in (":", "=", "!="):
        raise BadValueError(f"Only a plain number can be compared with {term.operator}.")
    return Rows(
        "printings", _compare("lower(number)", term.operator, context.bind(term.value.lower())), "printing"
    )


def _artist(term: Term, context: Context) -> Rows:
    artists = f"(select distinct artist from printings) where {_folded_match('artist', term, context)}"
    return Rows("printings", f"artist in (select artist from {artists})", "printed_face")


def _flavor(term: Term, context: Context) -> Rows:
    text = "replace(flavor_text, card_name, '~')" if "~" in term.value else "flavor_text"
    return Rows("printings", f"regexp_matches({text}, {_pattern(term, context)})", "printed_face")


def _legality(term: Term, context: Context) -> Rows:
    word = _FORMAT_ALIASES.get(squeezed(term.value), term.value)
    name = context.vocabulary.find("format", word) or one_of(
        word, context.vocabulary.words("format"), "format"
    )
    return Rows("legalities", f"format = {context.bind(name)} and status in {_STATUSES[term.key]}")


def _predicate(term: Term, context: Context) -> Rows:
    predicate = find_predicate(term.value, context.vocabulary)
    return Rows(quote_name(f"is_{predicate.name}"), "", predicate.grain, predicate.clue)


def _list(term: Term, context: Context) -> Rows:
    name = one_of(term.value, context.vocabulary.words("list"), "list")
    return Rows("(select name, unnest(card_ids) as card_id from card_lists)", f"name = {context.bind(name)}")


def _parse_word(term: Term, context: Context, what: str) -> str:
    vocabulary = context.vocabulary
    if found := vocabulary.find(term.key, term.value):
        return found
    near = nearest(term.value, vocabulary.words(term.key))
    # An event is named after its verb, but not always as the verb is: "die" is a slip for dies.
    is_slip = term.key in ("kind", "rule") or (term.key == "trigger" and near)
    if not is_slip and grammar_has(term.key, term.value):
        hint = f" The nearest is {near}." if near else ""
        context.doubts[term] = f"No card here has the {what} '{term.value}'.{hint}"
        return term.value.lower()
    return one_of(term.value, vocabulary.words(term.key), what)


def _keyword(term: Term, context: Context) -> Rows:
    keyword = _parse_word(term, context, "keyword")
    relation, lead = (
        ("has", "(^|[,;—] )") if term.key == "keyword" else ("grants", r"\b(gains?|has|have)\b.*")
    )
    where = f"{context.bind(keyword)} in (keyword, family) and relation = '{relation}'"
    return Rows("keywords", where, "ability", lead + patterns.literal(keyword))


def _kind(term: Term, context: Context) -> Rows:
    kind = _parse_word(term, context, "kind of ability")
    wanted = context.bind(kind)
    where = f"(kind = {wanted} or list_contains(tags, {wanted}))"
    return Rows("abilities", where, "ability", CLUES["kind"].get(kind, ""))


def _trigger(term: Term, context: Context) -> Rows:
    event = _parse_word(term, context, "trigger event")
    clue = r"\b(when|whenever|at)\b.*" + CLUES["trigger"][event] if event in CLUES["trigger"] else ""
    return Rows("triggers", f"event = {context.bind(event)}", "ability", clue)


def _action(term: Term, context: Context) -> Rows:
    action = _parse_word(term, context, "action" if term.key == "does" else "cost")
    table = "effects" if term.key == "does" else "costs"
    return Rows(table, f"action = {context.bind(action)}", "ability", CLUES[term.key].get(action, ""))


def _rule(term: Term, context: Context) -> Rows:
    rule = _parse_word(term, context, "grammar rule")
    return Rows("lines", f"list_contains(rules, {context.bind(rule)})", "line")


_BUILDERS: dict[str, Callable[[Term, Context], Rows]] = {
    key: build
    for keys, build in {
        "name exact_name": _name,
        "type": _type,
        "subtype": _subtype,
        "oracle full_oracle words": _text,
        "color identity personality produces": _colors,
        "mana": _mana,
        "devotion": _devotion,
        " ".join(_STATS): _stat,
        "stats": _stats,
        "set ever_in_set first_set block": _sets,
        "date": _date,
        "rarity": _rarity,
        "number": _collector_number,
        "artist": _artist,
        "flavor": _flavor,
        "format banned restricted": _legality,
        "is has": _predicate,
        "list": _list,
        "keyword grants": _keyword,
        "kind": _kind,
        "trigger": _trigger,
        "does cost": _action,
        "rule": _rule,
    }.items()
    for key in keys.split()
}
