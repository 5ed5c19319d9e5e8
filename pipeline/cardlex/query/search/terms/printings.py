"""Terms about how a card was printed, and how often."""

from cardlex.common.spelling import did_you_mean
from cardlex.query.search import values
from cardlex.query.search.errors import BadValueError
from cardlex.query.search.refusals import refuse_if_listed
from cardlex.query.search.terms.base import Context, Rows, bind_pattern, compare, compare_number, folded_match
from cardlex.query.search.tree import Term
from cardlex.query.search.vocabulary import WATERMARK

_FRAME_ALIASES = {"93": "1993", "97": "1997", "modern": "2003", "m15": "2015"}
_ON_PAPER = "filter (list_contains(availability, 'paper'))"
_COUNTS = {
    "sets": "count(distinct set_code)",
    "prints": "count(*) filter (face_no = 1)",
    "paper_sets": f"count(distinct set_code) {_ON_PAPER}",
    "paper_prints": f"count(if(face_no = 1, uuid, null)) {_ON_PAPER}",
}


def _rarity(term: Term, context: Context) -> Rows:
    wanted = context.bind(values.rarity(term.value))
    if term.operator in (":", "=", "!="):
        return Rows("printings", compare("rarity", term.operator, wanted), "printing")
    return Rows(
        "printings", compare("rarity_rank(rarity)", term.operator, f"rarity_rank({wanted})"), "printing"
    )


def _collector_number(term: Term, context: Context) -> Rows:
    if (number := values.number(term.value)) is not None:
        digits = "try_cast(regexp_extract(number, '[0-9]+') as double)"
        return Rows("printings", compare(digits, term.operator, context.bind(number)), "printing")
    if term.operator not in (":", "=", "!="):
        raise BadValueError(f"Only a plain number can be compared with {term.operator}.")
    return Rows(
        "printings", compare("lower(number)", term.operator, context.bind(term.value.lower())), "printing"
    )


def _artist(term: Term, context: Context) -> Rows:
    artists = f"(select distinct artist from printings) where {folded_match('artist', term, context)}"
    return Rows("printings", f"artist in (select artist from {artists})", "printed_face")


def _flavor(term: Term, context: Context) -> Rows:
    text = "replace(flavor_text, card_name, '~')" if "~" in term.value else "flavor_text"
    return Rows("printings", f"regexp_matches({text}, {bind_pattern(term, context)})", "printed_face")


def _artist_count(term: Term, context: Context) -> Rows:
    return Rows("printings", compare_number("len(split(artist, ' & '))", term, context), "printed_face")


def _set_type(term: Term, context: Context) -> Rows:
    wanted = context.bind(context.vocabulary.checked("set_type", term.value))
    return Rows("printings", f"set_code in (select code from sets where type = {wanted})", "printing")


def _border(term: Term, context: Context) -> Rows:
    wanted = context.bind(context.vocabulary.checked("border", term.value))
    return Rows("printings", f"border_color = {wanted}", "printing")


def _frame(term: Term, context: Context) -> Rows:
    refuse_if_listed("frame", term.value)
    frame = context.vocabulary.checked("frame", _FRAME_ALIASES.get(term.value.lower(), term.value))
    return Rows("printings", f"frame_version = {context.bind(frame)}", "printing")


def _watermark(term: Term, context: Context) -> Rows:
    watermark = context.vocabulary.find("watermark", term.value)
    if not watermark:
        hint = did_you_mean(term.value, context.vocabulary.words("watermark"))
        context.doubts[term] = f"No card here has the watermark '{term.value}'.{hint}"
    return Rows("printings", f"{WATERMARK} = {context.bind(watermark or term.value)}", "printed_face")


def _game(term: Term, context: Context) -> Rows:
    wanted = context.bind(context.vocabulary.checked("game", term.value))
    return Rows("printings", f"list_contains(availability, {wanted})", "printing")


def _language(term: Term, context: Context) -> Rows:
    if term.value.lower() == "any":
        return Rows("printings", "true", "printing")
    word = context.vocabulary.checked("language", term.value)
    language = values.LANGUAGES.get(word, word)
    if language != "english":
        context.doubts[term] = (
            "Translations are not loaded: this finds only printings with no English version."
        )
    return Rows("printings", f"lower(language) = {context.bind(language)}", "printing")


def _count(term: Term, context: Context) -> Rows:
    counts = f"(select card_id, {_COUNTS[term.key]} as count from printings group by card_id)"
    return Rows(counts, compare_number("count", term, context))


BUILDERS = {
    "rarity": _rarity,
    "number": _collector_number,
    "artist": _artist,
    "artists": _artist_count,
    "flavor": _flavor,
    "set_type": _set_type,
    "border": _border,
    "frame": _frame,
    "watermark": _watermark,
    "game": _game,
    "language": _language,
    **dict.fromkeys(_COUNTS, _count),
}
